//! A bound hit: all that duels, grids and timelines know of a rule.

use super::{Attack, HitPoints, RuleError, Step};
use crate::odds::{Budget, Distribution, TooLarge, Weight};
use crate::{CritSource, DiceRoller, Trace};

/// One weapon against one target under some [`Rule`](super::Rule), ready to roll or solve.
#[derive(Clone, Debug)]
pub struct Hit(Attack);

impl From<Attack> for Hit {
    fn from(attack: Attack) -> Self {
        Self(attack)
    }
}

impl Hit {
    /// Returns the hit points lost.
    #[inline]
    pub fn roll<C: CritSource + DiceRoller>(&self, chance: &mut C) -> Result<u64, RuleError> {
        self.explain(chance, &mut ())
    }

    /// Like [`Self::roll`], and hands each step to `trace`.
    #[inline]
    pub fn explain<C: CritSource + DiceRoller>(
        &self,
        chance: &mut C,
        trace: &mut impl Trace<Step>,
    ) -> Result<u64, RuleError> {
        Ok(self.0.explain(chance, trace))
    }

    /// The odds of the hit points lost.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<Damage<W>, RuleError> {
        Ok(Damage(self.0.solve(budget)?))
    }
}

/// The odds of one hit: a distribution that is never negative.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage<W>(Distribution<W>);

/// Outcomes below 0 become 0.
impl<W: Weight> From<Distribution<W>> for Damage<W> {
    fn from(mut odds: Distribution<W>) -> Self {
        if let Some(tail) = &mut odds.tail {
            tail.bounds.low.get_or_insert(0);
        }
        Self(odds.map_rising(|value| value.max(0)))
    }
}

impl<W: Weight> Damage<W> {
    /// The distribution of the hit points lost.
    pub fn odds(&self) -> &Distribution<W> {
        &self.0
    }

    /// Whether any roll takes a hit point.
    pub fn can_hurt(&self) -> bool {
        self.0.max() != Some(0)
    }

    /// The distribution of the number of hits that take `hp`, or `None` if none can.
    pub fn hits_to_kill(
        &self,
        hp: HitPoints,
        budget: &mut Budget,
    ) -> Result<Option<Distribution<W>>, TooLarge> {
        self.0.hits_to_kill(hp.get(), None, budget)
    }
}

impl Damage<f64> {
    /// The mean of [`Self::hits_to_kill`], at a small part of its cost.
    pub fn mean_hits(&self, hp: HitPoints, budget: &mut Budget) -> Result<Option<f64>, TooLarge> {
        self.0.mean_hits(hp.get(), budget)
    }
}
