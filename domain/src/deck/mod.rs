//! Decks, and the rules that make them legal.

mod banlist;
mod legality;

use alloc::vec::Vec;

pub use banlist::{Banlist, ListKind};
pub use legality::{Format, Violation};

use crate::card::{CardRepository, Passcode};

/// The most copies of one card, over all three sections.
pub const MAX_COPIES: u32 = 3;

named! {
    /// One of the three parts of a deck.
    Section {
        /// What is drawn from.
        Main = "main",
        /// Fusion, Synchro, Xyz and Link Monsters.
        Extra = "extra",
        /// What is swapped in between duels.
        Side = "side",
    }
}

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

impl Section {
    /// The numbers of cards that it may hold.
    pub const fn sizes(self) -> core::ops::RangeInclusive<usize> {
        match self {
            Self::Main => 40..=60,
            Self::Extra | Self::Side => 0..=15,
        }
    }

    /// What players call it.
    pub const fn name(self) -> &'static str {
        ["Main Deck", "Extra Deck", "Side Deck"][self as usize]
    }
}

impl Deck {
    /// The cards of one section.
    pub fn section(&self, section: Section) -> &[Passcode] {
        [&self.main, &self.extra, &self.side][section as usize]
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

    /// Adds copies to the Side Deck, or else to the section where the card belongs, and returns which.
    pub fn add(
        &mut self,
        passcode: Passcode,
        copies: u32,
        side: bool,
        cards: &dyn CardRepository,
    ) -> Result<Section, Violation> {
        let card = cards.card(passcode).ok_or(Violation::Unknown(passcode))?;
        if card.is(crate::card::CardType::Token) {
            return Err(Violation::Token(card.id));
        }
        let same =
            |own: &Passcode| cards.card(*own).is_some_and(|own| own.identity() == card.identity());
        let held = (self.all().filter(same).count() as u32).saturating_add(copies);
        if held > MAX_COPIES {
            return Err(Violation::Copies {
                card: card.identity(),
                copies: held,
                limit: MAX_COPIES,
            });
        }
        let home = if card.is_extra() { Section::Extra } else { Section::Main };
        let section = if side { Section::Side } else { home };
        let size = self.section(section).len() + copies as usize;
        if size > *section.sizes().end() {
            return Err(Violation::Size { section, cards: size });
        }
        let list = self.section_mut(section);
        let place =
            list.iter().rposition(|&own| own == passcode).map_or(list.len(), |last| last + 1);
        list.splice(place..place, core::iter::repeat_n(passcode, copies as usize));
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
        let artworks = cards.card(passcode).into_iter().flat_map(|card| card.passcodes());
        let mut removed = 0;
        for artwork in [passcode].into_iter().chain(artworks) {
            for &section in sections {
                let list = self.section_mut(section);
                while let Some(place) =
                    list.iter().rposition(|&own| own == artwork).filter(|_| removed < copies)
                {
                    list.remove(place);
                    removed += 1;
                }
            }
        }
        removed
    }

    /// Moves each known card of the Main and Extra Decks to the one where it belongs.
    pub fn sort_sections(&mut self, cards: &dyn CardRepository) {
        let marked = self
            .main
            .iter()
            .map(|&own| (own, false))
            .chain(self.extra.iter().map(|&own| (own, true)));
        let (mut main, mut extra) = (Vec::new(), Vec::new());
        for (passcode, was_extra) in marked {
            let is_extra = cards.card(passcode).map_or(was_extra, |card| card.is_extra());
            if is_extra { &mut extra } else { &mut main }.push(passcode);
        }
        (self.main, self.extra) = (main, extra);
    }
}

/// Each distinct passcode with its copies, in the order of first appearance.
pub fn counted(passcodes: impl IntoIterator<Item = Passcode>) -> Vec<(Passcode, u32)> {
    let mut counts: Vec<(Passcode, u32)> = Vec::new();
    for passcode in passcodes {
        match counts.iter_mut().rfind(|(own, _)| *own == passcode) {
            Some((_, copies)) => *copies += 1,
            None => counts.push((passcode, 1)),
        }
    }
    counts
}
