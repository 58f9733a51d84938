//! The cards that a player owns, and what a deck needs beyond them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Deck, counted};
use crate::card::{Card, CardRepository, Passcode};

/// The copies that a player owns of each card.
///
/// It is kept by passcode and added up over a card's artworks when it is asked, so it stays right
/// when two passcodes later turn out to be one card. A card that is only treated as another is
/// its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection(BTreeMap<Passcode, u32>);

/// A card of which a deck holds more copies than are owned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The card.
    pub card: Passcode,
    /// Its copies in all three sections.
    pub needed: u32,
    /// Its copies in the collection.
    pub owned: u32,
}

impl Collection {
    /// Whether it has no card.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each passcode with its copies, in order. None has 0.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Passcode, u32)> {
        self.0.iter().map(|(&passcode, &copies)| (passcode, copies))
    }

    /// The copies of a card, in any artwork.
    pub fn copies(&self, card: &Card) -> u32 {
        card.passcodes().map(|passcode| self.under(passcode)).fold(0, u32::saturating_add)
    }

    /// The copies under this very passcode.
    pub fn under(&self, passcode: Passcode) -> u32 {
        self.0.get(&passcode).copied().unwrap_or(0)
    }

    /// Sets the copies under a passcode.
    pub fn set(&mut self, passcode: Passcode, copies: u32) {
        if copies == 0 {
            self.0.remove(&passcode);
        } else {
            self.0.insert(passcode, copies);
        }
    }

    /// The same copies, with those of each known card under its own passcode.
    #[must_use]
    pub fn by_card(&self, cards: &dyn CardRepository) -> Self {
        self.entries().map(|(passcode, copies)| (own_passcode(passcode, cards), copies)).collect()
    }

    /// What a deck holds beyond these cards, in the order of the deck.
    pub fn missing(&self, deck: &Deck, cards: &dyn CardRepository) -> Vec<Shortfall> {
        let held = counted(deck.all().map(|passcode| own_passcode(passcode, cards)));
        let shortfall = |(card, needed)| {
            let owned = cards.card(card).map_or(self.under(card), |known| self.copies(known));
            (owned < needed).then_some(Shortfall { card, needed, owned })
        };
        held.into_iter().filter_map(shortfall).collect()
    }
}

/// The copies of a passcode that comes several times are added up.
impl FromIterator<(Passcode, u32)> for Collection {
    fn from_iter<I: IntoIterator<Item = (Passcode, u32)>>(entries: I) -> Self {
        let mut collection = Self::default();
        for (passcode, copies) in entries {
            collection.set(passcode, collection.under(passcode).saturating_add(copies));
        }
        collection
    }
}

impl Shortfall {
    /// The copies to get.
    pub fn copies(&self) -> u32 {
        self.needed.saturating_sub(self.owned)
    }
}

fn own_passcode(passcode: Passcode, cards: &dyn CardRepository) -> Passcode {
    cards.card(passcode).map_or(passcode, |card| card.id)
}
