//! The one distribution that every solver returns.

use alloc::vec;
use alloc::vec::Vec;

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

/// An inclusive range. An end that is `None` is endless.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds<V> {
    pub(crate) low: Option<V>,
    pub(crate) high: Option<V>,
}

impl<V: Ord + Clone> Bounds<V> {
    pub(crate) const ENDLESS: Self = Self { low: None, high: None };

    pub(crate) fn point(value: V) -> Self {
        Self { low: Some(value.clone()), high: Some(value) }
    }

    /// The one value within, if there is only one.
    pub(crate) fn only(&self) -> Option<&V> {
        self.low.as_ref().filter(|_| self.low == self.high)
    }

    pub(crate) fn contains(&self, value: &V) -> bool {
        self.low.as_ref().is_none_or(|low| low <= value)
            && self.high.as_ref().is_none_or(|high| value <= high)
    }

    /// Applies a function that never decreases. An end for which it has no value becomes endless.
    pub(crate) fn rising<U>(self, f: impl Fn(V) -> Option<U>) -> Bounds<U> {
        Bounds { low: self.low.and_then(&f), high: self.high.and_then(&f) }
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.zip(other.low).map(|(a, b)| a.min(b)),
            high: self.high.zip(other.high).map(|(a, b)| a.max(b)),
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
        outcomes.sort_by(|a, b| a.0.cmp(&b.0));
        outcomes.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            if same {
                kept.1.add(&next.1);
            }
            same
        });
        let (values, weights) = outcomes.into_iter().unzip();
        Self { values, weights, total, tail: None }
    }

    pub(crate) fn normalised(mut self) -> Self {
        if !W::EXACT {
            let cut = self.tail.as_mut().map(|tail| &mut tail.weight);
            // A total that has underflowed leaves nothing to share out.
            for weight in self.weights.iter_mut().chain(cut).filter(|_| !self.total.is_zero()) {
                *weight = weight.over(&self.total);
            }
            self.total = W::count(1);
        }
        self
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
        self.tail.as_ref().map_or(0.0, |tail| self.share(tail.weight.clone(), false).to_f64())
    }

    /// Each possible outcome with its probability.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (&V, Probability<W>)> {
        let certain = self.values.len() == 1 && self.tail.is_none();
        self.pairs().map(move |(value, weight)| (value, self.share(weight.clone(), certain)))
    }

    /// The probability that the outcome passes `test`, short by at most [`Self::cut_off`].
    pub fn probability(&self, test: impl Fn(&V) -> bool) -> Probability<W> {
        let passing = self.values.iter().filter(|value| test(value)).count();
        let weight = sum_of(self.pairs().filter(|(value, _)| test(value)).map(|(_, w)| w));
        let certain = passing == self.values.len() && self.tail.is_none();
        Probability { possible: passing > 0, ..self.share(weight, certain) }
    }

    fn share(&self, weight: W, certain: bool) -> Probability<W> {
        Probability { weight, total: self.total.clone(), possible: true, certain }
    }

    pub(crate) fn pairs(&self) -> impl ExactSizeIterator<Item = (&V, &W)> + DoubleEndedIterator {
        self.values.iter().zip(&self.weights)
    }

    pub(crate) fn len(&self) -> u64 {
        self.values.len() as u64
    }

    /// Where the listed outcomes lie, if there are any.
    pub(crate) fn listed_bounds(&self) -> Option<Bounds<V>> {
        let (low, high) = (self.values.first()?, self.values.last()?);
        Some(Bounds { low: Some(low.clone()), high: Some(high.clone()) })
    }

    pub(crate) fn bounds(&self) -> Bounds<V> {
        let cut = self.tail.as_ref().map(|tail| tail.bounds.clone());
        let both = self.listed_bounds().into_iter().chain(cut);
        both.reduce(Bounds::hull).unwrap_or(Bounds::ENDLESS)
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
    pub(crate) fn map_rising<U: Ord + Clone>(self, f: impl Fn(V) -> U) -> Distribution<W, U> {
        let outcomes = self.values.into_iter().map(&f).zip(self.weights).collect();
        let mut mapped = Distribution::from_weights(outcomes, self.total);
        if let Some(Tail { weight, bounds: Bounds { low, high } }) = self.tail {
            mapped.add_within(Bounds { low: low.map(&f), high: high.map(&f) }, weight);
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
        let (mut above, mut below) = (W::count(0), W::count(0));
        for (&value, weight) in self.pairs() {
            let side = if value < 0 { &mut below } else { &mut above };
            side.add_product(weight, &W::count(value.unsigned_abs()));
        }
        let negative = below > above;
        let (mut weight, smaller) = if negative { (below, above) } else { (above, below) };
        weight.subtract(&smaller);
        let (numerator, denominator) = self.share(weight, false).fraction();
        self.tail.is_none().then_some((numerator, denominator, negative))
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
