//! The roll itself.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use super::modifier::{DiceLeft, roll_all, solve_all};
use super::{Applied, CheckError, Modifier};
use crate::DiceRoller;
use crate::odds::{Budget, Distribution, Weight};

pub(super) const SIDES: u32 = 20;

/// How many d20 are rolled, and which is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// One die.
    Normal,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
}

/// A d20 with its modifiers and its sources of advantage and disadvantage.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// What is added to the die.
    pub modifiers: Vec<Modifier>,
    /// The sources of advantage.
    pub advantages: Vec<String>,
    /// The sources of disadvantage.
    pub disadvantages: Vec<String>,
}

/// A rolled check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckRoll {
    /// How it was rolled.
    pub stance: Stance,
    /// Each d20, in the order drawn.
    pub dice: Vec<u32>,
    /// The one that counts.
    pub kept: u32,
    /// What each modifier added.
    pub modifiers: Vec<Applied>,
    /// The kept die with the modifiers.
    pub total: i64,
}

impl Stance {
    /// The stance from so many sources of each. Any of both cancel, and none stack.
    pub const fn of(advantages: usize, disadvantages: usize) -> Self {
        match (advantages > 0, disadvantages > 0) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Normal,
        }
    }

    /// How many d20 are rolled.
    fn dice(self) -> usize {
        if self == Self::Normal { 1 } else { 2 }
    }

    /// The die that counts. A lone die is both the first and the second.
    fn keep(self, first: u32, second: u32) -> u32 {
        match self {
            Self::Normal => first,
            Self::Advantage => first.max(second),
            Self::Disadvantage => first.min(second),
        }
    }

    /// The odds of the kept die.
    pub(super) fn die<W: Weight>(self) -> Distribution<W> {
        if self == Self::Normal {
            return Distribution::uniform(1..=i64::from(SIDES));
        }
        let pairs = (1..=SIDES).flat_map(|first| (1..=SIDES).map(move |second| (first, second)));
        Distribution::uniform(pairs.map(|(first, second)| self.keep(first, second).into()))
    }
}

impl Check {
    /// Adds a modifier.
    #[must_use]
    pub fn with_modifier(mut self, modifier: Modifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Adds a source of advantage.
    #[must_use]
    pub fn with_advantage(mut self, source: &str) -> Self {
        self.advantages.push(source.to_owned());
        self
    }

    /// Adds a source of disadvantage.
    #[must_use]
    pub fn with_disadvantage(mut self, source: &str) -> Self {
        self.disadvantages.push(source.to_owned());
        self
    }

    /// The stance that its sources come to.
    pub fn stance(&self) -> Stance {
        Stance::of(self.advantages.len(), self.disadvantages.len())
    }

    /// Rolls the d20, or both, and then the modifiers in order.
    pub fn roll(&self, roller: &mut impl DiceRoller) -> Result<CheckRoll, CheckError> {
        self.roll_within(roller, &mut DiceLeft::new())
    }

    /// Rolls as a part of something larger.
    pub(super) fn roll_within(
        &self,
        roller: &mut impl DiceRoller,
        dice_left: &mut DiceLeft,
    ) -> Result<CheckRoll, CheckError> {
        let stance = self.stance();
        let dice: Vec<u32> = (0..stance.dice()).map(|_| roller.roll(SIDES)).collect();
        let kept = stance.keep(dice[0], dice[dice.len() - 1]);
        let (modifiers, total) = roll_all(kept.into(), &self.modifiers, roller, dice_left)?;
        Ok(CheckRoll { stance, dice, kept, modifiers, total })
    }

    /// The odds of each total. [`Distribution::at_least`] gives the chance of reaching a threshold.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<Distribution<W>, CheckError> {
        let modifiers = solve_all(&self.modifiers, budget)?;
        Ok(self.stance().die().plus(&modifiers, budget)?.trimmed())
    }
}

impl CheckRoll {
    /// 1 or 20, if the kept die shows that. The total has no part in it.
    pub fn natural(&self) -> Option<u32> {
        matches!(self.kept, 1 | SIDES).then_some(self.kept)
    }

    /// Whether the total reaches the threshold. A natural 1 or 20 does not change that.
    pub fn succeeds(&self, dc: i64) -> bool {
        self.total >= dc
    }
}
