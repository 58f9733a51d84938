//! What version 3 adds for the lists that players have had learnt.

use rusqlite::Transaction;

const CHANGES: &str = "
    -- Each section is a JSON list with a passcode for each copy, in order.
    CREATE TABLE learnt_lists (
        id INTEGER PRIMARY KEY,
        owner INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        name TEXT NOT NULL,
        source TEXT NOT NULL,
        main TEXT NOT NULL,
        extra TEXT NOT NULL,
        side TEXT NOT NULL,
        UNIQUE (owner, main, extra, side)
    ) STRICT;";

pub(super) fn migrate(db: &Transaction<'_>) -> rusqlite::Result<()> {
    db.execute_batch(CHANGES)
}
