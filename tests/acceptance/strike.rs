//! Attack rolls and saving throws.

use serde_json::json;

use crate::support::{assert_distribution, case, json, list, refused};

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
