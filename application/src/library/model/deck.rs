//! A deck as it is stored.

use std::collections::BTreeMap;

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Deck;

use super::kept_format::KeptFormat;
use super::plan::SidingPlan;
use super::reference::Reference;
use super::selection::Selection;
use crate::names;

/// A deck as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckRecord {
    /// Its number in the store, or `None` before it is saved.
    pub id: Option<i64>,
    /// How often it has been saved.
    pub revision: i64,
    /// The number of its account.
    pub owner: i64,
    /// Its name, unique within the account.
    pub name: String,
    /// Its cards.
    pub deck: Deck,
    /// The code of the strategy that made it.
    pub strategy: Option<String>,
    /// Named groups of cards, for the odds of a hand. [`Self::put_group`] and
    /// [`Self::remove_group`] keep their queries and archetypes in step.
    pub groups: Vec<(String, Vec<Passcode>)>,
    /// The queries and archetypes whose cards a group has besides, by the key of its name.
    pub(crate) selections: BTreeMap<String, Vec<Selection>>,
    /// Named conditions on a hand.
    pub conditions: Vec<(String, String)>,
    /// For each of `conditions`, what its names called when it was typed, in their order. One that
    /// is not here is read as if it were typed now.
    pub references: BTreeMap<(String, String), Vec<Reference>>,
    /// The same as `strategy` once that is removed, so that no later one with its code counts.
    pub removed_strategy: Option<String>,
    /// What it is held to unless a question says otherwise.
    pub format: KeptFormat,
    /// Its siding plans, which its later changes may have broken.
    pub plans: Vec<SidingPlan>,
}

/// What came of saving a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    /// It is stored.
    Done,
    /// Another writer changed or deleted it first.
    Stale,
    /// Its account has another deck of that name.
    NameTaken,
}

impl DeckRecord {
    /// A deck that is not saved yet.
    pub fn new(owner: i64, name: &str, deck: Deck) -> Self {
        Self {
            id: None,
            revision: 0,
            owner,
            name: name.to_owned(),
            deck,
            strategy: None,
            groups: Vec::new(),
            selections: BTreeMap::new(),
            conditions: Vec::new(),
            references: BTreeMap::new(),
            removed_strategy: None,
            format: KeptFormat::default(),
            plans: Vec::new(),
        }
    }

    /// The code of its strategy, unless that was removed.
    pub fn present_strategy(&self) -> Option<&str> {
        if self.strategy == self.removed_strategy { None } else { self.strategy.as_deref() }
    }

    /// The queries and archetypes of the group with this name.
    pub fn selections_of(&self, group: &str) -> &[Selection] {
        self.selections.get(&names::key(group)).map_or(&[], Vec::as_slice)
    }

    /// Keeps a group, in the place of any with its name.
    pub fn put_group(&mut self, name: &str, members: Vec<Passcode>, selections: Vec<Selection>) {
        self.remove_group(name);
        self.restore_group(name, members, selections);
    }

    /// Adds a group as it was stored, even beside a namesake that an earlier release told apart.
    #[doc(hidden)]
    pub fn restore_group(
        &mut self,
        name: &str,
        members: Vec<Passcode>,
        selections: Vec<Selection>,
    ) {
        self.groups.push((name.to_owned(), members));
        if !selections.is_empty() {
            self.selections.insert(names::key(name), selections);
        }
    }

    /// Drops the group with this name, if there is one.
    pub fn remove_group(&mut self, name: &str) {
        let key = names::key(name);
        self.groups.retain(|(saved, _)| names::key(saved) != key);
        self.selections.remove(&key);
    }

    /// The cards that the group with this name lists.
    pub(crate) fn members_of(&self, group: &str) -> Option<&[Passcode]> {
        let key = names::key(group);
        self.groups.iter().rfind(|(saved, _)| names::key(saved) == key).map(|(_, cards)| &cards[..])
    }

    /// The passcodes of the cards that its conditions name.
    pub(crate) fn cards_in_conditions(&self) -> Vec<Passcode> {
        self.references.values().flatten().flat_map(Reference::passcodes).copied().collect()
    }
}
