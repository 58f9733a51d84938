//! Opening hands: drawn, solved exactly, and made likelier. Effects that draw are not counted.
//!
//! ```
//! use std::collections::BTreeSet;
//! use oddsmith_domain::card::Passcode;
//! use oddsmith_domain::hand::{Condition, odds};
//! use oddsmith_domain::odds::Budget;
//!
//! let main: Vec<_> = [(1, 3), (2, 3), (3, 34)].iter().flat_map(|&(id, n)| vec![Passcode(id); n]).collect();
//! let both = Condition::Combo(vec![BTreeSet::from([Passcode(1)]), BTreeSet::from([Passcode(2)])]);
//! let odds = odds(&main, 5, &both, &mut Budget::default())?;
//! assert_eq!((odds.hands, odds.of), (64470, 658008));
//! # Ok::<(), oddsmith_domain::hand::HandError>(())
//! ```

mod condition;
mod optimize;
mod question;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::fmt;

pub use condition::{Condition, SyntaxError};
pub use optimize::{Bounds, Optimum, Slot, optimize};

use crate::DiceRoller;
use crate::card::Passcode;
use crate::deck::counted;
use crate::odds::{Budget, TooLarge};
use question::Question;

/// The most cards of a deck whose hands can be counted.
pub const MAX_CARDS: usize = 120;
/// The most parts of one `combo`.
pub const MAX_COMBO: usize = 8;

/// The cards that one name of a condition stands for.
pub type Group = BTreeSet<Passcode>;

/// So many hands out of all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandOdds {
    /// The hands that meet the condition.
    pub hands: u128,
    /// All the hands.
    pub of: u128,
}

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
}

impl HandOdds {
    /// The probability, which is 0 or 1 only if that is certain.
    pub fn p(self) -> f64 {
        let p = self.hands as f64 / self.of as f64;
        if self.hands < self.of { p.min(1f64.next_down()) } else { p }
    }

    /// The probability in lowest terms.
    pub fn fraction(self) -> (u128, u128) {
        let (mut a, mut b) = (self.of, self.hands);
        while b > 0 {
            (a, b) = (b, a % b);
        }
        (self.hands / a, self.of / a)
    }
}

/// Draws so many cards, one die for each.
pub fn draw(
    main: &[Passcode],
    cards: u32,
    dice: &mut impl DiceRoller,
) -> Result<Vec<Passcode>, HandError> {
    if cards as usize > main.len() {
        return Err(HandError::TooFewCards(cards, main.len()));
    }
    let mut left = main.to_vec();
    Ok((0..cards).map(|_| left.remove(dice.roll(left.len() as u32) as usize - 1)).collect())
}

/// Counts the hands of `draw` cards that meet a condition.
pub fn odds(
    main: &[Passcode],
    draw: u32,
    condition: &Condition<Group>,
    budget: &mut Budget,
) -> Result<HandOdds, HandError> {
    if main.len() > MAX_CARDS {
        return Err(HandError::TooManyCards);
    }
    let (cards, copies): (Vec<Passcode>, Vec<u32>) =
        counted(main.iter().copied()).into_iter().unzip();
    let question = Question::new(condition, &cards)?;
    question.odds(&question.class_counts(&copies), draw, budget)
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
        }
    }
}

impl core::error::Error for HandError {}
