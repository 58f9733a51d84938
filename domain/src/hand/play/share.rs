//! Probabilities, as floats or as exact fractions.

/// A probability. The domain has no big integer, so exact fractions come from outside it.
pub trait Share: Clone + PartialOrd {
    /// How many times dearer a position is to solve with it than with floats.
    const COST: u64;

    /// The probability of what cannot happen.
    fn impossible() -> Self;
    /// The probability of what has to happen.
    fn certain() -> Self;
    /// Adds `share` so many times.
    fn add_times(&mut self, share: &Self, times: u64);
    /// Divides a sum of `count` shares, of which some are less than certain.
    fn over(self, count: u64) -> Self;

    /// Whether it is that of what has to happen.
    fn is_certain(&self) -> bool {
        *self == Self::certain()
    }
}

impl Share for f64 {
    const COST: u64 = 1;

    fn impossible() -> Self {
        0.0
    }

    fn certain() -> Self {
        1.0
    }

    fn add_times(&mut self, share: &Self, times: u64) {
        *self += share * times as f64;
    }

    /// Rounding must not make it certain.
    fn over(self, count: u64) -> Self {
        (self / count as f64).min(1f64.next_down())
    }
}

/// The probability over cases that are equally likely.
pub(super) struct Mean<S> {
    sum: S,
    cases: u64,
    is_certain: bool,
}

impl<S: Share> Mean<S> {
    pub(super) fn new() -> Self {
        Self { sum: S::impossible(), cases: 0, is_certain: true }
    }

    /// Adds so many cases, in each of which the probability is `share`.
    pub(super) fn add(&mut self, share: &S, cases: u64) {
        if cases > 0 {
            self.sum.add_times(share, cases);
            self.cases += cases;
            self.is_certain &= share.is_certain();
        }
    }

    pub(super) fn finish(self) -> S {
        if self.is_certain { S::certain() } else { self.sum.over(self.cases) }
    }
}
