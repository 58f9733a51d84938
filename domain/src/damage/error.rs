//! What can go wrong with a damage rule.

use core::fmt;

use super::BadStatistic;
use crate::OutOfRange;
use crate::odds::TooLarge;

/// Why a rule could not be bound, rolled or solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleError {
    /// A statistic is not allowed.
    Statistic(BadStatistic),
    /// A fixed critical factor is not one that the rule draws.
    OutOfRange(OutOfRange),
    /// The question is past a limit.
    TooLarge(TooLarge),
    /// A duel is expected to last too long to be played.
    LongDuel {
        /// The most turns allowed.
        limit: u64,
    },
}

impl From<BadStatistic> for RuleError {
    fn from(error: BadStatistic) -> Self {
        Self::Statistic(error)
    }
}

impl From<OutOfRange> for RuleError {
    fn from(error: OutOfRange) -> Self {
        Self::OutOfRange(error)
    }
}

impl From<TooLarge> for RuleError {
    fn from(error: TooLarge) -> Self {
        Self::TooLarge(error)
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Statistic(error) => error.fmt(f),
            Self::OutOfRange(error) => error.fmt(f),
            Self::TooLarge(error) => error.fmt(f),
            Self::LongDuel { limit } => {
                write!(f, "this duel would last past the limit of {limit} turns")
            }
        }
    }
}

impl core::error::Error for RuleError {}
