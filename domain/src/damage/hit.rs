//! A bound hit: all that duels, grids and timelines know of a rule.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Attack, HitPoints, RuleError, Step};
use crate::expression::{Bound, ExpressionError, Formula};
use crate::odds::{Budget, Distribution, Probability, TooLarge, Weight};
use crate::{CritSource, DiceRoller, Trace};

/// One weapon against one target under some [`Rule`](super::Rule), ready to roll or solve.
#[derive(Clone, Debug)]
pub struct Hit(Form);

#[derive(Clone, Debug)]
enum Form {
    Standard(Attack),
    Formula(Arc<(Arc<Formula>, Bound)>),
}

impl From<Attack> for Hit {
    fn from(attack: Attack) -> Self {
        Self(Form::Standard(attack))
    }
}

impl Hit {
    pub(super) fn of_formula(formula: &Arc<Formula>, bound: Bound) -> Self {
        Self(Form::Formula(Arc::new((formula.clone(), bound))))
    }

    /// Returns the hit points lost.
    #[inline]
    pub fn roll<C: CritSource + DiceRoller>(&self, chance: &mut C) -> Result<u64, RuleError> {
        match &self.0 {
            Form::Standard(attack) => Ok(attack.explain(chance, &mut ())),
            Form::Formula(own) => lost(&own.0, own.1.roll(chance)),
        }
    }

    /// Like [`Self::roll`], and hands each step to `trace`.
    pub fn explain<C: CritSource + DiceRoller>(
        &self,
        chance: &mut C,
        trace: &mut impl Trace<Step>,
    ) -> Result<u64, RuleError> {
        match &self.0 {
            Form::Standard(attack) => Ok(attack.explain(chance, trace)),
            Form::Formula(own) => {
                let tell =
                    |name: &str, text, value| trace.record(|| Step::named(name, text, value));
                lost(&own.0, own.0.explain(&own.1, chance, tell))
            }
        }
    }

    /// The odds of the hit points lost.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<Damage<W>, RuleError> {
        match &self.0 {
            Form::Standard(attack) => Ok(Damage(attack.solve(budget)?)),
            Form::Formula(own) => own
                .1
                .solve(budget)
                .map(Damage::from)
                .map_err(|error| RuleError::in_formula(own.0.text(), error)),
        }
    }

    /// Looks, for a moment, for a fault that only some rolls would meet, such as a divisor of 0.
    pub fn vet(&self) -> Result<(), RuleError> {
        const MOMENT: u64 = 2_000_000_000;
        match matches!(self.0, Form::Formula(_))
            .then(|| self.solve::<f64>(&mut Budget::new(MOMENT)))
        {
            Some(Err(RuleError::TooLarge(TooLarge::Work | TooLarge::Outcomes)) | Ok(_)) | None => {
                Ok(())
            }
            Some(Err(error)) => Err(error),
        }
    }
}

fn lost(formula: &Formula, result: Result<i64, ExpressionError>) -> Result<u64, RuleError> {
    result
        .map(|lost| lost.max(0) as u64)
        .map_err(|error| RuleError::in_formula(formula.text(), error))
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
    pub(crate) fn can_hurt(&self) -> bool {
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

    /// The chance that 1 hit takes `hp`, that 2 do, and so on up to `most`.
    pub fn kills_within(
        &self,
        hp: HitPoints,
        most: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Probability<W>>, TooLarge> {
        let hits = self
            .0
            .hits_to_kill(hp.get(), Some(most.into()), budget)?
            .unwrap_or(Distribution::certain(i64::MAX));
        Ok((1..=most).map(|count| hits.probability(|&hits| hits <= count.into())).collect())
    }
}

impl Damage<f64> {
    /// The mean of [`Self::hits_to_kill`], at a small part of its cost.
    pub fn mean_hits(&self, hp: HitPoints, budget: &mut Budget) -> Result<Option<f64>, TooLarge> {
        self.0.mean_hits(hp.get(), budget)
    }
}
