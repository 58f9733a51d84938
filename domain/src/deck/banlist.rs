//! Forbidden and Limited lists, and their relatives.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::iter;

use super::MAX_COPIES;
use crate::card::{Card, Passcode};

/// A whitelist covers an artwork whose passcode is nearer than this to a listed one.
const ARTWORK_RANGE: u32 = 10;

named! {
    /// What the numbers of a list mean.
    #[non_exhaustive]
    ListKind {
        /// Copies. A card that is not listed may have them all.
        Limits = "limits",
        /// Copies. A card that is not listed is illegal.
        Whitelist = "whitelist",
        /// The points of each copy, as in Genesys.
        Points = "points",
    }
}

/// A list that restricts cards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Banlist {
    /// Its name.
    pub name: String,
    /// What its numbers mean.
    pub kind: ListKind,
    /// The number of each passcode that it names.
    pub entries: BTreeMap<Passcode, u32>,
}

impl Banlist {
    /// An empty list.
    pub fn new(name: &str, kind: ListKind) -> Self {
        Self { name: name.into(), kind, entries: BTreeMap::new() }
    }

    /// The copies allowed of `card` with the artwork `passcode`, or `None` if a whitelist lacks it.
    pub fn limit(&self, card: &Card, passcode: Passcode) -> Option<u32> {
        match self.kind {
            ListKind::Limits => Some(self.number(card).unwrap_or(MAX_COPIES)),
            ListKind::Points => Some(MAX_COPIES),
            ListKind::Whitelist => {
                let is_near = |artwork: &Passcode| artwork.0.abs_diff(passcode.0) < ARTWORK_RANGE;
                self.first_listed(iter::once(passcode).chain(card.passcodes().filter(is_near)))
            }
        }
    }

    /// What one copy of `card` costs.
    pub fn points(&self, card: &Card) -> u32 {
        match self.kind {
            ListKind::Points => self.number(card).unwrap_or(0),
            ListKind::Limits | ListKind::Whitelist => 0,
        }
    }

    /// The number of any of a card's artworks, or else of the card that it is treated as.
    fn number(&self, card: &Card) -> Option<u32> {
        self.first_listed(card.passcodes().chain(card.alias))
    }

    /// The number of the first of these passcodes that the list names.
    fn first_listed(&self, mut passcodes: impl Iterator<Item = Passcode>) -> Option<u32> {
        passcodes.find_map(|passcode| self.entries.get(&passcode).copied())
    }
}
