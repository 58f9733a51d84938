//! Builds side by side, at other levels, and against hit points.

use serde_json::Value;

use super::plain::{Attack, NIMBLE, dice, flat, hero, plus, round};
use crate::support::{Scratch, assert_close, assert_mentions, list, number};

/// A barbarian in `hero.toml`, and a monk.
fn rivals() -> Scratch {
    let scratch = hero("--class barbarian --level 5 --equip greataxe --increase str=2");
    scratch.ok(&format!(
        "character build Monk --species human {NIMBLE} --class monk --level 5 --out monk.toml"
    ));
    scratch
}

fn means(sweep: &Value) -> Vec<f64> {
    list(&sweep["variants"]).iter().map(|it| number(&it["damage"]["mean"])).collect()
}

#[test]
fn several_characters_make_one_chart() {
    let scratch = rivals();
    let line = "strike --character hero.toml --character monk.toml --odds --use rage";
    let sweep = scratch.json(&format!("{line} --ac 15"));
    // Each hits on 13 faces of 20, and rolls its die twice on one of them.
    let expected = [2.0 * (0.65 * 12.5 + 0.05 * 6.5), 10.1];
    for (found, expected) in means(&sweep).into_iter().zip(expected) {
        assert_close(found, expected);
    }
    assert_mentions(&sweep["notes"].to_string(), &["Monk has no rage", "Flurry of Blows"]);
    for vary in ["--vary ac=10..20", "--ac 15 --vary level=1..20"] {
        scratch.ok(&format!("{line} {vary} --out chart.svg"));
        assert_mentions(&scratch.read("chart.svg"), &["Hero", "Monk"]);
    }
    scratch.refused(&format!("{line},rag --ac 15"), &["unknown switch"]);
}

#[test]
fn a_level_or_a_switch_may_be_varied() {
    let scratch = rivals();
    let line = "strike --character hero.toml --ac 15 --odds";
    // The increase of Strength comes at level 4, and the second attack at 5.
    let by_level = [0.55 * 9.5 + 0.325, 0.6 * 10.5 + 0.325, 2.0 * (0.65 * 10.5 + 0.325)];
    let by_rage = [by_level[2], by_level[2] + 2.0 * 0.65 * 2.0];
    for (vary, expected) in [("level=3..5", &by_level[..]), ("rage=no,yes", &by_rage)] {
        let found = means(&scratch.json(&format!("{line} --vary {vary}")));
        assert_eq!(found.len(), expected.len());
        found
            .into_iter()
            .zip(expected)
            .for_each(|(found, &expected)| assert_close(found, expected));
    }
}

#[test]
fn hit_points_give_the_rounds_to_bring_a_target_down() {
    let scratch = rivals();
    let one = round(&Attack::new(7, dice(1, 6), 4).times(2), &[]);
    // The mean is the sum of the chances that the target still stands after each number of rounds.
    let (mut dealt, mut mean) = (flat(0), 0.0);
    for _ in 0..60 {
        dealt.retain(|&damage, _| damage < 30);
        mean += dealt.values().sum::<f64>();
        dealt = plus(&dealt, &one);
    }
    let line = "strike --character monk.toml --ac 15 --hp 30";
    assert_close(number(&scratch.json(&format!("{line} --odds"))["rounds"]["mean"]), mean);

    let rolled = scratch.json(&format!("{line} --seed 3"));
    let damages: Vec<f64> = list(&rolled["damage_by_round"]).iter().map(number).collect();
    assert_eq!(rolled["rounds"], damages.len());
    assert!(
        damages.iter().sum::<f64>() >= 30.0 && damages.iter().rev().skip(1).sum::<f64>() < 30.0
    );
    for mode in ["--odds", "--seed 3"] {
        assert_eq!(
            scratch.json(&format!("{line} --immune bludgeoning {mode}"))["rounds"],
            Value::Null
        );
    }
}

#[test]
fn any_name_makes_a_script_that_runs() {
    let scratch = Scratch::new();
    for (name, function) in [
        ("Sir Éloi", "sir_eloi_round"),
        ("d6", "round_d6"),
        ("龍", "hero_round"),
        ("Bob\noutput x = 1", "bob_output_x_1_round"),
    ] {
        scratch.ok(&format!(
            "character build '{name}' --species elf --class rogue {NIMBLE} --out a.toml"
        ));
        assert_eq!(scratch.json("character script a.toml --out a.odds")["function"], function);
        let outputs = scratch.json("run a.odds --odds")["outputs"].clone();
        assert_eq!(outputs.as_object().unwrap().keys().collect::<Vec<_>>(), ["damage"]);
    }
}

#[test]
fn a_lower_level_does_without_what_it_cannot_have() {
    let scratch = hero(
        "--class fighter --level 6 --scores 11,9,9,9,9,9 --increase str=2 --feat grappler --equip mace,club",
    );
    let line = "strike --character hero.toml --ac 15 --odds --vary level=4,6";
    // At level 4 the increase has brought Strength to 14, and there is no room for the feat.
    let sweep = scratch.json(&format!("{line} --use grappler"));
    let hit = |place: usize| number(&sweep["variants"][place]["hit"]["p"]);
    assert_close(hit(0), 0.5);
    assert_close(hit(1), 1.0 - 0.45 * 0.45);
    assert_mentions(&sweep["notes"].to_string(), &["first weapon carried, Mace"]);
    let mixed = scratch.json(&format!("{line} --weapon mace --weapon club"));
    assert_mentions(&mixed["notes"].to_string(), &["no attack left for Club"]);
}
