//! The library in one SQLite file, which several processes may use at once.

mod accounts;
mod banlists;
mod cards;
mod decks;
mod facts;
mod schema;
mod search;
mod sessions;
mod strategies;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use oddsmith_application::{Error, Result};
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use facts::built_in_effects;

/// A store of cards, decks, accounts and banlists. Its calls need a Tokio runtime.
#[derive(Clone, Debug)]
pub struct Store(Arc<Pool>);

#[derive(Debug)]
struct Pool {
    path: PathBuf,
    /// One connection writes, so that this process's writers queue here instead of polling the file.
    writer: Mutex<Connection>,
    readers: Mutex<Vec<Connection>>,
}

impl Store {
    /// Opens a file, creating it with the starter pool or migrating it if need be.
    /// One that is newer, or not ours, is refused untouched.
    pub fn open(path: &Path) -> Result<Self> {
        let writer = Mutex::new(schema::open(path)?);
        Ok(Self(Arc::new(Pool { path: path.to_owned(), writer, readers: Mutex::default() })))
    }

    /// The file in the platform's data folder, which is created if need be.
    pub fn default_path() -> Result<PathBuf> {
        let folders = directories::ProjectDirs::from("", "", "oddsmith");
        let folders =
            folders.ok_or_else(|| Error::Unavailable("there is no data folder".to_owned()))?;
        let folder = folders.data_dir();
        std::fs::create_dir_all(folder).map_err(|error| {
            Error::Unavailable(format!("cannot create {}: {error}", folder.display()))
        })?;
        Ok(folder.join("oddsmith.db"))
    }

    /// Runs `work` on one unchanging view of the file.
    async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.blocking(|pool| {
            let idle = pool.readers.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut connection = idle.map_or_else(|| schema::connect(&pool.path), Ok)?;
            let result = work(&connection.transaction()?);
            pool.readers.lock().unwrap_or_else(PoisonError::into_inner).push(connection);
            result
        })
        .await
    }

    /// Runs `work` as the file's only writer, and keeps all of it or none.
    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.blocking(|pool| {
            let mut connection = pool.writer.lock().unwrap_or_else(PoisonError::into_inner);
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        })
        .await
    }

    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Pool) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let pool = self.0.clone();
        crate::blocking::off_thread(move || {
            work(&pool).map_err(|error| failure(&pool.path, &error))
        })
        .await
    }
}

fn failure(path: &Path, error: &rusqlite::Error) -> Error {
    Error::Unavailable(format!("cannot use {}: {error}", path.display()))
}

/// The rows of a query.
fn rows<T>(
    db: &Connection,
    sql: &str,
    parameters: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(parameters, read)?.collect()
}

/// Runs a statement, and returns how many rows it changed.
fn run(db: &Connection, sql: &str, parameters: impl rusqlite::Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(parameters)
}

fn from_json<'a, T: serde::Deserialize<'a>>(text: &'a str) -> rusqlite::Result<T> {
    serde_json::from_str(text).map_err(damaged)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn damaged(cause: impl std::fmt::Display) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(format!("a stored value is damaged: {cause}").into())
}
