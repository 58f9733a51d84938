//! Exchanging cards with the Side Deck between duels.

use alloc::vec::Vec;

use super::contents::home_section;
use super::{Deck, Section, Violation};
use crate::card::{CardRepository, Passcode};

/// What is exchanged with the Side Deck: cards with their copies, under any of their artworks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Siding {
    /// What goes from the Main or Extra Deck to the Side Deck.
    pub leaving: Vec<(Passcode, u32)>,
    /// What comes from the Side Deck, each card to the section where it belongs.
    pub entering: Vec<(Passcode, u32)>,
}

/// Why a deck cannot be sided in some way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum SidingFault {
    /// The Main and Extra Decks hold fewer copies of a card than are wanted out.
    NotInDeck { card: Passcode, held: u32, wanted: u32 },
    /// The Side Deck holds fewer copies of a card than are wanted in.
    NotInSide { card: Passcode, held: u32, wanted: u32 },
    /// The copies that leave and enter differ in number, where the Side Deck has to keep its size.
    Uneven { leaving: u32, entering: u32 },
    /// A section would lose its legal size, or it is unknown where a card belongs.
    Illegal(Violation),
}

impl Siding {
    /// An exchange of these cards.
    pub fn new(leaving: Vec<(Passcode, u32)>, entering: Vec<(Passcode, u32)>) -> Self {
        Self { leaving, entering }
    }

    /// The cards that leave, and then those that enter.
    pub fn cards(&self) -> impl Iterator<Item = Passcode> {
        self.leaving.iter().chain(&self.entering).map(|&(card, _)| card)
    }
}

impl Deck {
    /// The deck after the whole of an exchange, or else all that stands in its way.
    ///
    /// Limits count the copies of all three sections, so a legal deck stays legal in any format.
    pub fn sided(
        &self,
        siding: &Siding,
        cards: &dyn CardRepository,
    ) -> Result<Self, Vec<SidingFault>> {
        let mut sided = self.clone();
        let mut faults = Vec::new();
        let mut set_aside = Vec::new();
        for &(card, wanted) in &siding.leaving {
            let taken = sided.take(card, wanted, &[Section::Main, Section::Extra], cards);
            if taken.len() < wanted as usize {
                faults.push(SidingFault::NotInDeck { card, held: taken.len() as u32, wanted });
            }
            set_aside.extend(taken);
        }
        for &(card, wanted) in &siding.entering {
            let taken = sided.take(card, wanted, &[Section::Side], cards);
            match cards.card(card) {
                _ if taken.len() < wanted as usize => {
                    faults.push(SidingFault::NotInSide { card, held: taken.len() as u32, wanted });
                }
                Some(known) => sided.put(home_section(known), taken),
                None => faults.push(SidingFault::Illegal(Violation::Unknown(card))),
            }
        }
        sided.put(Section::Side, set_aside);

        let (leaving, entering) = (total(&siding.leaving), total(&siding.entering));
        if leaving != entering {
            faults.push(SidingFault::Uneven { leaving, entering });
        }
        // The sizes mean nothing unless every copy has found its place.
        if faults.is_empty() {
            faults.extend(sizes_made_illegal(self, &sided).map(SidingFault::Illegal));
        }
        if faults.is_empty() { Ok(sided) } else { Err(faults) }
    }
}

fn total(cards: &[(Passcode, u32)]) -> u32 {
    cards.iter().map(|&(_, copies)| copies).fold(0, u32::saturating_add)
}

fn sizes_made_illegal(before: &Deck, after: &Deck) -> impl Iterator<Item = Violation> {
    Section::ALL.iter().filter_map(|&section| {
        let fits = |deck: &Deck| section.sizes().contains(&deck.section(section).len());
        let cards = after.section(section).len();
        (fits(before) && !fits(after)).then_some(Violation::Size { section, cards })
    })
}
