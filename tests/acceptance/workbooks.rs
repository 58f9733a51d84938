//! Workbooks that other programs wrote, as `tests/cases/workbooks/make.py` tells.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, cases, list};
use crate::web_client::{Answer, Client, Site, between};

const EXTENSIONS: [&str; 3] = ["xlsx", "xls", "ods"];
/// The tables of `game`.
const WEAPONS: &str =
    "Name,Power,Piercing,Interval\nÉpée,45,yes,0.3\nClub,30,no,1.125\n\"Axe, great\",1200,no,2\n";
const ARMORS: &str = "Name,Resistance,HP\nHide,7%,60\nMail,29%,150\n";
const FIGHT: &str = r#"
input a = { hp: 1, power: 1, hit: 1, element: "fire" }
input b = { hp: 1, power: 1, hit: 1, element: "fire" }
input chart = {}
output dealt = 16 * a.hit * a.power * chart[a.element][b.element]
"#;

/// A folder that has the workbooks.
fn folder() -> Scratch {
    let scratch = Scratch::new();
    for entry in fs::read_dir(cases("workbooks")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), scratch.path("").join(entry.file_name())).unwrap();
    }
    scratch.write("fight.odds", FIGHT);
    scratch
}

fn bytes(workbook: &str) -> Vec<u8> {
    fs::read(cases("workbooks").join(workbook)).unwrap()
}

/// A workbook in each format, as a library that computes nothing wrote it.
fn written(stem: &str) -> [String; 3] {
    EXTENSIONS.map(|extension| format!("{stem}.{extension}"))
}

/// The same, as LibreOffice saved it.
fn computed(stem: &str) -> [String; 3] {
    written(&format!("calc-{stem}"))
}

fn every(stem: &str) -> Vec<String> {
    [written(stem), computed(stem)].concat()
}

/// The grids of a balance, without the notes, which name files.
#[track_caller]
fn figures(scratch: &Scratch, options: &str) -> Value {
    let mut answer = scratch.json(&format!("balance {options}"));
    answer.as_object_mut().unwrap().remove("notes");
    answer
}

#[test]
fn a_workbook_balances_as_the_same_tables_in_csv() {
    let scratch = folder();
    scratch.write("w.csv", WEAPONS).write("a.csv", ARMORS);
    let expected = figures(&scratch, "--weapons w.csv --armors a.csv");
    for book in every("game") {
        let by_name = format!("--weapons {book} --armors {book}");
        let picked = format!("--weapons {book}#Weapons --armors {book}#armors");
        assert_eq!(figures(&scratch, &by_name), expected, "{book}");
        assert_eq!(figures(&scratch, &picked), expected, "{book}");
        let notes = scratch.run(&format!("balance {by_name}")).err;
        assert_mentions(&notes, &["sheets not used: \"Notes\", \"Units\", \"Chart\""]);
    }
}

#[test]
fn content_is_found_by_the_names_of_sheets() {
    let scratch = folder();
    let expected = scratch.json("attack power=45,piercing=yes resistance=29 --fractions");
    for book in every("game") {
        scratch.write(&format!("in-{book}/{book}"), bytes(&book));
        for content in [book.clone(), format!("in-{book}")] {
            let line = format!("attack epee mail --fractions --content {content}");
            assert_eq!(scratch.json(&line)["damage"], expected["damage"], "{content}");
        }
    }
    let shown = scratch.ok("content show epee --content game.ods#Weapons");
    assert_mentions(&shown, &["From game.ods#Weapons, row 4"]);
    scratch.refused("attack club --content oddities.xls", &["kind of its sheets is unknown"]);
}

#[test]
fn an_export_beside_its_workbook_is_read_in_its_place() {
    let scratch = Scratch::new();
    scratch.write("mine/game.xlsx", bytes("game.xlsx")).write("mine/budget.ods", "PK\u{3}\u{4}");
    scratch.write("mine/weapons.csv", "name,power\nClub,77");
    let run = scratch.run("content show weapons club --content mine");
    assert_mentions(&run.out, &["77"]);
    assert_mentions(&run.err, &["game.xlsx#Weapons: not read", "budget.ods: not read"]);
}

#[test]
fn an_export_wins_from_anywhere_in_the_folder() {
    let scratch = Scratch::new();
    scratch.write("mine/game.xlsx", bytes("game.xlsx")).write("mine/copy.ods", bytes("game.ods"));
    scratch.write("mine/weapons/melee.csv", "name,power\nClub,77");
    let expected = scratch.json("attack power=77 resistance=29 --fractions");
    let line = "attack club mail --fractions --content mine";
    assert_eq!(scratch.json(line)["damage"], expected["damage"]);
    let notes = ["game.xlsx#Weapons: not read", "copy.ods#Armors: read as armors", "already used"];
    assert_mentions(&scratch.run(line).err, &notes);
}

#[test]
fn drafts_and_prose_in_a_folder_hold_nothing_up() {
    let scratch = Scratch::new();
    scratch.write("mine/runes.csv", "name,magic_resistance\nPebble,1");
    let lines = [
        "attack crossbow knight-armor --fractions",
        "duel archer guard --odds",
        "check --dc easy --odds",
    ];
    let answers = || lines.map(|line| scratch.ok(&format!("{line} --content mine")));
    let before = answers();
    scratch.write("mine/drafts.xlsx", bytes("drafts.xlsx"));
    assert_eq!(answers(), before);
    scratch.ok("balance --content mine");
    scratch.ok("content validate mine");

    let notes = scratch.run("attack crossbow hide --content mine").err;
    assert_mentions(&notes, &["#Armors: read as armors", "\"Old weapons\"", "#Shields!B2"]);
    assert_eq!(notes.matches("so this sheet is not read").count(), 3, "{notes}");
    // A workbook that is named is meant as content.
    let refusal = scratch.run("attack crossbow --content mine/drafts.xlsx").err;
    assert_eq!(refusal.matches("#Rules").count(), 1, "{refusal}");
}

#[test]
fn small_fractions_and_formats_with_conditions_keep_their_values() {
    let scratch = folder();
    scratch.write("s.odds", "input a = { power: 1 }\noutput power = 21000 * a.power");
    for book in ["quirks.xlsx", "calc-quirks.xls", "calc-quirks.ods"] {
        for (row, power) in [("Share", 10_500), ("Whole", 105_000), ("Rare", 70), ("Rarer", 3)] {
            let line = format!("run s.odds --table {book} --set a={row}");
            assert_eq!(scratch.json(&line)["outputs"]["power"], power, "{line}");
        }
    }
    let notes = scratch.run("run s.odds --table quirks.xlsx --set a=Uncomputed").err;
    assert_mentions(&notes, &["may never have been computed", "save it: B6\n"]);
}

#[test]
fn a_remark_beside_a_chart_is_no_part_of_it() {
    let scratch = folder();
    scratch.write("s.odds", "input chart = {}\noutput x = chart.a.c * 10 + chart.c.a");
    let line = "run s.odds --table quirks.xlsx";
    assert_eq!(scratch.json(line)["outputs"]["x"], 37);
    assert_mentions(&scratch.run(line).err, &["Type Chart!F3", "buffed", "not read: row 1"]);
}

#[test]
fn a_script_takes_rows_and_a_chart_from_one_workbook() {
    let scratch = folder();
    for book in every("game") {
        // 16 × 75% × 10 × 2, and 16 × 12.5% × 8 × 50%.
        for (a, b, dealt) in [("Knight", "Oak", 240), ("Eel", "Units:Oak", 8)] {
            let line = format!("run fight.odds --table {book} --set a={a} --set b={b}");
            assert_eq!(scratch.json(&line)["outputs"]["dealt"], dealt, "{line}");
        }
    }
    let picked = "run fight.odds --table game.xls#Units --table game.ods#Chart --set a=Knight";
    assert_eq!(scratch.json(picked)["outputs"]["dealt"], 120);
}

#[test]
fn thirds_that_a_spreadsheet_has_rounded_are_thirds_again() {
    let scratch = folder();
    scratch.write("units.csv", "name,power,hit\nImp,28.5714285714286,33.3333333333333%");
    let answer =
        scratch.json("run fight.odds --table units.csv --table game.ods#Chart --set a=Imp");
    assert_eq!(answer["output_fractions"]["dealt"], "3200/21");
}

#[test]
fn the_only_sheet_goes_by_the_name_of_its_file() {
    let scratch = Scratch::new();
    scratch
        .write("power.xlsx", bytes("zeros.xlsx"))
        .write("s.odds", "input power = {}\noutput power");
    scratch.refused("run s.odds --table power.xlsx", &["power.xlsx#Sheet1!B3", "no stored value"]);
}

#[test]
fn a_formula_gives_its_stored_value() {
    let scratch = folder();
    scratch
        .write("both.csv", "name,power\nClub,30\nMaul,60")
        .write("one.csv", "name,power\nClub,30");
    for (sheet, same) in [("Formula", "both.csv"), ("Blank", "one.csv"), ("Aside", "one.csv")] {
        let expected = figures(&scratch, &format!("--weapons {same}"));
        for book in computed("oddities") {
            assert_eq!(figures(&scratch, &format!("--weapons {book}#{sheet}")), expected, "{book}");
        }
    }
}

#[test]
fn a_cell_without_a_usable_value_is_named() {
    let scratch = folder();
    let all = every("oddities");
    let faults = [
        (&written("oddities")[..], "Formula!B3", "no stored value"),
        (&computed("oddities"), "Error!B3", "#DIV/0!"),
        (&all, "Date!B3", "2024-01-04"),
        (&all, "Typo!D3", "\"lots\""),
        (&all, "Merged!B1", "merged over B1:C1"),
    ];
    for (books, cell, cause) in faults {
        let (sheet, _) = cell.split_once('!').unwrap();
        for book in books {
            scratch.refused(&format!("balance --weapons {book}#{sheet}"), &[cell, cause]);
        }
    }
    scratch.refused("balance --weapons zeros.xlsx", &["Sheet1!B3", "no stored value"]);

    let skipping = scratch.json("balance --weapons oddities.ods#Date --skip-bad-rows");
    let skipped = &list(&skipping["skipped"])[0];
    assert_eq!((&skipped["cell"], &skipped["line"]), (&json!("B3"), &json!(3)));
}

#[test]
fn a_script_is_told_of_such_cells_too() {
    let scratch = folder();
    scratch.write("s.odds", "input a = { power: 1 }\noutput power = a.power");
    for book in every("oddities") {
        let chart = format!("run fight.odds --table {book} --set chart=Lookup");
        scratch.refused(&chart, &["Lookup!C2", "2024-01-02", "Lookup!B3"]);
        let rows = format!("run s.odds --table {book}#Date --set");
        scratch.refused(&format!("{rows} a=Dart"), &["Date!B3", "date"]);
        assert_eq!(scratch.json(&format!("{rows} a=Club"))["outputs"]["power"], 30);
    }
}

#[test]
fn merged_cells_read_as_they_look() {
    let scratch = folder();
    scratch.write("w.csv", "Name,Tier,Power,Magic power\nClub,1,30,0\nWand,1,0,25\nMaul,2,60,0");
    let expected = figures(&scratch, "--weapons w.csv --group-by tier");
    for book in every("oddities") {
        let options = format!("--weapons '{book}#Two rows' --group-by tier");
        assert_eq!(figures(&scratch, &options), expected, "{book}");
        let notes = scratch.run(&format!("balance {options}")).err;
        assert_mentions(&notes, &["headings, and not read: 3", "hidden rows are read too: 6"]);
    }
}

#[test]
fn a_sheet_that_cannot_be_found_is_asked_for() {
    let scratch = folder();
    scratch.write("w.csv", WEAPONS).write("no#1.csv", WEAPONS);
    for (file, cause) in [
        ("oddities.xlsx", "name one, as in oddities.xlsx#Formula"),
        ("game.ods#Wepons", "did you mean \"Weapons\""),
        ("oddities.xls#Empty", "the sheet \"Empty\" is empty"),
        ("w.csv#Weapons", "this is no workbook"),
    ] {
        scratch.refused(&format!("balance --weapons {file}"), &[cause]);
    }
    scratch.ok("balance --weapons no#1.csv");
    scratch.refused("balance --weapons game.xlsx#Weapons --out game.xlsx", &["overwrite"]);
}

#[test]
fn cards_and_decks_are_imported_from_sheets() {
    for book in every("oddities") {
        let scratch = folder();
        scratch.ok(&format!("card import {book}"));
        assert_mentions(&scratch.ok("card show 'Moss Newt'"), &["1200", "Damp.\n  Slow."]);
        let [newt, owl] = [10_000_001, 10_000_002];
        scratch.ok(&format!("deck import {book}"));
        let stem = book.split('.').next().unwrap();
        let deck = scratch.json(&format!("deck show {stem}"));
        assert_eq!(deck["main"], json!([newt, newt, newt, owl, owl]), "{book}");
        scratch.ok(&format!("deck import {book}#List"));
        assert_eq!(scratch.json("deck show List")["main"], json!([newt, newt, newt, owl]));
    }
}

#[test]
fn a_written_workbook_can_be_read_again() {
    let scratch = Scratch::new();
    scratch.ok("roll 1d2+1d2 --odds --out odds.xlsx");
    scratch
        .write("s.odds", "input odds = [{ value: 0, p: 0 }]\noutput x = odds[2].value / odds[2].p");
    assert_eq!(scratch.json("run s.odds --table odds.xlsx")["outputs"]["x"], 6);
}

/// Sends a form with one workbook in each of these fields.
fn upload(client: &Client, path: &str, fields: &[&str], book: &str) -> Answer {
    let csrf = between(&client.get("/balance").body, "name=\"csrf\" value=\"", "\"").to_owned();
    let part = |name: &str| format!("--EDGE\r\nContent-Disposition: form-data; name=\"{name}\"");
    let mut body = format!("{}\r\n\r\n{csrf}\r\n", part("csrf")).into_bytes();
    for field in fields {
        body.extend(format!("{}; filename=\"{book}\"\r\n\r\n", part(field)).bytes());
        body.extend(bytes(book).iter().chain(b"\r\n"));
    }
    body.extend(b"--EDGE--\r\n");
    client.send("POST", path, &[("content-type", "multipart/form-data; boundary=EDGE")], body)
}

#[test]
fn an_uploaded_workbook_stays_for_the_next_try() {
    let site = Site::start("");
    let visitor = site.visitor();
    let page = upload(&visitor, "/balance", &["weapons-file", "armors-file"], "game.xls");
    assert_mentions(&page.body, &["Épée", "Mail", "Use game.xls"]);

    let kept = between(&page.body, "name=\"weapons-upload\" value=\"", "\"");
    let fields = [("weapons-upload", kept), ("weapons-sheet", "Units")];
    assert_mentions(&visitor.post("/balance", &fields).body, &["Eel", "game.xls#Units"]);
}

#[test]
fn cards_and_decks_may_be_uploaded_as_workbooks() {
    let site = Site::start("");
    let owner = site.owner();
    upload(&owner, "/import/cards", &["cards"], "oddities.ods");
    upload(&owner, "/decks/import", &["file"], "oddities.xlsx");
    assert_mentions(&owner.get("/deck?deck=oddities").body, &["Moss Newt", "Ash Owl"]);
}
