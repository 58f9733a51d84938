//! Species, backgrounds and classes through the binary: the specification's tests, and homebrew.

use std::fs;

use oddsmith_domain::character::Ability;
use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, data, json, list};

const BUILD: &str = "character build Test --scores 10,10,10,10,10,10";
const PROVISIONAL: [&str; 4] = ["brawler", "mage", "priest", "scoundrel"];

/// The ids of the skills or saves that a sheet is proficient in, sorted.
fn proficient(lines: &Value) -> Vec<&str> {
    let lines = lines.as_object().unwrap().iter();
    let mut ids: Vec<_> =
        lines.filter(|(_, line)| line["proficient"] == true).map(|(id, _)| id.as_str()).collect();
    ids.sort_unstable();
    ids
}

/// The errors of a folder that holds one file, as the terminal shows them. The tables above them
/// are left out, because they name many entries and keys whatever the errors are.
fn faults(file: &str, text: &str) -> String {
    let scratch = Scratch::new();
    let run = scratch.write(&format!("mine/{file}"), text).run("content validate mine");
    assert_eq!(run.status, 1, "{text}\n{}", run.out);
    let errors = &run.out[run.out.find("error: ").unwrap()..];
    errors.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The file of a class with these levels, and the proficiency bonus of each.
fn class(levels: impl Iterator<Item = u32>, bonus: fn(u32) -> u32) -> String {
    let row = |level| format!("{{ level = {level}, proficiency_bonus = {} }},\n", bonus(level));
    let rows: String = levels.map(row).collect();
    format!("name = 'Odd'\nsource = 'Mine'\nhit_die = 4\nsaves = ['wis']\nlevels = [\n{rows}]\n")
}

#[test]
fn the_catalogues_load_without_an_error() {
    let report = json("content validate");
    assert_eq!(report["errors"], json!([]));
    for (kind, count) in [("species", 14), ("classes", 16), ("backgrounds", 4), ("skills", 18)] {
        assert_eq!(report["counts"][kind], count);
    }
    assert_mentions(
        &faults("species/a.toml", "name = 'A'\nsize = 'small'\nspeed = 30"),
        &["\"source\" is missing"],
    );
}

#[test]
fn seven_species_agree_with_their_books() {
    for (id, book, size, speed, ability) in [
        ("dwarf", "SRD 5.1", "medium", 25, "constitution"),
        ("elf", "SRD 5.1", "medium", 30, "dexterity"),
        ("halfling", "SRD 5.1", "small", 25, "dexterity"),
        ("tiefling", "SRD 5.1", "medium", 30, "charisma"),
        ("dragonborn", "SRD 5.1", "medium", 30, "strength"),
        ("gnome", "SRD 5.1", "small", 25, "intelligence"),
        ("gloomfolk", "Player's Guide to Tanares", "medium", 30, "constitution"),
    ] {
        let sheet = json(&format!("{BUILD} --species {id} --class wizard"));
        assert_eq!(sheet["size"], size, "{id}");
        assert_eq!(sheet["speed"], speed, "{id}");
        assert_eq!(sheet["abilities"][ability]["score"], 12, "{id}");
        assert_eq!(json(&format!("content show species {id}"))["fields"]["source"], book);
    }
}

#[test]
fn the_provisional_classes_agree_with_their_book() {
    for (id, hit_die, saves) in [
        ("brawler", 12, ["constitution", "strength"]),
        ("mage", 6, ["intelligence", "wisdom"]),
        ("priest", 8, ["charisma", "wisdom"]),
        ("scoundrel", 8, ["dexterity", "intelligence"]),
    ] {
        let sheet = json(&format!("{BUILD} --species elf --class {id}"));
        assert_eq!(sheet["hp"], hit_die, "{id}");
        assert_eq!(proficient(&sheet["saves"]), saves, "{id}");
    }
}

#[test]
fn progression_the_cap_and_the_costs_come_from_the_data() {
    let scratch = Scratch::new();
    scratch.write("mine/classes/odd.toml", class(1..=20, |level| 21 - level));
    scratch.write(
        "mine/creation.toml",
        "name = 'Standard'\nscore_cap = 11\npoint_budget = 6\npoint_costs = { 10 = 1, 11 = 2 }",
    );
    let build = "character build Test --content mine --species dwarf --class odd --level 7";
    let sheet = scratch.json(&format!("{build} --point-buy 10,10,10,10,10,10"));
    assert_eq!(sheet["proficiency_bonus"], 14);
    assert_eq!(sheet["abilities"]["constitution"]["score"], 11);
    scratch.refused(&format!("{build} --point-buy 11,10,10,10,10,10"), &["cost 7 points", "has 6"]);

    let gap = class((1..=20).filter(|&level| level != 7), |_| 2);
    assert_mentions(&faults("classes/odd.toml", &gap), &["odd.toml", "lacks level 7"]);
    assert_mentions(
        &faults("classes/odd.toml", &class((1..=20).chain([3]), |_| 2)),
        &["level 3 is given twice"],
    );
}

#[test]
fn mechanisms_are_listed_with_who_needs_them() {
    let scratch = Scratch::new();
    let text = "name = 'Sprite'\nsource = 'Mine'\nsize = 'tiny'\nspeed = 10\nrequires = ['flight']";
    let report = scratch.write("mine/species/sprite.toml", text).json("content validate mine");
    let mechanisms = list(&report["mechanisms"]);
    let find = |id: &str| mechanisms.iter().find(|mechanism| mechanism["id"] == id).unwrap();
    assert_eq!(
        find("flight"),
        &json!({"id": "flight", "supported": false, "required_by": ["sprite"]})
    );
    let choice = find("ability-increase-choice");
    assert_eq!(choice["supported"], true);
    assert!(list(&choice["required_by"]).contains(&json!("gloomfolk")));
    let sheet = scratch.ok(&format!("{BUILD} --content mine --species sprite --class bard"));
    assert_mentions(&sheet, &["flight"]);
}

#[test]
fn provisional_entries_are_marked_and_cited_by_nothing_definitive() {
    assert_eq!(json("content validate")["provisional"], json!(PROVISIONAL));
    let background = "name = 'Thug'\nsource = 'Mine'\nsuggested_classes = ['brawler']\n";
    assert_mentions(&faults("backgrounds/thug.toml", background), &["\"brawler\" is provisional"]);
    let marked = format!("{background}provisional = true\n");
    assert_mentions(&faults("backgrounds/thug.toml", &marked), &["needs \"remove_when\""]);

    let scratch = Scratch::new();
    scratch.write("mine/backgrounds/thug.toml", format!("{marked}remove_when = 'playtested'"));
    assert!(list(&scratch.json("content validate mine")["provisional"]).contains(&json!("thug")));
}

#[test]
fn no_built_in_file_but_its_own_names_a_provisional_class() {
    let scratch = Scratch::new();
    let copies = scratch.json("content init copy");
    let kinds = ["species", "backgrounds", "classes", "skills"];
    let files = list(&copies["files"]).iter().map(text);
    let files: Vec<&str> =
        files.filter(|file| kinds.iter().any(|kind| file.contains(kind))).collect();
    assert_eq!(files.len(), 14 + 4 + 16 + 12 + 18);
    for file in files {
        let contents = scratch.read(file).to_lowercase().replace('\'', "\"");
        for id in PROVISIONAL.iter().filter(|id| !file.contains(*id)) {
            assert!(!contents.contains(&format!("\"{id}\"")), "{file} cites {id}");
        }
    }
}

#[test]
fn three_missing_folders_are_three_errors() {
    let report = Scratch::new().denied("content validate no/species no/backgrounds no/classes");
    let files: Vec<_> = list(&report["errors"]).iter().map(|error| &error["file"]).collect();
    assert_eq!(files, ["no/species", "no/backgrounds", "no/classes"]);
}

#[test]
fn each_mistake_in_an_entry_is_named() {
    let species =
        |rest: &str| format!("name = 'A'\nsource = 'Mine'\nsize = 'small'\nspeed = 30\n{rest}");
    let feature = |rest: &str| species(&format!("[[features]]\nname = 'F'\n{rest}"));
    for (text, causes) in [
        (species("increases = { constitushun = 2 }"), &["line 5", "constitution"][..]),
        (species("sped = 3"), &["\"sped\"; did you mean \"speed\""]),
        (species("parent = 'dwarve'"), &["\"dwarve\"; did you mean \"dwarf\""]),
        (species("parent = 'a'"), &["its own"]),
        (species("").replace("small", "smol"), &["smol", "small"]),
        (species("").replace("speed = 30", ""), &["\"speed\" is missing"]),
        (feature("bonus = { stelth = 1 }"), &["line 7", "stealth"]),
        (feature("bonus = { speed = '1d4' }"), &["speed", "dice"]),
        (feature("armor_class = '13 + dextrity'"), &["dexterity", "^^^"]),
        (feature("advantage = ['speed']"), &["speed", "d20"]),
        (feature("when = ['raining']"), &["raining", "no armor"]),
    ] {
        assert_mentions(&faults("species/a.toml", &text), causes);
    }
    let background = "name = 'B'\nsource = 'Mine'\nskills = ['insight', 'juggling']";
    assert_mentions(
        &faults("backgrounds/b.toml", background),
        &["b.toml", "unknown skill", "juggling"],
    );
}

#[test]
fn a_homebrew_trait_reaches_the_sheet_and_the_rolls() {
    let scratch = Scratch::new();
    scratch.write(
        "mine/species/moss-dwarf.toml",
        "name = 'Moss Dwarf'\nsource = 'Mine'\nparent = 'dwarf'\n[[features]]\nname = 'Mossy'\n\
         armor_class = '12 + constitution'\nhp_per_level = 2\nadvantage = ['wisdom saves']\n\
         bonus = { stealth = '1d4', 'wisdom saves' = 'proficiency' }",
    );
    let sheet = scratch
        .json(&format!("{BUILD} --content mine --species moss-dwarf --class bard --out m.toml"));
    assert_eq!(sheet["armor_class"], 13);
    assert_eq!(sheet["hp"], 11);
    assert_eq!(sheet["speed"], 25);
    let check = "check --content mine --character m.toml";
    assert_eq!(scratch.json(&format!("{check} --skill stealth --odds"))["distribution"]["max"], 24);
    let save = scratch.json(&format!("{check} --save wis --seed 0"));
    assert_eq!(save["advantages"], json!(["Mossy"]));
    // Seed 0 rolls 4 and 17, and the proficiency bonus is 2.
    assert_eq!(save["total"], 17 + 2);
    scratch.refused("character show m.toml", &["m.toml", "moss-dwarf", "--content"]);
}

fn srd(name: &str) -> Vec<Value> {
    serde_json::from_str(&fs::read_to_string(data(&format!("srd/5e-SRD-{name}.json"))).unwrap())
        .unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn species_agree_with_the_srd() {
    let races = srd("Races");
    for entry in races.iter().chain(&srd("Subraces")) {
        let id = text(&entry["index"]);
        let sheet = json(&format!("{BUILD} --class wizard --species {id}"));
        // A race alone, or a subrace after its race.
        let lineage = match races.iter().find(|race| race["index"] == entry["race"]["index"]) {
            Some(race) => vec![race, entry],
            None => vec![entry],
        };
        assert_eq!(sheet["speed"], lineage[0]["speed"], "{id}");
        assert_eq!(sheet["size"], text(&lineage[0]["size"]).to_lowercase(), "{id}");
        for &ability in Ability::ALL {
            let score = 10 + increase_of(ability, &lineage);
            assert_eq!(sheet["abilities"][ability.id()]["score"], score, "{id}");
        }
        let features: Vec<_> =
            list(&sheet["features"]).iter().map(|feature| &feature["name"]).collect();
        for race in lineage {
            for expected in list(race.get("traits").unwrap_or(&race["racial_traits"])) {
                assert!(features.contains(&&expected["name"]), "{id}: {expected}");
            }
        }
    }
}

/// What these races add to an ability, which the database calls by its first three letters.
fn increase_of(ability: Ability, races: &[&Value]) -> i64 {
    races
        .iter()
        .flat_map(|race| list(&race["ability_bonuses"]))
        .filter(|bonus| bonus["ability_score"]["index"] == ability.id()[..3])
        .map(|bonus| bonus["bonus"].as_i64().unwrap())
        .sum()
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn backgrounds_agree_with_the_srd() {
    for entry in srd("Backgrounds").iter().chain(&srd("2024-Backgrounds")) {
        let id = text(&entry["index"]);
        let proficiencies = entry.get("proficiencies").unwrap_or(&entry["starting_proficiencies"]);
        let skills: Vec<_> = list(proficiencies)
            .iter()
            .filter_map(|proficiency| text(&proficiency["index"]).strip_prefix("skill-"))
            .collect();
        let sheet = json(&format!("{BUILD} --class wizard --species human --background {id}"));
        assert_eq!(proficient(&sheet["skills"]), skills, "{id}");
    }
}
