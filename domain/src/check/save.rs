//! A saving throw against damage.

use alloc::string::String;
use alloc::vec::Vec;

use super::cases::{Case, follow};
use super::d20::SIDES;
use super::defenses::Taken;
use super::modifier::DiceLeft;
use super::{Adjusted, Applied, Check, CheckError, CheckRoll, Defenses, Knack, Modifier};
use crate::DiceRoller;
use crate::odds::{Budget, Distribution, Probability, TooLarge, Weight};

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
    /// What lets the target take nothing on a success and half on a failure, where a success would
    /// cost half.
    pub evasion: Option<String>,
    /// The types of damage that the target takes less or more of.
    pub defenses: Defenses,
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
    /// What defences made of them.
    pub adjusted: Vec<Adjusted>,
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
        let (evasion, defenses) = Default::default();
        Self { check, dc, damage, half_on_success: false, evasion, defenses }
    }

    /// One in how much of the damage is taken after a success or a failure, if any is.
    pub fn share_taken(&self, success: bool) -> Option<i64> {
        match (success, self.half_on_success, self.evasion.is_some()) {
            (true, true, false) | (false, true, true) => Some(2),
            (true, ..) => None,
            (false, ..) => Some(1),
        }
    }

    /// Rolls the check, and then the damage unless it is avoided.
    pub fn roll(&self, dice: &mut impl DiceRoller) -> Result<SaveRoll, CheckError> {
        let dice_left = &mut DiceLeft::new();
        let roll = self.check.roll_against_within(self.dc, dice, dice_left)?;
        let success = roll.succeeds(self.dc);
        let (parts, share) =
            self.share_taken(success).map_or((&[][..], 1), |share| (&self.damage, share));
        let Taken { parts, adjusted, damage } =
            self.defenses.roll(parts, share, dice, dice_left)?;
        Ok(SaveRoll { roll, success, parts, adjusted, damage })
    }

    /// The odds of the save and of the damage.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<SaveOdds<W>, CheckError> {
        let save = self.solve_save::<W>(budget)?;
        let mut damage_after = |success| match self.share_taken(success) {
            Some(share) => self.defenses.solve::<W>(&self.damage, share, budget),
            None => Ok(Distribution::certain(0)),
        };
        let (on_failure, on_success) = (damage_after(false)?, damage_after(true)?);
        let damage =
            follow(&save, &[(Save::Failed, &on_failure), (Save::Made, &on_success)], budget)?;
        Ok(SaveOdds { success: save.at_least(&Save::Made), damage: damage.trimmed() })
    }

    fn solve_save<W: Weight>(
        &self,
        budget: &mut Budget,
    ) -> Result<Distribution<W, Save>, CheckError> {
        let recourse = self.check.knacks().recourse();
        // Whatever another face saves, a 20 saves too.
        let die = match recourse {
            Some(Knack::TurnFailure) => Distribution::certain(SIDES.into()),
            _ => self.check.die(),
        };
        let once = self.check.cases(self.dc, |_| None, &die, budget)?;
        if recourse != Some(Knack::RerollFailure) {
            return Ok(once);
        }
        let kept = |&first: &Save, _: &mut Budget| {
            Ok::<_, TooLarge>(if first == Save::Made {
                Distribution::certain(first)
            } else {
                once.clone()
            })
        };
        Ok(once.then(budget, kept, |cut| cut)?)
    }
}
