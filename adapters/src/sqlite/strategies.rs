//! The store of strategies.

use async_trait::async_trait;
use oddsmith_application::library::StrategyStore;
use oddsmith_application::{Result, names};
use oddsmith_domain::strategy::Strategy;
use rusqlite::Connection;

use super::{Store, damaged, rows, run};
use crate::files::{TextFile, strategies};

fn parse(name: &str, text: &str) -> rusqlite::Result<Vec<Strategy>> {
    strategies::parse(&TextFile { name: name.to_owned(), text: text.to_owned() }).map_err(damaged)
}

fn all(db: &Connection) -> rusqlite::Result<Vec<Strategy>> {
    let each = rows(db, "SELECT definition FROM strategies ORDER BY code_key", [], |row| {
        parse("strategy.json", row.get_ref(0)?.as_str()?)
    })?;
    Ok(each.concat())
}

fn put(db: &Connection, strategy: &Strategy) -> rusqlite::Result<()> {
    run(
        db,
        "REPLACE INTO strategies VALUES (?, ?)",
        (names::key(&strategy.code), strategies::to_json(strategy).to_string()),
    )
    .map(drop)
}

pub(super) fn put_starters(db: &Connection) -> rusqlite::Result<()> {
    parse("strategies.toml", include_str!("../../cards/strategies.toml"))?
        .iter()
        .try_for_each(|strategy| put(db, strategy))
}

#[async_trait]
impl StrategyStore for Store {
    async fn strategies(&self) -> Result<Vec<Strategy>> {
        self.read(|db| all(db)).await
    }

    async fn swap(&self, old: Vec<Strategy>, new: Vec<Strategy>) -> Result<bool> {
        self.write(move |db| {
            let keys: Vec<String> =
                old.iter().chain(&new).map(|strategy| names::key(&strategy.code)).collect();
            let concerned: Vec<Strategy> = all(db)?
                .into_iter()
                .filter(|stored| keys.contains(&names::key(&stored.code)))
                .collect();
            if concerned != old {
                return Ok(false);
            }
            keys.iter().try_for_each(|key| {
                run(db, "DELETE FROM strategies WHERE code_key = ?", [key]).map(drop)
            })?;
            new.iter().try_for_each(|strategy| put(db, strategy)).map(|()| true)
        })
        .await
    }
}
