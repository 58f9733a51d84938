//! The store of the cards that players own.

use async_trait::async_trait;
use oddsmith_application::Result;
use oddsmith_application::library::CollectionStore;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Collection;
use rusqlite::Connection;

use super::sql::{rows, run};
use super::store::Store;

#[async_trait]
impl CollectionStore for Store {
    async fn collection(&self, owner: i64) -> Result<Collection> {
        self.read(move |db| select(db, owner)).await
    }

    async fn replace(&self, owner: i64, old: Collection, new: Collection) -> Result<bool> {
        self.write(move |db| {
            if select(db, owner)? != old {
                return Ok(false);
            }
            for (passcode, _) in old.entries().filter(|&(passcode, _)| new.under(passcode) == 0) {
                let sql = "DELETE FROM owned_cards WHERE owner = ? AND passcode = ?";
                run(db, sql, (owner, passcode.0))?;
            }
            for (passcode, copies) in new.entries() {
                if old.under(passcode) != copies {
                    let sql = "REPLACE INTO owned_cards VALUES (?, ?, ?)";
                    run(db, sql, (owner, passcode.0, copies))?;
                }
            }
            Ok(true)
        })
        .await
    }
}

fn select(db: &Connection, owner: i64) -> rusqlite::Result<Collection> {
    let sql = "SELECT passcode, copies FROM owned_cards WHERE owner = ?";
    let entries = rows(db, sql, [owner], |row| Ok((Passcode(row.get(0)?), row.get(1)?)))?;
    Ok(entries.into_iter().collect())
}
