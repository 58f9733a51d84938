//! Joining queries, without the parts that are empty.

use crate::library::model::Query;

pub(super) fn all_of(parts: Vec<Query>) -> Query {
    joined(parts, Query::All)
}

pub(super) fn any_of(parts: Vec<Query>) -> Query {
    joined(parts, Query::Any)
}

pub(super) fn not(query: Query) -> Query {
    Query::Not(Box::new(query))
}

pub(super) fn is_empty(query: &Query) -> bool {
    *query == Query::default()
}

/// A single part stands for itself.
fn joined(mut parts: Vec<Query>, join: fn(Vec<Query>) -> Query) -> Query {
    parts.retain(|part| !is_empty(part));
    if parts.len() > 1 { join(parts) } else { parts.pop().unwrap_or_default() }
}
