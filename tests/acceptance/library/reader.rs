//! What was derived from the cards is derived again when the reader's version changes.

use std::path::Path;

use rusqlite::Connection;
use serde_json::json;

use super::{assert_fields, found, imported, show};
use crate::cards::flags::*;
use crate::cards::{Row, write_cdb};
use crate::support::{Scratch, cases};

/// For each version of the reader, the digest of its data and its output. Once a version is
/// released its line never changes: raise `READER_VERSION`, and add a line.
const DIGESTS: [(i64, u64); 2] = [(2, 11548527430802004091), (3, 2399765458146317401)];

const DATA_FILES: [&str; 5] = [
    "application/data/card-grammar.txt",
    "application/data/card-wording.txt",
    "adapters/cards/effects.toml",
    "adapters/cards/starter.jsonl",
    "adapters/cards/starter-archetypes.json",
];

/// Made-up cards that between them have every kind of fact, and names that are hard to key.
const SAMPLES: [(i64, &str, &str); 10] = [
    (SPELL, "D.D. Œuf★Crow's #1 -Ω-", "Pay 500 LP; draw 2 cards, then banish 1 card from your GY."),
    (SPELL, "Melt", "Fusion Summon 1 Dragon Fusion Monster, using monsters you control."),
    (SPELL | RITUAL, "Rite", "This card is used to Ritual Summon \"Idol\". Tribute monsters."),
    (
        TRAP,
        "Snare",
        "Negate the attack. If you control no cards, you can activate this card from your hand.",
    ),
    (MONSTER | EFFECT | RITUAL, "Idol", "You can Ritual Summon this card with \"Rite\"."),
    (
        MONSTER | NORMAL,
        "Tale",
        "It can destroy all.\n(This card is always treated as an \"Idol\" card.)",
    ),
    (MONSTER | FUSION, "Blend", "\"Idol\" + 2 Level 4 or lower DARK Winged Beast monsters"),
    (
        MONSTER | EFFECT | LINK,
        "Web",
        "2+ Effect Monsters, including a Tuner\nOnce per turn: Toss a coin.",
    ),
    (
        MONSTER | EFFECT,
        "Maxx \"Z\"",
        "(Quick Effect): You can discard \"Maxx \"Z\"\"; negate that effect.",
    ),
    (
        MONSTER | EFFECT | PENDULUM,
        "Swing",
        "[ Pendulum Effect ]\nAdd 1 \"Tale\" from your Deck to your hand.\n[ Monster Effect ]\n\
         Cannot be Normal Summoned/Set. This card's name becomes \"Idol\".\n● Gain 100 LP.",
    ),
];
const RITUAL: i64 = 0x80;

fn open(scratch: &Scratch) -> Connection {
    Connection::open(scratch.path("store.db")).unwrap()
}

/// All that is derived from the cards, as text.
fn derived(store: &Connection) -> String {
    let mut text = String::new();
    for table in ["cards", "criteria", "texts"] {
        let mut statement = store.prepare(&format!("SELECT * FROM {table} ORDER BY 1, 2")).unwrap();
        let columns = statement.column_count();
        let mut rows = statement.query([]).unwrap();
        while let Some(row) = rows.next().unwrap() {
            for column in 0..columns {
                let cell = row.get_ref(column).unwrap();
                text += &cell.as_i64().map_or_else(
                    |_| cell.as_str().unwrap_or("").to_owned(),
                    |number| number.to_string(),
                );
                text.push('\t');
            }
        }
    }
    text
}

/// FNV-1a, since the standard library's hash may change between releases.
fn digest(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

#[test]
fn the_readers_version_goes_up_when_its_data_or_its_output_changes() {
    let scratch = Scratch::new();
    let row = |(id, (types, name, text))| Row { types, ..Row::monster(id, name, text) };
    write_cdb(&scratch.path("c.cdb"), &(1..).zip(SAMPLES).map(row).collect::<Vec<_>>());
    assert_eq!(scratch.json("card import c.cdb")["added"], SAMPLES.len());

    let store = open(&scratch);
    let mut all = derived(&store);
    for file in DATA_FILES {
        let data = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file));
        all.extend(data.unwrap().lines().filter(|line| !line.starts_with('#')));
    }
    let version = store.query_row("SELECT version FROM reader", [], |row| row.get(0)).unwrap();
    assert_eq!(
        Some(&(version, digest(&all))),
        DIGESTS.last(),
        "cards are stored otherwise: raise READER_VERSION in sqlite/reread.rs, and add its digest"
    );
    assert!(DIGESTS.is_sorted_by(|earlier, later| earlier.0 < later.0));
}

#[test]
fn an_earlier_readers_work_is_done_again_and_administrators_work_is_kept() {
    let scratch = imported();
    scratch.ok("card effect add on-summon --says 'is normal summoned'");
    scratch.ok("card edit 100 --atk 5 --archetypes Mine --remove-effect draw --effect burn");
    scratch.ok("card edit 200 --text 'Destroy 1 monster.'");
    scratch.ok("card edit 97268402 --remove-effect negate");
    scratch.ok("card remove 500");
    let store = open(&scratch);
    let before = derived(&store);
    let as_another_reader = "
        UPDATE cards SET facts = json_set(facts, '$.effects', 'gamble', '$.mentions', json('[]'))
        WHERE id != 400;
        UPDATE criteria SET names = '', effects = '';
        UPDATE texts SET name_key = '', text_key = '';
        INSERT INTO name_index (name_index) VALUES ('delete-all');
        INSERT INTO text_index (text_index) VALUES ('delete-all');";
    store.execute_batch(as_another_reader).unwrap();
    assert_eq!(show(&scratch, 200)["effects"], json!(["gamble"]), "it is not due yet");

    store.execute("UPDATE reader SET version = 1", []).unwrap();
    assert_eq!(found(&scratch, "twin text:summoned"), [100]);
    assert_eq!(derived(&store), before);
    assert_fields(&show(&scratch, 100), json!({"atk": 5, "effects": ["burn", "on-summon"]}));
    assert_eq!(scratch.json("card import cards.cdb")["added"], 0);
}

#[test]
fn the_first_releases_library_is_read_again() {
    let scratch = Scratch::new();
    std::fs::copy(cases("formats/library-1.db"), scratch.path("store.db")).unwrap();
    assert_eq!(show(&scratch, "junk warrior")["archetypes"], json!(["Junk", "Warrior"]));
    assert_eq!(show(&scratch, 1234)["effects"], json!(["draw", "gift"]));
    assert_eq!(scratch.json("card search effect veiler effect:gamble")["total"], 1);
}
