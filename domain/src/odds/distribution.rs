//! The one distribution that every solver returns.

use alloc::vec;
use alloc::vec::Vec;

use super::Bounds;
use super::weight::{Probability, Weight, sum_of};

/// Every possible outcome with its weight, in ascending order.
///
/// An outcome is listed because it is possible, even if its `f64` weight has underflowed. An
/// endless distribution is cut where the rest, [`Self::cut_off`], is negligible.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution<W, V = i64> {
    pub(crate) values: Vec<V>,
    pub(crate) weights: Vec<W>,
    pub(crate) total: W,
    pub(crate) tail: Option<Tail<W, V>>,
}

/// The weight that was cut off, and where its outcomes lie.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tail<W, V = i64> {
    pub(crate) weight: W,
    pub(crate) bounds: Bounds<V>,
}

impl<W: Weight, V: Ord + Clone> Tail<W, V> {
    /// Adds weight to a tail, which is made if need be.
    pub(crate) fn add(tail: &mut Option<Self>, bounds: Bounds<V>, weight: W) {
        match tail {
            Some(tail) => {
                tail.weight.add(&weight);
                tail.bounds = tail.bounds.clone().hull(bounds);
            }
            None => *tail = Some(Self { weight, bounds }),
        }
    }
}

impl<W: Weight, V: Ord + Clone> Distribution<W, V> {
    /// A single outcome.
    pub fn certain(value: V) -> Self {
        Self { values: vec![value], weights: vec![W::count(1)], total: W::count(1), tail: None }
    }

    /// Equally likely cases, several of which may have the same outcome. There is at least one.
    pub(crate) fn uniform(cases: impl IntoIterator<Item = V>) -> Self {
        let mut values: Vec<V> = cases.into_iter().collect();
        values.sort_unstable();
        let weights = values.chunk_by(V::eq).map(|run| W::count(run.len() as u64)).collect();
        let total = W::count(values.len() as u64);
        values.dedup();
        Self { values, weights, total, tail: None }.normalised()
    }

    /// Sorts the outcomes and merges equal ones.
    pub(crate) fn from_weights(mut outcomes: Vec<(V, W)>, total: W) -> Self {
        outcomes.sort_by(|(a, _), (b, _)| a.cmp(b));
        outcomes.dedup_by(|(value, weight), (kept_value, kept_weight)| {
            let same = value == kept_value;
            if same {
                kept_weight.add(weight);
            }
            same
        });
        let (values, weights) = outcomes.into_iter().unzip();
        Self { values, weights, total, tail: None }
    }

    /// Brings floats to a total of 1. Exact weights stay as they are.
    pub(crate) fn normalised(mut self) -> Self {
        if !W::EXACT {
            let total = core::mem::replace(&mut self.total, W::count(1));
            // A total that has underflowed leaves nothing to share out.
            if !total.is_zero() {
                self.change_weights(|weight| weight.over(&total));
            }
        }
        self
    }

    /// Changes the weight of each outcome and of the tail, but not the total.
    pub(super) fn change_weights(&mut self, change: impl Fn(&W) -> W) {
        for weight in &mut self.weights {
            *weight = change(weight);
        }
        if let Some(tail) = &mut self.tail {
            tail.weight = change(&tail.weight);
        }
    }

    /// The least outcome, or `None` if there is no end below.
    pub fn min(&self) -> Option<V> {
        self.bounds().low
    }

    /// The greatest outcome, or `None` if there is no end above.
    pub fn max(&self) -> Option<V> {
        self.bounds().high
    }

    /// The probability left out, which also bounds the error of each outcome.
    pub fn cut_off(&self) -> f64 {
        self.tail.as_ref().map_or(0.0, |tail| self.share(tail.weight.clone()).to_f64())
    }

    /// Each possible outcome with its probability.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (&V, Probability<W>)> {
        let certain = self.only().is_some();
        self.pairs().map(move |(value, weight)| {
            (value, Probability { certain, ..self.share(weight.clone()) })
        })
    }

    /// The probability that the outcome passes `test`, short by at most [`Self::cut_off`].
    pub fn probability(&self, test: impl Fn(&V) -> bool) -> Probability<W> {
        let passing = self.values.iter().filter(|value| test(value)).count();
        let weight =
            sum_of(self.pairs().filter(|(value, _)| test(value)).map(|(_, weight)| weight));
        let certain = passing == self.values.len() && self.tail.is_none();
        Probability { possible: passing > 0, certain, ..self.share(weight) }
    }

    /// The probability of an event of this weight that is possible and not certain.
    fn share(&self, weight: W) -> Probability<W> {
        Probability { weight, total: self.total.clone(), possible: true, certain: false }
    }

    /// The outcome, if it is certain.
    pub(crate) fn only(&self) -> Option<&V> {
        match (self.values.as_slice(), &self.tail) {
            ([value], None) => Some(value),
            _ => None,
        }
    }

    /// Each listed outcome with its weight.
    pub(crate) fn pairs(&self) -> impl ExactSizeIterator<Item = (&V, &W)> + DoubleEndedIterator {
        self.values.iter().zip(&self.weights)
    }

    /// The weight of the listed outcomes and the tail. It is below the total if any were dropped.
    pub(super) fn weight_with_tail(&self) -> W {
        let mut weight = sum_of(&self.weights);
        if let Some(tail) = &self.tail {
            weight.add(&tail.weight);
        }
        weight
    }

    /// The number of listed outcomes.
    pub(crate) fn len(&self) -> u64 {
        self.values.len() as u64
    }

    /// Where the listed outcomes lie, if there are any.
    pub(crate) fn listed_bounds(&self) -> Option<Bounds<V>> {
        let low = self.values.first()?;
        let high = self.values.last()?;
        Some(Bounds { low: Some(low.clone()), high: Some(high.clone()) })
    }

    /// Where the outcomes that were cut off lie, if there are any.
    pub(crate) fn cut_bounds(&self) -> Option<Bounds<V>> {
        self.tail.as_ref().map(|tail| tail.bounds.clone())
    }

    /// Where all the outcomes lie.
    pub(crate) fn bounds(&self) -> Bounds<V> {
        match (self.listed_bounds(), self.cut_bounds()) {
            (Some(listed), Some(cut)) => listed.hull(cut),
            (Some(bounds), None) | (None, Some(bounds)) => bounds,
            (None, None) => Bounds::ENDLESS,
        }
    }

    /// Adds weight whose outcome is known only to lie in `bounds`. If that leaves one choice, it
    /// is an ordinary outcome: this is how `1d6! >= 5` comes out exact.
    pub(crate) fn add_within(&mut self, bounds: Bounds<V>, weight: W) {
        let Some(value) = bounds.only() else { return Tail::add(&mut self.tail, bounds, weight) };
        match self.values.binary_search(value) {
            Ok(index) => self.weights[index].add(&weight),
            Err(index) => {
                self.values.insert(index, value.clone());
                self.weights.insert(index, weight);
            }
        }
    }

    /// Applies a function that never decreases to every outcome.
    pub(crate) fn map_rising<U: Ord + Clone>(
        self,
        function: impl Fn(V) -> U,
    ) -> Distribution<W, U> {
        let outcomes = self.values.into_iter().map(&function).zip(self.weights).collect();
        let mut mapped = Distribution::from_weights(outcomes, self.total);
        if let Some(Tail { weight, bounds }) = self.tail {
            mapped.add_within(bounds.rising(|end| Some(function(end))), weight);
        }
        mapped
    }
}

impl<W: Weight> Distribution<W> {
    /// The expected value.
    pub fn mean(&self) -> f64 {
        self.pairs().map(|(&value, weight)| value as f64 * weight.ratio(&self.total)).sum()
    }

    /// The mean's magnitude as a numerator and a denominator, in lowest terms if weights are
    /// exact, and whether it is negative. `None` if anything was cut off.
    pub fn mean_fraction(&self) -> Option<(W, W, bool)> {
        if self.tail.is_some() {
            return None;
        }
        // Weights have no sign, so the outcomes on each side of 0 are summed apart.
        let mut above = W::count(0);
        let mut below = W::count(0);
        for (&value, weight) in self.pairs() {
            let side = if value < 0 { &mut below } else { &mut above };
            side.add_product(weight, &W::count(value.unsigned_abs()));
        }
        let negative = below > above;
        let (mut weight, smaller) = if negative { (below, above) } else { (above, below) };
        weight.subtract(&smaller);
        let (numerator, denominator) = self.share(weight).fraction();
        Some((numerator, denominator, negative))
    }

    /// The expected squared distance from the mean.
    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        let squared = |value: i64| (value as f64 - mean) * (value as f64 - mean);
        self.pairs().map(|(&value, weight)| squared(value) * weight.ratio(&self.total)).sum()
    }

    /// Caps every outcome, those that were cut off too.
    pub(crate) fn at_most(mut self, cap: i64) -> Self {
        if let Some(tail) = &mut self.tail {
            tail.bounds.high.get_or_insert(cap);
        }
        self.map_rising(|value| value.min(cap))
    }
}
