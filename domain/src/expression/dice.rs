//! What a dice term means, for rolling and solving alike.

use alloc::vec::Vec;
use core::ops::Range;

use super::arithmetic::Comparison;
use super::{Expression, Fault};
use crate::odds::Bounds;
use crate::{DiceRoller, Fraction};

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
    Reroll { when: Condition, once: bool },
    Explode(Explosion),
    AtLeast(i64),
    AtMost(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Keep {
    pub(super) drop: bool,
    pub(super) highest: bool,
    pub(super) count: u64,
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
    Separate,
    Compound,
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

pub(super) fn count(number: Fraction) -> Result<u32, Fault> {
    let count = number.whole().filter(|&count| count >= 0).ok_or(Fault::Count(number))?;
    u32::try_from(count)
        .ok()
        .filter(|&count| count <= Expression::MAX_DICE)
        .ok_or(Fault::TooManyDice)
}

pub(super) fn sides(number: Fraction) -> Result<u32, Fault> {
    let sides = number.whole().and_then(|sides| u32::try_from(sides).ok());
    sides.filter(|sides| (1..=Expression::MAX_SIDES).contains(sides)).ok_or(Fault::Sides(number))
}

/// The ranks, from the lowest, that `keeps` leave of so many dice.
pub(super) fn window(dice: u64, keeps: impl IntoIterator<Item = Keep>) -> Range<u64> {
    keeps.into_iter().fold(0..dice, |Range { start, end }, keep| {
        let count = keep.count.min(end - start);
        match (keep.drop, keep.highest) {
            (false, true) => end - count..end,
            (false, false) => start..start + count,
            (true, true) => start..end - count,
            (true, false) => start + count..end,
        }
    })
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
            Modifier::Reroll { when, once: false } => faces.all(when),
            Modifier::Explode(explosion) => {
                explosion.depth.is_none() && faces.all(explosion.condition(faces))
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
        self.comparison.holds_within(bounds, self.value)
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

    fn all(self, when: Condition) -> bool {
        match self {
            Self::Numbered(sides) => when.holds(1) && when.holds(sides.into()),
            Self::Listed(faces) => faces.iter().all(|&face| when.holds(face)),
        }
    }
}

/// The least and the greatest critical factor, which are the same if one is `fixed`.
#[inline]
pub(super) fn factors(
    low: Fraction,
    high: Fraction,
    fixed: Option<i64>,
) -> Result<(i64, i64), Fault> {
    match (low.whole().zip(high.whole()).filter(|(low, high)| low <= high), fixed) {
        (None, _) => Err(Fault::Factors(low, high)),
        (Some((low, high)), Some(fixed)) if !(low..=high).contains(&fixed) => {
            Err(Fault::FixedFactor(fixed, low, high))
        }
        (Some(ends), fixed) => Ok(fixed.map_or(ends, |fixed| (fixed, fixed))),
    }
}
