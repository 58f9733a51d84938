//! Species, backgrounds, classes, skills and equipment: the specification's nine tests, and homebrew.

use std::fs;

use oddsmith_adapters::content::Content;
use oddsmith_application::character::{Choices, Compendium, build_sheet};
use oddsmith_domain::character::{Ability, Effect, Feature, Proficiency, Scores};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, data, json, list};

const BUILD: &str = "character build Test --scores 10,10,10,10,10,10";
const PROVISIONAL: [&str; 4] = ["brawler", "mage", "priest", "scoundrel"];

fn built_in() -> Compendium {
    Content::default().compendium().unwrap()
}

fn effects(features: &[Feature]) -> impl Iterator<Item = &Effect> {
    features.iter().flat_map(|feature| &feature.effects)
}

fn proficient(lines: &Value) -> Vec<&str> {
    let lines = lines.as_object().unwrap().iter();
    let mut ids: Vec<_> =
        lines.filter(|(_, line)| line["proficient"] == true).map(|(id, _)| id.as_str()).collect();
    ids.sort_unstable();
    ids
}

/// The errors of a folder that holds one file, as the terminal shows them.
fn faults(file: &str, text: &str) -> String {
    let scratch = Scratch::new();
    let run = scratch.write(&format!("mine/{file}"), text).run("content validate mine");
    assert_eq!(run.status, 1, "{text}\n{}", run.out);
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn class(levels: impl Iterator<Item = u32>, bonus: fn(u32) -> u32) -> String {
    let rows: String =
        levels.map(|n| format!("{{ level = {n}, proficiency_bonus = {} }},\n", bonus(n))).collect();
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
        &["source"],
    );
}

#[test]
fn seven_species_agree_with_their_books() {
    for (id, book, size, speed, ability) in [
        ("dwarf", "Basic Rules", "medium", 25, "constitution"),
        ("elf", "Basic Rules", "medium", 30, "dexterity"),
        ("halfling", "Basic Rules", "small", 25, "dexterity"),
        ("tiefling", "Player's Handbook", "medium", 30, "charisma"),
        ("dragonborn", "Player's Handbook", "medium", 30, "strength"),
        ("gnome", "Player's Handbook", "small", 25, "intelligence"),
        ("gloomfolk", "Player's Guide to Tanares", "medium", 30, "constitution"),
    ] {
        let sheet = json(&format!("{BUILD} --species {id} --class wizard"));
        assert_eq!((&sheet["size"], &sheet["speed"]), (&json!(size), &json!(speed)), "{id}");
        assert_eq!(sheet["abilities"][ability]["score"], 12, "{id}");
        assert_eq!(json(&format!("content show species {id}"))["fields"]["source"], book);
    }
}

#[test]
fn the_provisional_classes_agree_with_their_book() {
    for (id, die, primary, saves) in [
        ("brawler", 12, Ability::Strength, ["constitution", "strength"]),
        ("mage", 6, Ability::Intelligence, ["intelligence", "wisdom"]),
        ("priest", 8, Ability::Wisdom, ["charisma", "wisdom"]),
        ("scoundrel", 8, Ability::Dexterity, ["dexterity", "intelligence"]),
    ] {
        let sheet = json(&format!("{BUILD} --species elf --class {id}"));
        assert_eq!((&sheet["hp"], proficient(&sheet["saves"])), (&json!(die), saves.to_vec()));
        let compendium = built_in();
        let class = compendium.classes.find(id).unwrap();
        assert_eq!(class.primary_abilities, [primary]);
        let bonuses: Vec<_> = class.levels.iter().map(|level| level.proficiency_bonus).collect();
        assert_eq!((&bonuses[..5], bonuses.len()), (&[2, 2, 2, 2, 3][..], 20));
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
    scratch.refused(&format!("{build} --point-buy 11,10,10,10,10,10"), &["7", "6"]);

    let gap = class((1..=20).filter(|&level| level != 7), |_| 2);
    assert_mentions(&faults("classes/odd.toml", &gap), &["odd.toml", "level 7"]);
    assert_mentions(
        &faults("classes/odd.toml", &class((1..=20).chain([3]), |_| 2)),
        &["level 3", "twice"],
    );
}

#[test]
fn mechanisms_are_listed_with_who_needs_them() {
    let scratch = Scratch::new();
    let text = "name = 'Sprite'\nsource = 'Mine'\nsize = 'tiny'\nspeed = 10\nrequires = ['flight']";
    let report = scratch.write("mine/species/sprite.toml", text).json("content validate mine");
    let find = |id: &str| list(&report["mechanisms"]).iter().find(|m| m["id"] == id).unwrap();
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
    assert_mentions(&faults("backgrounds/thug.toml", background), &["brawler", "provisional"]);
    let marked = format!("{background}provisional = true\n");
    assert_mentions(&faults("backgrounds/thug.toml", &marked), &["remove_when"]);

    let scratch = Scratch::new();
    scratch.write("mine/backgrounds/thug.toml", format!("{marked}remove_when = 'playtested'"));
    assert!(list(&scratch.json("content validate mine")["provisional"]).contains(&json!("thug")));
}

#[test]
fn no_built_in_file_but_its_own_names_a_provisional_class() {
    let scratch = Scratch::new();
    for file in list(&scratch.json("content init copy")["files"]) {
        let file = file.as_str().unwrap();
        let is_option =
            ["species", "backgrounds", "classes", "skills"].iter().any(|kind| file.contains(kind));
        let text = scratch.read(file).to_lowercase();
        for id in PROVISIONAL.iter().filter(|id| is_option && !file.contains(*id)) {
            assert!(!text.contains(&format!("\"{id}\"")), "{file} cites {id}");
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
        (species("sped = 3"), &["sped", "speed"]),
        (species("parent = 'dwarve'"), &["dwarve", "dwarf"]),
        (species("parent = 'a'"), &["its own"]),
        (species("").replace("small", "smol"), &["smol", "small"]),
        (species("").replace("speed = 30", ""), &["speed", "missing"]),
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
    assert_eq!(
        (&sheet["armor_class"], &sheet["hp"], &sheet["speed"]),
        (&json!(13), &json!(11), &json!(25))
    );
    let check = "check --content mine --character m.toml";
    assert_eq!(scratch.json(&format!("{check} --skill stealth --odds"))["distribution"]["max"], 24);
    let save = scratch.json(&format!("{check} --save wis --seed 0"));
    assert_eq!((&save["advantages"], &save["total"]), (&json!(["Mossy"]), &json!(17 + 2)));
    scratch.refused("character show m.toml", &["m.toml", "moss-dwarf", "--content"]);
}

#[test]
fn every_species_class_and_level_builds() {
    let compendium = built_in();
    for (species, _) in compendium.species.iter() {
        for (class, _) in compendium.classes.iter() {
            let mut choices = Choices::new("Test", &species.id, &class.id, Scores::new([12; 6]));
            let mut hp = 0;
            for level in 1..=20 {
                choices.level = level;
                let grown = build_sheet(&compendium, &choices).unwrap().sheet.hp.value;
                assert!(grown > hp, "{} {} {level}", species.id, class.id);
                hp = grown;
            }
        }
    }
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
fn species_skills_and_backgrounds_agree_with_the_srd() {
    let (compendium, races) = (built_in(), srd("Races"));
    for entry in races.iter().chain(&srd("Subraces")) {
        let parent = races.iter().find(|race| race["index"] == entry["race"]["index"]);
        let sheet = json(&format!("{BUILD} --class wizard --species {}", text(&entry["index"])));
        let race = parent.unwrap_or(entry);
        assert_eq!(
            (&sheet["speed"], text(&sheet["size"])),
            (&race["speed"], &*text(&race["size"]).to_lowercase())
        );
        let lineage = || parent.into_iter().chain([entry]);
        for ability in Ability::ALL {
            let bonuses = lineage().flat_map(|race| list(&race["ability_bonuses"]));
            let own = bonuses.filter(|bonus| bonus["ability_score"]["index"] == ability.id()[..3]);
            let score = 10 + own.map(|bonus| bonus["bonus"].as_i64().unwrap()).sum::<i64>();
            assert_eq!(sheet["abilities"][ability.id()]["score"], score, "{}", entry["index"]);
        }
        for named in
            lineage().flat_map(|race| list(race.get("traits").unwrap_or(&race["racial_traits"])))
        {
            assert!(
                list(&sheet["features"]).iter().any(|feature| feature["name"] == named["name"]),
                "{named}"
            );
        }
    }
    for skill in srd("Skills") {
        let ability = compendium.skills.find(text(&skill["index"])).unwrap().ability;
        assert_eq!(skill["ability_score"]["index"], ability.id()[..3]);
    }
    for entry in srd("Backgrounds").iter().chain(&srd("2024-Backgrounds")) {
        let cited = list(entry.get("proficiencies").unwrap_or(&entry["starting_proficiencies"]));
        let skills: Vec<_> =
            cited.iter().filter_map(|p| text(&p["index"]).strip_prefix("skill-")).collect();
        let sheet = json(&format!(
            "{BUILD} --class wizard --species human --background {}",
            text(&entry["index"])
        ));
        assert_eq!(proficient(&sheet["skills"]), skills);
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn classes_and_equipment_agree_with_the_srd() {
    let compendium = built_in();
    for entry in srd("Classes") {
        let class = compendium.classes.find(text(&entry["index"])).unwrap();
        assert_eq!(entry["hit_die"], class.hit_die);
        let saves = effects(&class.features).filter_map(|effect| match effect {
            Effect::Proficiency(Proficiency::Save(ability)) => Some(&ability.id()[..3]),
            _ => None,
        });
        let expected = list(&entry["saving_throws"]).iter().map(|save| text(&save["index"]));
        assert_eq!(saves.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        let offer = &entry["proficiency_choices"][0];
        assert!(effects(&class.features).any(|effect| matches!(effect, Effect::ChooseSkills { count, from }
            if offer["choose"] == *count && [from.len(), 18 - from.len()].contains(&list(&offer["from"]["options"]).len()))));
    }
    for row in srd("Levels").iter().filter(|row| row.get("subclass").is_none()) {
        let (id, level) = (text(&row["class"]["index"]), row["level"].as_u64().unwrap() as usize);
        let levels = &compendium.classes.find(id).unwrap().levels[..level];
        assert_eq!(row["prof_bonus"], levels[level - 1].proficiency_bonus);
        for named in list(&row["features"]) {
            assert!(
                levels[level - 1].features.iter().any(|f| f.name.starts_with(text(&named["name"]))),
                "{named}"
            );
        }
        // The database's running count is wrong for the rogue from level 11.
        let rogue =
            [3, 4, 4, 4, 4, 5, 5, 5, 6, 6].get(level.wrapping_sub(11)).filter(|_| id == "rogue");
        let offers = levels.iter().flat_map(|level| effects(&level.features));
        let count =
            offers.filter(|effect| matches!(effect, Effect::ChooseIncreases { .. })).count();
        assert_eq!(
            rogue.map_or(row["ability_score_bonuses"].clone(), |n| json!(n)),
            count,
            "{id} {level}"
        );
    }
    let equipment = srd("Equipment");
    assert_eq!(compendium.equipment.iter().len(), equipment.len());
    for entry in equipment {
        let item = compendium.equipment.find(text(&entry["index"])).unwrap();
        assert_eq!(
            entry["damage"]["damage_dice"].as_str(),
            item.damage.as_ref().map(|dice| dice.text())
        );
        assert_eq!(
            entry["two_handed_damage"]["damage_dice"].as_str(),
            item.versatile.as_ref().map(|dice| dice.text())
        );
        assert_eq!(entry["armor_class"]["base"].as_i64().unwrap_or(0), item.armor_class);
        assert_eq!(entry["str_minimum"].as_i64().unwrap_or(0), item.strength);
        assert_eq!(entry["stealth_disadvantage"] == true, !item.hinders.is_empty());
    }
}
