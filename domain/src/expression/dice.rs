//! What a dice term means, for rolling and solving alike.

use alloc::vec::Vec;
use core::ops::Range;

use super::arithmetic::holds_within;
use super::error::Fault;
use super::limits::{MAX_DICE, MAX_SIDES};
use crate::odds::Bounds;
use crate::{Comparison, DiceRoller, Fraction};

/// Everything that follows a term's sides.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rules {
    pub(super) modifiers: Vec<Modifier>,
    pub(super) successes: Option<Condition>,
    pub(super) failures: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Modifier {
    Keep(Keep),
    Reroll { when: Condition, repeat: Repeat },
    Explode(Explosion),
    AtLeast(i64),
    AtMost(i64),
}

/// Keeps or drops so many dice at one end of their ranks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Keep {
    pub(super) action: Action,
    pub(super) end: End,
    pub(super) count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Keep,
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Highest,
    Lowest,
}

/// How often a die that matches is rolled again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Repeat {
    Once,
    WhileMatching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Explosion {
    pub(super) style: Style,
    /// The top face, if `None`.
    pub(super) when: Option<Condition>,
    /// The most rolls that one die adds.
    pub(super) depth: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    /// Each extra roll is a die of its own.
    Separate,
    /// The extra rolls are added to the die that exploded.
    Compound,
    /// Each extra roll is a die of its own, and worth one less.
    Penetrating,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Condition {
    pub(super) comparison: Comparison,
    pub(super) value: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Faces<'a> {
    Numbered(u32),
    Listed(&'a [i64]),
}

/// Checks a number of dice.
pub(super) fn count(number: Fraction) -> Result<u32, Fault> {
    let count = number.whole().filter(|&count| count >= 0).ok_or(Fault::Count(number))?;
    u32::try_from(count).ok().filter(|&count| count <= MAX_DICE).ok_or(Fault::TooManyDice)
}

/// Checks a number of sides.
pub(super) fn sides(number: Fraction) -> Result<u32, Fault> {
    let sides = number.whole().and_then(|sides| u32::try_from(sides).ok());
    sides.filter(|sides| (1..=MAX_SIDES).contains(sides)).ok_or(Fault::Sides(number))
}

/// The ranks, from the lowest, that `keeps` leave of so many dice.
pub(super) fn window(dice: u64, keeps: impl IntoIterator<Item = Keep>) -> Range<u64> {
    let mut window = 0..dice;
    for keep in keeps {
        let count = keep.count.min(window.end - window.start);
        match (keep.action, keep.end) {
            (Action::Keep, End::Highest) => window.start = window.end - count,
            (Action::Keep, End::Lowest) => window.end = window.start + count,
            (Action::Drop, End::Highest) => window.end -= count,
            (Action::Drop, End::Lowest) => window.start += count,
        }
    }
    window
}

impl Rules {
    /// What a kept die of this value adds to the term.
    pub(super) fn score(&self, value: i64) -> i64 {
        let counted =
            |when: Option<Condition>| i64::from(when.is_some_and(|when| when.holds(value)));
        if self.successes.is_some() {
            counted(self.successes) - counted(self.failures)
        } else {
            value
        }
    }

    /// Refuses dice that would be rolled for ever.
    pub(super) fn check(&self, faces: Faces<'_>) -> Result<(), Fault> {
        let endless = self.modifiers.iter().any(|modifier| match *modifier {
            Modifier::Reroll { when, repeat: Repeat::WhileMatching } => faces.all_match(when),
            Modifier::Explode(explosion) => {
                explosion.depth.is_none() && faces.all_match(explosion.condition(faces))
            }
            _ => false,
        });
        if endless { Err(Fault::Endless) } else { Ok(()) }
    }
}

impl Modifier {
    pub(super) fn keep(&self) -> Option<Keep> {
        if let Self::Keep(keep) = *self { Some(keep) } else { None }
    }

    /// The explosion, if this adds dice to the pool.
    pub(super) fn adds_dice(&self) -> Option<Explosion> {
        match *self {
            Self::Explode(explosion) if explosion.style != Style::Compound => Some(explosion),
            _ => None,
        }
    }
}

impl Explosion {
    pub(super) fn condition(self, faces: Faces<'_>) -> Condition {
        self.when.unwrap_or_else(|| Condition { comparison: Comparison::Equal, value: faces.top() })
    }

    /// What is taken from each extra roll.
    pub(super) fn penalty(self) -> i64 {
        i64::from(self.style == Style::Penetrating)
    }
}

impl Condition {
    #[inline]
    pub(super) fn holds(self, value: i64) -> bool {
        self.comparison.holds(value.cmp(&self.value))
    }

    /// The answer, if it is the same for every value within `bounds`.
    pub(super) fn holds_within(self, bounds: Bounds<i64>) -> Option<bool> {
        holds_within(self.comparison, bounds, self.value)
    }
}

impl Faces<'_> {
    #[inline]
    pub(super) fn roll(self, dice: &mut impl DiceRoller) -> i64 {
        match self {
            Self::Numbered(sides) => dice.roll(sides).into(),
            Self::Listed(faces) => faces[dice.roll(faces.len() as u32) as usize - 1],
        }
    }

    fn top(self) -> i64 {
        match self {
            Self::Numbered(sides) => sides.into(),
            Self::Listed(faces) => faces.iter().copied().max().unwrap_or_default(),
        }
    }

    fn all_match(self, when: Condition) -> bool {
        match self {
            // A condition is never `!=`, so if both ends match, so does all between.
            Self::Numbered(sides) => when.holds(1) && when.holds(sides.into()),
            Self::Listed(faces) => faces.iter().all(|&face| when.holds(face)),
        }
    }
}

/// The least and the greatest critical factor, which are the same if one is `fixed`.
#[inline]
pub(super) fn crit_factors(
    low: Fraction,
    high: Fraction,
    fixed: Option<i64>,
) -> Result<(i64, i64), Fault> {
    let (least, greatest) = match (low.whole(), high.whole()) {
        (Some(least), Some(greatest)) if least <= greatest => (least, greatest),
        _ => return Err(Fault::Factors(low, high)),
    };
    match fixed {
        None => Ok((least, greatest)),
        Some(fixed) if (least..=greatest).contains(&fixed) => Ok((fixed, fixed)),
        Some(fixed) => Err(Fault::FixedFactor(fixed, least, greatest)),
    }
}
