//! `deck hand` and `deck optimize` end to end.

mod builder;
mod legality;
mod migration;
mod names;
mod queries;
mod strategies;
mod support;

use serde_json::json;

use crate::support::{Scratch, assert_close, assert_mentions, list, number};

/// The hands of 5 cards that a deck of 40 has.
const HANDS_OF_FIVE: u32 = 658_008;

/// A deck called `d` with so many copies of the passcodes 1, 2, 3…
fn deck(copies: &[usize]) -> Scratch {
    let scratch = Scratch::new();
    let lines: String = (1..)
        .zip(copies)
        .map(|(passcode, &copies)| format!("{passcode}\n").repeat(copies))
        .collect();
    scratch.write("d.ydk", lines).ok("deck import d.ydk");
    scratch
}

#[test]
fn the_reference_odds_match() {
    let five = "--group starter=1 --group A=2 --group B=3 --group traps=4 --group garnet=5";
    let both = "--group starter=1,3 --group extender=2,3";
    for (copies, groups, want, hands) in [
        (&[3, 3, 34][..], "", "1 and 2", 64470_u32),
        (&[6, 6, 3, 25], both, "starter and extender", 371316),
        (&[6, 6, 3, 25], both, "combo(starter, extender)", 333366),
        (&[9, 3, 3, 9, 2, 14], five, "(starter or (A and B)) and traps and garnet = 0", 295650),
    ] {
        let odds = deck(copies).json(&format!("deck hand d --fractions {groups} --want '{want}'"));
        assert_close(number(&odds["p"]), f64::from(hands) / f64::from(HANDS_OF_FIVE));
        let (numerator, denominator) = odds["fraction"].as_str().unwrap().split_once('/').unwrap();
        assert_eq!(
            numerator.parse::<u64>().unwrap() * u64::from(HANDS_OF_FIVE),
            denominator.parse::<u64>().unwrap() * u64::from(hands)
        );
    }
}

#[test]
fn conditions_name_cards_effects_and_saved_terms() {
    let scratch = Scratch::new();
    let main = "3 Nibiru, the Primal Being\n1 18144507\n2 Effect Veiler\n3 Raigeki\n\
                1 Kuriboh\nSide\n1 Dark Hole\n";
    scratch.write("d.txt", main).ok("deck import d.txt");
    let one_card = |options: &str| {
        scratch.json(&format!("deck hand d --draw 1 --fractions {options}"))["fraction"].clone()
    };
    assert_eq!(one_card("--want hand-trap"), "3/5");
    assert_eq!(one_card("--want 'not spells'"), "3/5");
    assert_eq!(one_card("--want '18144506 or effect veiler'"), "3/10");
    assert_eq!(
        one_card(
            "--group 'big=\"Nibiru, the Primal Being\",raigeki' --want 'good=big >= 1' --save"
        ),
        "3/5"
    );
    assert_eq!(one_card("--want 'good and not big'"), "0/1");
    assert_eq!(one_card("--want good --swap 'raigeki=dark hole'"), "1/2");
    assert_mentions(
        &scratch.ok("deck hand d --odds"),
        &["Raigeki", "good", "Going second", "draw"],
    );
    scratch.ok("deck hand d --forget good");
    scratch.refused("deck hand d --want 'good and'", &["^"]);
    scratch.refused("deck hand d --want raigecki", &["Raigeki"]);
    scratch.refused("deck hand d --draw 11", &["10"]);
    assert_eq!(scratch.json("deck hand d --seed 3"), scratch.json("deck hand d --seed 3"));
    assert_eq!(list(&scratch.json("deck hand d --draw 10")["hand"]).len(), 10);
}

#[test]
fn the_optimizer_says_what_a_copy_is_worth_and_whether_its_counts_are_proven() {
    let scratch = deck(&[2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]);
    let report = scratch.json("deck optimize d --draw 1 --want '1 or 2' --bounds 2=0..2");
    let first = &report["cards"][0];
    assert_close(number(&first["one_more"]), 5.0 / 41.0);
    assert_close(number(&first["one_fewer"]), 3.0 / 39.0);
    assert_close(number(&report["best"]["p"]), 5.0 / 40.0);
    assert_eq!(first["best"], json!(3));
    assert_eq!(report["proven"], json!(true));
    scratch.refused("deck optimize d --want 1 --size 60", &["60"]);
}
