//! What the names in a condition stand for.

use std::collections::HashMap;

use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{Condition, Group};
use oddsmith_domain::strategy::Role;

use super::{MOST_NAMES, card, parse};
use crate::library::decks::DeckRecord;
use crate::library::{Library, cards};
use crate::{Error, Result, names};

/// What names mean in the conditions on one deck.
pub(super) struct Glossary<'a> {
    pub(super) library: &'a Library,
    pub(super) record: &'a DeckRecord,
    pub(super) saved: Vec<(&'a str, &'a str)>,
    pub(super) meanings: HashMap<String, Group>,
    /// The names of the deck's cards, to suggest.
    pub(super) names: Vec<String>,
}

impl Glossary<'_> {
    pub(super) async fn read(&mut self, text: &str) -> Result<Condition<Group>> {
        const DEEPEST: usize = 8;
        let mut condition = parse(text)?;
        let saved = |name: &String| {
            let own = self
                .saved
                .iter()
                .rfind(|(own, text)| own != text && names::key(own) == names::key(name));
            parse(own?.1).ok()
        };
        for _ in 0..DEEPEST {
            if condition.groups().len() > MOST_NAMES {
                return Err(Error::TooLarge(format!(
                    "the condition is past the limit of {MOST_NAMES} names"
                )));
            }
            condition.expand(&saved);
        }
        if let Some(name) = condition.groups().into_iter().find(|name| saved(name).is_some()) {
            return Err(Error::invalid(format!(
                "the condition \"{name}\" uses itself, or is counted as if it were a group"
            )));
        }
        for name in condition.groups() {
            if !self.meanings.contains_key(&names::key(name)) {
                let card = self.card(name).await?;
                self.meanings.insert(names::key(name), [card].into());
            }
        }
        Ok(condition.map(&|name| self.meanings[&names::key(name)].clone()))
    }

    async fn card(&self, name: &str) -> Result<Passcode> {
        if Role::ALL.iter().any(|role| names::key(name).trim_end_matches('s') == role.id()) {
            return Err(Error::invalid(format!(
                "\"{name}\" needs a strategy, or a group of that name"
            )));
        }
        let passcode =
            card(self.library, self.record, name).await.map_err(|error| match error {
                Error::NotFound(_) => {
                    let known = self
                        .names
                        .iter()
                        .chain(self.meanings.keys())
                        .map(String::as_str)
                        .chain(self.saved.iter().map(|(name, _)| *name));
                    Error::NotFound(names::unknown(
                        "group, effect or card",
                        name,
                        names::nearest(name, known),
                    ))
                }
                error => error,
            })?;
        let cards = self.library.cards.cards(vec![passcode], cards::ENGLISH.to_owned()).await?;
        Ok(cards.card(passcode).map_or(passcode, |card| card.id))
    }
}
