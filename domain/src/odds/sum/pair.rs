//! The sum of two independent outcomes.
//!
//! There are two methods, and each sum takes the one that is priced lower. Outcomes that lie close
//! together are laid out in arrays and convolved, which vectorises. Outcomes that lie far apart
//! would leave the arrays nearly empty, so every pair of them is added and the sums are sorted.

use alloc::vec;
use alloc::vec::Vec;

use super::dense::value_at;
use crate::odds::budget::{SORTED, product_cost, rough_square_root};
use crate::odds::weight::sum_of;
use crate::odds::{Budget, Distribution, TooLarge, Weight};

/// The cost, for each slot of a dense sum, of laying it out and reading it back. Chosen by trial.
const LAID_OUT: u64 = 20;

/// An array is sparse if it has so many slots for each outcome. Chosen by trial, as are the next
/// three.
const SPARSE: u64 = 16;
/// The further cost of each slot of a sparse sum.
const SPARSE_SLOT: u64 = 150;
/// The empty slots that are passed over for one unit, for each slot of the sum.
const SLOTS_PASSED_OVER: u64 = 64;
/// The cost of marking where the sum of two runs of outcomes lies.
const PAIR_OF_RUNS: u64 = 10;

/// Past so many outcomes on the shorter side, the price of a sum of floats allows for the terms
/// that the kernel skips. Chosen by trial, as are the next two.
const SKIPPING_PAYS: u64 = 1024;
/// The width of the band of terms that the kernel does not skip, in standard deviations.
const BAND_DEVIATIONS: f64 = 14.0;
/// The terms beside that band that are computed too, because the kernel skips only whole chunks.
const BAND_EDGES: f64 = 256.0;

enum Method {
    Convolve { stride: u64 },
    SortPairs,
}

struct Plan {
    method: Method,
    /// The most outcomes that it holds at once.
    size: u64,
    cost: u64,
}

impl<W: Weight> Distribution<W> {
    /// The distribution of the sum of two independent outcomes.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let mut sum = self.sum_of_listed(other, budget)?;
        // This tail meets all of the other side. The other tail then has only what is listed here
        // left to meet.
        if let Some(tail) = &self.tail {
            let weight = tail.weight.times(&other.weight_with_tail());
            sum.add_within(tail.bounds.plus(other.bounds()), weight);
        }
        if let (Some(tail), Some(listed)) = (&other.tail, self.listed_bounds()) {
            sum.add_within(tail.bounds.plus(listed), tail.weight.times(&sum_of(&self.weights)));
        }
        Ok(sum)
    }

    /// What [`Self::plus`] would spend.
    pub(super) fn cost_of_plus(&self, other: &Self) -> u64 {
        self.plan_sum(other).cost
    }

    fn sum_of_listed(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let total = self.total.times(&other.total);
        let (Some(greatest), Some(other_greatest)) = (self.values.last(), other.values.last())
        else {
            return Ok(Self::from_weights(Vec::new(), total));
        };
        // If the two extreme sums fit, so does every other.
        greatest.checked_add(*other_greatest).ok_or(TooLarge::Overflow)?;
        self.values[0].checked_add(other.values[0]).ok_or(TooLarge::Overflow)?;

        let plan = self.plan_sum(other);
        budget.spend(plan.cost)?;
        budget.make_room(plan.size, total.bits())?;
        Ok(match plan.method {
            Method::Convolve { stride } => self.convolved(other, stride, total),
            Method::SortPairs => self.sorted_pairs(other, total),
        })
    }

    fn plan_sum(&self, other: &Self) -> Plan {
        let product = product_cost::<W>(self.total.bits(), other.total.bits());
        let pairs = self.len() * other.len();
        let cost = pairs.saturating_mul(product + SORTED);
        let sorting = Plan { method: Method::SortPairs, size: pairs, cost };
        let convolving = self.plan_convolution(other, product);

        let fits = |plan: &Plan| plan.size <= Budget::MAX_OUTCOMES;
        if fits(&convolving) && (convolving.cost <= sorting.cost || !fits(&sorting)) {
            convolving
        } else {
            sorting
        }
    }

    /// `product` is the cost of multiplying two weights.
    fn plan_convolution(&self, other: &Self, product: u64) -> Plan {
        let (short, long) = self.shorter_first(other);
        let stride = short.common_stride(long);
        let size = short.slots(stride).saturating_add(long.slots(stride)) - 1;
        let mut products = short.len().saturating_mul(long.slots(stride));
        if !W::EXACT && short.len() > SKIPPING_PAYS {
            let deviation = rough_square_root(short.variance());
            let band = BAND_DEVIATIONS * deviation / stride as f64 + BAND_EDGES;
            products = products.min(size.saturating_mul(band as u64));
        }
        let cost = products.saturating_mul(product).saturating_add(size.saturating_mul(LAID_OUT));
        let cost = cost.saturating_add(short.cost_of_gaps(long, stride, size));
        Plan { method: Method::Convolve { stride }, size, cost }
    }

    /// What it takes to tell which of `size` slots are possible, and to pass over the empty ones.
    fn cost_of_gaps(&self, long: &Self, stride: u64, size: u64) -> u64 {
        let mut cost = 0;
        if self.slots(stride) / SPARSE > self.len() {
            cost = size.saturating_mul(SPARSE_SLOT + self.slots(stride) / SLOTS_PASSED_OVER);
        }
        if !self.reaches_every_slot(long, stride) {
            let runs =
                |odds: &Self| odds.values.chunk_by(|a, b| b.abs_diff(*a) == stride).count() as u64;
            cost = cost.saturating_add(runs(self) * runs(long) * PAIR_OF_RUNS);
        }
        cost
    }

    fn shorter_first<'a>(&'a self, other: &'a Self) -> (&'a Self, &'a Self) {
        if self.len() <= other.len() { (self, other) } else { (other, self) }
    }

    fn sorted_pairs(&self, other: &Self, total: W) -> Self {
        let mut sums = Vec::with_capacity(self.values.len() * other.values.len());
        for (b, b_weight) in other.pairs() {
            sums.extend(self.pairs().map(|(a, a_weight)| (a + b, a_weight.times(b_weight))));
        }
        Self::from_weights(sums, total)
    }

    fn convolved(&self, other: &Self, stride: u64, total: W) -> Self {
        let (short, long) = self.shorter_first(other);
        let mut weights = W::convolve(&short.dense(stride), &long.dense(stride));
        let least = self.values[0] + other.values[0];
        let value = |slot| value_at(least, slot, stride);
        let slots = 0..weights.len();
        let values = if short.reaches_every_slot(long, stride) {
            slots.map(value).collect()
        } else {
            // Weights cannot tell which sums are possible, because they underflow.
            let reachable = short.reachable_slots(long, stride);
            let mut flags = reachable.iter();
            weights.retain(|_| flags.next() == Some(&true));
            slots.filter(|&slot| reachable[slot]).map(value).collect()
        };
        Self { values, weights, total, tail: None }
    }

    /// The usual case: `long` has no empty slot, and is wide enough to bridge each gap of `self`.
    fn reaches_every_slot(&self, long: &Self, stride: u64) -> bool {
        let width = long.slots(stride);
        let mut gaps = self.values.windows(2).map(|pair| pair[1].abs_diff(pair[0]) / stride);
        width == long.len() && gaps.all(|gap| gap <= width)
    }

    /// Which slots of the dense sum are possible.
    ///
    /// Two runs of consecutive outcomes add up to one run. So this marks where each such run opens
    /// and closes, and a slot is possible where at least one is open.
    fn reachable_slots(&self, long: &Self, stride: u64) -> Vec<bool> {
        let mut opened = vec![0i32; (self.slots(stride) + long.slots(stride)) as usize];
        let short_slots: Vec<usize> = self.filled_slots(stride).collect();
        let short_runs: Vec<&[usize]> = short_slots.chunk_by(|a, b| a + 1 == *b).collect();
        for long_run in long.values.chunk_by(|a, b| b.abs_diff(*a) == stride) {
            let long_start = (long_run[0].abs_diff(long.values[0]) / stride) as usize;
            for short_run in &short_runs {
                let start = long_start + short_run[0];
                opened[start] += 1;
                opened[start + long_run.len() + short_run.len() - 1] -= 1;
            }
        }
        let mut open = 0;
        let reachable = opened.into_iter().map(|change| {
            open += change;
            open > 0
        });
        reachable.collect()
    }
}
