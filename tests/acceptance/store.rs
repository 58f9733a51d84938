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
    Connection::open(scratch.path("store.db"))
        .unwrap()
        .pragma_update(None, "user_version", 999)
        .unwrap();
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

#[test]
fn processes_that_write_at_once_lose_nothing_and_break_no_rule() {
    let scratch = &Scratch::new();
    let at_once = |lines: Vec<String>| {
        std::thread::scope(|scope| {
            let runs: Vec<_> =
                lines.iter().map(|line| scope.spawn(move || scratch.run(line).status)).collect();
            runs.into_iter().map(|run| run.join().unwrap()).filter(|&status| status == 0).count()
        })
    };
    assert_eq!(at_once((0..8).map(|n| format!("deck new d{n}")).collect()), 8);
    let cards = scratch.json("card search is:main --limit 16");
    assert_eq!(
        at_once(
            list(&cards["cards"])
                .iter()
                .map(|card| format!("deck add d0 {}", card["id"]))
                .collect()
        ),
        16
    );
    assert_eq!(list(&scratch.json("deck show d0")["main"]).len(), 16);
    assert_eq!(at_once(vec!["deck add d1 14558127".to_owned(); 10]), 3);
    assert_eq!(
        at_once(
            ["burn", "draw", "gamble", "banish"]
                .map(|effect| format!("card edit 46986414 --effect {effect}"))
                .into()
        ),
        4
    );
    assert_eq!(list(&scratch.json("card show 46986414")["effects"]).len(), 4);
}

#[test]
fn a_killed_import_leaves_the_old_library() {
    let scratch = Scratch::new();
    let before = scratch.json("card search")["total"].clone();
    let text = "If this card is sent to the GY: You can draw 1 card. ".repeat(8);
    write_cdb(
        &scratch.path("big.cdb"),
        &(1..30_000)
            .map(|id| Row::monster(id * 20, &format!("Card {id}"), &text))
            .collect::<Vec<_>>(),
    );
    let mut import = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
    import
        .args(["card", "import"])
        .arg(scratch.path("big.cdb"))
        .arg("--db")
        .arg(scratch.path("store.db"));
    let mut import = import.stdout(Stdio::null()).spawn().unwrap();
    // The log grows once the transaction has outgrown SQLite's cache, long before it commits.
    while scratch.path("store.db-wal").metadata().map_or(0, |log| log.len()) < 1 << 20 {
        assert!(import.try_wait().unwrap().is_none(), "the import ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    import.kill().unwrap();
    import.wait().unwrap();
    assert_eq!(scratch.json("card search")["total"], before);
    let check = Connection::open(scratch.path("store.db")).unwrap().query_row(
        "PRAGMA integrity_check",
        [],
        |row| row.get::<_, String>(0),
    );
    assert_eq!(check.unwrap(), "ok");
}
