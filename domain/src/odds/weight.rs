//! The two kinds of weight, and a single probability.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Debug;

use super::kernel;

/// How likely an outcome is, relative to its distribution's total.
///
/// `f64` weights stay normalised: their total is 1. Exact weights are whole counts over one
/// denominator; implement this trait on a big unsigned integer to get them.
pub trait Weight: Clone + Debug + PartialOrd {
    /// Whether weights are whole counts.
    const EXACT: bool;

    /// A whole number.
    fn count(count: u64) -> Self;
    /// Adds `other` in place.
    fn add(&mut self, other: &Self);
    /// Subtracts `other`, which is never greater, in place.
    fn subtract(&mut self, other: &Self);
    /// The product.
    #[must_use]
    fn times(&self, other: &Self) -> Self;
    /// The quotient. For exact weights the division never leaves a remainder.
    #[must_use]
    fn over(&self, other: &Self) -> Self;
    /// The greatest common divisor of two totals.
    #[must_use]
    fn gcd(&self, other: &Self) -> Self;
    /// `self / total` as the nearest float.
    fn ratio(&self, total: &Self) -> f64;
    /// The size in bits, from which the cost of arithmetic is estimated.
    fn bits(&self) -> u64;
    /// Whether this is 0.
    fn is_zero(&self) -> bool;

    /// Adds `a * b` in place.
    fn add_product(&mut self, a: &Self, b: &Self) {
        self.add(&a.times(b));
    }

    /// The product of two polynomials, given by their coefficients. Neither is empty.
    fn convolve(short: &[Self], long: &[Self]) -> Vec<Self> {
        let mut product = vec![Self::count(0); short.len() + long.len() - 1];
        for (offset, factor) in short.iter().enumerate().filter(|(_, factor)| !factor.is_zero()) {
            for (sum, weight) in product[offset..].iter_mut().zip(long) {
                sum.add_product(weight, factor);
            }
        }
        product
    }
}

impl Weight for f64 {
    const EXACT: bool = false;

    #[inline]
    fn count(count: u64) -> Self {
        count as f64
    }
    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }
    #[inline]
    fn subtract(&mut self, other: &Self) {
        *self -= other;
    }
    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }
    #[inline]
    fn over(&self, other: &Self) -> Self {
        self / other
    }
    #[inline]
    fn gcd(&self, _: &Self) -> Self {
        1.0
    }
    #[inline]
    fn ratio(&self, total: &Self) -> f64 {
        self / total
    }
    #[inline]
    fn bits(&self) -> u64 {
        0
    }
    #[inline]
    fn is_zero(&self) -> bool {
        *self == 0.0
    }
    fn convolve(short: &[Self], long: &[Self]) -> Vec<Self> {
        kernel::convolve(short, long)
    }
}

pub(crate) fn sum_of<'a, W: Weight + 'a>(weights: impl IntoIterator<Item = &'a W>) -> W {
    let mut sum = W::count(0);
    for weight in weights {
        sum.add(weight);
    }
    sum
}

/// A power by repeated squaring, from the exponent's highest bit down.
pub(crate) fn power<W: Weight>(base: &W, exponent: u64) -> W {
    let mut result = W::count(1);
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        result = result.times(&result);
        if (exponent >> bit) & 1 == 1 {
            result = result.times(base);
        }
    }
    result
}

/// The least common multiple of two exact totals.
pub(crate) fn common_multiple<W: Weight>(a: &W, b: &W) -> W {
    a.times(&b.over(&a.gcd(b)))
}

/// The probability of one event.
///
/// Whether the event is possible or certain is known apart from its weight, which may have
/// underflowed or rounded to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Probability<W> {
    pub(crate) weight: W,
    pub(crate) total: W,
    pub(crate) possible: bool,
    pub(crate) certain: bool,
}

impl<W: Weight> Probability<W> {
    /// The probability as a float: 0 only if impossible, and 1 only if certain.
    pub fn to_f64(&self) -> f64 {
        if !self.possible {
            0.0
        } else if self.certain {
            1.0
        } else {
            self.weight.ratio(&self.total).clamp(0f64.next_up(), 1f64.next_down())
        }
    }

    /// The numerator and denominator, in lowest terms if weights are exact.
    pub fn fraction(&self) -> (W, W) {
        if self.certain || self.weight.is_zero() {
            return (W::count(self.certain.into()), W::count(1));
        }
        let common = self.weight.gcd(&self.total);
        (self.weight.over(&common), self.total.over(&common))
    }
}
