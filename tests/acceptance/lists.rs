//! Learning, showing and forgetting a player's lists.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, list};

const BLUE_EYES: u32 = 89631139;
const BLUE_EYES_REPRINT: u32 = 89631140;
const DARK_HOLE: u32 = 53129443;
const VEILER: u32 = 97268402;
const STARDUST: u32 = 44508094;

fn own_lists(scratch: &Scratch) -> Value {
    scratch.json("deck learnt")["own_lists"].clone()
}

/// The sections of each list that has been learnt.
fn sections(scratch: &Scratch) -> Vec<Value> {
    let lists = scratch.json("deck learnt");
    list(&lists["lists"]).iter().map(|it| json!([it["main"], it["extra"], it["side"]])).collect()
}

#[test]
fn the_same_list_is_learnt_once_in_whatever_form() {
    let scratch = Scratch::new();
    scratch.write("a.ydk", format!("#main\n{BLUE_EYES}\n{DARK_HOLE}\n#extra\n{STARDUST}\n"));
    scratch.write("b.txt", "Stardust Dragon\nDark Hole\n1 Blue-Eyes White Dragon\n");
    scratch.write("c.ydk", format!("#main\n{STARDUST}\n{DARK_HOLE}\n{BLUE_EYES_REPRINT}\n"));
    scratch.write("d.tsv", format!("main\textra\tside\n{DARK_HOLE} {BLUE_EYES}\t{STARDUST}\t\n"));
    let lesson = scratch.json("deck learn a.ydk b.txt");
    assert_eq!((list(&lesson["learnt"]).len(), &lesson["repeated"][0]["name"]), (1, &json!("b")));
    assert_mentions(&scratch.ok("deck learn ."), &["Learnt 0 lists", "a, b, c, d 2"]);
    assert_eq!(sections(&scratch), [json!([[DARK_HOLE, BLUE_EYES], [STARDUST], []])]);
}

#[test]
fn a_table_of_lists_is_read_as_people_save_it() {
    let (one, two) = (format!("{DARK_HOLE} {BLUE_EYES}"), format!("{DARK_HOLE} {VEILER}"));
    let expected = [
        json!([[DARK_HOLE, BLUE_EYES], [STARDUST], [VEILER]]),
        json!([[DARK_HOLE, VEILER], [], []]),
    ];
    for text in [
        format!("main\textra\tside\n{one}\t{STARDUST}\t{VEILER}\n{two}\t\t\n"),
        format!(
            "\u{feff}Main Deck;Extra Deck;Side Deck\r\n{one};{STARDUST};{VEILER}\r\n;;\r\n{two}"
        ),
        format!("\"side\",\"main\",\"extra\"\n\n{VEILER},\" {one} \",{STARDUST}\n,{two},\n"),
    ] {
        let scratch = Scratch::new();
        let lesson = scratch.write("season.csv", &text).json("deck learn season.csv");
        assert_eq!(lesson.get("notes"), None, "{text}");
        assert_eq!(sections(&scratch), expected, "{text}");
    }
}

#[test]
fn what_a_spreadsheet_adds_to_a_table_is_not_taken_for_cards() {
    for stardust in ["44 508 094", "44,508,094", "44508094.0"] {
        let scratch = Scratch::new();
        let rows = format!("Won;{DARK_HOLE} {BLUE_EYES};{stardust}\nTotal;;{STARDUST}\n");
        scratch.write("a.csv", format!("Spring season;;\n\nname;main;extra\n{rows}"));
        assert_mentions(&scratch.ok("deck learn a.csv"), &["Spring season", "row of totals"]);
        assert_eq!(sections(&scratch), [json!([[DARK_HOLE, BLUE_EYES], [STARDUST], []])]);
    }
}

#[test]
fn a_faulty_row_is_named_and_nothing_is_learnt() {
    let scratch = Scratch::new();
    scratch.write("a.tsv", format!("main\tside\n{DARK_HOLE} {VEILER}\n\n{DARK_HOLE} Veiler\n"));
    scratch.refused(
        "deck learn a.tsv",
        &["a.tsv, line 4", "\"Veiler\" in the Main Deck is no passcode"],
    );
    scratch.write("b.tsv", "main\textra\tside\n").refused("deck learn b.tsv", &["no list"]);
    scratch.write("c.ydk", "#main\n").refused("deck learn c.ydk", &["fewer than two"]);
    assert_eq!(own_lists(&scratch), 0);
}

#[test]
fn what_is_not_learnt_gets_a_note() {
    let scratch = Scratch::new();
    let binder = format!("{DARK_HOLE} {VEILER} ").repeat(61);
    let rows = format!("Binder\t{binder}\t\t1st\nNew\t{DARK_HOLE} 12345\t\t2nd\n");
    scratch.write("a.tsv", format!("name\tmain\tside\tplace\n{rows}"));
    let said = ["Learnt 1 list", "\"Binder\" was not learnt", "\"place\" was not used", "12345"];
    assert_mentions(&scratch.ok("deck learn a.tsv"), &said);
}

#[test]
fn lists_are_forgotten_by_name_by_folder_or_all_at_once() {
    let scratch = Scratch::new();
    for (copies, file) in (1..).zip(["goat/a.txt", "goat/old/b.txt", "c.txt", "d.txt"]) {
        scratch.write(file, format!("Dark Hole\n{}", "Effect Veiler\n".repeat(copies)));
    }
    scratch.ok("deck learn .");
    scratch.refused("deck forget c gaot", &["unknown list \"gaot\""]);
    assert_eq!(scratch.json("deck forget goat")["own_lists"], 2);
    assert_eq!(scratch.json("deck forget C")["forgotten"][0]["name"], "c");
    assert_eq!(own_lists(&scratch), 1);
    scratch.ok("deck forget --all");
    assert_eq!(own_lists(&scratch), 0);
}

#[test]
fn a_folder_whose_name_two_have_is_not_guessed_at() {
    let scratch = Scratch::new();
    scratch.write("a/x/one.txt", "Dark Hole\nEffect Veiler\n");
    scratch.write("b/x/two.txt", "Dark Hole\n2 Effect Veiler\n").ok("deck learn a b");
    scratch.refused("deck forget x", &["could be", "more of its path"]);
    assert_eq!(scratch.json("deck forget b/x")["forgotten"][0]["name"], "two");
    scratch.write("a/x/one.txt", "Dark Hole\n3 Effect Veiler\n");
    assert_mentions(&scratch.ok("deck learn a"), &["an earlier version", "one"]);
    scratch.ok(&format!("deck forget {}", scratch.path("a/x/one.txt").display()));
    assert_eq!(own_lists(&scratch), 0);
}

#[test]
fn each_account_has_its_own_lists() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "Dark Hole\nEffect Veiler\n");
    let mut new = scratch.command("account new yugi --password-stdin");
    new.write_stdin("a long enough password\n").assert().success();
    scratch.ok("deck learn a.txt --user yugi");
    assert_eq!(own_lists(&scratch), 0);
    scratch.ok("deck forget --all");
    assert_eq!(scratch.json("deck learnt --user yugi")["own_lists"], 1);
    scratch.refused("account remove yugi", &["1 learnt list", "--force"]);
}

#[test]
fn an_archetype_shows_its_shipped_lists() {
    let scratch = Scratch::new();
    let shown = scratch.json("deck learnt --archetype 'blue eyes'");
    assert_eq!(
        (&shown["cards"][0]["id"], &shown["cards"][0]["core"]),
        (&json!(BLUE_EYES), &json!(true))
    );
    scratch.refused("deck learnt --archetype blue-eys", &["did you mean \"Blue-Eyes\""]);
}
