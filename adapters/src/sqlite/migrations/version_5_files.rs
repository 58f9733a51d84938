//! What version 5 adds for the files of the workbench.

use rusqlite::Transaction;

const CHANGES: &str = "
    -- A file that is saved again is a new row, so its id is also its revision.
    CREATE TABLE saved_files (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        owner INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL,
        bytes BLOB NOT NULL,
        UNIQUE (owner, kind, name_key)
    ) STRICT;

    -- What is too long for a link. The greatest id is the newest.
    CREATE TABLE linked_inputs (
        id INTEGER PRIMARY KEY,
        digest TEXT NOT NULL UNIQUE,
        sender INTEGER NOT NULL,
        room INTEGER NOT NULL,
        bytes BLOB NOT NULL
    ) STRICT;
    CREATE INDEX linked_inputs_by_sender ON linked_inputs (sender, id, room);";

pub(super) fn migrate(db: &Transaction<'_>) -> rusqlite::Result<()> {
    db.execute_batch(CHANGES)
}
