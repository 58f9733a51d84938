//! What is no fault in a character's content, and yet is unlikely to be meant.

use std::collections::BTreeSet;

use oddsmith_application::character::Compendium;
use oddsmith_application::{Problem, names};
use oddsmith_domain::character::{Effect, Feature};

use crate::arguments::DAMAGE_TYPES;

/// The most entries and features that a note names.
const MOST_NAMED: usize = 5;

/// A note for each type of damage that is nearly a usual one.
pub(super) fn misspelt_types(compendium: &Compendium) -> Vec<Problem> {
    let mut notes = Vec::new();
    for (entry, feature) in compendium.features() {
        let defended = feature.effects.iter().filter_map(|effect| match effect {
            Effect::Resists(name) | Effect::Immune(name) => Some(name),
            _ => None,
        });
        for name in defended.chain(&feature.damage_type) {
            if let Some(near) = names::nearest(name, DAMAGE_TYPES).filter(|near| near != name) {
                let message =
                    format!("\"{name}\" is taken as a type of its own; did you mean \"{near}\"?");
                notes.push(Problem::new(message).in_entry(&entry.name));
            }
        }
    }
    notes
}

/// A note if entries only name features that the built-in ones which they replace apply, as do the
/// copies that an earlier release made.
pub(super) fn only_named(compendium: &Compendium, built_in: &Compendium) -> Option<Problem> {
    let does_something = |it: &Feature| !it.effects.is_empty() || !it.also.is_empty();
    let applied = built_in.features().into_iter().filter(|(_, it)| does_something(it));
    let applied: BTreeSet<_> = applied.map(|(entry, it)| (&entry.id, &it.name)).collect();
    let (mut entries, mut features) = (Vec::new(), Vec::new());
    for (entry, feature) in compendium.features() {
        if !does_something(feature)
            && applied.contains(&(&entry.id, &feature.name))
            && feature.name != entry.name
        {
            entries.extend(Some(&entry.id).filter(|id| !entries.contains(id)));
            features.extend(Some(&feature.name).filter(|name| !features.contains(name)));
        }
    }
    let is_any = !entries.is_empty();
    let [entries, features] = [entries, features].map(|all| names::listed(&all, MOST_NAMED));
    is_any.then(|| {
        Problem::new(format!(
            "your entries for {entries} only name features that the built-in ones apply, so no \
             roll has {features}; remove them, or copy the built-in ones anew"
        ))
    })
}
