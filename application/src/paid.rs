//! Rolls that are paid for from a budget, as the steps of a solver are.

use oddsmith_domain::odds::{Budget, TooLarge};
use oddsmith_domain::{CritSource, DiceRoller};

use crate::{Result, Solver};

/// The work of rolling a die, keeping it and reporting it.
const DIE_COST: u64 = 300;

/// A source of chance that pays for each die. The draws are those of the source alone.
///
/// A port cannot fail, so a roll that is past the budget goes on to its end, which the limit on the
/// dice of one roll keeps near. It is the next payment that is refused.
pub struct Paid<'a, C> {
    chance: &'a mut C,
    budget: Budget,
    refusal: Option<TooLarge>,
}

impl<'a, C> Paid<'a, C> {
    pub(crate) fn new(chance: &'a mut C, budget: Budget) -> Self {
        Self { chance, budget, refusal: None }
    }

    /// Pays for other work, unless a die has been refused.
    pub(crate) fn pay(&mut self, units: u64) -> Result<(), TooLarge> {
        self.refusal.map_or_else(|| self.budget.spend(units), Err)
    }
}

impl<C: DiceRoller> DiceRoller for Paid<'_, C> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.refusal = self.pay(DIE_COST).err();
        self.chance.roll(sides)
    }
}

impl<C: CritSource> CritSource for Paid<'_, C> {
    fn crit(&mut self, low: i64, high: i64) -> i64 {
        self.chance.crit(low, high)
    }
}

impl Solver {
    /// Makes a roll that has limits of its own, so that its dice still reach the budget's
    /// checkpoint, and its answer is dropped if the budget is cancelled.
    #[doc(hidden)]
    pub fn roll<C, T>(
        &self,
        chance: &mut C,
        roll: impl FnOnce(&mut Paid<'_, C>) -> Result<T>,
    ) -> Result<T> {
        let mut paid = Paid::new(chance, self.budget.resized(u64::MAX));
        let rolled = roll(&mut paid)?;
        paid.pay(0)?;
        Ok(rolled)
    }
}
