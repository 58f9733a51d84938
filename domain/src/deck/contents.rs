//! The cards of a deck, and the ways to change them.

use alloc::vec::Vec;
use core::{iter, mem};

use super::{MAX_COPIES, Section, Violation};
use crate::card::{Card, CardRepository, CardType, Passcode};

/// A deck, which may be unfinished or illegal. Each section has a passcode for each copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    /// The Main Deck.
    pub main: Vec<Passcode>,
    /// The Extra Deck.
    pub extra: Vec<Passcode>,
    /// The Side Deck.
    pub side: Vec<Passcode>,
}

impl Deck {
    /// The cards of one section.
    pub fn section(&self, section: Section) -> &[Passcode] {
        match section {
            Section::Main => &self.main,
            Section::Extra => &self.extra,
            Section::Side => &self.side,
        }
    }

    /// The cards of one section, to change without any check.
    pub fn section_mut(&mut self, section: Section) -> &mut Vec<Passcode> {
        match section {
            Section::Main => &mut self.main,
            Section::Extra => &mut self.extra,
            Section::Side => &mut self.side,
        }
    }

    /// Every copy, section by section.
    pub fn all(&self) -> impl Iterator<Item = Passcode> + Clone {
        self.main.iter().chain(&self.extra).chain(&self.side).copied()
    }

    /// Adds copies to the Side Deck, or else to the section where the card belongs, and returns
    /// which.
    pub fn add(
        &mut self,
        passcode: Passcode,
        copies: u32,
        side: bool,
        cards: &dyn CardRepository,
    ) -> Result<Section, Violation> {
        let card = cards.card(passcode).ok_or(Violation::Unknown(passcode))?;
        if card.is(CardType::Token) {
            return Err(Violation::Token(card.id));
        }
        let identity = card.identity();
        let total = self.copies_counting_as(identity, cards).saturating_add(copies);
        if total > MAX_COPIES {
            return Err(Violation::Copies { card: identity, copies: total, limit: MAX_COPIES });
        }
        let section = if side { Section::Side } else { home_section(card) };
        let size = self.section(section).len() + copies as usize;
        if size > *section.sizes().end() {
            return Err(Violation::Size { section, cards: size });
        }
        self.put(section, iter::repeat_n(passcode, copies as usize));
        Ok(section)
    }

    /// Removes up to so many copies of a card from these sections, and returns how many went.
    /// Those with this very passcode go before its other artworks.
    pub fn remove(
        &mut self,
        passcode: Passcode,
        copies: u32,
        sections: &[Section],
        cards: &dyn CardRepository,
    ) -> u32 {
        self.take(passcode, copies, sections, cards).len() as u32
    }

    /// Puts each copy after the last one that is there, so that a card's copies stay together.
    pub(super) fn put(&mut self, section: Section, copies: impl IntoIterator<Item = Passcode>) {
        let list = self.section_mut(section);
        for passcode in copies {
            let last_copy = list.iter().rposition(|&held| held == passcode);
            list.insert(last_copy.map_or(list.len(), |last| last + 1), passcode);
        }
    }

    /// Like [`Self::remove`], but it returns the artwork of each copy that went.
    pub(super) fn take(
        &mut self,
        passcode: Passcode,
        copies: u32,
        sections: &[Section],
        cards: &dyn CardRepository,
    ) -> Vec<Passcode> {
        let artworks = cards.card(passcode).into_iter().flat_map(Card::passcodes);
        let mut taken = Vec::new();
        for artwork in iter::once(passcode).chain(artworks) {
            for &section in sections {
                let list = self.section_mut(section);
                while taken.len() < copies as usize
                    && let Some(place) = list.iter().rposition(|&held| held == artwork)
                {
                    taken.push(list.remove(place));
                }
            }
        }
        taken
    }

    /// Moves each known card of the Main and Extra Decks to the one where it belongs.
    pub fn sort_sections(&mut self, cards: &dyn CardRepository) {
        let main = mem::take(&mut self.main);
        let extra = mem::take(&mut self.extra);
        for (section, passcodes) in [(Section::Main, main), (Section::Extra, extra)] {
            for passcode in passcodes {
                let home = cards.card(passcode).map_or(section, home_section);
                self.section_mut(home).push(passcode);
            }
        }
    }

    fn copies_counting_as(&self, identity: Passcode, cards: &dyn CardRepository) -> u32 {
        let known = self.all().filter_map(|passcode| cards.card(passcode));
        known.filter(|card| card.identity() == identity).count() as u32
    }
}

/// Where a card belongs when it is not in the Side Deck.
pub(crate) fn home_section(card: &Card) -> Section {
    if card.is_extra() { Section::Extra } else { Section::Main }
}

/// Each distinct passcode with its copies, in the order of first appearance.
pub fn counted(passcodes: impl IntoIterator<Item = Passcode>) -> Vec<(Passcode, u32)> {
    let mut counts: Vec<(Passcode, u32)> = Vec::new();
    for passcode in passcodes {
        match counts.iter_mut().rfind(|(seen, _)| *seen == passcode) {
            Some((_, copies)) => *copies += 1,
            None => counts.push((passcode, 1)),
        }
    }
    counts
}
