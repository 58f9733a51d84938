//! The three parts of a deck, and how many cards they hold.

use core::ops::RangeInclusive;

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

impl Section {
    /// The numbers of cards that it may hold.
    pub const fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Main => 40..=60,
            Self::Extra | Self::Side => 0..=15,
        }
    }

    /// What players call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Main => "Main Deck",
            Self::Extra => "Extra Deck",
            Self::Side => "Side Deck",
        }
    }
}
