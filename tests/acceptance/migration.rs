//! Opening a library that an earlier release made, or that cannot be written to.

mod full_pool;

use std::fs;

use rusqlite::Connection;
use rusqlite::types::Value;

use crate::support::{Scratch, assert_mentions, cases};

fn with_first_library() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("store.db", fs::read(cases("formats/library-1.db")).unwrap());
    scratch
}

/// The version of a library, its schema, and the rows of its tables.
fn dump(scratch: &Scratch, file: &str) -> Vec<Vec<Value>> {
    let db = Connection::open(scratch.path(file)).unwrap();
    let rows = |sql: &str| -> Vec<Vec<Value>> {
        let mut statement = db.prepare(sql).unwrap();
        let columns = statement.column_count();
        let rows = statement.query_map([], |row| (0..columns).map(|at| row.get(at)).collect());
        rows.unwrap().map(Result::unwrap).collect()
    };
    let mut dump = [rows("PRAGMA user_version"), rows("SELECT sql FROM sqlite_schema")].concat();
    for table in rows("SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE TABLE%'").concat() {
        let Value::Text(table) = table else { panic!("{table:?} is no name") };
        dump.extend(rows(&format!("SELECT * FROM '{table}'")));
    }
    dump
}

fn file_names(scratch: &Scratch) -> Vec<String> {
    scratch.contents().into_keys().map(|path| path.display().to_string()).collect()
}

#[test]
fn an_older_library_is_copied_once_before_it_is_migrated() {
    let scratch = with_first_library();
    let before = dump(&scratch, "store.db");

    assert_mentions(&scratch.run("deck list").err, &["upgraded", "store.db.v1.bak"]);
    assert_eq!(scratch.run("deck list").err, "");
    assert_eq!(file_names(&scratch), ["store.db", "store.db.v1.bak"]);
    assert!(dump(&scratch, "store.db.v1.bak") == before);
    assert_eq!(dump(&scratch, "store.db")[0], [Value::Integer(5)]);
}

#[test]
fn the_decks_of_version_3_have_no_format_or_plan_and_can_be_given_them() {
    let scratch = Scratch::new();
    scratch.write("store.db", fs::read(cases("formats/library-3.db")).unwrap());
    let before = dump(&scratch, "store.db");
    let deck = scratch.json("deck show Mine");
    assert!(deck["format"].is_null() && deck["plans"] == serde_json::json!([]), "{deck}");
    assert!(dump(&scratch, "store.db.v3.bak") == before);

    scratch.ok("deck format Mine --region tcg");
    scratch.ok("deck add Mine Waboku --side");
    scratch.ok("deck plan new Mine Stall --side-out 89631139 --side-in Waboku");
    let changed = scratch.json("deck show Mine");
    assert_eq!([&changed["format"]["region"], &changed["plans"][0]["name"]], ["tcg", "Stall"]);
    assert_eq!(changed["main"], deck["main"]);
}

#[test]
fn the_copy_holds_what_was_still_in_the_log() {
    let scratch = with_first_library();
    let earlier_release = Connection::open(scratch.path("store.db")).unwrap();
    earlier_release.pragma_update(None, "journal_mode", "wal").unwrap();
    earlier_release.execute("INSERT INTO setnames VALUES (4095, 'Latest')", []).unwrap();
    let before = dump(&scratch, "store.db");

    scratch.ok("deck list");
    assert!(dump(&scratch, "store.db.v1.bak") == before);
}

#[test]
fn an_earlier_copy_is_not_overwritten() {
    let scratch = with_first_library();
    scratch.write("store.db.v1.bak", "earlier");
    assert_mentions(&scratch.run("deck list").err, &["store.db.v1-2.bak"]);
    assert_eq!(scratch.read("store.db.v1.bak"), "earlier");
}

#[test]
fn a_migration_that_fails_half_way_leaves_the_library_as_it_was() {
    let scratch = with_first_library();
    let trap = "CREATE TRIGGER trap BEFORE UPDATE ON decks BEGIN SELECT raise(ABORT, 'full'); END";
    Connection::open(scratch.path("store.db")).unwrap().execute_batch(trap).unwrap();
    let before = dump(&scratch, "store.db");

    scratch.refused("deck list", &["store.db", "full"]);
    assert!(dump(&scratch, "store.db") == before);
    assert_eq!(file_names(&scratch), ["store.db"]);
}

#[test]
fn programs_that_open_an_older_library_at_once_migrate_it_once() {
    let scratch = with_first_library();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| scratch.ok("deck list"));
        }
    });
    let copies = file_names(&scratch).into_iter().filter(|name| name.ends_with(".bak"));
    assert_eq!(copies.count(), 1);
}

#[cfg(unix)]
mod read_only {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Output};

    use super::*;

    /// The user `nobody`, since nothing is read-only to the superuser.
    const NOBODY: u32 = 65534;

    /// Runs a command on `store.db` while the file and its folder have these modes.
    fn run(library: &Scratch, file_mode: u32, folder_mode: u32, arguments: &[&str]) -> Output {
        let set_mode =
            |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        // Another user may not be let into the folder that the program was built in.
        let program = Scratch::new();
        let built = env!("CARGO_BIN_EXE_oddsmith");
        if fs::hard_link(built, program.path("oddsmith")).is_err() {
            assert!(
                Command::new("cp").arg(built).arg(program.path("")).status().unwrap().success()
            );
        }
        set_mode(program.path(""), 0o755);
        let mut command = Command::new(program.path("oddsmith"));
        command.args(arguments).arg("--db").arg(library.path("store.db")).current_dir("/");
        if fs::metadata(library.path("")).unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        set_mode(library.path("store.db"), file_mode);
        set_mode(library.path(""), folder_mode);
        let output = command.output().unwrap();
        set_mode(library.path(""), 0o755);
        output
    }

    #[test]
    fn a_library_that_cannot_be_written_is_read_and_left_alone() {
        let migrated = with_first_library();
        let decks = migrated.ok("deck list --json");
        for library in [with_first_library(), migrated] {
            let before = library.contents();
            for (file_mode, folder_mode) in [(0o444, 0o555), (0o666, 0o555), (0o444, 0o777)] {
                let listed = run(&library, file_mode, folder_mode, &["deck", "list", "--json"]);
                assert_eq!(String::from_utf8_lossy(&listed.stderr), "");
                assert_eq!(String::from_utf8_lossy(&listed.stdout), decks);

                let made = run(&library, file_mode, folder_mode, &["deck", "new", "Other"]);
                assert_eq!(made.status.code(), Some(2));
                assert_mentions(&String::from_utf8_lossy(&made.stderr), &["read-only"]);
                assert!(library.contents() == before, "{file_mode:o} in {folder_mode:o}");
            }
        }
    }
}

#[test]
fn a_server_of_the_earlier_release_can_no_longer_change_conditions() {
    let scratch = with_first_library();
    let earlier_release = Connection::open(scratch.path("store.db")).unwrap();
    let change = || earlier_release.execute("UPDATE decks SET conditions = conditions", []);
    assert!(change().is_ok());
    scratch.ok("deck list");
    assert!(change().is_err());
}
