//! A generated deck, and why each of its cards is there.

use alloc::string::String;
use alloc::vec::Vec;

use crate::card::Passcode;
use crate::deck::Deck;

/// A generated deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The deck.
    pub deck: Deck,
    /// Its cards, in the order in which they were picked.
    pub picks: Vec<Pick>,
    /// Cards that lack a partner, because the pool had nothing better.
    pub stranded: Vec<Passcode>,
}

/// One card of a generated deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// Which.
    pub card: Passcode,
    /// How many.
    pub copies: u32,
    /// Why it was picked.
    pub reason: Reason,
    /// The place, in the strategy, of the combo on whose turn it was picked.
    pub combo: Option<usize>,
    /// Another card of the deck that it names, or that names it.
    pub related: Option<Passcode>,
}

/// Why a card was picked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It was asked for.
    Included,
    /// It has the effect with this id.
    Effect(String),
    /// This card needs it.
    Partner(Passcode),
    /// It fills a place.
    Place,
    /// The Main Deck can summon it.
    Summonable,
}
