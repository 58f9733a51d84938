//! The store of strategies.

use async_trait::async_trait;
use oddsmith_application::library::StrategyStore;
use oddsmith_application::{Result, names};
use oddsmith_domain::strategy::Strategy;
use rusqlite::Connection;

use super::sql::{damaged, rows, run, text, to_json};
use super::store::Store;
use crate::files::{TextFile, strategies};

#[async_trait]
impl StrategyStore for Store {
    async fn strategies(&self) -> Result<Vec<Strategy>> {
        self.read(all).await
    }

    async fn swap(&self, old: Vec<Strategy>, new: Vec<Strategy>) -> Result<bool> {
        self.write(move |db| {
            let keys: Vec<String> = old.iter().chain(&new).map(code_key).collect();
            let mut stored = all(db)?;
            stored.retain(|strategy| keys.contains(&code_key(strategy)));
            // Another writer has changed or added one of them since the caller read `old`.
            if stored != old {
                return Ok(false);
            }
            for key in &keys {
                run(db, "DELETE FROM strategies WHERE code_key = ?", [key])?;
            }
            put_all(db, &new)?;
            let kept: Vec<String> = new.iter().map(code_key).collect();
            for key in old.iter().map(code_key).filter(|key| !kept.contains(key)) {
                record_removal(db, &key)?;
            }
            Ok(true)
        })
        .await
    }

    async fn removed_codes(&self) -> Result<Vec<String>> {
        let sql = "SELECT code_key FROM removed_strategies";
        self.read(move |db| rows(db, sql, [], |row| row.get(0))).await
    }

    async fn decks_of(&self, code: String) -> Result<Vec<i64>> {
        let sql = "SELECT id, strategy FROM decks
                   WHERE strategy IS NOT NULL AND strategy IS NOT removed_strategy";
        let decks: Vec<(i64, String)> =
            self.read(move |db| rows(db, sql, [], |row| row.try_into())).await?;
        let made = decks.into_iter().filter(|(_, theirs)| names::key(theirs) == names::key(&code));
        Ok(made.map(|(id, _)| id).collect())
    }

    async fn put_back(&self, strategy: Strategy, decks: Vec<i64>) -> Result<bool> {
        self.write(move |db| {
            if all(db)?.iter().any(|stored| code_key(stored) == code_key(&strategy)) {
                return Ok(false);
            }
            let sql = "UPDATE decks SET removed_strategy = NULL, revision = revision + 1
                       WHERE id IN (SELECT value FROM json_each(?)) AND strategy = ?";
            run(db, sql, (to_json(&decks), &strategy.code))?;
            put_all(db, &[strategy])?;
            Ok(true)
        })
        .await
    }
}

/// Keeps the code from finding another strategy, and parts the decks from any that takes it later.
fn record_removal(db: &Connection, key: &str) -> rusqlite::Result<()> {
    run(db, "INSERT OR IGNORE INTO removed_strategies VALUES (?)", [key])?;
    let sql = "SELECT DISTINCT strategy FROM decks WHERE strategy IS NOT NULL";
    let codes: Vec<String> = rows(db, sql, [], |row| row.get(0))?;
    for code in codes.iter().filter(|code| names::key(code) == key) {
        // The new revision sends back any writer who has read the deck with its strategy.
        let sql = "UPDATE decks SET removed_strategy = strategy, revision = revision + 1
                   WHERE strategy = ?";
        run(db, sql, [code])?;
    }
    Ok(())
}

/// Stores the strategies that a new library starts with.
pub(super) fn put_starters(db: &Connection) -> rusqlite::Result<()> {
    put_all(db, &parse("strategies.toml", include_str!("../../cards/strategies.toml"))?)
}

fn all(db: &Connection) -> rusqlite::Result<Vec<Strategy>> {
    let sql = "SELECT definition FROM strategies ORDER BY code_key";
    Ok(rows(db, sql, [], |row| parse("strategy.json", text(row, 0)?))?.concat())
}

fn put_all(db: &Connection, all: &[Strategy]) -> rusqlite::Result<()> {
    for strategy in all {
        let definition = strategies::to_json(strategy).to_string();
        run(db, "REPLACE INTO strategies VALUES (?, ?)", (code_key(strategy), definition))?;
        run(db, "DELETE FROM removed_strategies WHERE code_key = ?", [code_key(strategy)])?;
    }
    Ok(())
}

fn code_key(strategy: &Strategy) -> String {
    names::key(&strategy.code)
}

/// Reads `text` as a file called `name`, whose extension tells its format.
fn parse(name: &str, text: &str) -> rusqlite::Result<Vec<Strategy>> {
    strategies::parse(&TextFile::new(name, text)).map_err(damaged)
}
