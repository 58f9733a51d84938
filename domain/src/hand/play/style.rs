//! Simpler ways to play, for a deck whose best play is too much work to find.
//!
//! Nearly all the positions of such a deck come from plays that gain very little. Each style here is
//! solved exactly and can be followed at the table, so its odds are a floor under those of best play.

use crate::hand::HandError;
use crate::odds::{Budget, TooLarge};

/// Which ways of playing a hand are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Every way.
    Best,
    /// No search is made only to thin the Deck. Once cards have left its top, a search ends the
    /// drawing, and until then the player does not look at them.
    Direct {
        /// The most plays that take cards from the top of the Deck, if there is a most.
        most_draws: Option<u8>,
    },
}

/// From the best style down, each with the fifths of an allowance that it may take. Chosen by trial.
const ATTEMPTS: [(Style, u64); 3] = [
    (Style::Best, 2),
    (Style::Direct { most_draws: None }, 2),
    (Style::Direct { most_draws: Some(2) }, 1),
];
const LAST_RESORT: Style = Style::Direct { most_draws: Some(1) };

impl Style {
    /// Solves in the best style that takes little enough of `allowance`, or else in the simplest with
    /// the rest of the budget. Without an allowance, it is best play or nothing.
    pub fn best_affordable<T>(
        allowance: Option<u64>,
        budget: &mut Budget,
        mut solve: impl FnMut(Self, &mut Budget) -> Result<T, HandError>,
    ) -> Result<(T, Self), HandError> {
        let Some(allowance) = allowance else {
            return Ok((solve(Self::Best, budget)?, Self::Best));
        };
        let fifth = allowance.min(budget.left() / 2) / 5;
        for (style, fifths) in ATTEMPTS {
            let mut share = budget.resized(fifths * fifth);
            let solved = solve(style, &mut share);
            budget.spend(fifths * fifth - share.left())?;
            if !matches!(solved, Err(HandError::TooLarge(TooLarge::Work))) {
                return Ok((solved?, style));
            }
        }
        Ok((solve(LAST_RESORT, budget)?, LAST_RESORT))
    }

    pub(super) fn most_draws(self) -> Option<u8> {
        match self {
            Self::Best => None,
            Self::Direct { most_draws } => most_draws,
        }
    }
}
