//! One list, as it is learnt from.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::card::{Card, CardRepository, CardType, Passcode};
use crate::deck::{Deck, Section};

/// A list is an archetype's if its Main and Extra Decks hold so many copies of its members. Fewer
/// are an engine that another deck borrows.
pub(super) const COPIES_OF_AN_ARCHETYPE: u32 = 6;
/// Two lists are near copies if they share this much of all the cards that either plays.
const NEAR_COPY: (usize, usize) = (4, 5);

/// A deck's different cards, each under one passcode whatever its artwork.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct List {
    /// In the order of their passcodes.
    pub(super) entries: Vec<Entry>,
    pub(super) main_size: usize,
    archetypes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) card: Passcode,
    /// Its copies in the Main or the Extra Deck.
    pub(super) played: u32,
    /// Its copies in the Side Deck.
    pub(super) sided: u32,
    pub(super) is_extra: bool,
}

impl List {
    /// The list of a deck, without its Tokens and the passcodes that `cards` lacks.
    pub fn new(deck: &Deck, cards: &dyn CardRepository) -> Self {
        Self::numbered(deck, cards, |card| card.id)
    }

    /// Like [`Self::new`], with each card under the passcode that `passcode_of` picks for it.
    pub(super) fn numbered(
        deck: &Deck,
        cards: &dyn CardRepository,
        passcode_of: impl Fn(&Card) -> Passcode,
    ) -> Self {
        let mut entries = BTreeMap::new();
        let mut members: BTreeMap<&String, u32> = BTreeMap::new();
        for &section in Section::ALL {
            let known = deck.section(section).iter().filter_map(|&passcode| cards.card(passcode));
            for card in known.filter(|card| !card.is(CardType::Token)) {
                let passcode = passcode_of(card);
                let new = Entry { card: passcode, played: 0, sided: 0, is_extra: card.is_extra() };
                let entry = entries.entry(passcode).or_insert(new);
                if section == Section::Side {
                    entry.sided += 1;
                    continue;
                }
                entry.played += 1;
                for archetype in &card.archetypes {
                    *members.entry(archetype).or_default() += 1;
                }
            }
        }
        let mut members = Vec::from_iter(members);
        members.retain(|&(_, copies)| copies >= COPIES_OF_AN_ARCHETYPE);
        members.sort_by_key(|&(_, copies)| core::cmp::Reverse(copies));
        Self {
            entries: entries.into_values().collect(),
            main_size: deck.main.len(),
            archetypes: members.into_iter().map(|(name, _)| name.clone()).collect(),
        }
    }

    /// The archetypes of which its Main and Extra Decks hold six copies or more, the most first.
    pub fn archetypes(&self) -> &[String] {
        &self.archetypes
    }

    /// Its different cards in all three sections, in order.
    pub fn cards(&self) -> impl Iterator<Item = Passcode> {
        self.entries.iter().map(|entry| entry.card)
    }

    /// Whether the two share four fifths of the different cards of their Main and Extra Decks.
    #[doc(hidden)]
    pub fn is_near_copy_of(&self, other: &Self) -> bool {
        let mut theirs = other.played().peekable();
        let mut shared = 0;
        for card in self.played() {
            while theirs.next_if(|&their| their < card).is_some() {}
            shared += usize::from(theirs.peek() == Some(&card));
        }
        let either = self.played().count() + other.played().count() - shared;
        shared * NEAR_COPY.1 >= either * NEAR_COPY.0
    }

    fn played(&self) -> impl Iterator<Item = Passcode> {
        self.entries.iter().filter(|entry| entry.played > 0).map(|entry| entry.card)
    }
}
