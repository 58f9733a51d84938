//! Weights of sums in a dense array, which [`super::ranked`] adds to in place.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::distribution::Tail;
use super::weight::sum_of;
use super::{Bounds, Distribution, Weight};

/// Where sums lie: each term is `least` plus up to `width` strides.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) least: i64,
    pub(super) stride: u64,
    pub(super) width: u64,
}

impl Lattice {
    pub(super) fn slots(self, terms: u64) -> u64 {
        self.width.saturating_mul(terms).saturating_add(1)
    }

    fn slot(self, sum: i64, terms: u64) -> usize {
        let distance = sum.abs_diff(self.least * terms as i64);
        (if self.stride == 1 { distance } else { distance / self.stride }) as usize
    }

    fn sum(self, slot: usize, terms: u64) -> i64 {
        (self.least * terms as i64).wrapping_add_unsigned(slot as u64 * self.stride)
    }
}

/// The weight of each sum of so many terms.
pub(super) struct Tally<W> {
    lattice: Lattice,
    terms: u64,
    weights: Vec<W>,
    /// Kept apart from the weights, which may underflow.
    possible: Vec<bool>,
    used: Range<usize>,
    tail: Option<Tail<W>>,
}

impl<W: Weight> Tally<W> {
    pub(super) fn empty(lattice: Lattice, terms: u64) -> Self {
        let slots = lattice.slots(terms) as usize;
        let (weights, possible) = (vec![W::count(0); slots], vec![false; slots]);
        Self { lattice, terms, weights, possible, used: 0..0, tail: None }
    }

    /// The sum of nothing.
    pub(super) fn start(lattice: Lattice) -> Self {
        Self {
            weights: vec![W::count(1)],
            possible: vec![true],
            used: 0..1,
            ..Self::empty(lattice, 0)
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.used.len() as u64
    }

    /// Adds `factor` times the sums of `from` and `more`, which holds the terms that `from` lacks.
    pub(super) fn add(&mut self, from: &Self, more: &Distribution<W>, factor: &W) {
        let (weights, possible) =
            (&from.weights[from.used.clone()], &from.possible[from.used.clone()]);
        for (&value, weight) in more.pairs().filter(|_| !weights.is_empty()) {
            let start = from.used.start + self.lattice.slot(value, self.terms - from.terms);
            let (end, factor) = (start + weights.len(), weight.times(factor));
            for (sum, weight) in self.weights[start..end].iter_mut().zip(weights) {
                sum.add_product(weight, &factor);
            }
            for (sum, possible) in self.possible[start..end].iter_mut().zip(possible) {
                *sum |= possible;
            }
            let before = if self.used.is_empty() { start } else { self.used.start };
            self.used = before.min(start)..self.used.end.max(end);
        }
        if let Some(Tail { weight, bounds }) = &from.tail {
            let weight = weight.times(factor).times(&more.total);
            Tail::add(&mut self.tail, bounds.plus(more.bounds()), weight);
        }
        if let Some(Tail { weight, bounds }) = more.tail.as_ref().filter(|_| !weights.is_empty()) {
            let sum = |slot| Some(from.lattice.sum(slot, from.terms));
            let listed = Bounds { low: sum(from.used.start), high: sum(from.used.end - 1) };
            let weight = weight.times(factor).times(&sum_of(weights));
            Tail::add(&mut self.tail, bounds.plus(listed), weight);
        }
    }

    pub(super) fn scale(&mut self, factor: &W) {
        let cut = self.tail.as_mut().map(|tail| &mut tail.weight);
        self.weights[self.used.clone()].iter_mut().chain(cut).for_each(|w| *w = w.times(factor));
    }

    pub(super) fn into_distribution(self, total: W) -> Distribution<W> {
        let slots = self.weights.into_iter().enumerate().filter(|&(slot, _)| self.possible[slot]);
        let (values, weights) =
            slots.map(|(slot, w)| (self.lattice.sum(slot, self.terms), w)).unzip();
        Distribution { values, weights, total, tail: self.tail }
    }
}
