//! Made-up cards, in the formats that the library imports.

use crate::support::Scratch;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::list;

/// One row of a `.cdb`.
pub struct Row {
    pub id: i64,
    pub name: String,
    pub text: String,
    pub ot: i64,
    pub alias: i64,
    pub setcode: i64,
    pub kind: i64,
    pub atk: i64,
    pub def: i64,
    pub level: i64,
}

impl Row {
    /// A Level 4 LIGHT Dragon Effect Monster.
    pub fn monster(id: i64, name: &str, text: &str) -> Self {
        Self {
            id,
            name: name.into(),
            text: text.into(),
            ot: 3,
            alias: 0,
            setcode: 0,
            kind: 0x21,
            atk: 1000,
            def: 1000,
            level: 4,
        }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }
}

pub fn write_cdb(path: &Path, rows: &[Row]) {
    let file = rusqlite::Connection::open(path).unwrap();
    file.execute_batch(
        "BEGIN; CREATE TABLE datas(id INTEGER PRIMARY KEY, ot, alias, setcode, type, atk, def, level, race, attribute, category);
         CREATE TABLE texts(id INTEGER PRIMARY KEY, name, desc);",
    )
    .unwrap();
    for row in rows {
        let figures =
            [row.id, row.ot, row.alias, row.setcode, row.kind, row.atk, row.def, row.level];
        file.execute("INSERT INTO datas VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0x2000, 0x10, 0)", figures)
            .unwrap();
        file.execute("INSERT INTO texts VALUES (?, ?, ?)", (row.id, &row.name, &row.text)).unwrap();
    }
    file.execute_batch("COMMIT").unwrap();
}

/// A monster as YGOPRODeck gives it.
pub fn api_card(id: u32, name: &str, kind: &str, text: &str) -> Value {
    json!({"id": id, "name": name, "type": kind, "desc": text, "race": "Spellcaster", "attribute": "DARK", "level": 7, "atk": 2500, "def": 2100})
}

pub fn names(found: &Value) -> Vec<String> {
    list(&found["cards"]).iter().map(|card| card["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_tables_figures_are_read_as_spreadsheets_write_them() {
    let spellings = ["1,200", "1.200", "1 200", "1.2E+03", "1200.0", "１２００"];
    let rows: String = (1..)
        .zip(spellings)
        .map(|(id, atk)| format!("{id};Card {id};Normal Monster;{atk};0;4;Warrior;EARTH\n"))
        .collect();
    let scratch = Scratch::new();
    scratch.write("cards.csv", format!("id;name;type;atk;def;level;race;attribute\n{rows}"));
    scratch.ok("card import cards.csv");
    assert_eq!(scratch.json("card search id<10 atk=1200")["total"], spellings.len());
}
