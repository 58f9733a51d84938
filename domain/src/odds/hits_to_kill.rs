//! How many independent hits it takes to reach a total.

use alloc::vec::Vec;

use super::budget::{product_cost, room_for, root};
use super::weight::sum_of;
use super::{Bounds, Budget, Distribution, TooLarge, Weight};

/// An endless tail is cut once the target is this unlikely to be alive.
const NEGLIGIBLE: f64 = 1e-14;
/// `exp(-UNDERFLOW)` is 0 in `f64`.
pub(super) const UNDERFLOW: f64 = 760.0;

impl<W: Weight> Distribution<W> {
    /// The most hits that a kill can take, if there is a most.
    pub(crate) fn most_hits(&self, hp: u64) -> Option<u64> {
        self.min().filter(|&least| least > 0).map(|least| hp.div_ceil(least as u64))
    }

    /// The number of hits, each dealing this damage, that take `hp`; `None` if none can.
    /// Damage is never negative.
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
        let damage = self.clone().at_most(hp as i64);
        let hardest = damage.values.last().map_or(0, |&most| most as u64);
        if hardest == 0 {
            return Err(TooLarge::Work);
        }
        let (fewest, most) = (hp.div_ceil(hardest), damage.most_hits(hp));
        let last = horizon.into_iter().chain(most).min();
        let survived = damage.surely_survived(hp, fewest).min(last.unwrap_or(u64::MAX));
        damage.check_plan(hp, fewest, survived, last, budget)?;

        let prune = |dealt: &mut Self| dealt.keep_living(hp);
        let mut dealt = match last {
            Some(last) if survived == last => Self::certain(0),
            _ => damage.repeated_with(survived, budget, prune)?,
        };
        prune(&mut dealt);
        // The weight of dying on each hit after those survived, over the total at that hit.
        let mut deaths: Vec<W> = Vec::new();
        let mut hits = survived;
        while last.map_or_else(|| dealt.listed_share() > NEGLIGIBLE, |last| hits < last) {
            if dealt.values.is_empty() {
                break;
            }
            dealt = dealt.plus(&damage, budget)?;
            let living = dealt.values.partition_point(|&value| value < hp as i64);
            deaths.push(sum_of(&dealt.weights[living..]));
            prune(&mut dealt);
            hits += 1;
        }
        let mut later = W::count(1);
        for weight in deaths.iter_mut().rev() {
            *weight = weight.times(&later);
            later = later.times(&damage.total);
        }

        let end = last.unwrap_or(hits);
        room_for((end + 1).saturating_sub(fewest), dealt.total.bits())?;
        let mut weights = alloc::vec![W::count(0); (survived + 1).saturating_sub(fewest) as usize];
        weights.append(&mut deaths);
        let values: Vec<i64> = (fewest as i64..=end as i64).collect();
        weights.resize(values.len(), W::count(0));
        let mut solved = Self { values, weights, total: dealt.total.clone(), tail: None };
        let high = most.map(|most| most as i64);
        if most != Some(end) {
            solved.add_within(Bounds { low: Some(end as i64 + 1), high }, sum_of(&dealt.weights));
        }
        if let Some(tail) = dealt.tail {
            let fewest = damage.max().map_or(1, |hardest| hp.div_ceil(hardest as u64));
            solved.add_within(Bounds { low: Some(fewest as i64), high }, tail.weight);
        }
        Ok(Some(solved))
    }

    /// How many hits can be summed at once, because a death among them is impossible or, for
    /// floats, underflows by Bernstein's inequality.
    fn surely_survived(&self, hp: u64, fewest: u64) -> u64 {
        if W::EXACT {
            return fewest - 1;
        }
        let (mean, variance) = (self.mean(), self.variance());
        let reach = self.values[self.values.len() - 1] as f64 - mean;
        let underflows = |hits: u64| {
            let gap = hp as f64 - hits as f64 * mean;
            gap > 0.5 && gap * gap >= 2.0 * UNDERFLOW * (hits as f64 * variance + reach * gap / 3.0)
        };
        let (mut safe, mut risky) = (fewest - 1, ((hp as f64 / mean) as u64).saturating_add(1));
        while safe + 1 < risky {
            let middle = safe.midpoint(risky);
            *(if underflows(middle) { &mut safe } else { &mut risky }) = middle;
        }
        safe
    }

    /// Refuses at once what would plainly run out of budget, taking sums to be bell-shaped.
    fn check_plan(
        &self,
        hp: u64,
        fewest: u64,
        survived: u64,
        last: Option<u64>,
        budget: &Budget,
    ) -> Result<(), TooLarge> {
        if last == Some(survived) {
            return room_for((survived + 1).saturating_sub(fewest), 0);
        }
        let (mean, stride) = (self.mean(), self.stride());
        let usual = (hp as f64 / mean).min(last.map_or(f64::MAX, |last| last as f64));
        let deviation = root(usual * self.variance());
        let end = match last {
            Some(last) if W::EXACT => last as f64,
            Some(last) => (usual + 39.0 * deviation / mean).min(last as f64),
            None => usual + 8.0 * deviation / mean,
        };
        let bits = self.total.bits().saturating_mul(end as u64);
        room_for(last.unwrap_or(end as u64).saturating_sub(fewest), bits)?;

        let outcomes = self.len() as f64;
        let mut width = (usual * self.slots(stride) as f64).min(outcomes * usual * usual);
        if !W::EXACT {
            width = width.min(77.0 * deviation / stride as f64);
        }
        let each = product_cost::<W>(bits, self.total.bits()) as f64 * outcomes + 30.0;
        let steps = (end - survived as f64) * width / 2.0 * each;
        let jump = if W::EXACT { 0.0 } else { (width * width / 4.0).min(usual * width * each) };
        budget.afford((steps + jump) as u64)
    }

    /// Drops the totals that have killed, and the ends that have underflowed.
    pub(super) fn keep_living(&mut self, hp: u64) {
        let living = self.values.partition_point(|&value| value < hp as i64);
        let end = self.weights[..living].iter().rposition(|w| !w.is_zero()).map_or(0, |i| i + 1);
        let start = self.weights[..end].iter().position(|w| !w.is_zero()).unwrap_or(0);
        self.values.truncate(end);
        self.weights.truncate(end);
        self.values.drain(..start);
        self.weights.drain(..start);
    }

    fn listed_share(&self) -> f64 {
        sum_of(&self.weights).ratio(&self.total)
    }
}
