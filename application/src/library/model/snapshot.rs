//! The cards as they are read from a store, and the changes that are sent back.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_domain::card::Passcode;

use super::effect::EffectRule;
use super::entry::Entry;

/// Cards as they are at one moment.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Snapshot {
    /// Grows with each change of any card.
    pub revision: i64,
    /// The entries that were asked for.
    pub entries: Vec<Entry>,
    /// The rules of the effects.
    pub effects: Vec<EffectRule>,
    /// The names of archetypes by code. Several are separated by `|`.
    pub setnames: BTreeMap<u16, String>,
    /// The passcodes that an administrator removed.
    pub removed: BTreeSet<Passcode>,
}

/// Changes that are made together or not at all.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// Entries to store, in place of any with their ids. Their passcodes are no longer removed.
    pub put: Vec<Entry>,
    /// Entries that have turned out to be artworks of others.
    pub merged: Vec<Passcode>,
    /// Entries to remove, and to keep out of later imports.
    pub removed: Vec<Passcode>,
    /// Names of archetypes to store.
    pub setnames: BTreeMap<u16, String>,
    /// An effect's rule to store, or to remove if it is `None`.
    pub effect: Option<(String, Option<EffectRule>)>,
}
