//! Weights of sums in a dense array, which the walk adds to in place.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::odds::distribution::Tail;
use crate::odds::weight::sum_of;
use crate::odds::{Bounds, Distribution, Weight};

/// Where sums lie: each term is `least` plus up to `width` strides.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) least: i64,
    pub(super) stride: u64,
    pub(super) width: u64,
}

impl Lattice {
    /// How many different sums so many terms can have.
    pub(super) fn slots(self, terms: u64) -> u64 {
        self.width.saturating_mul(terms).saturating_add(1)
    }

    fn slot(self, sum: i64, terms: u64) -> usize {
        let distance = sum.abs_diff(self.least * terms as i64);
        // Division is slow, and the stride is nearly always 1.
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
    /// The slots outside this range are empty.
    used: Range<usize>,
    tail: Option<Tail<W>>,
}

impl<W: Weight> Tally<W> {
    pub(super) fn empty(lattice: Lattice, terms: u64) -> Self {
        let slots = lattice.slots(terms) as usize;
        let weights = vec![W::count(0); slots];
        Self { lattice, terms, weights, possible: vec![false; slots], used: 0..0, tail: None }
    }

    /// A sum that is 0 for certain.
    pub(super) fn of_no_terms(lattice: Lattice) -> Self {
        let weights = vec![W::count(1)];
        Self { lattice, terms: 0, weights, possible: vec![true], used: 0..1, tail: None }
    }

    pub(super) fn len(&self) -> u64 {
        self.used.len() as u64
    }

    /// Adds `factor` times the sums of `from` and `more`, which holds the terms that `from` lacks.
    pub(super) fn add(&mut self, from: &Self, more: &Distribution<W>, factor: &W) {
        if let Some(Tail { weight, bounds }) = &from.tail {
            let weight = weight.times(factor).times(&more.total);
            Tail::add(&mut self.tail, bounds.plus(more.bounds()), weight);
        }
        if from.used.is_empty() {
            return;
        }
        for (&value, weight) in more.pairs() {
            let shift = self.lattice.slot(value, self.terms - from.terms);
            self.add_shifted(from, shift, &weight.times(factor));
        }
        if let Some(Tail { weight, bounds }) = &more.tail {
            let sum = |slot| Some(from.lattice.sum(slot, from.terms));
            let listed = Bounds { low: sum(from.used.start), high: sum(from.used.end - 1) };
            let weight = weight.times(factor).times(&sum_of(&from.weights[from.used.clone()]));
            Tail::add(&mut self.tail, bounds.plus(listed), weight);
        }
    }

    /// Adds `factor` times the listed weights of `from`, each `shift` slots further up.
    fn add_shifted(&mut self, from: &Self, shift: usize, factor: &W) {
        let source = from.used.clone();
        let start = source.start + shift;
        let end = source.end + shift;
        for (sum, weight) in self.weights[start..end].iter_mut().zip(&from.weights[source.clone()])
        {
            sum.add_product(weight, factor);
        }
        for (sum, possible) in self.possible[start..end].iter_mut().zip(&from.possible[source]) {
            *sum |= possible;
        }
        self.used = if self.used.is_empty() {
            start..end
        } else {
            self.used.start.min(start)..self.used.end.max(end)
        };
    }

    pub(super) fn scale(&mut self, factor: &W) {
        for weight in &mut self.weights[self.used.clone()] {
            *weight = weight.times(factor);
        }
        if let Some(tail) = &mut self.tail {
            tail.weight = tail.weight.times(factor);
        }
    }

    pub(super) fn into_distribution(self, total: W) -> Distribution<W> {
        let slots = self.weights.into_iter().enumerate().filter(|&(slot, _)| self.possible[slot]);
        let (values, weights) =
            slots.map(|(slot, weight)| (self.lattice.sum(slot, self.terms), weight)).unzip();
        Distribution { values, weights, total, tail: self.tail }
    }
}
