//! Making distributions from others.
//!
//! A cut tail goes through each operation as a range. Where that narrows to one value, the tail
//! becomes an ordinary outcome again.

use alloc::vec::Vec;

use super::budget::{ALLOCATED, SORTED, product_cost};
use super::distribution::Tail;
use super::weight::sum_of;
use super::{Bounds, Budget, Distribution, Mixer, Probability, TooLarge, Weight};

/// The cost of computing one outcome from others, and sorting it in.
const COMPUTED: u64 = 4 * SORTED;
/// What [`Distribution::trimmed`] may take from each endless end.
const TRIMMED: f64 = 2e-13;

/// The weight of one case, and the distribution in that case.
pub(crate) type Part<W, V = i64> = (W, Distribution<W, V>);

impl<W: Weight, V: Ord + Clone> Distribution<W, V> {
    /// An outcome that is known only to lie within `bounds`.
    pub(crate) fn somewhere(bounds: Bounds<V>) -> Self {
        let mut unknown = Self::from_weights(Vec::new(), W::count(1));
        unknown.add_within(bounds, W::count(1));
        unknown
    }

    /// The outcome, if it is certain.
    pub(crate) fn only(&self) -> Option<&V> {
        self.values.first().filter(|_| self.values.len() == 1 && self.tail.is_none())
    }

    /// Where the outcomes that were cut off lie.
    pub(crate) fn cut_bounds(&self) -> Option<Bounds<V>> {
        self.tail.as_ref().map(|tail| tail.bounds.clone())
    }

    /// One of `parts`, each as likely as its weight.
    pub(crate) fn mixture(
        parts: impl IntoIterator<Item = Part<W, V>>,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let (mut mixer, mut total) = (Mixer::new(), W::count(0));
        for (weight, part) in parts {
            mixer.add(&weight, &part, budget)?;
            total.add(&weight);
        }
        mixer.finish(&if W::EXACT { total } else { W::count(1) })
    }

    /// Follows each outcome with a distribution of its own. What was cut off ends within `cut`.
    pub(crate) fn then<U: Ord + Clone, E: From<TooLarge>>(
        &self,
        budget: &mut Budget,
        mut next: impl FnMut(&V, &mut Budget) -> Result<Distribution<W, U>, E>,
        cut: impl FnOnce(Bounds<V>) -> Bounds<U>,
    ) -> Result<Distribution<W, U>, E> {
        if let Some(value) = self.only() {
            return next(value, budget);
        }
        budget.afford(self.len().saturating_mul(ALLOCATED))?;
        let mut mixer = Mixer::new();
        for (value, weight) in self.pairs() {
            mixer.add(weight, &next(value, budget)?, budget)?;
        }
        if let Some(Tail { weight, bounds }) = &self.tail {
            mixer.add(weight, &Distribution::somewhere(cut(bounds.clone())), budget)?;
        }
        Ok(mixer.finish(&self.total)?)
    }

    /// Applies `f` to each outcome, and `cut` to the range of those that were cut off.
    pub(crate) fn map<U: Ord + Clone, E: From<TooLarge>>(
        self,
        budget: &mut Budget,
        f: impl Fn(V) -> Result<U, E>,
        cut: impl FnOnce(Bounds<V>) -> Bounds<U>,
    ) -> Result<Distribution<W, U>, E> {
        budget.spend(self.len() * SORTED + ALLOCATED)?;
        let outcomes = self.values.into_iter().zip(self.weights).map(|(v, w)| Ok((f(v)?, w)));
        let mut mapped =
            Distribution::from_weights(outcomes.collect::<Result<_, E>>()?, self.total);
        if let Some(Tail { weight, bounds }) = self.tail {
            mapped.add_within(cut(bounds), weight);
        }
        Ok(mapped)
    }

    /// Applies `f` to each pair of independent outcomes, and `cut` where either was cut off.
    pub(crate) fn combine<B: Ord + Clone, U: Ord + Clone, E: From<TooLarge>>(
        &self,
        other: &Distribution<W, B>,
        budget: &mut Budget,
        f: impl Fn(&V, &B) -> Result<U, E>,
        cut: impl Fn(Bounds<V>, Bounds<B>) -> Bounds<U>,
    ) -> Result<Distribution<W, U>, E> {
        let (bits, other_bits) = (self.total.bits(), other.total.bits());
        let each = COMPUTED + product_cost::<W>(bits, other_bits);
        budget.spend((self.len() * other.len()).saturating_mul(each).saturating_add(ALLOCATED))?;
        let mut mixer = Mixer::new();
        for (a, a_weight) in self.pairs() {
            for (b, b_weight) in other.pairs() {
                mixer.add_outcome(f(a, b)?, a_weight.times(b_weight));
            }
            if let Some(Tail { weight, bounds }) = &other.tail {
                mixer.add_within(
                    cut(Bounds::point(a.clone()), bounds.clone()),
                    a_weight.times(weight),
                );
            }
            mixer.stay_small(bits + other_bits)?;
        }
        if let Some(Tail { weight, bounds }) = &self.tail {
            let listed = other.pairs().map(|(b, weight)| (Bounds::point(b.clone()), weight));
            let unlisted = other.tail.as_ref().map(|tail| (tail.bounds.clone(), &tail.weight));
            for (b, b_weight) in listed.chain(unlisted) {
                mixer.add_within(cut(bounds.clone(), b), weight.times(b_weight));
            }
        }
        Ok(mixer.finish(&self.total.times(&other.total))?)
    }

    /// The part whose outcomes pass `test`, if that can happen. `cut` says whether the tail does.
    pub(crate) fn given(&self, test: impl Fn(&V) -> bool, cut: bool) -> Option<Part<W, V>> {
        let passing = self.pairs().filter(|(value, _)| test(value));
        let (values, weights): (Vec<V>, Vec<W>) =
            passing.map(|(v, w)| (v.clone(), w.clone())).unzip();
        let tail = self.tail.clone().filter(|_| cut);
        let total = sum_of(weights.iter().chain(tail.as_ref().map(|tail| &tail.weight)));
        let possible = !values.is_empty() || tail.is_some();
        possible.then(|| (total.clone(), Self { values, weights, total, tail }.normalised()))
    }

    /// Moves the outcomes from `low` up into the tail.
    pub(crate) fn cut_from(&mut self, low: &V) {
        let start = self.values.partition_point(|value| value < low);
        self.cut(start..self.values.len());
    }

    /// Cuts off the least likely outcomes at each endless end. They are the only ones whose weights
    /// a far smaller tail leaves noticeably short.
    pub(crate) fn trimmed(mut self) -> Self {
        let Some(bounds) = self.cut_bounds() else { return self };
        let negligible = |weights: &mut dyn Iterator<Item = &W>, total: &W| {
            let held = weights.scan(0.0, |held, weight| {
                *held += weight.ratio(total);
                Some(*held)
            });
            held.take_while(|&held| held < TRIMMED).count()
        };
        if bounds.high.is_none() {
            let count = negligible(&mut self.weights.iter().rev(), &self.total);
            self.cut(self.values.len() - count..self.values.len());
        }
        if bounds.low.is_none() {
            self.cut(0..negligible(&mut self.weights.iter(), &self.total));
        }
        self
    }

    fn cut(&mut self, places: core::ops::Range<usize>) {
        for (value, weight) in self.values.drain(places.clone()).zip(self.weights.drain(places)) {
            Tail::add(&mut self.tail, Bounds::point(value), weight);
        }
    }

    /// The same odds over `total`, a multiple of the present one.
    pub(super) fn rescale(&mut self, total: &W) {
        if W::EXACT && self.total != *total {
            let factor = total.over(&self.total);
            let cut = self.tail.as_mut().map(|tail| &mut tail.weight);
            for weight in self.weights.iter_mut().chain(cut).chain([&mut self.total]) {
                *weight = weight.times(&factor);
            }
        }
    }

    /// The probability of `least` or more, which counts the tail where it can.
    pub fn at_least(&self, least: &V) -> Probability<W> {
        let mut reached = self.probability(|value| value >= least);
        if let Some(Tail { weight, bounds }) = &self.tail {
            if bounds.low.as_ref().is_some_and(|low| low >= least) {
                reached.weight.add(weight);
            }
            reached.possible |= bounds.high.as_ref().is_none_or(|high| high >= least);
            reached.certain = self.min().is_some_and(|min| min >= *least);
        }
        reached
    }
}
