//! Features that the built-in content does not have.

use super::plain::{Attack, STRONG, assert_odds, dice, flat, not_applied, plus, round};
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
        ("with = ['light']\nbonus = { 'armor class' = 1 }", &["narrows attacks"]),
        ("damage_type = 'fire'", &["adds none"]),
        ("choose_feats = 1", &["cannot offer feats"]),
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

/// A folder with `hero.toml`, a paladin whose one feat has these keys.
fn with_feat(keys: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("mine/feats/a.toml", format!("name = 'A'\nsource = 'Mine'\n{keys}")).ok(
        &format!(
            "character build Hero --species human {STRONG} --class paladin --level 5 --equip club \
         --feat a --content mine --out hero.toml"
        ),
    );
    scratch
}

const STRIKE: &str = "strike --character hero.toml --content mine --ac 15 --odds";

#[test]
fn two_riders_of_one_feature_land_on_one_hit() {
    let scratch = with_feat("first_hit = '1d4'\nafter_hit = 100");
    let rider = [1, 2].map(|count| plus(&dice(count, 4), &flat(100)));
    let expected = round(&Attack::new(6, dice(1, 4), 3).times(2), &[rider]);
    assert_odds(&scratch.json(STRIKE)["damage"], &expected, "the strike");
    scratch.ok("character script hero.toml --content mine --out hero.odds");
    assert_odds(
        &scratch.json("run hero.odds --odds")["outputs"]["damage"],
        &expected,
        "the script",
    );
}

#[test]
fn a_slot_that_would_do_nothing_is_refused() {
    let scratch = with_feat("switch = true\nspends_slot = true\nbonus = { damage = '(slot)d6' }");
    scratch.refused(&format!("{STRIKE} --use a=1,a=2"), &["given twice"]);
}

#[test]
fn what_is_unlikely_to_be_meant_is_noted() {
    let scratch = with_feat("resists = ['fier']");
    scratch.write(
        "mine/species/halfling.toml",
        "name = 'Halfling'\nsource = 'Mine'\nsize = 'small'\nspeed = 25\nfeatures = ['Lucky']",
    );
    // A folder may hold such files from before feats were content.
    scratch
        .write("mine/feats.csv", "Feat,Notes\nAlert,ask first")
        .write("mine/beats.csv", "a,b\n1,2");
    let notes = scratch.json(STRIKE)["notes"].to_string();
    assert_mentions(&notes, &["fier", "no roll has Lucky", "feats.csv", "beats.csv"]);
}
