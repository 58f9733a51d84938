//! Sheets: built, stored, levelled up, and fed into rolls.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_close, assert_mentions, json, list, number, refused};

const SCORES: &str = "--scores 15,14,13,12,10,8";

fn sheet(options: &str) -> Value {
    json(&format!("character build Test {options}"))
}

fn ids<'a>(entries: &'a Value, key: &str) -> Vec<&'a str> {
    list(entries).iter().map(|entry| entry[key].as_str().unwrap()).collect()
}

#[test]
fn an_increase_applies_and_stops_at_the_cap() {
    for (base, score, modifier) in [(14, 16, 3), (19, 20, 5), (7, 9, -1)] {
        let dwarf =
            sheet(&format!("--species nain --class fighter --scores 10,10,{base},10,10,10"));
        let constitution = &dwarf["abilities"]["constitution"];
        assert_eq!(
            (&constitution["score"], &constitution["modifier"]),
            (&json!(score), &json!(modifier))
        );
    }
}

#[test]
fn features_change_the_numbers_and_name_their_origin() {
    let line = format!("--species hill-dwarf --class barbarian --level 5 {SCORES}");
    let barbarian = sheet(&line);
    // Constitution 15 and Dexterity 14 are both +2.
    assert_eq!(barbarian["armor_class"], 10 + 2 + 2);
    assert_eq!(barbarian["hp"], 12 + 4 * 7 + 5 * 2 + 5);
    assert_eq!(barbarian["speed"], 25 + 10);
    assert_eq!(barbarian["proficiency_bonus"], 3);
    assert_eq!(barbarian["saves"]["strength"]["modifier"], 2 + 3);
    assert_eq!(barbarian["abilities"]["wisdom"]["score"], 11);
    let page = Scratch::new().ok(&format!("character build Test {line}"));
    assert_mentions(&page, &["Unarmored Defense", "Dwarven Toughness", "Fast Movement"]);
    assert!(ids(&barbarian["not_applied"], "name").contains(&"Rage"));
    assert!(!ids(&barbarian["not_applied"], "name").contains(&"Unarmored Defense"));
}

#[test]
fn armour_sets_the_armour_class() {
    for (class, equipment, expected) in [
        ("fighter", "", 10 + 4),
        ("fighter", "--equip leather-armor", 11 + 4),
        ("fighter", "--equip scale-mail,shield", 14 + 2 + 2),
        ("fighter", "--equip plate-armor --option defense", 18 + 1),
        ("fighter", "--option defense", 10 + 4),
        ("barbarian", "--equip shield", 10 + 4 + 3 + 2),
        ("barbarian", "--equip leather-armor", 11 + 4),
        ("monk", "", 10 + 4 + 1),
        ("monk", "--equip shield", 10 + 4 + 2),
    ] {
        let built = sheet(&format!(
            "--species tiefling --class {class} --scores 15,18,16,8,12,8 {equipment}"
        ));
        assert_eq!(built["armor_class"], expected, "{class} {equipment}");
    }
    let clumsy =
        sheet("--species human --class fighter --scores 8,5,10,10,10,10 --equip chain-mail");
    assert_eq!((&clumsy["armor_class"], &clumsy["speed"]), (&json!(16), &json!(20)));
    assert_eq!(clumsy["skills"]["stealth"]["stance"], "disadvantage");
    assert_eq!(
        sheet("--species dwarf --class fighter --scores 8,5,10,10,10,10 --equip chain-mail")["speed"],
        25
    );
}

#[test]
fn every_level_gives_at_least_one_hit_point() {
    assert_eq!(sheet("--species elf --class wizard --level 3 --scores 10,10,1,10,10,10")["hp"], 3);
}

#[test]
fn a_choice_stays_open_until_the_player_makes_it() {
    let line = format!("--species half-elf --class rogue --background acolyte {SCORES}");
    let open = sheet(&line);
    assert_eq!(open["abilities"]["dexterity"]["score"], 14);
    assert_eq!(
        ids(&open["open_choices"], "kind"),
        ["increase", "skill", "skill", "expertise", "equipment"]
    );

    // Arcana and Nature are not a rogue's, so they have to be the half-elf's, whatever the order.
    let made = sheet(&format!(
        "{line} --increase dex,con --skill stealth,acrobatics,deception,perception,arcana,nature \
         --expertise stealth,insight --equip rapier"
    ));
    assert_eq!(made["open_choices"], json!([]));
    assert_eq!(made["abilities"]["dexterity"]["score"], 15);
    assert_eq!(made["skills"]["stealth"]["modifier"], 2 + 2 + 2);
    assert_eq!(made["skills"]["arcana"]["modifier"], 1 + 2);
    assert_eq!(made["skills"]["history"]["modifier"], 1);
}

#[test]
fn a_choice_that_is_not_offered_is_refused() {
    let build = format!("character build Test --species half-elf --class rogue {SCORES}");
    for (options, causes) in [
        ("--increase cha", &["Charisma"][..]),
        ("--increase dex=2", &["Dexterity"]),
        ("--skill arcana,nature,history", &["History"]),
        ("--skill stealth,stealth", &["Stealth", "twice"]),
        ("--background acolyte --skill insight", &["Insight", "Acolyte"]),
        ("--expertise stealth", &["Stealth", "proficien"]),
        ("--option archery", &["archery"]),
        ("--equip leather-armor,chain-mail", &["Leather Armor", "Chain Mail"]),
        ("--level 21", &["20"]),
        ("--skill stelth --equip rapeer", &["stealth", "rapier"]),
    ] {
        refused(&format!("{build} {options}"), causes);
    }
}

#[test]
fn scores_come_by_point_buy_standard_array_or_roll() {
    let build = "character build Test --species tiefling --class bard";
    let strength = |options: &str| {
        json(&format!("{build} {options}"))["abilities"]["strength"]["score"].clone()
    };
    assert_eq!(strength("--point-buy 15,15,15,8,8,8"), 15);
    refused(&format!("{build} --point-buy 15,15,15,9,8,8"), &["28", "27"]);
    refused(&format!("{build} --point-buy 16,8,8,8,8,8"), &["16", "15"]);
    assert_eq!(strength("--standard-array 8,10,12,13,14,15"), 8);
    assert_eq!(strength("--standard-array cha,dex,con,str,int,wis"), 12);
    refused(&format!("{build} --standard-array 15,15,13,12,10,8"), &["15, 14, 13, 12, 10, 8"]);
    // Seed 0 gives these d6: 2 6 6 4.
    assert_eq!(strength("--roll --seed 0"), 16);
    refused(&format!("{build} --scores 15,14,13"), &["six", "3"]);
    refused(&format!("{build} --scores 21,14,13,12,10,8"), &["21", "20"]);
}

#[test]
fn a_file_holds_the_choices_and_levels_up_without_losing_comments() {
    for file in ["ann.toml", "ann.json"] {
        let scratch = Scratch::new();
        let built = scratch.json(&format!(
            "character build 'Test \"Ω\"' --species elf --class fighter --level 3 {SCORES} \
             --skill athletics --out {file}"
        ));
        assert_eq!(scratch.json(&format!("character show {file}")), built);
        assert!(!scratch.read(file).contains("armor_class"));
        if file.ends_with("toml") {
            scratch.write(file, format!("# Owes the guild 5 gp.\n{}", scratch.read(file)));
        }
        let before = scratch.read(file);
        scratch.refused(&format!("character level-up {file} --increase str=3"), &["Strength"]);
        assert_eq!(scratch.read(file), before);

        scratch.ok(&format!("character level-up {file} --increase str=2"));
        scratch.ok(&format!("character choose {file} --skill history --equip longsword"));
        let grown = scratch.json(&format!("character show {file}"));
        assert_eq!(
            (&grown["level"], &grown["abilities"]["strength"]["score"]),
            (&json!(4), &json!(17))
        );
        assert_eq!(grown["skills"]["history"]["proficient"], true);
        assert_eq!(scratch.read(file).contains("Owes the guild"), file.ends_with("toml"));
    }
}

#[test]
fn a_file_of_format_1_opens_and_a_later_format_does_not() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.json("character show $CASES/formats/character-1.toml")["hp"],
        8 + 3 * 5 + 4 * 2
    );
    scratch.write("new.toml", "format = 3\nname = 'Test'\n");
    scratch.refused("character show new.toml", &["format", "upgrade"]);
}

#[test]
fn the_sheet_feeds_checks_strikes_and_attacks() {
    let scratch = Scratch::new();
    scratch.ok("character build Test --species elf --class rogue --scores 12,15,13,16,10,8 \
         --skill stealth --expertise stealth --equip rapier --out r.toml");
    let check = scratch.json("check --character r.toml --skill discrétion --dc 15 --seed 0");
    assert_eq!(
        ids(&check["modifiers"], "origin"),
        ["Dexterity", "proficiency (Rogue)", "expertise (Expertise)"]
    );
    assert_eq!(check["total"], 4 + 3 + 2 + 2);
    assert_eq!(scratch.json("check --character r.toml --save int --seed 0")["total"], 4 + 3 + 2);
    assert_eq!(scratch.json("check --character r.toml --ability int --seed 0")["total"], 4 + 3);
    let strike = scratch.json("strike --character r.toml --ac 15 --odds");
    assert_close(number(&strike["damage"]["mean"]), 4.35);

    scratch.ok(
        "character build Test --species human --class wizard --scores 13,8,8,17,8,8 --out w.toml",
    );
    let attack = "attack power=10,magic_power=100 --crit 100";
    assert_eq!(scratch.json(&format!("{attack} --character w.toml"))["damage"], 12 + 104);
    // With no weapon it is a fist, which deals 1 and the Strength modifier.
    assert_eq!(scratch.json("strike --character w.toml --ac 15 --odds")["damage"]["max"], 1 + 2);
    scratch.ok("character choose w.toml --equip dagger,dart");
    scratch.refused("strike --character w.toml --ac 15", &["--weapon"]);
    scratch.refused("check --character w.toml", &["--skill"]);
}

#[test]
fn a_fighter_strikes_as_often_and_as_hard_as_the_table_says() {
    let scratch = Scratch::new();
    scratch.ok(
        "character build Test --species half-orc --class fighter --level 11 --scores 14,8,8,8,8,8 \
         --option dueling --equip longsword --out f.toml",
    );
    let most = |options: &str| {
        scratch.json(&format!("strike --character f.toml --ac 10 --odds {options}"))["damage"]["max"].clone()
    };
    // Three criticals, each with one more die from Savage Attacks.
    assert_eq!(most(""), 3 * (3 * 8 + 3 + 2));
    assert_eq!(most("--two-handed"), 3 * (3 * 10 + 3));
    assert_eq!(most("--weapon longbow --attacks 1"), 2 * 8 - 1);
}
