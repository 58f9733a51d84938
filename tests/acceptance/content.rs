//! The content loader, through `content` and `--content`.

use std::fs;
use std::path::Path;

use crate::support::{Scratch, assert_mentions, json, list};

#[test]
fn every_format_and_layout_replaces_by_id() {
    for (name, text) in [
        ("weapons.csv", "name,power\nHalberd,7\n"),
        ("My Weapons.tsv", "id\tname\tpower\nhalberd\tPolearm\t7\n"),
        ("weapons.json", r#"[{"name": "Halberd", "power": 7.0}]"#),
        ("weapons/long/halberd.toml", "name = 'Halberd'\npower = 7"),
        (
            "game.toml",
            "format = 1\n[[weapons]]\nname = 'Halberd'\npower = 7\n[[armor]]\nname = 'Coat'",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write(&format!("game/{name}"), text).write("game/README.md", "notes");
        let attack = scratch.json("attack halberd --crit 100 --content game");
        assert_eq!(attack["hp_lost"], 7, "{name}");
        // The built-in alias finds the new entry, and the built-in armours are still there.
        let attack = scratch.json("attack hallebarde chainmail --crit 100 --content game");
        assert_eq!(attack["hp_lost"], 6, "{name}");
    }
}

#[test]
fn a_later_layer_wins() {
    let scratch = Scratch::new();
    scratch
        .write("a/weapons.csv", "name,power\nStick,1\n")
        .write("b/weapons.csv", "name,power\nstick,2\n");
    let attack = scratch.json("attack stick --crit 100 --content a --content b/weapons.csv");
    assert_eq!(attack["hp_lost"], 2);
}

#[test]
fn validate_lists_every_fault_with_its_place() {
    let scratch = Scratch::new();
    scratch.write(
        "game/weapons.toml",
        "[[weapons]]\nname = 'A'\npowr = 1\n\n[[weapons]]\nname = 'B'\n[[weapons]]\nname = 'b'\n",
    );
    scratch.write("game/armors.json", "[\n{\"name\": \"C\",\n \"resistance\": 120}]");
    scratch.write("game/runs.csv", "name\nD\n").write("game/shields.toml", "format = 2");
    let report = scratch.run("content validate game nowhere");
    assert_eq!(report.status, 1);
    assert_mentions(
        &report.out,
        &[
            "weapons.toml, line 3: A: unknown key \"powr\"; did you mean \"power\"?",
            "line 7: b: the id \"b\" is already used",
            "armors.json, line 3: C: resistance: expected a whole number from 0 to 100",
            "did you mean \"runes\"",
            "upgrade oddsmith",
            "nowhere: no such folder",
        ],
    );
    assert_eq!(list(&scratch.denied("content validate game nowhere")["errors"]).len(), 6);
    scratch.refused("attack halberd --content game", &["upgrade oddsmith"]);
}

#[test]
fn a_fighter_with_unknown_gear_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("fighters.csv", "name,hp,weapon\nBandit,30,halbert\n");
    scratch.refused(
        "duel bandit guard --content fighters.csv",
        &["line 2: Bandit: weapon", "\"halberd\""],
    );
}

#[test]
fn init_gives_valid_copies_and_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.ok("content init game");
    // Validation would not miss a file, since the built-in content lies under the copies.
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("adapters/data");
    for file in ["weapons.csv", "classes/monk.toml"] {
        let original = fs::read_to_string(data.join(file)).unwrap();
        assert_eq!(scratch.read(&format!("game/{file}")), original);
    }
    assert_eq!(scratch.json("content validate game"), json("content validate"));
    scratch.write("game/weapons.csv", "edited");
    scratch.refused("content init game", &["would overwrite"]);
    assert_eq!(scratch.read("game/weapons.csv"), "edited");
}

#[test]
fn entries_are_listed_and_shown() {
    let runes = json("content list runes");
    assert!(list(&runes["entries"]).iter().any(|entry| entry["id"] == "basic-rune"));
    assert_eq!(json("content show weapon arbalète")["id"], "crossbow");
}
