//! What version 4 adds for the format and the siding plans that a deck keeps.

use rusqlite::Transaction;

const CHANGES: &str = "
    -- A list is no foreign key, because a deck still names one that is removed, until it is back.
    ALTER TABLE decks ADD COLUMN banlist_key TEXT;
    ALTER TABLE decks ADD COLUMN banlist_name TEXT;
    ALTER TABLE decks ADD COLUMN region TEXT;
    ALTER TABLE decks ADD COLUMN points INTEGER;
    -- This is JSON.
    ALTER TABLE decks ADD COLUMN plans TEXT NOT NULL DEFAULT '[]';";

pub(super) fn migrate(db: &Transaction<'_>) -> rusqlite::Result<()> {
    db.execute_batch(CHANGES)
}
