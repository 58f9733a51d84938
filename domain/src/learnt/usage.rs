//! How lists use a card.

use core::array;

use super::tally::Counts;
use crate::deck::{MAX_COPIES, Section};

/// So many lists among so many, each counted once, as a player is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// Those that hold the card.
    pub lists: u32,
    /// All that were looked at.
    pub of: u32,
}

/// How some lists use one card. In its odds, a player's own lists weigh more than shipped ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The counts of the shipped lists and of the player's, each with how many lists there are.
    pub(super) shipped: (Counts, u32),
    pub(super) own: (Counts, u32),
    pub(super) own_weight: u32,
}

impl Usage {
    /// The lists that hold it, in any section.
    pub fn lists(&self) -> Share {
        Share { lists: self.shipped.0.lists + self.own.0.lists, of: self.shipped.1 + self.own.1 }
    }

    /// The player's own lists that hold it, in any section.
    pub fn own_lists(&self) -> Share {
        Share { lists: self.own.0.lists, of: self.own.1 }
    }

    /// The lists that hold it in this section.
    pub fn lists_in(&self, section: Section) -> Share {
        let lists = in_section(&self.shipped.0, section) + in_section(&self.own.0, section);
        Share { lists, ..self.lists() }
    }

    /// The chance that a list holds it in this section.
    pub fn chance_in(&self, section: Section) -> f32 {
        self.weighed(|counts| in_section(counts, section)) as f32 / self.weighed_lists() as f32
    }

    /// The chance that a list holds it in its Main or its Extra Deck.
    pub fn chance_played(&self) -> f32 {
        self.weighed_played() as f32 / self.weighed_lists() as f32
    }

    /// Whether four fifths of the lists hold it in their Main or Extra Decks.
    pub fn is_core(&self) -> bool {
        5 * self.weighed_played() >= 4 * self.weighed_lists()
    }

    /// The weights of one, two and three copies, among the lists that hold it in this section.
    /// They are all 0 if none does.
    pub fn copies(&self, section: Section) -> [u32; MAX_COPIES as usize] {
        if self.lists_in(section).lists == 0 {
            return Default::default();
        }
        array::from_fn(|place| match section {
            Section::Side => self.weighed(|counts| counts.sided[place]),
            _ => self.weighed(|counts| counts.played[place]),
        })
    }

    /// The commonest number of copies in this section, or the greater of two that tie.
    pub fn usual_copies(&self, section: Section) -> Option<u32> {
        let (weight, copies) = self.copies(section).into_iter().zip(1..=MAX_COPIES).max()?;
        (weight > 0).then_some(copies)
    }

    /// Among the lists that hold it in their Main or Extra Decks, those with at most these copies.
    pub(super) fn playing_at_most(&self, copies: u32) -> Share {
        let up_to = |copies: u32| {
            let lists = |counts: &Counts| counts.played[..copies as usize].iter().sum::<u32>();
            lists(&self.shipped.0) + lists(&self.own.0)
        };
        Share { lists: up_to(copies), of: up_to(MAX_COPIES) }
    }

    fn weighed(&self, count: impl Fn(&Counts) -> u32) -> u32 {
        count(&self.shipped.0) + self.own_weight * count(&self.own.0)
    }

    fn weighed_played(&self) -> u32 {
        self.weighed(|counts| counts.played.iter().sum())
    }

    /// It is never 0, so that a share of no lists is 0.
    fn weighed_lists(&self) -> u32 {
        (self.shipped.1 + self.own_weight * self.own.1).max(1)
    }
}

fn in_section(counts: &Counts, section: Section) -> u32 {
    match section {
        Section::Main => counts.played.iter().sum::<u32>() - counts.extra,
        Section::Extra => counts.extra,
        Section::Side => counts.sided.iter().sum(),
    }
}
