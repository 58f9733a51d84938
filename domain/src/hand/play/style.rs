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

impl Style {
    /// Solves in the first of `attempts` that needs no more work than is allowed for it, or else in
    /// the `last` style with the rest of the budget. No attempt may take more than a quarter of that.
    pub fn first_affordable<T>(
        attempts: &[(Self, u64)],
        last: Self,
        budget: &mut Budget,
        mut solve: impl FnMut(Self, &mut Budget) -> Result<T, HandError>,
    ) -> Result<(T, Self), HandError> {
        for &(style, allowed) in attempts {
            let allowed = allowed.min(budget.left() / 4);
            let mut share = budget.resized(allowed);
            let solved = solve(style, &mut share);
            budget.spend(allowed - share.left())?;
            if !matches!(solved, Err(HandError::TooLarge(TooLarge::Work))) {
                return Ok((solved?, style));
            }
        }
        Ok((solve(last, budget)?, last))
    }

    pub(super) fn most_draws(self) -> Option<u8> {
        match self {
            Self::Best => None,
            Self::Direct { most_draws } => most_draws,
        }
    }
}
