//! The SQLite store under stress: other files, concurrent writers and a kill.

use std::process::{Command, Stdio};
use std::time::Duration;

use rusqlite::Connection;

use crate::cards::{Row, write_cdb};
use crate::support::{Scratch, list};

#[test]
fn a_file_that_is_newer_or_not_ours_is_refused_untouched() {
    let scratch = Scratch::new();
    scratch.ok("deck new a");
    {
        let store = Connection::open(scratch.path("store.db")).unwrap();
        store.pragma_update(None, "user_version", 999).unwrap();
    }
    write_cdb(&scratch.path("cards.cdb"), &[]);
    scratch
        .write("notes.txt", "not a database, though long enough to be taken for one ".repeat(20));
    for (file, cause) in [
        ("store.db", "upgrade"),
        ("cards.cdb", "not an oddsmith"),
        ("notes.txt", "not an oddsmith"),
    ] {
        let before = std::fs::read(scratch.path(file)).unwrap();
        scratch.refused(&format!("deck new b --db {file}"), &[file, cause]);
        assert!(std::fs::read(scratch.path(file)).unwrap() == before, "{file}");
    }
}

/// Runs every command in a process of its own, all at once, and counts those that succeed.
fn successes_at_once(scratch: &Scratch, lines: impl IntoIterator<Item = String>) -> usize {
    std::thread::scope(|scope| {
        let start = |line: String| scope.spawn(move || scratch.run(&line).status);
        let runs: Vec<_> = lines.into_iter().map(start).collect();
        runs.into_iter().map(|run| run.join().unwrap()).filter(|&status| status == 0).count()
    })
}

#[test]
fn processes_that_write_at_once_lose_nothing_and_break_no_rule() {
    let scratch = Scratch::new();
    // There is no file yet, so these also race to create it.
    let new_decks = (0..8).map(|number| format!("deck new d{number}"));
    assert_eq!(successes_at_once(&scratch, new_decks), 8);

    let found = scratch.json("card search is:main --limit 16");
    let additions = list(&found["cards"]).iter().map(|card| format!("deck add d0 {}", card["id"]));
    assert_eq!(successes_at_once(&scratch, additions), 16);
    assert_eq!(list(&scratch.json("deck show d0")["main"]).len(), 16);

    let ten_copies = vec!["deck add d1 14558127".to_owned(); 10];
    assert_eq!(successes_at_once(&scratch, ten_copies), 3);

    let effects = ["burn", "draw", "gamble", "banish"];
    let edits = effects.map(|effect| format!("card edit 46986414 --effect {effect}"));
    assert_eq!(successes_at_once(&scratch, edits), 4);
    assert_eq!(list(&scratch.json("card show 46986414")["effects"]).len(), 4);
}

#[test]
fn a_killed_import_leaves_the_old_library() {
    // The log grows once the transaction has outgrown SQLite's cache, long before it commits.
    const LOG_BYTES_OF_A_BEGUN_IMPORT: u64 = 1 << 20;

    let scratch = Scratch::new();
    let count_cards = || scratch.json("card search")["total"].as_u64().unwrap();
    let cards_before = count_cards();
    let text = "If this card is sent to the GY: You can draw 1 card. ".repeat(8);
    let rows: Vec<Row> =
        (1..30_000).map(|id| Row::monster(id * 20, &format!("Card {id}"), &text)).collect();
    write_cdb(&scratch.path("big.cdb"), &rows);

    let mut import = Command::new(env!("CARGO_BIN_EXE_oddsmith"))
        .args(["card", "import"])
        .arg(scratch.path("big.cdb"))
        .arg("--db")
        .arg(scratch.path("store.db"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let log_bytes = || scratch.path("store.db-wal").metadata().map_or(0, |log| log.len());
    while log_bytes() < LOG_BYTES_OF_A_BEGUN_IMPORT {
        assert!(import.try_wait().unwrap().is_none(), "the import ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    import.kill().unwrap();
    import.wait().unwrap();

    assert_eq!(count_cards(), cards_before);
    let store = Connection::open(scratch.path("store.db")).unwrap();
    let verdict: String = store.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
}
