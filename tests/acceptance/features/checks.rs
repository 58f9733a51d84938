//! Features of checks and saving throws.

use super::plain::{
    Odds, advantage, assert_odds, at_least, both, d20, dice, flat, hero, mapped, not_applied, plus,
    rerolled,
};
use crate::support::{assert_close, assert_mentions, number};

#[track_caller]
fn assert_total(build: &str, roll: &str, die: &Odds, bonus: i64) {
    let solved = hero(&format!("--class {build}"))
        .json(&format!("check --character hero.toml --odds {roll}"));
    assert_odds(&solved["distribution"], &plus(die, &flat(bonus)), &format!("{build} with {roll}"));
}

#[test]
fn advantage_is_had_only_with_its_switch() {
    for (build, roll, switch, bonus) in [
        ("barbarian", "--skill athletics", "rage", 3),
        ("barbarian", "--save strength", "rage", 5),
        ("barbarian --level 2", "--save dexterity", "danger-sense", 2),
        ("bard --level 6", "--save wisdom", "countercharm", 2),
        ("monk --level 2", "--save dexterity", "patient-defense", 4),
        ("ranger", "--skill survival", "favored-enemy", 2),
        ("ranger", "--skill history", "favored-enemy", 0),
        ("ranger --level 8", "--save wisdom", "lands-stride", 2),
        ("druid --level 6 --subclass land", "--save strength", "lands-stride", 3),
        (
            "ranger --level 7 --subclass hunter --option steel-will",
            "--save wisdom",
            "steel-will",
            2,
        ),
        ("rogue --level 9 --subclass thief", "--skill stealth", "supreme-sneak", 2),
        ("paladin --level 20 --subclass devotion", "--save dexterity", "holy-nimbus", 2 + 3),
        ("rogue --species elf", "--save wisdom", "fey-ancestry", 1),
        ("rogue --species half-elf", "--save wisdom", "fey-ancestry", 1),
        ("rogue --species gnome", "--save wisdom", "gnome-cunning", 1),
        ("rogue --species dwarf", "--save constitution", "dwarven-resilience", 2),
    ] {
        assert_total(build, roll, &d20(), bonus);
        assert_total(build, &format!("{roll} --use {switch}"), &advantage(), bonus);
    }
    let brave = hero("--class rogue --species halfling")
        .json("check --character hero.toml --save wis --use brave");
    assert_eq!(brave["advantages"][0], "Brave");
}

#[test]
fn what_is_added_to_a_check() {
    let champion = "fighter --level 7 --subclass champion --skill athletics";
    for (build, roll, bonus) in [
        ("paladin --level 6", "--save dexterity", 2 + 3),
        ("paladin --level 6 --scores 15,13,13,9,13,7", "--save dexterity", 2 + 1),
        (champion, "--skill stealth", 2 + 2),
        (champion, "--initiative", 2 + 2),
        (champion, "--skill athletics", 3 + 3),
        (champion, "--skill insight", 2),
        // Half of 4 twice over would be the whole proficiency bonus.
        ("fighter=7,bard=2 --subclass champion", "--skill stealth", 2 + 2),
        ("ranger --level 10", "--skill stealth --use hide-in-plain-sight", 2 + 10),
        ("ranger --skill nature", "--skill nature --use natural-explorer", 2 * 2),
        ("ranger", "--skill nature --use natural-explorer", 0),
        ("rogue --species dwarf", "--skill history --use stonecunning", -1 + 2 * 2),
        ("rogue --species rock-gnome", "--skill history --use artificers-lore", 2 * 2),
        (
            "sorcerer --subclass draconic --skill persuasion",
            "--skill persuasion --use dragon-ancestor",
            3 + 2 * 2,
        ),
        ("warlock --level 2 --option beguiling-influence", "--skill deception", 3 + 2),
        (
            "bard --level 3 --subclass lore --skill arcana,history,nature,religion",
            "--skill religion",
            2,
        ),
        ("rogue --background criminal", "--initiative --use alert", 2 + 2),
        ("monk --level 14", "--save charisma", 3 + 5),
    ] {
        assert_total(build, roll, &d20(), bonus);
    }
    let with = |sides| plus(&d20(), &dice(1, sides));
    assert_total(
        "warlock --level 6 --subclass fiend",
        "--save strength --use dark-ones-own-luck",
        &with(10),
        3,
    );
    assert_total(
        "bard --level 14 --subclass lore",
        "--ability strength --use peerless-skill",
        &with(10),
        3 + 2,
    );
    assert_total(
        "bard --level 15 --subclass lore",
        "--ability strength --use peerless-skill",
        &with(12),
        3 + 2,
    );
}

#[test]
fn what_is_done_to_the_die() {
    let reliable = |die: &Odds| mapped(die, |face| face.max(10));
    assert_total("rogue --species halfling", "--save wisdom", &rerolled(20, 1), 1);
    assert_total("rogue --level 11 --skill stealth", "--skill stealth", &reliable(&d20()), 2 + 4);
    assert_total("rogue --level 11 --skill stealth", "--skill insight", &d20(), 2);
    let halfling = "rogue --level 11 --skill stealth --species halfling";
    assert_total(halfling, "--skill stealth", &reliable(&rerolled(20, 1)), 2 + 4);
    let mighty = mapped(&d20(), |face| (face + 3).max(16));
    assert_total("barbarian --level 18", "--skill athletics", &mighty, 0);

    let rogue = hero(&format!("--class {halfling}"));
    let line = "check --character hero.toml --skill stealth --dc 16";
    assert_eq!(rogue.json(&format!("{line} --odds"))["p"], 1.0);
    // Seed 0 rolls a 4.
    assert_mentions(&rogue.ok(&format!("{line} --seed 0")), &["the 4 counts as 10", "Success"]);
}

#[test]
fn what_is_done_about_a_failure() {
    let again = |bonus| {
        both(&d20(), &d20(), |first, second| if first + bonus < 20 { second } else { first })
    };
    assert_total("fighter --level 9", "--save wisdom --dc 20 --use indomitable", &again(2), 2);
    assert_total("monk --level 14", "--save wisdom --dc 20 --use diamond-soul", &again(7), 7);
    let turned = mapped(&d20(), |face| if face + 2 < 20 { 20 } else { face });
    assert_total("rogue --level 20", "--skill insight --dc 20 --use stroke-of-luck", &turned, 2);

    let line = "check --character hero.toml --save wisdom --use indomitable --odds";
    let tiers = hero("--class fighter --level 9").json(line)["tiers"].clone();
    for tier in tiers.as_array().unwrap() {
        let once = at_least(&d20(), tier["dc"].as_i64().unwrap() - 2);
        assert_close(number(&tier["p"]), 1.0 - (1.0 - once).powi(2));
    }
}

/// `taken` is what a success and a failure leave of the damage, against DC 15.
#[track_caller]
fn assert_save(build: &str, options: &str, bonus: i64, taken: fn(bool, i64) -> i64) {
    let line = format!("check --character hero.toml --dc 15 --half-on-success --odds {options}");
    let expected = both(&d20(), &dice(3, 6), |face, damage| taken(face + bonus >= 15, damage));
    assert_odds(
        &hero(&format!("--class {build}")).json(&line)["damage"],
        &expected,
        &format!("{build} with {options}"),
    );
}

#[test]
fn evasion_takes_none_or_half() {
    let evaded = |saves: bool, damage: i64| if saves { 0 } else { damage / 2 };
    let usual = |saves: bool, damage: i64| if saves { damage / 2 } else { damage };
    let blast = "--save dexterity --damage 3d6";
    assert_save("rogue --level 7", blast, 5, evaded);
    assert_save("monk --level 7", blast, 5, evaded);
    assert_save("ranger --level 15 --subclass hunter --option evasion", blast, 7, evaded);
    assert_save("rogue --level 6", blast, 5, usual);
    assert_save("rogue --level 7", "--save wisdom --damage 3d6", 2, usual);
}

#[test]
fn a_sheet_resists_its_own_types() {
    let resisted = |saves: bool, damage: i64| if saves { damage / 2 / 2 } else { damage / 2 };
    for (build, damage_type, uses, bonus) in [
        ("rogue --species tiefling", "fire", "", 1),
        ("rogue --species dwarf", "poison", "", 1),
        ("rogue --species dragonborn --option white-dragon-ancestry", "cold", "", 1),
        ("barbarian", "piercing", "--use rage", 2),
        ("monk --level 18", "thunder", "--use empty-body", 8),
        (
            "sorcerer --level 6 --subclass draconic --option blue-dragon-ancestor",
            "lightning",
            "--use elemental-affinity",
            2,
        ),
        ("warlock --level 10 --subclass fiend --option acid-resilience", "acid", "", 6),
        ("rogue", "cold", "--resists cold", 2),
    ] {
        assert_save(
            build,
            &format!("--save wisdom --damage '3d6 {damage_type}' {uses}"),
            bonus,
            resisted,
        );
    }
    for (build, bonus) in [("monk --level 10", 2), ("druid --level 10 --subclass land", 6)] {
        assert_save(build, "--save wisdom --damage '3d6 poison'", bonus, |_, _| 0);
    }
}

#[test]
fn a_check_says_what_it_left_out() {
    let barbarian = hero("--class barbarian --level 2 --skill nature,survival");
    let left_out = |roll: &str| {
        let roll = barbarian.json(&format!("check --character hero.toml {roll}"));
        not_applied(&roll).iter().map(|(name, _)| (*name).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(left_out("--skill athletics"), ["Rage"]);
    assert_eq!(left_out("--save dexterity --odds"), ["Danger Sense"]);
    assert_eq!(
        left_out("--save dexterity --dc 9 --damage '1d6 piercing'"),
        ["Rage", "Danger Sense"]
    );
    assert_eq!(left_out("--skill insight"), [""; 0]);
    let swept =
        barbarian.json("check --character hero.toml --skill athletics --vary dc=5,6 --odds");
    assert_mentions(&swept["notes"].to_string(), &["not applied to Hero: Rage"]);

    let rogue = hero("--class rogue --skill stealth");
    for (skill, choice) in [("stealth", "Expertise"), ("insight", "Skills of Rogue")] {
        let roll = rogue.json(&format!("check --character hero.toml --skill {skill}"));
        assert_eq!(not_applied(&roll), [(choice, "not-chosen")]);
    }
}

#[test]
fn a_sum_of_two_types_is_resisted_in_part() {
    let line =
        "check --character hero.toml --save dex --dc 30 --damage 2d6[fire]+1+1d4[cold] --odds";
    let expected = both(&dice(2, 6), &dice(1, 4), |fire, cold| (fire + 1) / 2 + cold);
    assert_odds(&hero("--class rogue --species tiefling").json(line)["damage"], &expected, line);
}
