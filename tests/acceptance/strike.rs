//! Attack rolls and saving throws.

use oddsmith_application::Exact;
use oddsmith_domain::check::{Check, Modifier, Strike};
use oddsmith_domain::expression::Expression;
use oddsmith_domain::odds::{Budget, enumerate};
use serde_json::json;

use crate::ports::faces;
use crate::support::{assert_distribution, case, fractions, json, list, refused};

fn dice(text: &str) -> Modifier {
    Modifier::new(text, text.parse::<Expression>().unwrap())
}

#[test]
fn the_reference_scenarios_match() {
    let lines = [
        "strike --mod 5 --ac 15 --damage 1d8+3",
        "strike --mod 5 --ac 15 --damage 1d8+3 --advantage",
        "strike --mod 5 --ac 15 --damage 1d8+3 --disadvantage",
        "strike --mod 5 --ac 15 --damage 1d8+3 --critical-on 19",
        "strike --mod 5 --ac 30 --damage 1d8+3",
        "strike --mod 7 --ac 15 --damage 1d6+4 --attacks 2 --first-hit 3d6",
        "check --mod 2 --dc 15 --damage 8d6 --half-on-success",
    ];
    for (line, expected) in lines.iter().zip(list(&case("dice.json")["scenarios"])) {
        for mode in ["--odds", "--fractions"] {
            assert_distribution(&json(&format!("{line} {mode}"))["damage"], expected);
        }
    }
}

#[test]
fn a_natural_1_misses_and_a_natural_20_doubles_only_the_dice() {
    let strike = Strike::new(
        Check::default().with_modifier(Modifier::new("skill", 30)),
        vec![dice("1d8+3")],
    );
    assert_eq!(strike.roll(5, &mut faces(&[(20, 1)])).unwrap().damage, 0);
    assert_eq!(strike.roll(5, &mut faces(&[(20, 2), (8, 4)])).unwrap().damage, 7);
    assert_eq!(strike.roll(99, &mut faces(&[(20, 20), (8, 4), (8, 6)])).unwrap().damage, 13);
}

#[test]
fn the_first_hit_of_the_round_takes_the_extra_dice() {
    let mut strike = Strike::new(Check::default(), vec![dice("1d4")]).with_attacks(3).unwrap();
    strike.first_hit.push(dice("1d6"));
    let round = [(20, 2), (20, 15), (4, 1), (6, 5), (20, 15), (4, 2)];
    assert_eq!(strike.roll(10, &mut faces(&round)).unwrap().damage, 8);
}

#[test]
fn solving_a_round_agrees_with_trying_every_roll() {
    let check = Check::default().with_modifier(dice("1d2"));
    let strike = Strike::new(check, vec![dice("1d2-2")]).with_attacks(2).unwrap();
    let mut strike = strike.with_critical_on(18).unwrap();
    strike.first_hit.push(dice("1d2"));
    strike.on_critical.push(dice("1d3"));
    let every =
        enumerate::<Exact, _>(&mut Budget::default(), |dice| strike.roll(12, dice).unwrap().damage);
    let solved = strike.solve::<Exact>(12, &mut Budget::default()).unwrap();
    assert_eq!(fractions(&solved.damage), fractions(&every.unwrap()));
}

// Seed 0 gives the d20 a 4.
#[test]
fn a_saving_throw_takes_all_half_or_nothing() {
    for (options, damage) in [("--dc 5", 9), ("--dc 4", 0), ("--dc 4 --half-on-success", 4)] {
        assert_eq!(json(&format!("check --damage 9 --seed 0 {options}"))["damage"], damage);
    }
}

#[test]
fn exploding_damage_has_no_greatest_value() {
    let damage = &json("strike --ac 11 --damage 1d6! --mod 1d4! --attacks 2 --odds")["damage"];
    assert_eq!((&damage["min"], &damage["max"]), (&json!(0), &json!(null)));
    assert!(damage["cut_off"].as_f64().unwrap() < 1e-12);
}

#[test]
fn what_makes_no_sense_is_refused() {
    refused("strike --ac 15", &["--damage"]);
    refused("strike --ac 15 --damage 1d8 --critical-on 1", &["2", "20"]);
    refused("strike --ac 15 --damage 1d8 --attacks 0", &["attacks", "1"]);
    refused("strike --ac 15 --damage 1d --first-hit 2x", &["--damage", "--first-hit"]);
    refused("check --damage 8d6", &["--dc"]);
}
