//! The library on real files of cards, which lie outside the project.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use serde_json::{Value, json};

use crate::cards::{flags, names};
use crate::support::{Scratch, data, list};

/// The effects of each card, by passcode.
type Effects = HashMap<u64, BTreeSet<String>>;

pub fn real_pool() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok("card import $DATA/cards/pool-en.cdb $DATA/cards/strings.conf");
    scratch
}

fn every_card(scratch: &Scratch) -> Vec<Value> {
    list(&scratch.json("card search --limit 0")["cards"]).to_vec()
}

fn effects_in(scratch: &Scratch) -> Effects {
    let mut effects = Effects::new();
    for card in every_card(scratch) {
        let ids = serde_json::from_value(card["effects"].clone()).unwrap();
        effects.insert(card["id"].as_u64().unwrap(), ids);
    }
    effects
}

/// The categories that Project Ignis's scripters gave to the cards that they scripted.
fn scripters_labels() -> Effects {
    let file = fs::read_to_string(data("cards/effect-labels.tsv")).unwrap();
    let mut labels = Effects::new();
    for (id, ids) in file.lines().skip(1).filter_map(|line| line.split_once('\t')) {
        labels.insert(id.parse().unwrap(), ids.split_whitespace().map(str::to_owned).collect());
    }
    labels
}

fn labelled_effects(labels: &Effects) -> Vec<&String> {
    labels.values().flatten().collect::<BTreeSet<_>>().into_iter().collect()
}

/// The F1 score of some effects together, over the cards that have labels.
fn f1(effects: &[&String], found: &Effects, labels: &Effects) -> f64 {
    let mut agreements = 0.0;
    let mut claims = 0.0;
    for (card, labelled) in labels {
        for &effect in effects {
            let is_found = found.get(card).is_some_and(|ids| ids.contains(effect));
            let is_labelled = labelled.contains(effect);
            agreements += f64::from(is_found && is_labelled);
            claims += f64::from(is_found) + f64::from(is_labelled);
        }
    }
    2.0 * agreements / claims
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn effects_agree_with_the_scripters_labels() {
    let scratch = real_pool();
    let found = effects_in(&scratch);
    let labels = scripters_labels();
    let mut scores = Vec::new();
    for effect in labelled_effects(&labels) {
        let score = f1(&[effect], &found, &labels);
        println!("{effect}: {score:.3}");
        assert!(score >= 0.85, "{effect}: {score}");
        scores.push(score);
    }
    assert_eq!(scores.len(), 10);
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    assert!(mean >= 0.93, "{scores:?}");

    let hand_traps = names(&scratch.json("card search effect:hand-trap --limit 0"));
    for name in [
        "Ash Blossom & Joyous Spring",
        "Maxx \"C\"",
        "Nibiru, the Primal Being",
        "Effect Veiler",
        "Infinite Impermanence",
        "Herald of Orange Light",
    ] {
        assert!(hand_traps.contains(&name.to_owned()), "{name}");
    }
    for name in ["Solemn Judgment", "Symbol of Friendship"] {
        assert!(!hand_traps.contains(&name.to_owned()), "{name}");
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn well_known_cards_have_the_effects_and_roles_that_players_give_them() {
    let scratch = real_pool();
    let card = |name: &str| scratch.json(&format!("card show '{name}'"));
    for (name, effect, has_it) in [
        ("Dark Ruler No More", "negate", true),
        ("Skill Drain", "negate", true),
        ("Called by the Grave", "negate", true),
        ("Forbidden Droplet", "negate", true),
        ("Small World", "search", true),
        ("Dark Magical Circle", "search", true),
        ("Maxx \"C\"", "special-summon", false),
    ] {
        assert_eq!(list(&card(name)["effects"]).contains(&json!(effect)), has_it, "{name}");
    }
    assert_eq!(scratch.json("card search pot of extravagance is:playable")["total"], 1);

    let starters = "Sky Striker Mobilize - Engage!\nSky Striker Ace - Raye\nBranded Fusion";
    scratch.write("d.txt", format!("{starters}\n3 Mirror Force")).ok("deck import d.txt");
    let odds = scratch.json("deck hand d --strategy combo --want 'starter = 3' --draw 6 --odds");
    assert_eq!(odds["p"], 1.0);
}

/// The grammar was written without looking at the cards whose passcodes are multiples of five.
#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn nearly_every_line_of_materials_is_understood() {
    let read_only = OpenFlags::SQLITE_OPEN_READ_ONLY;
    let file = Connection::open_with_flags(data("cards/pool-en.cdb"), read_only).unwrap();
    // A monster that is Summoned in some other way starts with a sentence.
    let has_a_line = |card: &&Value| {
        let sql = "SELECT desc FROM texts WHERE id = ?";
        let text: String = file.query_row(sql, [card["id"].as_i64()], |row| row.get(0)).unwrap();
        let mut lines = text.rsplit("Monster Effect ]").next().unwrap().lines().map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('('));
        first.is_some_and(|line| !line.trim_end_matches(')').ends_with('.'))
    };
    let found = real_pool().json("card search is:extra --limit 0");
    let cards = list(&found["cards"]).iter().filter(has_a_line);
    let (unseen, tuned_on): (Vec<_>, Vec<_>) =
        cards.partition(|card| card["id"].as_u64().unwrap() % 5 == 0);
    for (part, cards) in [("tuned on", tuned_on), ("unseen", unseen)] {
        let understood = cards.iter().filter(|card| !list(&card["materials"]).is_empty()).count();
        println!("{part}: {understood} of {}", cards.len());
        assert!(understood * 100 >= cards.len() * 98, "{part}: {understood} of {}", cards.len());
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_real_file_of_cards_loads() {
    for (file, cards) in [
        ("ygoprodeck-2020.json", 162),
        ("ygoprodeck-2023-paged.json", 5),
        ("ygoprodeck-2024-array.json", 30),
        ("ygoprodeck-flattened.csv", 10),
    ] {
        let tally = Scratch::new().json(&format!("card import $DATA/cards/{file}"));
        let counts = ["added", "changed", "unchanged"].map(|key| tally[key].as_u64().unwrap());
        assert_eq!(counts.iter().sum::<u64>(), cards, "{file}");
        assert_eq!(tally["skipped"], 0, "{file}");
    }
    let scratch = Scratch::new();
    scratch.refused("card import $DATA/cards/typed-by-hand.csv", &["passcode"]);
    scratch.ok("card import $DATA/cards/edopro-2026.delta.cdb");
    scratch.ok("card import $DATA/cards/edopro-2020.cdb $DATA/cards/edopro-2026.delta.cdb \
                $DATA/cards/pool-en.cdb");
    assert_eq!(scratch.json("card import $DATA/cards/pool-fr.cdb --lang fr")["added"], 0);
    assert_eq!(scratch.json("card import $DATA/cards/ygoprodeck-2020.json")["added"], 0);

    assert_eq!(scratch.json("card show 80604091")["name"], "Ultimate Offering");
    assert_eq!(scratch.json("card show 80604092")["name"], "Ultimate Offering");
    // YGOPRODeck's file writes a "?" as 0, and must not have replaced it.
    assert_eq!(scratch.json("card search apollousa atk=0")["total"], 0);
    assert_eq!(scratch.json("card search apollousa atk=?")["total"], 1);
    // A Link Monster has no DEF.
    assert_eq!(scratch.json("card show 1861629").get("def"), Some(&json!(null)));

    let in_french = names(&scratch.json("card search cupidite --lang fr --limit 0"));
    assert!(in_french.contains(&"Pot de Cupidité".to_owned()));
    let twins = names(&scratch.json("card search evil twin"));
    assert!(twins.iter().any(|name| name.starts_with("Evil★Twin")));
}

/// The rows are decoded here in SQL, so that no code of the importer has a say in what is expected.
#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn the_starter_pool_has_the_names_and_figures_of_the_real_cards() {
    let read_only = OpenFlags::SQLITE_OPEN_READ_ONLY;
    let file = Connection::open_with_flags(data("cards/pool-en.cdb"), read_only).unwrap();
    let sql = format!(
        "SELECT json_object(
            'name', name,
            'kind', iif(type & {monster}, 'monster', iif(type & {spell}, 'spell', 'trap')),
            'level', iif(type & {monster} AND NOT type & {link}, level & 0xff, NULL),
            'link', iif(type & {link}, level & 0xff, NULL),
            'atk', iif(type & {monster}, atk, NULL),
            'def', iif(type & {monster} AND NOT type & {link}, def, NULL)
        ) FROM datas JOIN texts USING (id) WHERE id = ?",
        monster = flags::MONSTER,
        spell = flags::SPELL,
        link = flags::LINK,
    );
    let starter_cards = every_card(&Scratch::new());
    assert!(!starter_cards.is_empty());
    for card in starter_cards {
        let row: String = file.query_row(&sql, [card["id"].as_i64()], |row| row.get(0)).unwrap();
        let printed: serde_json::Map<String, Value> = serde_json::from_str(&row).unwrap();
        for (field, value) in &printed {
            assert_eq!(&card[field], value, "{field} of {}", card["name"]);
        }
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn the_starter_pools_effects_agree_with_the_scripters_labels() {
    let found = effects_in(&Scratch::new());
    let mut labels = scripters_labels();
    labels.retain(|card, _| found.contains_key(card));
    assert!(labels.len() >= 100, "only {} starter cards have labels", labels.len());
    // As well as the whole pool has to agree on average.
    let score = f1(&labelled_effects(&labels), &found, &labels);
    assert!(score >= 0.93, "{score}");
}

fn starter_file() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("adapters/cards/starter.jsonl")
}

/// This says only that the file was written again after the last change to how cards are read, and
/// not that its facts are right. `UPDATE_STARTER=1` writes it, from the passcodes that it holds.
#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn the_starter_file_is_what_an_import_would_store_today() {
    let shipped = fs::read_to_string(starter_file()).unwrap();
    let scratch = real_pool();
    scratch.ok("card import $DATA/cards/strings-2026.delta.conf");
    let store = Connection::open(scratch.path("store.db")).unwrap();
    let mut imported = String::new();
    let mut families = BTreeSet::new();
    for line in shipped.lines() {
        let card: Value = serde_json::from_str(line).unwrap();
        let sql = "SELECT json_patch(facts, upkeep) FROM cards WHERE id = ?";
        let facts: String = store.query_row(sql, [card["id"].as_i64()], |row| row.get(0)).unwrap();
        imported += &format!("{facts}\n");
        let card: Value = serde_json::from_str(&facts).unwrap();
        families
            .extend(card["setcodes"].as_array().into_iter().flatten().filter_map(Value::as_i64));
    }
    // A code belongs to each that has its low 12 bits, and no bit that it lacks.
    let is_wider = |wider: i64| {
        families.iter().any(|code| code & wider == wider && code & 0xfff == wider & 0xfff)
    };
    let mut statement = store.prepare("SELECT code, name FROM setnames").unwrap();
    let rows = statement.query_map([], |row| <(i64, String)>::try_from(row)).unwrap();
    let setnames: BTreeMap<_, _> =
        rows.map(Result::unwrap).filter(|(code, _)| is_wider(*code)).collect();
    let setnames = serde_json::to_string_pretty(&setnames).unwrap() + "\n";

    let archetypes_file = starter_file().with_file_name("starter-archetypes.json");
    if std::env::var_os("UPDATE_STARTER").is_some() {
        fs::write(starter_file(), imported).unwrap();
        fs::write(archetypes_file, setnames).unwrap();
    } else {
        assert_eq!(shipped, imported);
        assert_eq!(fs::read_to_string(archetypes_file).unwrap(), setnames);
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn a_real_translation_changes_no_fact_and_no_file_passes_for_another_language() {
    let scratch = Scratch::new();
    scratch.ok("card import $DATA/cards/edopro-2020.cdb");
    let before = every_card(&scratch);
    scratch.ok("card import $DATA/cards/pool-fr.cdb --lang fr");
    let after: HashMap<_, _> =
        every_card(&scratch).into_iter().map(|card| (card["id"].as_u64(), card)).collect();
    for card in before {
        assert_eq!(after[&card["id"].as_u64()], card);
    }
    scratch.refused("card import $DATA/cards/pool-en.cdb --lang fr", &["not French", "English"]);
    scratch.refused("card import $DATA/cards/pool-fr.cdb --lang de", &["not German", "French"]);
    scratch.refused("card import $DATA/cards/pool-fr.cdb", &["not English", "French"]);
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn the_real_mappings_and_file_of_changes_take_effect_alone() {
    let scratch = real_pool();
    scratch.ok("deck import $CASES/inputs/prerelease-passcode.ydk --name early");
    scratch.ok("card import $DATA/cards/mappings.json");
    assert_eq!(scratch.json("deck show early")["unknown"], json!([]));
    assert_eq!(scratch.json("card show 101305089")["id"], 15415552);

    let tally = scratch.json("card import $DATA/cards/strings-2026.delta.conf");
    assert!(tally["changed"].as_u64().unwrap() >= 300, "{tally}");
    assert_eq!(scratch.json("card import $DATA/cards/pool-en.cdb")["changed"], 0);
    assert_eq!(scratch.json("card show junk warrior")["archetypes"], json!(["Junk", "Warrior"]));
}
