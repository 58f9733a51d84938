//! Subclasses, feats and several classes on a sheet, and in its file.

use serde_json::{Value, json};

use super::plain::{STRONG, hero};
use crate::support::{assert_mentions, json, list, refused};

fn sheet(options: &str) -> Value {
    json(&format!("character build Hero --species human {STRONG} --class {options}"))
}

#[test]
fn a_subclass_changes_hit_points_and_armour() {
    let sorcerer = sheet("sorcerer=3,fighter=1 --subclass draconic");
    assert_eq!(sorcerer["hp"], 6 + 2 * 4 + 6 + 4 * 2 + 3);
    assert_eq!(sorcerer["armor_class"], 13 + 2);
    assert_eq!(sheet("sorcerer --subclass draconic --equip leather-armor")["armor_class"], 11 + 2);
    let in_mail = |options: &str| {
        sheet(&format!("cleric --equip chain-mail {options}"))["saves"]["strength"]["stance"]
            .clone()
    };
    assert_eq!([in_mail(""), in_mail("--subclass life")], ["disadvantage", "normal"]);
}

#[test]
fn several_classes_share_a_level_and_not_their_saving_throws() {
    let both = sheet("fighter=5,paladin=5 --equip longsword");
    assert_eq!((&both["level"], &both["proficiency_bonus"]), (&json!(10), &json!(4)));
    assert_eq!(both["weapons"][0]["attacks"], 2);
    assert_eq!(both["saves"]["wisdom"]["proficient"], false);
    assert_eq!(both["spellcasting"]["slots"], json!([4, 2]));
    // The rules' own example has a ranger 4 and wizard 3 with the slots of level 5.
    let caster = json(
        "character build H --species human --scores 13,13,13,13,13,13 --class ranger=4,wizard=3",
    );
    assert_eq!(caster["spellcasting"]["slots"], json!([4, 3, 2]));
    let abilities =
        [&caster["other_spellcasting"][0]["ability"], &caster["spellcasting"]["ability"]];
    assert_eq!(abilities, ["wisdom", "intelligence"]);
    assert_eq!(sheet("monk=1,barbarian=1")["armor_class"], 10 + 2 + 2);
}

#[test]
fn what_the_rules_do_not_allow_is_refused() {
    for (options, causes) in [
        ("fighter=5,wizard=1", &["Wizard", "Intelligence 13"][..]),
        ("fighter=15,rogue=6", &["21"]),
        ("fighter=2,fighter=3", &["Fighter"]),
        ("fighter,rogue", &["fighter=5,rogue=3"]),
        ("warlock --level 5 --option thirsting-blade", &["needs the option Pact of the Blade"]),
        ("fighter=2,rogue", &["fighter=5,rogue=3"]),
        ("fighter=2,rogue=1 --level 5", &["come to 3"]),
        ("fighter --level 3 --subclass thief", &["Thief", "Rogue"]),
        ("fighter --subclass champon", &["did you mean \"champion\""]),
        ("fighter --level 3 --feat grappler", &["Grappler"]),
        ("fighter --level 4 --feat grappler --increase str=2", &["Strength"]),
    ] {
        refused(
            &format!("character build Hero --species human {STRONG} --class {options}"),
            causes,
        );
    }
    let weak = "character build Hero --species elf --scores 8,8,8,8,8,8 --class fighter --level 4";
    refused(&format!("{weak} --feat grappler"), &["Strength 13"]);
}

#[test]
fn a_file_has_the_new_format_only_while_it_needs_it() {
    let scratch = hero("--class fighter --level 3");
    let plain = scratch.read("hero.toml");
    assert_mentions(&plain, &["format = 1"]);
    scratch.ok("character level-up hero.toml --class rogue --to 5 --subclass champion");
    let both = scratch.json("character level-up hero.toml --class roublard");
    assert_eq!(
        both["classes"],
        json!([
            {"id": "fighter", "level": 3, "subclass": "champion"},
            {"id": "rogue", "level": 3, "subclass": null},
        ])
    );
    assert_mentions(&scratch.read("hero.toml"), &["format = 2", "rogue = 3"]);
    scratch.ok("character choose hero.toml --out hero.json");
    assert_eq!(scratch.json("character show hero.json"), both);
    scratch.ok("character choose hero.toml --remove rogue,champion");
    assert_eq!(scratch.read("hero.toml"), plain);
}

#[test]
fn the_second_format_opens() {
    let bron = json("character show $CASES/formats/character-2.toml");
    assert_eq!(bron["hp"], 10 + 4 * 6 + 3 * 5 + 8 * 2);
    assert_eq!(bron["feats"], json!(["grappler"]));
    assert_eq!(bron["weapons"][0]["critical_on"], 19);
    let sneak = list(&bron["switches"]).iter().find(|it| it["id"] == "sneak-attack").unwrap();
    assert_mentions(sneak["summary"].as_str().unwrap(), &["+2d6"]);
}

#[test]
fn spells_are_all_that_is_lacking_and_could_change_a_roll() {
    assert_eq!(json("content validate")["missed_by_rolls"], json!(["spells"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_sheet_prints_on_two_pages() {
    let scratch = hero(
        "--class paladin=11,rogue=9 --species hill-dwarf --scores 15,14,13,8,10,15 \
         --subclass devotion,thief --equip longsword,shield,plate-armor,dagger,longbow,javelin",
    );
    scratch.ok("character show hero.toml --out sheet.html");
    assert_eq!(scratch.printed_pages("sheet.html"), 2);
}
