//! The sum of many like outcomes, which is a power of one polynomial.
//!
//! The general method walks the bits of the count from the highest. At each it doubles the number
//! of terms summed, by squaring or by adding them one at a time, whichever is priced lower.
//!
//! Exact weights have a faster way: J. C. P. Miller's recurrence, which gets each coefficient of
//! the power from the few before it. It subtracts, so floats would lose their tails to it.

use alloc::vec;
use alloc::vec::Vec;

use super::dense::value_at;
use crate::odds::budget::{product_cost, room_for};
use crate::odds::weight::{power, sum_of};
use crate::odds::{Budget, Distribution, TooLarge, Weight};

/// The recurrence computes every slot, possible or not. So it is used only where at least one slot
/// in so many holds an outcome. Chosen by trial.
const SPARSEST_FOR_RECURRENCE: u64 = 64;

impl<W: Weight> Distribution<W> {
    /// The distribution of the sum of `count` independent outcomes like this one.
    pub fn repeated(&self, count: u64, budget: &mut Budget) -> Result<Self, TooLarge> {
        if let Some(&value) = self.only() {
            return times(value, count).map(Self::certain);
        }
        let fewest_outcomes = self.len().saturating_sub(1).saturating_mul(count);
        room_for(fewest_outcomes, self.total.bits().saturating_mul(count))?;
        self.repeated_with(count, budget, |_| {})
    }

    /// Like [`Self::repeated`]. `prune` may drop outcomes from each partial sum.
    pub(in crate::odds) fn repeated_with(
        &self,
        count: u64,
        budget: &mut Budget,
        prune: impl Fn(&mut Self),
    ) -> Result<Self, TooLarge> {
        if count == 0 {
            Ok(Self::certain(0))
        } else if W::EXACT && count > 2 && self.suits_the_recurrence() {
            self.power_by_recurrence(count, budget)
        } else {
            self.power_by_doubling(count, budget, prune)
        }
    }

    fn suits_the_recurrence(&self) -> bool {
        let degree = self.slots(self.stride()) - 1;
        self.len() > 1 && degree / SPARSEST_FOR_RECURRENCE < self.len()
    }

    fn power_by_doubling(
        &self,
        count: u64,
        budget: &mut Budget,
        prune: impl Fn(&mut Self),
    ) -> Result<Self, TooLarge> {
        let mut sum = self.clone();
        let mut summed = 1;
        for bit in (0..count.ilog2()).rev() {
            // Added one at a time, the terms double the sum's length, so on average each costs
            // one and a half times what the first does.
            let one_at_a_time = sum.cost_of_plus(self).saturating_mul(summed * 3 / 2);
            if sum.cost_of_plus(&sum) <= one_at_a_time {
                sum = sum.plus(&sum, budget)?;
                prune(&mut sum);
                summed *= 2;
            }
            while summed < count >> bit {
                sum = sum.plus(self, budget)?;
                prune(&mut sum);
                summed += 1;
            }
        }
        Ok(sum)
    }

    fn power_by_recurrence(&self, count: u64, budget: &mut Budget) -> Result<Self, TooLarge> {
        let stride = self.stride();
        let length = (self.slots(stride) - 1).saturating_mul(count).saturating_add(1);
        let bits = self.total.bits().saturating_mul(count);
        budget.make_room(length, bits)?;
        // Each term of the recurrence takes two products.
        let term_cost = 2 * product_cost::<W>(bits, self.total.bits());
        budget.spend((length * self.len()).saturating_mul(term_cost))?;
        // If the two extreme sums fit, so does every other.
        let least = times(self.values[0], count)?;
        times(self.values[self.values.len() - 1], count)?;

        let coefficients = self.coefficients_of_power(count, length, stride).into_iter();
        let possible = coefficients.enumerate().filter(|(_, weight)| !weight.is_zero());
        let (values, weights) =
            possible.map(|(slot, weight)| (value_at(least, slot, stride), weight)).unzip();
        let mut sum = Self { values, weights, total: power(&self.total, count), tail: None };

        if let Some(tail) = &self.tail {
            // What is not listed has one term in the tail, and the others anywhere.
            let mut unlisted = sum.total.clone();
            unlisted.subtract(&sum_of(&sum.weights));
            let others = self.bounds().rising(|end| end.checked_mul(count as i64 - 1));
            sum.add_within(tail.bounds.plus(others), unlisted);
        }
        Ok(sum)
    }

    /// The first `length` coefficients `p` of the `n`th power of this polynomial `a`.
    ///
    /// Differentiating `p = a^n` gives `a p' = n a' p`, and so, with `j` from 1,
    /// `k a[0] p[k] = Σ ((n + 1) j - k) a[j] p[k - j]`.
    fn coefficients_of_power(&self, n: u64, length: u64, stride: u64) -> Vec<W> {
        let mut coefficients = vec![power(&self.weights[0], n)];
        for k in 1..length {
            // Weights have no sign, so the negative terms are summed apart.
            let mut positive = W::count(0);
            let mut negative = W::count(0);
            for (j, weight) in self.filled_slots(stride).zip(&self.weights).skip(1) {
                let Some(earlier) = k.checked_sub(j as u64) else { break };
                let scaled_j = (n + 1) * j as u64;
                let factor = weight.times(&W::count(scaled_j.abs_diff(k)));
                let terms = if scaled_j >= k { &mut positive } else { &mut negative };
                terms.add_product(&coefficients[earlier as usize], &factor);
            }
            positive.subtract(&negative);
            coefficients.push(positive.over(&self.weights[0].times(&W::count(k))));
        }
        coefficients
    }
}

fn times(value: i64, count: u64) -> Result<i64, TooLarge> {
    let count = i64::try_from(count).map_err(|_| TooLarge::Overflow)?;
    value.checked_mul(count).ok_or(TooLarge::Overflow)
}
