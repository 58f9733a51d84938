//! Running statements, and the forms in which values go into and come out of columns.

use std::fmt::Display;

use oddsmith_domain::card::Passcode;
use rusqlite::{Connection, Params, Row};
use serde::{Deserialize, Serialize};

use crate::terms;

/// The rows of a query.
pub(super) fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

/// Runs a statement, and returns how many rows it changed.
pub(super) fn run(db: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

/// The text of a column, without a copy.
pub(super) fn text<'a>(row: &'a Row<'_>, column: usize) -> rusqlite::Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}

pub(super) fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> rusqlite::Result<T> {
    serde_json::from_str(text).map_err(damaged)
}

/// Only a map whose keys are not text can fail to be JSON, and the store has none.
pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Passcodes as a JSON list, which `json_each` reads. Any number of them is then one bound value.
pub(super) fn passcode_list(passcodes: impl IntoIterator<Item = Passcode>) -> String {
    to_json(&passcodes.into_iter().map(|passcode| passcode.0).collect::<Vec<_>>())
}

/// The one of `all` that was stored as this id.
pub(super) fn term<T: Copy>(
    stored: &str,
    all: &[T],
    id: fn(T) -> &'static str,
) -> rusqlite::Result<T> {
    terms::with_id(stored, all, id).ok_or_else(|| damaged(format!("unknown term {stored}")))
}

pub(super) fn damaged(cause: impl Display) -> rusqlite::Error {
    store_error(format!("a stored value is damaged: {cause}"))
}

/// A fault that the store finds itself. This variant shows its message with nothing added.
pub(super) fn store_error(message: String) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(message.into())
}
