//! Which mechanisms the content needs, and which of them the engine has.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_application::character::Compendium;
use oddsmith_application::{Label, names};
use oddsmith_domain::character::{Effect, Feature};

/// A mechanism that content needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mechanism {
    /// Its id.
    pub id: String,
    /// Whether the engine has it.
    pub supported: bool,
    /// The ids of the entries that need it.
    pub required_by: Vec<String>,
}

/// Every mechanism of the engine, and every other that an entry declares.
pub(in crate::content) fn mechanisms(compendium: &Compendium) -> Vec<Mechanism> {
    let mut required_by: BTreeMap<String, BTreeSet<String>> =
        Effect::MECHANISMS.iter().map(|&id| (id.to_owned(), BTreeSet::new())).collect();
    let mut add = |entry: &Label, features: &[Feature]| {
        for id in features.iter().flat_map(Feature::mechanisms) {
            required_by.entry(names::key(id)).or_default().insert(entry.id.clone());
        }
    };
    for (label, species) in compendium.species.iter() {
        add(label, &species.features);
    }
    for (label, background) in compendium.backgrounds.iter() {
        add(label, &background.features);
    }
    for (label, class) in compendium.classes.iter() {
        add(label, &class.features);
        for level in &class.levels {
            add(label, &level.features);
        }
    }
    let mechanism = |(id, entries): (String, BTreeSet<String>)| Mechanism {
        supported: Effect::MECHANISMS.contains(&id.as_str()),
        required_by: entries.into_iter().collect(),
        id,
    };
    required_by.into_iter().map(mechanism).collect()
}
