//! Opening the file: telling that it is ours, and bringing it to the newest version.

use std::path::Path;
use std::time::{Duration, Instant};

use oddsmith_application::{Hint, Problem, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::{cards, facts, failure, strategies};

/// "odds", in the file's header.
const APPLICATION_ID: i64 = 0x6f64_6473;
/// Each takes the file from the version at its place to the next. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];
/// How long to wait for another process, whose import may take some seconds.
const PATIENCE: Duration = Duration::from_secs(60);

enum State {
    Version(usize),
    Newer,
    Foreign,
}

pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // An absolute path cannot be taken for ":memory:" or a URI.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let connection =
        Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.pragma_update(None, "foreign_keys", true)?;
    Ok(connection)
}

pub(super) fn open(path: &Path) -> Result<Connection> {
    let opened =
        connect(path).and_then(|mut connection| Ok((prepare(&mut connection)?, connection)));
    let refuse = |problem: Problem| Err(problem.in_file(&path.display().to_string(), None).into());
    match opened {
        Ok((State::Version(_), connection)) => Ok(connection),
        Ok((State::Newer, _)) => {
            refuse(Problem::new("a newer release made this library; upgrade oddsmith"))
        }
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(failure(path, &error))
        }
        _ => refuse(Problem::new("this is not an oddsmith library").with_hint(Hint::ImportAsCards)),
    }
}

fn prepare(connection: &mut Connection) -> rusqlite::Result<State> {
    // Closing would otherwise fold another program's log into its file.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let mut found = state(&*connection.transaction()?)?;
    if matches!(found, State::Version(version) if version < MIGRATIONS.len()) {
        found = migrate(connection)?;
    }
    if matches!(found, State::Version(_)) {
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        use_log(connection)?;
    }
    Ok(found)
}

fn state(db: &Connection) -> rusqlite::Result<State> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0));
    Ok(match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, version) => usize::try_from(version)
            .ok()
            .filter(|&version| version <= MIGRATIONS.len())
            .map_or(State::Newer, State::Version),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => State::Version(0),
        _ => State::Foreign,
    })
}

/// The version is read again under the lock, because another process may have come first.
fn migrate(connection: &mut Connection) -> rusqlite::Result<State> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = state(&transaction)?;
    let State::Version(version) = found else { return Ok(found) };
    MIGRATIONS[version..].iter().try_for_each(|sql| transaction.execute_batch(sql))?;
    if version == 0 {
        cards::put_all(&transaction, &facts::starter_pool()?)?;
        strategies::put_starters(&transaction)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    transaction.commit().map(|()| found)
}

/// With a write-ahead log, readers never wait for a writer. Switching to it ignores the time-out.
fn use_log(connection: &Connection) -> rusqlite::Result<()> {
    let start = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "wal") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                    && start.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => return result,
        }
    }
}
