//! The rule of an effect, and finding it by name.

use oddsmith_domain::card::CardType;

use crate::{Error, Problems, Result, names};

/// How one effect is recognised.
///
/// A pattern is a regular expression on lower-case text in which each quoted name is blanked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectRule {
    /// What cards, queries and strategies call it.
    pub id: String,
    /// What reports call it.
    pub name: String,
    /// Other names that find it.
    pub aliases: Vec<String>,
    /// What it means.
    pub description: String,
    /// Patterns for what an effect does, without its condition and its cost.
    pub does: Vec<String>,
    /// Patterns for the whole text.
    pub says: Vec<String>,
    /// Patterns that cancel a match which they overlap.
    pub unless: Vec<String>,
    /// The types of card that always have it.
    pub types: Vec<CardType>,
}

/// Replaces each name of an effect by its id. It reports every name that no rule has.
pub(crate) fn replace_with_effect_ids<'a>(
    rules: &[EffectRule],
    effects: impl IntoIterator<Item = &'a mut String>,
) -> Result<()> {
    let mut problems = Problems::default();
    for effect in effects {
        *effect = problems.keep(effect_id(rules, effect)).unwrap_or_default();
    }
    problems.check()
}

/// The id of the effect that `name` calls. An id wins over another effect's name or alias.
fn effect_id(rules: &[EffectRule], name: &str) -> Result<String> {
    let key = names::key(name);
    let is_called = |rule: &&EffectRule| {
        rule.aliases.iter().chain([&rule.name]).any(|known| names::key(known) == key)
    };
    let by_id = rules.iter().find(|rule| rule.id == key);
    match by_id.or_else(|| rules.iter().find(is_called)) {
        Some(rule) => Ok(rule.id.clone()),
        None => {
            let ids = rules.iter().map(|rule| rule.id.as_str());
            Err(Error::NotFound(names::unknown("effect", name, ids)))
        }
    }
}
