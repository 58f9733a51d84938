//! Features that the built-in content does not have.

use super::plain::{Attack, STRONG, assert_odds, dice, not_applied, round};
use crate::support::{Scratch, assert_mentions};

const POWER_ATTACK: &str = "name = 'Power Attack'\nsource = 'homebrew'\nswitch = true\n\
    with = ['heavy', 'melee']\nbonus = { attacks = -5, damage = 10 }";

#[test]
fn a_feat_takes_a_few_lines() {
    let scratch = Scratch::new();
    scratch.write("mine/feats/power-attack.toml", POWER_ATTACK).ok(&format!(
        "character build Hero --species human {STRONG} --class fighter --level 4 --option defense \
         --subclass champion --feat power-attack --content mine --out hero.toml"
    ));
    let strike = |options: &str| {
        scratch
            .json(&format!("strike --character hero.toml --content mine --ac 15 --odds {options}"))
    };
    let attack = Attack { critical_on: 19, ..Attack::new(0, dice(2, 6), 13) };
    assert_odds(
        &strike("--weapon maul --use power-attack")["damage"],
        &round(&[attack], &[]),
        "maul",
    );
    assert!(not_applied(&strike("--weapon maul")).contains(&("Power Attack", "switched-off")));
    assert!(!not_applied(&strike("--weapon mace")).contains(&("Power Attack", "switched-off")));
}

#[test]
fn each_mistake_in_a_feature_is_named() {
    for (keys, causes) in [
        ("with = ['hevy']", &["did you mean \"heavy\""][..]),
        ("spends_slot = true", &["only a feature with a \"switch\""]),
        ("switch = true\nbonus = { 'armor class' = 2 }", &["a switch changes rolls"]),
        ("switch = 'off-hand'", &["cannot be called"]),
        ("reroll = { speed = 1 }", &["not rolled"]),
        ("reroll_failure = ['attacks']", &["a check or a saving throw"]),
        ("least_roll = { checks = 21 }", &["21"]),
        ("more_attacks = { cuont = 1 }", &["count"]),
        ("needs = { strenth = 13 }", &["strength"]),
    ] {
        let scratch = Scratch::new();
        scratch.write("mine/feats/a.toml", format!("name = 'A'\nsource = 'Mine'\n{keys}"));
        let errors = scratch.denied("content validate mine")["errors"].clone();
        assert_mentions(errors[0]["message"].as_str().unwrap(), causes);
    }
}
