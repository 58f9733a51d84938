//! Which mechanisms the content needs, and which of them the engine has.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_application::character::Compendium;
use oddsmith_application::names;
use oddsmith_domain::character::Effect;

/// A mechanism that content needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mechanism {
    /// Its id.
    pub id: String,
    /// Whether the engine has it.
    pub supported: bool,
    /// Whether it is known to change no check, saving throw or attack that a character makes.
    pub is_beside_the_rolls: bool,
    /// The ids of the entries that need it.
    pub required_by: Vec<String>,
}

/// Every mechanism of the engine, and every other that an entry declares.
pub(in crate::content) fn mechanisms(compendium: &Compendium) -> Vec<Mechanism> {
    let mut required_by: BTreeMap<String, BTreeSet<String>> =
        Effect::MECHANISMS.iter().map(|&id| (id.to_owned(), BTreeSet::new())).collect();
    for (entry, feature) in compendium.features() {
        for id in feature.mechanisms() {
            required_by.entry(names::key(id)).or_default().insert(entry.id.clone());
        }
    }
    let mechanism = |(id, entries): (String, BTreeSet<String>)| Mechanism {
        supported: Effect::MECHANISMS.contains(&id.as_str()),
        is_beside_the_rolls: Effect::BESIDE_THE_ROLLS.contains(&id.as_str()),
        required_by: entries.into_iter().collect(),
        id,
    };
    required_by.into_iter().map(mechanism).collect()
}
