//! The limits on a question about hands, and why one may have no answer.

use core::fmt;

use crate::odds::TooLarge;

/// The most cards of a deck whose hands can be counted.
pub const MAX_CARDS: usize = 120;
/// The most parts of one `combo`.
pub const MAX_COMBO: usize = 8;
/// The most cards of a deck whose hands can be played, and the most ways to play its cards.
pub(super) const MAX_PLAYED_CARDS: usize = 64;
pub(super) const MAX_PLAYS: usize = 64;

/// Why a question about hands has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HandError {
    /// The first number of cards is drawn from the second, which is smaller.
    TooFewCards(u32, usize),
    /// Past [`MAX_CARDS`].
    TooManyCards,
    /// Past [`MAX_COMBO`].
    LongCombo,
    /// No counts are within the bounds.
    NoCounts,
    /// Past the budget.
    TooLarge(TooLarge),
    /// The Main Deck has too many cards, or ways to play them, for its hands to be played.
    TooMuchToPlay,
}

impl From<TooLarge> for HandError {
    fn from(error: TooLarge) -> Self {
        Self::TooLarge(error)
    }
}

impl fmt::Display for HandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewCards(draw, cards) => {
                write!(f, "{draw} cards cannot be drawn from a Main Deck of {cards}")
            }
            Self::TooManyCards => {
                write!(f, "the Main Deck is past the limit of {MAX_CARDS} cards for odds")
            }
            Self::LongCombo => write!(f, "a combo is past the limit of {MAX_COMBO} parts"),
            Self::NoCounts => {
                f.write_str("no legal counts within the bounds make a deck of that size")
            }
            Self::TooLarge(error) => error.fmt(f),
            Self::TooMuchToPlay => write!(
                f,
                "the Main Deck is past the limit of {MAX_PLAYED_CARDS} cards, or of {MAX_PLAYS} \
                 ways to play them, for hands that are played"
            ),
        }
    }
}

impl core::error::Error for HandError {}
