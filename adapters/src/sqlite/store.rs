//! The connections to the file, and the transactions that every call runs in.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use oddsmith_application::{Error, Result};
use rusqlite::{Connection, OpenFlags, Params, Transaction, TransactionBehavior};

use super::sql::run;
use crate::blocking::off_thread;

/// How long to wait for another process, whose import may take some seconds.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// About as many statements as the store has, so that each is seldom prepared twice.
const CACHED_STATEMENTS: usize = 64;

/// A store of cards, decks, accounts and banlists. Its calls need a Tokio runtime.
#[derive(Clone, Debug)]
pub struct Store(Arc<Pool>);

#[derive(Debug)]
struct Pool {
    path: PathBuf,
    /// One connection writes, so this process's writers queue here instead of polling the file.
    writer: Mutex<Connection>,
    /// The connections that have read before and are idle now.
    readers: Mutex<Vec<Connection>>,
}

impl Store {
    /// The file in the platform's data folder, which is created if need be.
    pub fn default_path() -> Result<PathBuf> {
        let Some(folders) = directories::ProjectDirs::from("", "", "oddsmith") else {
            return Err(Error::Unavailable("there is no data folder".to_owned()));
        };
        let folder = folders.data_dir();
        std::fs::create_dir_all(folder).map_err(|error| {
            Error::Unavailable(format!("cannot create {}: {error}", folder.display()))
        })?;
        Ok(folder.join("oddsmith.db"))
    }

    /// The store of a file that `writer` has brought to the newest version.
    pub(super) fn with_writer(path: &Path, writer: Connection) -> Self {
        let writer = Mutex::new(writer);
        Self(Arc::new(Pool { path: path.to_owned(), writer, readers: Mutex::default() }))
    }

    /// Runs `work` on one unchanging view of the file.
    pub(super) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.blocking(|pool| {
            let idle = lock(&pool.readers).pop();
            let mut connection = match idle {
                Some(connection) => connection,
                None => connect(&pool.path)?,
            };
            let result = work(&connection.transaction()?);
            lock(&pool.readers).push(connection);
            result
        })
        .await
    }

    /// Runs `work` as the file's only writer, and keeps all of it or none.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.blocking(|pool| {
            let mut connection = lock(&pool.writer);
            // The lock is taken at once, because one that is asked for after a read cannot wait.
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        })
        .await
    }

    /// Makes a change that is one statement.
    pub(super) async fn execute(
        &self,
        sql: &'static str,
        values: impl Params + Send + 'static,
    ) -> Result<()> {
        self.write(move |db| run(db, sql, values)).await?;
        Ok(())
    }

    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Pool) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let pool = Arc::clone(&self.0);
        off_thread(move || work(&pool).map_err(|error| failure(&pool.path, &error))).await
    }
}

/// A panic rolls its transaction back, so what a poisoned lock guards is still sound.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // An absolute path cannot be taken for ":memory:" or a URI.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let connection =
        Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    connection.busy_timeout(LONGEST_WAIT)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    connection.pragma_update(None, "foreign_keys", true)?;
    Ok(connection)
}

pub(super) fn failure(path: &Path, error: &rusqlite::Error) -> Error {
    Error::Unavailable(format!("cannot use {}: {error}", path.display()))
}
