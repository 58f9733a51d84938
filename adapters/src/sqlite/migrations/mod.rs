//! The steps from each version of the file to the next. A released one never changes.

mod version_2_cards;
mod version_2_decks;
mod version_2_search;
mod version_3_collection;
mod version_3_lists;
mod version_4_decks;
mod version_5_files;
mod version_5_links;

use rusqlite::Transaction;

type Migration = fn(&Transaction<'_>) -> rusqlite::Result<()>;

/// Each takes the file from the version at its place to the next.
pub(super) const MIGRATIONS: [Migration; 5] =
    [to_version_1, to_version_2, to_version_3, to_version_4, to_version_5];

fn to_version_1(db: &Transaction<'_>) -> rusqlite::Result<()> {
    db.execute_batch(include_str!("version_1.sql"))
}

fn to_version_2(db: &Transaction<'_>) -> rusqlite::Result<()> {
    version_2_cards::migrate(db)?;
    version_2_decks::migrate(db)?;
    version_2_search::migrate(db)
}

fn to_version_3(db: &Transaction<'_>) -> rusqlite::Result<()> {
    version_3_collection::migrate(db)?;
    version_3_lists::migrate(db)
}

fn to_version_4(db: &Transaction<'_>) -> rusqlite::Result<()> {
    version_4_decks::migrate(db)
}

fn to_version_5(db: &Transaction<'_>) -> rusqlite::Result<()> {
    version_5_files::migrate(db)?;
    version_5_links::migrate(db)
}
