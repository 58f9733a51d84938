//! The connections to the file, and the transactions that every call runs in.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use oddsmith_application::{Error, Problem, Result};
use oddsmith_domain::odds::Cancellation;
use rusqlite::{Connection, OpenFlags, Params, TransactionBehavior};

use super::sql::run;
use crate::blocking::off_thread;
use crate::oversight::{self, Work};

/// How long to wait for another process, whose import may take some seconds.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// About as many statements as the store has, so that each is seldom prepared twice.
const CACHED_STATEMENTS: usize = 64;
/// Each keeps its files open, and a cache of 2 MiB.
const MOST_IDLE_READERS: usize = 32;
/// The steps of SQLite between two looks at a cancellation: well under a millisecond.
const STEPS_UNWATCHED: i32 = 1000;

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
    access: Mutex<Access>,
    backup: Option<PathBuf>,
}

/// What becomes of a change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Access {
    /// It is committed at once.
    Shared,
    /// It waits in the writer's transaction, and so only the writer can read it.
    Holding,
    /// It is refused. The writer has a copy of the file in memory, and does all the reading.
    ReadOnly,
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

    /// What opening the file did that its user should know.
    pub fn notes(&self) -> Vec<Problem> {
        let Some(backup) = &self.0.backup else { return Vec::new() };
        let message =
            format!("upgraded for this release; the old library is kept as {}", backup.display());
        vec![Problem::new(message).in_file(&self.0.path.display().to_string(), None)]
    }

    /// Makes all later changes one: none is kept unless [`Self::keep_changes`] follows.
    ///
    /// This store and its clones see them at once. Other programs see none until then, and from the
    /// first change on, those that want to write have to wait.
    pub fn hold_changes(&self) {
        let mut access = lock(&self.0.access);
        if *access == Access::Shared {
            *access = Access::Holding;
        }
    }

    /// Commits the changes that are held, stops holding, and says whether there were any.
    pub fn keep_changes(&self) -> Result<bool> {
        let writer = lock(&self.0.writer);
        let mut access = lock(&self.0.access);
        if *access == Access::Holding {
            *access = Access::Shared;
        }
        if writer.is_autocommit() {
            return Ok(false);
        }
        commit(&writer).map_err(|error| failure(&self.0.path, &error))?;
        Ok(true)
    }

    /// The store of a file that `writer` has brought to the newest version.
    pub(super) fn new(
        path: &Path,
        writer: Connection,
        access: Access,
        backup: Option<PathBuf>,
    ) -> Self {
        Self(Arc::new(Pool {
            path: path.to_owned(),
            writer: Mutex::new(writer),
            readers: Mutex::default(),
            access: Mutex::new(access),
            backup,
        }))
    }

    /// Runs `work` on one unchanging view of the file, unless the caller's overseer stops it.
    pub(super) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let cancellation = oversight::cancellation();
        let watched = cancellation.clone();
        let read = self.blocking(|pool| {
            if *lock(&pool.access) != Access::Shared {
                return interruptibly(&mut lock(&pool.writer), watched, |db| {
                    work(&*db.savepoint()?)
                });
            }
            let idle = lock(&pool.readers).pop();
            let mut connection = match idle {
                Some(connection) => connection,
                None => connect(&pool.path)?,
            };
            let result = interruptibly(&mut connection, watched, |db| work(&*db.transaction()?));
            let mut readers = lock(&pool.readers);
            if readers.len() < MOST_IDLE_READERS {
                readers.push(connection);
            }
            result
        });
        let result = read.await;
        if cancellation.is_some_and(|it| it.is_cancelled()) {
            Err(Error::Cancelled)
        } else {
            result
        }
    }

    /// Like [`Self::read`], for work that takes as long as so many simple tests of every card.
    pub(super) async fn scan<T: Send + 'static>(
        &self,
        passes: usize,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        oversight::allow(Work::Passes(passes))?;
        self.read(work).await
    }

    /// Runs `work` as the file's only writer, and keeps all of it or none.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        if *lock(&self.0.access) == Access::ReadOnly {
            let path = self.0.path.display();
            let message = format!("cannot change {path}: it or its folder is read-only");
            return Err(Error::Unavailable(message));
        }
        oversight::allow(Work::Change)?;
        self.blocking(|pool| {
            let mut connection = lock(&pool.writer);
            if *lock(&pool.access) == Access::Holding {
                return write_and_hold(&mut connection, work);
            }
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

/// Runs `work`, whose statements fail as soon as `cancellation` is turned.
fn interruptibly<T>(
    connection: &mut Connection,
    cancellation: Option<Cancellation>,
    work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    /// The connection serves others next, even after a panic.
    struct Watched<'a>(&'a mut Connection);
    impl Drop for Watched<'_> {
        fn drop(&mut self) {
            // It fails only for a connection that is not ours, as setting the handler would have.
            self.0.progress_handler(0, None::<fn() -> bool>).ok();
        }
    }

    let Some(cancellation) = cancellation else { return work(connection) };
    connection.progress_handler(STEPS_UNWATCHED, Some(move || cancellation.is_cancelled()))?;
    work(Watched(connection).0)
}

/// Runs `work` within the transaction of the held changes, which the first of them opens.
fn write_and_hold<T>(
    connection: &mut Connection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    if connection.is_autocommit() {
        connection.execute_batch("BEGIN IMMEDIATE")?;
    }
    let savepoint = connection.savepoint()?;
    let result = work(&savepoint)?;
    savepoint.commit()?;
    Ok(result)
}

/// A commit that fails may leave its transaction open.
fn commit(connection: &Connection) -> rusqlite::Result<()> {
    let committed = connection.execute_batch("COMMIT");
    if !connection.is_autocommit() {
        connection.execute_batch("ROLLBACK")?;
    }
    committed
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

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::oversight::Overseer;

    impl Overseer for Cancellation {
        fn allow(&self, _: Work) -> Result<()> {
            Ok(())
        }

        fn cancellation(&self) -> Option<Cancellation> {
            Some(self.clone())
        }
    }

    #[test]
    fn a_cancelled_reading_stops_within_its_statement_and_leaves_the_store_usable() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("store.db");
        let store = Store::new(&path, connect(&path).unwrap(), Access::Shared, None);
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let count_to = |db: &Connection, last: i64| {
            let sql = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
                SELECT count(*) FROM n";
            db.query_row(sql, [last], |row| row.get::<_, i64>(0))
        };

        let cancellation = Cancellation::new();
        let overseer = Rc::new(cancellation.clone());
        let endless = store.read(move |db| {
            cancellation.cancel();
            count_to(db, i64::MAX)
        });
        let stopped = oversight::under(Some(overseer), || runtime.block_on(endless));
        assert!(matches!(stopped, Err(Error::Cancelled)));
        assert_eq!(runtime.block_on(store.read(move |db| count_to(db, 5000))).ok(), Some(5000));
    }
}
