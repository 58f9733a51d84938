//! Hits to kill: the fatal hit of an endless row in which each has the same odds.
//!
//! Such a row may take 10^12 hits, so it is never listed. Its landmarks come from division and
//! bisection, and the work is estimated first, so that a hopeless question is refused at once.

use super::solver::{Moments, Plan, sum_safe_hits};
use crate::odds::budget::{product_cost, room_for, rough_square_root};
use crate::odds::{Bounds, Budget, Distribution, TooLarge, Weight};

/// How far from its mean a bell curve underflows, in standard deviations: `exp(-39² / 2)` is
/// about `exp(-760)`, which is 0 in `f64`.
const DEVIATIONS_TO_UNDERFLOW: f64 = 39.0;
/// The width of the part of a bell curve that does not underflow: nearly 39 deviations each way.
const DEVIATIONS_ACROSS: f64 = 77.0;
/// How far from its mean a bell curve has under 1e-14 left, which is where the solver stops.
const DEVIATIONS_TO_NEGLIGIBLE: f64 = 8.0;
/// The cost, for each living total at each hit, of all but the products. Chosen by trial.
const UPKEEP: f64 = 30.0;

/// The hits at which a fight changes.
struct Landmarks {
    /// The first hit that the listed damage can make fatal.
    first_fatal: u64,
    safe_hits: u64,
    /// The last hit to follow, if there is one.
    last_hit: Option<u64>,
}

impl<W: Weight> Distribution<W> {
    /// The most hits that a kill can take, if there is a most.
    pub(crate) fn most_hits(&self, hp: u64) -> Option<u64> {
        self.min().filter(|&least| least > 0).map(|least| hp.div_ceil(least as u64))
    }

    /// The number of hits, each dealing this damage, that take `hp`; `None` if none can.
    ///
    /// Solves exactly as far as `horizon` hits, and leaves the rest in the tail. Without a
    /// horizon, it goes to the end or until the rest is negligible.
    pub(crate) fn hits_to_kill(
        &self,
        hp: u64,
        horizon: Option<u64>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, TooLarge> {
        if self.max() == Some(0) {
            return Ok(None);
        }
        // Damage past the hit points changes nothing, and would only widen the sums.
        let damage = self.clone().at_most(hp as i64);
        let landmarks = damage.landmarks(hp, horizon)?;
        let Landmarks { first_fatal, safe_hits, last_hit } = landmarks;
        let safe_damage = if last_hit == Some(safe_hits) {
            // No hit is left to follow, so the damage dealt would never be read.
            budget.make_room((safe_hits + 1).saturating_sub(first_fatal), 0)?;
            Self::certain(0)
        } else {
            budget.afford(damage.estimate_work(hp, &landmarks)?)?;
            sum_safe_hits(&damage, safe_hits, hp, budget)?
        };
        let deaths = Plan { hp, safe_hits, safe_damage, last_hit }.solve(|_| &damage, budget)?;

        // Trading hard hits for soft ones, one at a time, gives every number of hits in between.
        budget.make_room((deaths.last_hit() + 1).saturating_sub(first_fatal), deaths.bits())?;
        let possible = (first_fatal as i64..=deaths.last_hit() as i64).collect();
        let fewest = damage.max().map_or(1, |hardest| hp.div_ceil(hardest as u64));
        let most = damage.most_hits(hp);
        let range = Bounds { low: Some(fewest as i64), high: most.map(|most| most as i64) };
        Ok(Some(deaths.distribution(possible, range)))
    }

    fn landmarks(&self, hp: u64, horizon: Option<u64>) -> Result<Landmarks, TooLarge> {
        let hardest = self.values.last().map_or(0, |&hardest| hardest as u64);
        if hardest == 0 {
            // Only the cut tail hurts, so a kill takes more hits than could be followed.
            return Err(TooLarge::Work);
        }
        let first_fatal = hp.div_ceil(hardest);
        let last_hit = horizon.into_iter().chain(self.most_hits(hp)).min();
        let harmless = first_fatal - 1;
        let safe_hits = if W::EXACT { harmless } else { self.hits_too_few(hp, harmless, hardest) };
        let safe_hits = safe_hits.min(last_hit.unwrap_or(u64::MAX));
        Ok(Landmarks { first_fatal, safe_hits, last_hit })
    }

    /// The most hits, from `harmless` up, whose chance to kill underflows. Found by bisection.
    fn hits_too_few(&self, hp: u64, harmless: u64, hardest: u64) -> u64 {
        let mean = self.mean();
        let variance = self.variance();
        let moments = |hits: u64| Moments {
            mean: hits as f64 * mean,
            variance: hits as f64 * variance,
            greatest_excess: hardest as f64 - mean,
        };
        let mut safe = harmless;
        let mut risky = ((hp as f64 / mean) as u64).saturating_add(1);
        while safe + 1 < risky {
            let middle = safe.midpoint(risky);
            if moments(middle).kill_underflows(hp) {
                safe = middle;
            } else {
                risky = middle;
            }
        }
        safe
    }

    /// A rough estimate of the solver's work, which takes sums of hits to be bell-shaped. It fails
    /// if the answer would be too large to hold.
    fn estimate_work(&self, hp: u64, landmarks: &Landmarks) -> Result<u64, TooLarge> {
        let &Landmarks { first_fatal, safe_hits, last_hit } = landmarks;
        let mean = self.mean();
        let usual_hits = (hp as f64 / mean).min(last_hit.map_or(f64::MAX, |last| last as f64));
        // The standard deviation of the damage of that many hits.
        let deviation = rough_square_root(usual_hits * self.variance());
        let hits_at = |deviations: f64| usual_hits + deviations * deviation / mean;
        let last_followed = match last_hit {
            Some(last) if W::EXACT => last as f64,
            Some(last) => hits_at(DEVIATIONS_TO_UNDERFLOW).min(last as f64),
            None => hits_at(DEVIATIONS_TO_NEGLIGIBLE),
        };
        let bits = self.total.bits().saturating_mul(last_followed as u64);
        room_for(last_hit.unwrap_or(last_followed as u64).saturating_sub(first_fatal), bits)?;

        let width = self.estimate_width(usual_hits, deviation);
        let cost_per_total =
            product_cost::<W>(bits, self.total.bits()) as f64 * self.len() as f64 + UPKEEP;
        // On average over the walk, half of the totals have killed and are gone.
        let walking = (last_followed - safe_hits as f64) * width / 2.0 * cost_per_total;
        // Floats sum the safe hits by squaring or one at a time, whichever is cheaper. The
        // recurrence that exact weights use costs little beside the walk.
        let squaring = width * width / 4.0;
        let one_at_a_time = usual_hits * width * cost_per_total;
        let summing = if W::EXACT { 0.0 } else { squaring.min(one_at_a_time) };
        Ok((walking + summing) as u64)
    }

    /// Roughly how many different totals the solver holds after so many hits.
    fn estimate_width(&self, hits: f64, deviation: f64) -> f64 {
        let stride = self.stride();
        let every_slot = hits * self.slots(stride) as f64;
        // A few outcomes that lie far apart leave most of the slots empty.
        let if_sparse = self.len() as f64 * hits * hits;
        let width = every_slot.min(if_sparse);
        if W::EXACT { width } else { width.min(DEVIATIONS_ACROSS * deviation / stride as f64) }
    }
}
