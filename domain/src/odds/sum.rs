//! Sums of independent outcomes.

use alloc::vec;
use alloc::vec::Vec;

use super::budget::{SORTED, product_cost, room_for, root};
use super::weight::{power, sum_of};
use super::{Bounds, Budget, Distribution, TooLarge, Weight};
use crate::fraction::gcd;

/// The cost, for each outcome of a dense sum, of laying it out and reading it back.
const LAID_OUT: u64 = 20;

impl<W: Weight> Distribution<W> {
    /// The distribution of the sum of two independent outcomes.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let mut sum = self.listed_plus(other, budget)?;
        if let Some(tail) = &self.tail {
            let cut = other.tail.as_ref().map(|tail| &tail.weight);
            let weight = tail.weight.times(&sum_of(other.weights.iter().chain(cut)));
            sum.add_within(tail.bounds.plus(other.bounds()), weight);
        }
        if let (Some(tail), Some(listed)) = (&other.tail, self.listed_bounds()) {
            sum.add_within(tail.bounds.plus(listed), tail.weight.times(&sum_of(&self.weights)));
        }
        Ok(sum)
    }

    /// The distribution of the sum of `count` independent outcomes like this one.
    pub fn repeated(&self, count: u64, budget: &mut Budget) -> Result<Self, TooLarge> {
        if let Some(&value) = self.only() {
            let sum = i64::try_from(count).ok().and_then(|count| count.checked_mul(value));
            return sum.map(Self::certain).ok_or(TooLarge::Overflow);
        }
        let fewest_outcomes = self.len().saturating_sub(1).saturating_mul(count);
        room_for(fewest_outcomes, self.total.bits().saturating_mul(count))?;
        self.repeated_with(count, budget, |_| {})
    }

    /// Like [`Self::repeated`]. `prune` may drop outcomes from each partial sum.
    pub(super) fn repeated_with(
        &self,
        count: u64,
        budget: &mut Budget,
        prune: impl Fn(&mut Self),
    ) -> Result<Self, TooLarge> {
        if count == 0 {
            return Ok(Self::certain(0));
        }
        let terms = self.slots(self.stride()) - 1;
        if W::EXACT && count > 2 && self.len() > 1 && terms / 64 < self.len() {
            return self.exact_power(count, budget);
        }
        let (mut sum, mut summed) = (self.clone(), 1);
        for bit in (0..count.ilog2()).rev() {
            // Squaring wins once there are many terms to add for each outcome so far.
            let squaring = sum.sum_plan(&sum).cost;
            if squaring <= sum.sum_plan(self).cost.saturating_mul(summed * 3 / 2) {
                sum = sum.plus(&sum, budget)?;
                summed *= 2;
                prune(&mut sum);
            }
            for _ in summed..count >> bit {
                sum = sum.plus(self, budget)?;
                prune(&mut sum);
            }
            summed = count >> bit;
        }
        Ok(sum)
    }

    /// J. C. P. Miller's recurrence for a power of a polynomial, linear in the result's length.
    /// It subtracts, so floats would lose their tails.
    fn exact_power(&self, count: u64, budget: &mut Budget) -> Result<Self, TooLarge> {
        let stride = self.stride();
        let length = (self.slots(stride) - 1).saturating_mul(count).saturating_add(1);
        let (small, large) = (self.total.bits(), self.total.bits().saturating_mul(count));
        room_for(length, large)?;
        budget.spend((length * self.len()).saturating_mul(2 * product_cost::<W>(large, small)))?;
        let scaled = |value: i64| i64::try_from(count).ok()?.checked_mul(value);
        let first = scaled(self.values[0]).ok_or(TooLarge::Overflow)?;
        scaled(self.values[self.values.len() - 1]).ok_or(TooLarge::Overflow)?;

        let mut dense = vec![power(&self.weights[0], count)];
        for k in 1..length {
            let (mut added, mut taken) = (W::count(0), W::count(0));
            for (j, weight) in self.offsets(stride).zip(&self.weights).skip(1) {
                let Some(earlier) = k.checked_sub(j as u64) else { break };
                let rank = (count + 1) * j as u64;
                let side = if rank >= k { &mut added } else { &mut taken };
                side.add_product(
                    &dense[earlier as usize],
                    &weight.times(&W::count(rank.abs_diff(k))),
                );
            }
            added.subtract(&taken);
            dense.push(added.over(&self.weights[0].times(&W::count(k))));
        }
        let possible = dense.into_iter().enumerate().filter(|(_, weight)| !weight.is_zero());
        let (values, weights) = possible.map(|(k, w)| (value_at(first, k, stride), w)).unzip();
        let mut sum = Self { values, weights, total: power(&self.total, count), tail: None };
        if let Some(tail) = &self.tail {
            let mut weight = sum.total.clone();
            weight.subtract(&sum_of(&sum.weights));
            let others = |end: Option<i64>| end?.checked_mul(count as i64 - 1);
            let Bounds { low, high } = self.bounds();
            sum.add_within(
                tail.bounds.plus(Bounds { low: others(low), high: others(high) }),
                weight,
            );
        }
        Ok(sum)
    }

    fn listed_plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let total = self.total.times(&other.total);
        let (Some(a), Some(b)) = (self.values.last(), other.values.last()) else {
            return Ok(Self::from_weights(Vec::new(), total));
        };
        a.checked_add(*b).ok_or(TooLarge::Overflow)?;
        let first = self.values[0].checked_add(other.values[0]).ok_or(TooLarge::Overflow)?;
        let plan = self.sum_plan(other);
        budget.spend(plan.cost)?;
        room_for(plan.size, total.bits())?;
        let Some(stride) = plan.dense_stride else {
            let pairs = other.pairs().flat_map(|(b, b_weight)| {
                self.pairs().map(move |(a, a_weight)| (a + b, a_weight.times(b_weight)))
            });
            return Ok(Self::from_weights(pairs.collect(), total));
        };

        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        let mut weights = W::convolve(&short.dense(stride), &long.dense(stride));
        let slots = 0..weights.len();
        let values = match short.reachable_sums(long, stride) {
            None => slots.map(|slot| value_at(first, slot, stride)).collect(),
            Some(reachable) => {
                let mut flags = reachable.iter();
                weights.retain(|_| flags.next() == Some(&true));
                slots.filter(|&slot| reachable[slot]).map(|s| value_at(first, s, stride)).collect()
            }
        };
        Ok(Self { values, weights, total, tail: None })
    }

    /// Chooses between arrays with a slot for every value, and sorting the pairs.
    fn sum_plan(&self, other: &Self) -> Plan {
        let product = product_cost::<W>(self.total.bits(), other.total.bits());
        let pairs = self.len() * other.len();
        let sorted =
            Plan { dense_stride: None, size: pairs, cost: pairs.saturating_mul(product + SORTED) };

        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        let stride = long.stride_with(short.stride_with(0)).max(1);
        let size = short.slots(stride).saturating_add(long.slots(stride)) - 1;
        let mut products = short.len().saturating_mul(long.slots(stride));
        if !W::EXACT && short.len() > 1024 {
            // The kernel skips what lies many deviations from the largest terms.
            let band = 14.0 * root(short.variance()) / stride as f64 + 256.0;
            products = products.min(size.saturating_mul(band as u64));
        }
        let cost = products.saturating_mul(product).saturating_add(size.saturating_mul(LAID_OUT));
        let fits = |size| size <= Budget::MAX_OUTCOMES;
        if fits(size) && (cost <= sorted.cost || !fits(pairs)) {
            Plan { dense_stride: Some(stride), size, cost }
        } else {
            sorted
        }
    }

    /// Which slots of the dense sum are possible, or `None` if all are. Weights cannot tell,
    /// because they underflow.
    fn reachable_sums(&self, long: &Self, stride: u64) -> Option<Vec<bool>> {
        let width = long.slots(stride);
        let mut gaps = self.values.windows(2).map(|pair| pair[1].abs_diff(pair[0]) / stride);
        if width == long.len() && gaps.all(|gap| gap <= width) {
            return None;
        }
        // Mark where each run of consecutive outcomes starts and ends, at each offset.
        let mut edges = vec![0i32; (self.slots(stride) + width) as usize];
        let slot = |value: i64| (value.abs_diff(long.values[0]) / stride) as usize;
        let offsets: Vec<usize> = self.offsets(stride).collect();
        let own_runs: Vec<_> = offsets.chunk_by(|a, b| a + 1 == *b).collect();
        for run in long.values.chunk_by(|a, b| b.abs_diff(*a) == stride) {
            let start = slot(run[0]);
            for own in &own_runs {
                edges[start + own[0]] += 1;
                edges[start + own[0] + run.len() + own.len() - 1] -= 1;
            }
        }
        let mut open = 0;
        let covered = edges.into_iter().map(|edge| {
            open += edge;
            open > 0
        });
        Some(covered.collect())
    }

    /// The greatest step that lands on every outcome.
    pub(super) fn stride(&self) -> u64 {
        self.stride_with(0).max(1)
    }

    fn stride_with(&self, mut stride: u64) -> u64 {
        for pair in self.values.windows(2) {
            if stride == 1 {
                break;
            }
            stride = gcd(pair[1].abs_diff(pair[0]), stride);
        }
        stride
    }

    /// The length of the dense array.
    pub(super) fn slots(&self, stride: u64) -> u64 {
        let ends = self.values.first().zip(self.values.last());
        ends.map_or(0, |(first, last)| last.abs_diff(*first) / stride).saturating_add(1)
    }

    fn offsets(&self, stride: u64) -> impl Iterator<Item = usize> {
        self.values.iter().map(move |value| {
            let distance = value.abs_diff(self.values[0]);
            (if stride == 1 { distance } else { distance / stride }) as usize
        })
    }

    fn dense(&self, stride: u64) -> alloc::borrow::Cow<'_, [W]> {
        if self.slots(stride) == self.len() {
            return self.weights.as_slice().into();
        }
        let mut dense = vec![W::count(0); self.slots(stride) as usize];
        for (offset, weight) in self.offsets(stride).zip(&self.weights) {
            dense[offset] = weight.clone();
        }
        dense.into()
    }
}

struct Plan {
    dense_stride: Option<u64>,
    size: u64,
    cost: u64,
}

fn value_at(first: i64, slot: usize, stride: u64) -> i64 {
    first.wrapping_add_unsigned(slot as u64 * stride)
}

impl Bounds<i64> {
    pub(crate) fn plus(self, other: Self) -> Self {
        let add = |a: Option<i64>, b: Option<i64>| a?.checked_add(b?);
        Self { low: add(self.low, other.low), high: add(self.high, other.high) }
    }
}
