//! Moving copies from one section of a deck to another.

use alloc::vec::Vec;

use super::contents::home_section;
use super::{Deck, Section, Violation};
use crate::card::{CardRepository, CardType, Passcode};

/// Why copies cannot be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveFault {
    /// The other sections hold only so many copies.
    TooFew(u32),
    /// The card cannot go there.
    Illegal(Violation),
}

impl Deck {
    /// Moves so many copies of a card, or all, from the other sections, and returns how many.
    ///
    /// Each keeps its artwork. A fault leaves the deck as it was.
    pub fn move_copies(
        &mut self,
        passcode: Passcode,
        copies: Option<u32>,
        to: Section,
        cards: &dyn CardRepository,
    ) -> Result<u32, MoveFault> {
        let card = cards.card(passcode).ok_or(MoveFault::Illegal(Violation::Unknown(passcode)))?;
        if card.is(CardType::Token) {
            return Err(MoveFault::Illegal(Violation::Token(card.id)));
        }
        if to != Section::Side && to != home_section(card) {
            return Err(MoveFault::Illegal(Violation::Misplaced(card.id, to)));
        }
        let others: Vec<Section> = Section::ALL.iter().copied().filter(|&it| it != to).collect();
        let mut changed = self.clone();
        let taken = changed.take(passcode, copies.unwrap_or(u32::MAX), &others, cards);
        let moved = taken.len() as u32;
        if moved < copies.unwrap_or(1) {
            return Err(MoveFault::TooFew(moved));
        }
        changed.put(to, taken);
        let size = changed.section(to).len();
        if size > *to.sizes().end() {
            return Err(MoveFault::Illegal(Violation::Size { section: to, cards: size }));
        }
        *self = changed;
        Ok(moved)
    }
}
