//! Played odds as exact fractions.

use std::cmp::Ordering;

use oddsmith_domain::hand::play::Share;
use oddsmith_domain::odds::Weight;

use crate::{Chance, Exact};

/// A fraction, which is in lowest terms unless it is a sum that has yet to be divided.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ratio {
    numerator: Exact,
    denominator: Exact,
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.numerator
            .times(&other.denominator)
            .partial_cmp(&other.numerator.times(&self.denominator))
    }
}

impl Share for Ratio {
    /// Chosen by trial.
    const COST: u64 = 3;

    fn impossible() -> Self {
        Self { numerator: Exact::count(0), denominator: Exact::count(1) }
    }

    fn certain() -> Self {
        Self { numerator: Exact::count(1), denominator: Exact::count(1) }
    }

    fn add_times(&mut self, share: &Self, times: u64) {
        let common = self.denominator.gcd(&share.denominator);
        let own_factor = share.denominator.over(&common);
        let other_factor = self.denominator.over(&common).times(&Exact::count(times));
        self.numerator = self.numerator.times(&own_factor);
        self.numerator.add_product(&share.numerator, &other_factor);
        self.denominator = self.denominator.times(&own_factor);
    }

    fn over(self, count: u64) -> Self {
        let denominator = self.denominator.times(&Exact::count(count));
        let common = denominator.gcd(&self.numerator);
        Self { numerator: self.numerator.over(&common), denominator: denominator.over(&common) }
    }
}

impl From<Ratio> for Chance {
    fn from(ratio: Ratio) -> Self {
        let Ratio { numerator, denominator } = &ratio;
        let rounded = numerator.ratio(denominator);
        let p = if ratio.is_certain() { 1.0 } else { rounded.min(1f64.next_down()) };
        Self { p, fraction: Some(format!("{numerator}/{denominator}")) }
    }
}
