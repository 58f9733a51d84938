//! What version 5 adds for the deck designer's pages.

use rusqlite::Transaction;

const CHANGES: &str = "
    -- The token is kept as it is, since its player is shown the link again.
    CREATE TABLE deck_links (
        deck INTEGER PRIMARY KEY REFERENCES decks ON DELETE CASCADE,
        token TEXT NOT NULL UNIQUE
    ) STRICT;

    -- Each page asks which languages there are, to suit its visitor's browser.
    CREATE INDEX texts_by_language ON texts (language);";

pub(super) fn migrate(db: &Transaction<'_>) -> rusqlite::Result<()> {
    db.execute_batch(CHANGES)
}
