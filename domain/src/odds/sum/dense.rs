//! A distribution laid out as an array, with a slot for every value from its least to its greatest.
//!
//! Slots are one stride apart, so that the multiples of 1000 take no more room than 1, 2, 3.

use alloc::borrow::Cow;
use alloc::vec;

use crate::fraction::gcd;
use crate::odds::{Distribution, Weight};

impl<W: Weight> Distribution<W> {
    /// The greatest step that lands on every outcome.
    pub(in crate::odds) fn stride(&self) -> u64 {
        self.gcd_of_gaps(0).max(1)
    }

    /// The greatest step that lands on every outcome of each.
    pub(super) fn common_stride(&self, other: &Self) -> u64 {
        other.gcd_of_gaps(self.gcd_of_gaps(0)).max(1)
    }

    /// The greatest common divisor of `divisor` and every gap between outcomes.
    fn gcd_of_gaps(&self, mut divisor: u64) -> u64 {
        for pair in self.values.windows(2) {
            if divisor == 1 {
                break;
            }
            divisor = gcd(pair[1].abs_diff(pair[0]), divisor);
        }
        divisor
    }

    /// The length of the array.
    pub(in crate::odds) fn slots(&self, stride: u64) -> u64 {
        match (self.values.first(), self.values.last()) {
            (Some(&first), Some(&last)) => (last.abs_diff(first) / stride).saturating_add(1),
            _ => 1,
        }
    }

    /// The slot of each outcome.
    pub(super) fn filled_slots(&self, stride: u64) -> impl Iterator<Item = usize> {
        self.values.iter().map(move |value| {
            let distance = value.abs_diff(self.values[0]);
            // Division is slow, and the stride is nearly always 1.
            (if stride == 1 { distance } else { distance / stride }) as usize
        })
    }

    /// The weight in each slot.
    pub(super) fn dense(&self, stride: u64) -> Cow<'_, [W]> {
        if self.slots(stride) == self.len() {
            return Cow::Borrowed(&self.weights);
        }
        let mut dense = vec![W::count(0); self.slots(stride) as usize];
        for (slot, weight) in self.filled_slots(stride).zip(&self.weights) {
            dense[slot] = weight.clone();
        }
        Cow::Owned(dense)
    }
}

/// The value of a slot, in an array that starts at the value `first`.
pub(super) fn value_at(first: i64, slot: usize, stride: u64) -> i64 {
    first.wrapping_add_unsigned(slot as u64 * stride)
}
