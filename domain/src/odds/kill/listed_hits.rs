//! The fatal hit of a list of hits whose odds differ, as in a timeline.
//!
//! The list is at hand, so its landmarks are found by reading it from the start. Unlike a row of
//! like hits it may end with the target alive, and may hold hits that can never be the fatal one.

use alloc::vec;
use alloc::vec::Vec;

use super::solver::{Deaths, Moments, Plan, keep_living, sum_safe_hits};
use crate::odds::{Bounds, Budget, Distribution, TooLarge, Weight};

/// Hits in order, on one target.
struct Hits<'a, W> {
    /// Each different damage, once.
    damages: Vec<Distribution<W>>,
    /// For each hit, the place of its damage in `damages`.
    order: &'a [usize],
    hp: u64,
}

impl<W: Weight> Distribution<W> {
    /// The place in `order` of the hit that takes `hp`, or the length of `order` if none does.
    /// Each hit is the place of its damage in `damages`.
    pub(crate) fn fatal_hit(
        damages: &[Self],
        order: &[usize],
        hp: u64,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        // Damage past the hit points changes nothing, and would only widen the sums.
        let damages = damages.iter().map(|damage| damage.clone().at_most(hp as i64)).collect();
        let hits = Hits { damages, order, hp };
        let Some(first_fatal) = hits.first_to_kill(|damage| damage.max().unwrap_or(hp as i64))
        else {
            return Ok(Self::certain(order.len() as i64));
        };
        let surely_fatal = hits.first_to_kill(|damage| damage.min().unwrap_or(0));

        let harmless = first_fatal - 1;
        let safe_hits = if W::EXACT { harmless } else { hits.count_safe(harmless) };
        let safe_damage = hits.sum_of_first(safe_hits, budget)?;
        let last_hit = surely_fatal.unwrap_or(order.len() as u64);
        let plan = Plan { hp, safe_hits, safe_damage, last_hit: Some(last_hit) };
        let deaths = plan.solve(|hit| hits.damage_of(hit), budget)?;

        // Survival counts as dying on the hit after the last.
        let latest = surely_fatal.unwrap_or(last_hit + 1);
        let range = Bounds { low: Some(first_fatal as i64), high: Some(latest as i64) };
        let fatal =
            deaths.distribution(hits.possibly_fatal(first_fatal, safe_hits, &deaths), range);
        // Hits are numbered from 1, and places from 0.
        Ok(fatal.map_rising(|hit| hit - 1))
    }
}

impl<W: Weight> Hits<'_, W> {
    fn damage_of(&self, hit: u64) -> &Distribution<W> {
        &self.damages[self.order[hit as usize - 1]]
    }

    /// The number of the fatal hit if each deals this `amount` of its damage.
    fn first_to_kill(&self, amount: impl Fn(&Distribution<W>) -> i64) -> Option<u64> {
        let amounts: Vec<u64> = self.damages.iter().map(|damage| amount(damage) as u64).collect();
        let mut dealt = 0;
        for (hit, &place) in (1..).zip(self.order) {
            dealt += amounts[place];
            if dealt >= self.hp {
                return Some(hit);
            }
        }
        None
    }

    /// The `harmless` hits, which cannot kill, and those next whose chance to kill underflows.
    fn count_safe(&self, harmless: u64) -> u64 {
        let moments_of = |damage: &Distribution<W>| {
            let mean = damage.mean();
            let hardest = damage.max().unwrap_or(self.hp as i64);
            Moments { mean, variance: damage.variance(), greatest_excess: hardest as f64 - mean }
        };
        let moments: Vec<Moments> = self.damages.iter().map(moments_of).collect();
        let mut dealt = Moments::default();
        for (hit, &place) in (1..).zip(self.order) {
            dealt.mean += moments[place].mean;
            dealt.variance += moments[place].variance;
            dealt.greatest_excess = dealt.greatest_excess.max(moments[place].greatest_excess);
            if hit > harmless && !dealt.kill_underflows(self.hp) {
                return hit - 1;
            }
        }
        self.order.len() as u64
    }

    /// The damage of the safe hits. Their order does not matter, so like ones are summed together.
    fn sum_of_first(
        &self,
        safe_hits: u64,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, TooLarge> {
        let mut counts = vec![0; self.damages.len()];
        for &place in &self.order[..safe_hits as usize] {
            counts[place] += 1;
        }
        let mut dealt = Distribution::certain(0);
        for (damage, count) in self.damages.iter().zip(counts) {
            if count > 0 {
                dealt = dealt.plus(&sum_safe_hits(damage, count, self.hp, budget)?, budget)?;
                keep_living(&mut dealt, self.hp);
            }
        }
        Ok(dealt)
    }

    /// The hits that can be the fatal one.
    ///
    /// A weight of 0 between others is impossible. At either end a float may only have
    /// underflowed, so there every hit that can hurt is taken to be possible.
    fn possibly_fatal(&self, first_fatal: u64, safe_hits: u64, deaths: &Deaths<W>) -> Vec<i64> {
        let hits = first_fatal..=deaths.last_hit();
        let has_weight = |hit: &u64| deaths.weight(*hit).is_some_and(|weight| !weight.is_zero());
        let first_followed = safe_hits + 1;
        let first_with_weight = hits.clone().find(has_weight).unwrap_or(first_followed);
        let last_with_weight = hits.clone().rfind(has_weight).unwrap_or(first_followed);

        let mut possible = Vec::new();
        for hit in hits {
            let underflowed = !W::EXACT && !(first_with_weight..=last_with_weight).contains(&hit);
            if has_weight(&hit) || (underflowed && self.damage_of(hit).max() != Some(0)) {
                possible.push(hit as i64);
            }
        }
        possible
    }
}
