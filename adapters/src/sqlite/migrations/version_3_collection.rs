//! What version 3 adds for the cards that players own.

use rusqlite::Transaction;

const CHANGES: &str = "
    -- A passcode is no foreign key, because a collection keeps those that the library lacks.
    CREATE TABLE owned_cards (
        owner INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        passcode INTEGER NOT NULL,
        copies INTEGER NOT NULL CHECK (copies > 0),
        PRIMARY KEY (owner, passcode)
    ) STRICT, WITHOUT ROWID;";

pub(super) fn migrate(db: &Transaction<'_>) -> rusqlite::Result<()> {
    db.execute_batch(CHANGES)
}
