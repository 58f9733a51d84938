//! How the cards of two decks differ.

use alloc::vec::Vec;

use super::{Deck, Section, counted};
use crate::card::{CardRepository, Passcode};

/// A card of which two decks hold different numbers in one section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The section.
    pub section: Section,
    /// The card, by its first artwork.
    pub card: Passcode,
    /// Its copies in the first deck.
    pub before: u32,
    /// Its copies in the other.
    pub after: u32,
}

impl Deck {
    /// Where `other` holds more or fewer copies, section by section. Artworks are one card.
    pub fn differences(&self, other: &Self, cards: &dyn CardRepository) -> Vec<Difference> {
        let mut differences = Vec::new();
        for &section in Section::ALL {
            let [ours, theirs] = [self, other].map(|deck| deck.first_artworks(section, cards));
            for (card, in_both) in counted(ours.iter().chain(&theirs).copied()) {
                let before = ours.iter().filter(|&&held| held == card).count() as u32;
                let after = in_both - before;
                if before != after {
                    differences.push(Difference { section, card, before, after });
                }
            }
        }
        differences
    }

    /// The copies of a section, each under its card's first artwork, or as it is if that is unknown.
    pub fn first_artworks(&self, section: Section, cards: &dyn CardRepository) -> Vec<Passcode> {
        let first_artwork = |&held: &Passcode| cards.card(held).map_or(held, |card| card.id);
        self.section(section).iter().map(first_artwork).collect()
    }
}
