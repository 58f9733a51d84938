//! The roll itself.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use super::cases::{Case, against_threshold};
use super::knack::Knacks;
use super::modifier::{DiceLeft, roll_all, solve_all};
use super::{Applied, Changed, CheckError, Knack, Modifier};
use crate::DiceRoller;
use crate::odds::{Bounds, Budget, Distribution, TooLarge, Weight};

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
    /// What changes the die or a failure, each with its origin.
    pub knacks: Vec<(String, Knack)>,
}

/// A rolled check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckRoll {
    /// How it was rolled.
    pub stance: Stance,
    /// Each d20, in the order drawn. One that was rolled again has its new face.
    pub dice: Vec<u32>,
    /// The one that counts.
    pub kept: u32,
    /// What each modifier added.
    pub modifiers: Vec<Applied>,
    /// The kept die with the modifiers.
    pub total: i64,
    /// What knacks did to it, in order.
    pub changes: Vec<Changed>,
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
        self.roll_once(roller, &mut DiceLeft::new())
    }

    /// Like [`Self::roll`], and uses any knack for a total that falls short of `dc`.
    pub fn roll_against(
        &self,
        dc: i64,
        roller: &mut impl DiceRoller,
    ) -> Result<CheckRoll, CheckError> {
        self.roll_against_within(dc, roller, &mut DiceLeft::new())
    }

    /// The odds of each total. [`Distribution::at_least`] gives the chance of reaching a threshold.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<Distribution<W>, CheckError> {
        let modifiers = solve_all(&self.modifiers, budget)?;
        Ok(self.with_least_total(self.die().plus(&modifiers, budget)?, budget)?.trimmed())
    }

    /// The odds of each total of [`Self::roll_against`].
    pub fn solve_against<W: Weight>(
        &self,
        dc: i64,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, CheckError> {
        let total = match self.knacks().recourse() {
            Some(Knack::TurnFailure) => {
                let threshold = self.threshold(dc);
                let turned = |&face: &i64, &more: &i64| {
                    let face =
                        if face.saturating_add(more) < threshold { SIDES.into() } else { face };
                    face.checked_add(more).ok_or(TooLarge::Overflow)
                };
                let modifiers = solve_all::<W>(&self.modifiers, budget)?;
                let any_face = Bounds { low: Some(1), high: Some(SIDES.into()) };
                let total =
                    self.die().combine(&modifiers, budget, turned, |_, cut| cut.plus(any_face))?;
                self.with_least_total(total, budget)?
            }
            Some(_) => {
                let once = self.solve::<W>(budget)?;
                let kept = |&total: &i64, _: &mut Budget| {
                    Ok::<_, TooLarge>(if total < dc {
                        once.clone()
                    } else {
                        Distribution::certain(total)
                    })
                };
                once.then(budget, kept, |_| once.bounds())?
            }
            None => return self.solve(budget),
        };
        Ok(total.trimmed())
    }

    /// Whether it has a knack for a failure, so that its odds depend on the threshold.
    pub fn has_recourse(&self) -> bool {
        self.knacks().recourse().is_some()
    }

    pub(super) fn knacks(&self) -> Knacks<'_> {
        Knacks(&self.knacks)
    }

    pub(super) fn roll_against_within(
        &self,
        dc: i64,
        roller: &mut impl DiceRoller,
        dice_left: &mut DiceLeft,
    ) -> Result<CheckRoll, CheckError> {
        let knacks = self.knacks();
        let mut roll = self.roll_once(roller, dice_left)?;
        match knacks.recourse().filter(|_| !roll.succeeds(dc)) {
            Some(knack @ Knack::TurnFailure) => {
                roll.changes.push(knacks.changed(knack, roll.kept, SIDES));
                let mut values = roll.modifiers.iter().map(|modifier| modifier.value);
                let turned =
                    values.try_fold(SIDES.into(), i64::checked_add).ok_or(TooLarge::Overflow)?;
                Ok(CheckRoll { kept: SIDES, total: turned.max(roll.total), ..roll })
            }
            Some(knack) => {
                let mut again = self.roll_once(roller, dice_left)?;
                again.changes.insert(0, knacks.changed(knack, roll.total, again.total));
                Ok(again)
            }
            None => Ok(roll),
        }
    }

    /// Rolls as a part of something larger, and does nothing about a failure.
    pub(super) fn roll_once(
        &self,
        roller: &mut impl DiceRoller,
        dice_left: &mut DiceLeft,
    ) -> Result<CheckRoll, CheckError> {
        let (stance, knacks) = (self.stance(), self.knacks());
        let mut dice: Vec<u32> = (0..stance.dice()).map(|_| roller.roll(SIDES)).collect();
        let mut changes = Vec::new();
        let rerolled = knacks.rerolled_face();
        if let Some(lowest) = dice.iter_mut().min().filter(|face| **face <= rerolled) {
            let before = core::mem::replace(lowest, roller.roll(SIDES));
            changes.push(knacks.changed(Knack::Reroll(rerolled), before, *lowest));
        }
        let shown = stance.keep(dice[0], dice[dice.len() - 1]);
        let kept = shown.max(knacks.least_face());
        if kept > shown {
            changes.push(knacks.changed(Knack::LeastFace(kept), shown, kept));
        }
        let (modifiers, sum) = roll_all(kept.into(), &self.modifiers, roller, dice_left)?;
        let total = knacks.least_total().map_or(sum, |least| least.max(sum));
        if total > sum {
            changes.push(knacks.changed(Knack::LeastTotal(total), sum, total));
        }
        Ok(CheckRoll { stance, dice, kept, modifiers, total, changes })
    }

    /// The odds of each case of one roll against `dc`, where `by_face` may settle it by the die alone.
    pub(super) fn cases<W: Weight, C: Case>(
        &self,
        dc: i64,
        by_face: impl Fn(i64) -> Option<C>,
        die: &Distribution<W>,
        budget: &mut Budget,
    ) -> Result<Distribution<W, C>, CheckError> {
        let modifiers = solve_all(&self.modifiers, budget)?;
        let given_face = |&face: &i64, budget: &mut Budget| match by_face(face) {
            Some(case) => Ok(Distribution::certain(case)),
            None => against_threshold(face, &modifiers, self.threshold(dc), budget),
        };
        Ok(die.then(budget, given_face, |_| Bounds::ENDLESS)?)
    }

    /// The odds of the face that counts.
    pub(super) fn die<W: Weight>(&self) -> Distribution<W> {
        let (stance, knacks) = (self.stance(), self.knacks());
        let (rerolled, least) = (knacks.rerolled_face(), knacks.least_face());
        // A die that is not rolled has one face, which is never read.
        let faces = |is_rolled: bool| 1..=if is_rolled { SIDES } else { 1 };
        let mut kept = Vec::new();
        for first in faces(true) {
            for second in faces(stance != Stance::Normal) {
                let (lower, other) = match stance {
                    Stance::Normal => (first, first),
                    _ => (first.min(second), first.max(second)),
                };
                let with =
                    |again| stance.keep(if lower <= rerolled { again } else { lower }, other);
                kept.extend(faces(rerolled > 0).map(|again| i64::from(with(again).max(least))));
            }
        }
        Distribution::uniform(kept)
    }

    /// What the die and the modifiers have to reach, which is nothing if the least total does.
    fn threshold(&self, dc: i64) -> i64 {
        if self.knacks().least_total().is_some_and(|least| least >= dc) { i64::MIN } else { dc }
    }

    fn with_least_total<W: Weight>(
        &self,
        total: Distribution<W>,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, TooLarge> {
        match self.knacks().least_total() {
            Some(least) => total.raised_to(least, budget),
            None => Ok(total),
        }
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
