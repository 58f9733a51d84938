//! Counting what an import did.

use std::collections::BTreeMap;

use crate::library::model::Entry;

/// What an import did, in cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// New ones.
    pub added: usize,
    /// Known ones that it changed.
    pub changed: usize,
    /// Known ones that it left as they were.
    pub unchanged: usize,
    /// What was skipped, by reason.
    pub skipped: BTreeMap<String, Vec<String>>,
    /// Those whose edited fields were left alone.
    pub edits_kept: usize,
    /// Those that have no English text, and so no effects.
    pub without_english: usize,
    /// Those whose archetypes have no name, for lack of a `strings.conf`.
    pub without_archetypes: usize,
}

impl Tally {
    /// Counts the ways in which an imported card is not all that its file says.
    pub(super) fn count_caveats(
        &mut self,
        entry: &Entry,
        language: &str,
        setnames: &BTreeMap<u16, String>,
    ) {
        if !entry.edited.is_empty() || !entry.corrections.is_empty() {
            self.edits_kept += 1;
        }
        let (_, text) = entry.text(language);
        if !text.is_empty() && entry.english().is_none() && entry.card.facts.effects.is_empty() {
            self.without_english += 1;
        }
        if setnames.is_empty() && !entry.setcodes.is_empty() {
            self.without_archetypes += 1;
        }
    }
}
