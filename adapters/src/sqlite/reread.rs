//! Deriving again what an earlier reader of cards derived from their text.

use oddsmith_application::library::cards;
use rusqlite::{Connection, Transaction};

use super::cards::snapshot;
use super::sql::{self, store_error};
use super::{card_rows, facts};

/// It goes up whenever a card would be stored otherwise: with a change to the reader or its
/// wording, to the built-in effects, to the starter pool or to the keys of search. The test
/// `library::reader` fails until it does. The first release stored none, and counts as 1.
const READER_VERSION: i64 = 3;
/// The version of a file that had no card when it was migrated.
const NO_READER: i64 = 0;

/// Whether another reader than this release's read the stored cards. It writes nothing.
///
/// A later one counts too, since a search must use the keys that the cards were stored with.
pub(super) fn is_due(db: &Connection) -> rusqlite::Result<bool> {
    if !db.table_exists(None, "reader")? {
        return Ok(true);
    }
    db.query_row("SELECT version != ? FROM reader", [READER_VERSION], |row| row.get(0))
}

/// Reads the cards again, and records which reader did.
pub(super) fn run(db: &Transaction<'_>) -> rusqlite::Result<()> {
    // A library that is only being made has just been given this release's starter pool.
    let version: i64 = db.query_row("SELECT version FROM reader", [], |row| row.get(0))?;
    if version != NO_READER {
        read_again(db)?;
    }
    sql::run(db, "UPDATE reader SET version = ?", [READER_VERSION])?;
    Ok(())
}

fn read_again(db: &Connection) -> rusqlite::Result<()> {
    let starters = facts::starter_pool()?;
    let entries = cards::reread(snapshot(db, None)?, &starters)
        .map_err(|error| store_error(format!("its cards cannot be read again: {error}")))?;
    // Even a card whose facts are the same may have other keys.
    card_rows::put_all(db, &entries)?;
    // The first release forgot what a removed card was called.
    for starter in &starters {
        for passcode in starter.card.passcodes() {
            card_rows::name_removed(db, passcode, cards::ENGLISH, &starter.card.name)?;
        }
    }
    sql::run(db, "UPDATE library SET revision = revision + 1", [])?;
    Ok(())
}
