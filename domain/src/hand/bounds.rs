//! The decks that the optimiser may choose among.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::MAX_CARDS;
use crate::card::Passcode;
use crate::deck::MAX_COPIES;

/// One card whose count may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// The card.
    pub card: Passcode,
    /// Its copies now. Of equal decks, the nearest to these wins.
    pub current: u32,
    /// The copies that it may have.
    pub copies: RangeInclusive<u32>,
    /// What it counts as.
    pub identity: Passcode,
    /// The copies that all slots of that identity may have between them.
    pub shared_limit: u32,
    /// The points of one copy.
    pub cost: u32,
}

/// The decks to choose among.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The cards.
    pub slots: Vec<Slot>,
    /// The sizes of the Main Deck.
    pub sizes: RangeInclusive<u32>,
    /// The most points of the Main Deck.
    pub points: u32,
}

impl Slot {
    /// A card that shares its limit with no other, and costs no points.
    pub fn new(card: Passcode, current: u32, copies: RangeInclusive<u32>) -> Self {
        Self { card, current, copies, identity: card, shared_limit: MAX_COPIES, cost: 0 }
    }

    /// The copies that it may have, within its limit. The range is empty if there are none.
    pub(super) fn legal_copies(&self) -> RangeInclusive<u32> {
        let most = self.shared_limit.min(*self.copies.end()).min(MAX_CARDS as u32);
        *self.copies.start()..=most
    }
}

impl Bounds {
    /// Bounds with no cap on points.
    pub fn new(slots: Vec<Slot>, sizes: RangeInclusive<u32>) -> Self {
        Self { slots, sizes, points: u32::MAX }
    }
}
