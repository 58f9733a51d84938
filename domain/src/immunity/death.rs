//! The odds of the tick on which each target dies.
//!
//! Trying every sequence of rolls would take time exponential in the hits. But mostly the rolls
//! decide only how hard each hit is, and not when it comes. So the ticks of the hits are found
//! first, with no chance at all (`schedule`). What is left is the question of any duel, which of a
//! row of hits takes the last hit point, and that hit's tick is the tick of death.
//!
//! Where the rolls do decide the ticks, the odds can only be sampled.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use super::schedule::{Schedule, schedules};
use super::{Doubt, Timeline, TimelineError};
use crate::damage::HitPoints;
use crate::odds::{Bounds, Budget, Distribution, Probability, TooLarge, Weight};
use crate::{CritSource, DiceRoller};

/// Whether and when one target dies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeathOdds<W> {
    /// The chance that it dies within the timeline.
    pub dies: Probability<W>,
    /// The tick of its death, given that it dies.
    pub tick: Option<Distribution<W>>,
}

impl Timeline {
    /// For each target, the odds of its death, or why they cannot be solved.
    pub fn solve<W: Weight>(
        &self,
        budget: &mut Budget,
    ) -> Result<Vec<Result<DeathOdds<W>, Doubt>>, TimelineError> {
        self.check(budget)?;
        let mut each_target = Vec::with_capacity(self.targets.len());
        for (target, schedule) in self.targets.iter().zip(schedules::<W>(self, budget)?) {
            let ticks = match (target.hp, schedule.doubt) {
                (None, _) => Ok(Distribution::certain(self.survival())),
                (Some(_), Some(doubt)) => Err(doubt),
                (Some(hp), None) => Ok(self.tick_of_death(&schedule, hp, budget)?),
            };
            each_target.push(ticks.map(|ticks| self.death_odds(ticks)));
        }
        Ok(each_target)
    }

    /// For each target, how often and when it died in so many plays.
    pub fn sample<C: CritSource + DiceRoller>(
        &self,
        runs: NonZeroU32,
        chance: &mut C,
        budget: &mut Budget,
    ) -> Result<Vec<DeathOdds<f64>>, TimelineError> {
        let mut runs_by_tick = vec![BTreeMap::<i64, f64>::new(); self.targets.len()];
        for run in 0..runs.get() {
            let left_before = budget.left();
            let record = self.play(chance, budget, &mut ())?;
            for (counts, target) in runs_by_tick.iter_mut().zip(record.targets) {
                let tick = target.death.map_or(self.survival(), |death| death.tick as i64);
                *counts.entry(tick).or_default() += 1.0;
            }
            if run == 0 {
                // The first run tells roughly what the rest will cost. It may have been a long one,
                // so the rest are refused at once only if half as many like it would be too much.
                let cost = left_before - budget.left();
                let half_of_the_runs = cost.saturating_mul(u64::from(runs.get()) / 2);
                budget.afford(half_of_the_runs).map_err(|_| TimelineError::TooManyTouches)?;
            }
        }
        let odds = |counts: BTreeMap<i64, f64>| {
            Distribution::from_weights(counts.into_iter().collect(), runs.get().into()).normalised()
        };
        Ok(runs_by_tick.into_iter().map(|counts| self.death_odds(odds(counts))).collect())
    }

    /// The tick that stands for not dying in a distribution of ticks: the first past the end.
    fn survival(&self) -> i64 {
        self.ticks as i64
    }

    fn tick_of_death<W: Weight>(
        &self,
        schedule: &Schedule<W>,
        hp: HitPoints,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, TooLarge> {
        let order: Vec<usize> = schedule.hits.iter().map(|hit| hit.damage).collect();
        let fatal = Distribution::fatal_hit(&schedule.damages, &order, hp.get(), budget)?;
        // The place past the last hit means that none was fatal.
        let tick_of = |place: i64| {
            schedule.hits.get(place as usize).map_or(self.survival(), |hit| hit.tick as i64)
        };
        fatal.map(budget, |place| Ok(tick_of(place)), |cut| cut.rising(|end| Some(tick_of(end))))
    }

    /// Parts a distribution of ticks into the chance of death, and the tick given that it comes.
    fn death_odds<W: Weight>(&self, ticks: Distribution<W>) -> DeathOdds<W> {
        let is_death = |&tick: &i64| (tick as u64) < self.ticks;
        let dies = ticks.probability(is_death);
        let cut_off_has_deaths =
            ticks.cut_bounds().is_some_and(|Bounds { low, .. }| low.as_ref().is_none_or(is_death));
        let tick = match ticks.given(is_death, cut_off_has_deaths) {
            // A death so unlikely that its weight underflowed has no distribution to show.
            Some((weight, ticks)) if !weight.is_zero() => Some(ticks),
            _ => None,
        };
        DeathOdds { dies, tick }
    }
}
