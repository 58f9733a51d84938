//! A saving throw against damage.

use alloc::vec::Vec;

use super::cases::{Case, against_threshold, follow};
use super::modifier::{DiceLeft, roll_damage, solve_all, solve_damage};
use super::{Applied, Check, CheckError, CheckRoll, Modifier};
use crate::DiceRoller;
use crate::odds::{Bounds, Budget, Distribution, Probability, Weight};

/// A check whose failure costs damage.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SavingThrow {
    /// The target's roll.
    pub check: Check,
    /// The total that saves.
    pub dc: i64,
    /// What a failure costs.
    pub damage: Vec<Modifier>,
    /// Whether a success still costs half, rounded down.
    pub half_on_success: bool,
}

/// A rolled saving throw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveRoll {
    /// The target's roll.
    pub roll: CheckRoll,
    /// Whether it saves.
    pub success: bool,
    /// The damage dice, where they matter.
    pub parts: Vec<Applied>,
    /// The damage taken.
    pub damage: i64,
}

/// A solved saving throw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SaveOdds<W> {
    /// The chance to save.
    pub success: Probability<W>,
    /// The damage taken.
    pub damage: Distribution<W>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Save {
    Failed,
    Made,
}

impl Case for Save {
    const FAILURE: Self = Self::Failed;
    const SUCCESS: Self = Self::Made;
}

impl SavingThrow {
    /// A saving throw whose success avoids all the damage.
    pub fn new(check: Check, dc: i64, damage: Vec<Modifier>) -> Self {
        Self { check, dc, damage, half_on_success: false }
    }

    /// Rolls the check, and then the damage unless it is avoided.
    pub fn roll(&self, dice: &mut impl DiceRoller) -> Result<SaveRoll, CheckError> {
        let dice_left = &mut DiceLeft::new();
        let roll = self.check.roll_within(dice, dice_left)?;
        let success = roll.succeeds(self.dc);
        let avoided = success && !self.half_on_success;
        let (parts, damage) =
            roll_damage(if avoided { &[] } else { &self.damage }, dice, dice_left)?;
        Ok(SaveRoll { roll, success, parts, damage: if success { damage / 2 } else { damage } })
    }

    /// The odds of the save and of the damage.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<SaveOdds<W>, CheckError> {
        let modifiers = solve_all(&self.check.modifiers, budget)?;
        let given_face =
            |&face: &i64, budget: &mut Budget| against_threshold(face, &modifiers, self.dc, budget);
        let save = self.check.stance().die().then(budget, given_face, |_| Bounds::ENDLESS)?;

        let on_failure = solve_damage::<W>(&self.damage, budget)?;
        let on_success = if self.half_on_success {
            let half = |damage: i64| Ok::<_, CheckError>(damage / 2);
            on_failure.clone().map(budget, half, |cut| cut.rising(|damage| Some(damage / 2)))?
        } else {
            Distribution::certain(0)
        };
        let damage =
            follow(&save, &[(Save::Failed, &on_failure), (Save::Made, &on_success)], budget)?;
        Ok(SaveOdds { success: save.at_least(&Save::Made), damage: damage.trimmed() })
    }
}
