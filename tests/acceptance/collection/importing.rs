//! The files of a collection.

use super::{BLUE_EYES, DARK_HOLE, VEILER, assert_owns, listed};
use crate::support::{Scratch, assert_mentions, list};

/// As YGOPRODeck writes it, with a row for each printing.
const EXPORT: &str = "\
cardname,cardq,cardrarity,card_edition,cardset,cardcode,cardid,print_id
\"Dark Hole\",4,Common,1st Edition,\"Starter Deck: Yugi\",SDY-022,53129443,1
\"Blue-Eyes White Dragon\",1,Ultra Rare,Unlimited,\"Starter Deck: Kaiba\",SDK-001,89631139,2
\"Dark Hole\",3,Super Rare,Unlimited,\"Legend of Blue Eyes\",LOB-052,53129443,3
\"Blue-Eyes White Dragon\",1,Ultra Rare,Unlimited,\"Legend of Blue Eyes\",LOB-001,89631140,4
";

#[test]
fn printings_add_up_and_a_second_import_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("export.csv", EXPORT);
    assert_eq!(scratch.json("collection import export.csv")["added"], 2);
    assert_eq!(scratch.json("collection import export.csv")["unchanged"], 2);
    assert_owns(&scratch, &[(DARK_HOLE, 7), (BLUE_EYES, 2)]);
}

#[test]
fn a_spreadsheets_thousands_and_totals_are_no_cards() {
    let scratch = Scratch::new();
    scratch.write("sheet.csv", "Name;Qty;Passcode\nTrou Noir;5;53 129 443\nTotal;5;53129443\n");
    scratch.ok("collection import sheet.csv --replace");
    assert_owns(&scratch, &[(DARK_HOLE, 5)]);
}

#[test]
fn only_replacing_takes_copies_away() {
    let scratch = Scratch::new();
    scratch.write("export.csv", EXPORT).write("list.txt", "1 Dark Hole\n2 Effect Veiler\n");
    scratch.ok("collection import export.csv");
    assert_mentions(&scratch.ok("collection import list.txt"), &["--add", "--replace"]);
    assert_owns(&scratch, &[(DARK_HOLE, 7), (BLUE_EYES, 2), (VEILER, 2)]);
    scratch.ok("collection import list.txt --add");
    assert_owns(&scratch, &[(DARK_HOLE, 8), (BLUE_EYES, 2), (VEILER, 4)]);
    assert_eq!(scratch.json("collection import list.txt --replace")["removed"], 1);
    assert_owns(&scratch, &[(DARK_HOLE, 1), (VEILER, 2)]);
}

#[test]
fn a_list_may_count_more_copies_than_a_deck_has() {
    let scratch = Scratch::new();
    let lines = ["# Dark Hole", "#x Dark Hole", "Dark Hole #", "Dark Hole x#", "Dark Hole (#)"];
    let rows = ["Dark Hole,#", "#;Dark Hole", "Dark Hole\t#", "#\tDark Hole", "53129443,#"];
    let remarks = ["Dark Hole\tLOB-052\t#", "# Dark Hole (LOB-052)", "Dark Hole, #"];
    for copies in [4, 12, 120] {
        for line in lines.iter().chain(&rows).chain(&remarks) {
            scratch.write("list.txt", line.replace('#', &copies.to_string()));
            scratch.ok("collection import list.txt --replace");
            let owned = listed(&scratch, "collection list");
            assert_eq!(owned, [(DARK_HOLE, copies)].into(), "{line}");
        }
    }
}

#[test]
fn a_few_bad_rows_among_thousands_are_skipped_and_named() {
    let scratch = Scratch::new();
    // Each printing spells its name differently, so the names are many.
    let rows: String =
        (0..3000).map(|row| format!("Dark Hole (SET-{row:04}),1,Box {row}\n")).collect();
    let bad = "Efect Veiler,2,Box\nEffect Veiler,many,Box\n";
    scratch
        .write("all.csv", format!("Name,Qty,Section\n{rows}{bad}effect veiler,1,\nTrade-In,0,\n"));
    for merge in ["--add", "--replace"] {
        let line = format!("collection import all.csv {merge}");
        scratch.refused(&line, &["3002", "3003", "2 rows", "--skip-bad-rows"]);
    }
    let page = scratch.ok("collection import all.csv");
    assert_mentions(&page, &["3002", "did you mean \"Effect Veiler\"", "3003", "many", "0 copies"]);
    assert_owns(&scratch, &[(DARK_HOLE, 3000), (VEILER, 1)]);
    assert_eq!(scratch.json("collection import all.csv --add --skip-bad-rows")["skipped"], 2);
    assert_owns(&scratch, &[(DARK_HOLE, 6000), (VEILER, 2)]);
}

#[test]
fn json_names_every_skipped_row() {
    let scratch = Scratch::new();
    let unknown: String = (0..40).map(|row| format!("1 Card {row} of Nowhere\n")).collect();
    scratch.write("list.txt", format!("1 Dark Hole\n{unknown}"));
    let imported = scratch.json("collection import list.txt");
    let lines = list(&imported["notes"]).iter().map(|note| note["line"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(lines), Vec::from_iter(2..=41));
}

#[test]
fn a_file_of_no_cards_never_empties_the_collection() {
    let scratch = Scratch::new();
    scratch.ok("collection add 'Dark Hole'");
    scratch.write("letter.txt", "Dear all,\nhello.\n").write("bare.csv", "name,quantity\n");
    for file in ["letter.txt", "bare.csv"] {
        let line = format!("collection import {file} --replace --skip-bad-rows");
        scratch.refused(&line, &["no row lists a copy"]);
    }
    scratch.write("swapped.csv", "name,quantity\nDark Hole,53129443\n");
    scratch.refused("collection import swapped.csv", &["Dark Hole", "limit of 9999"]);
    assert_owns(&scratch, &[(DARK_HOLE, 1)]);
}

#[test]
fn every_export_comes_back_the_same() {
    let scratch = Scratch::new();
    scratch.refused("collection export --out all.csv", &["your collection is empty"]);
    scratch.ok("card add '=Odd, \"Gift\" x2' --id 4321 --type spell --text 'Draw 1 card.'");
    scratch.write("export.csv", EXPORT).write("more.txt", "1500x 4321\n2x 101000001\n");
    scratch.ok("collection import export.csv more.txt");
    let expected = [(DARK_HOLE, 7), (BLUE_EYES, 2), (4321, 1500), (101000001, 2)];
    scratch.write("printed.csv", scratch.ok("collection export --format csv"));
    for file in ["all.txt", "all.csv", "all.xlsx", "all.json"] {
        scratch.ok(&format!("collection export --out {file}"));
    }
    assert_mentions(&scratch.read("all.csv"), &["'=Odd"]);
    for file in ["all.txt", "all.csv", "all.xlsx", "all.json", "printed.csv"] {
        scratch.ok("collection clear");
        scratch.ok(&format!("collection import {file}"));
        assert_owns(&scratch, &expected);
    }
}
