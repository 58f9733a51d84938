//! A banlist as it is listed.

use oddsmith_domain::deck::ListKind;

/// A list without its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Its name.
    pub name: String,
    /// What its numbers mean.
    pub kind: ListKind,
    /// How many passcodes it names.
    pub entries: usize,
}

impl Summary {
    /// A summary.
    pub fn new(name: &str, kind: ListKind, entries: usize) -> Self {
        Self { name: name.to_owned(), kind, entries }
    }
}
