//! The little of `std`'s mathematics that scores need.
//!
//! These are made of additions, products and quotients alone. Unlike a platform's own functions,
//! they give the same bits everywhere, and so do the decks and the files that rest on them.

use core::f32::consts::LN_2;

const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i32 = f32::MAX_EXP - 1;

/// The natural logarithm of a positive number, to about four decimals.
pub(super) fn ln(number: f32) -> f32 {
    let bits = number.to_bits();
    let exponent = (bits >> MANTISSA_BITS) as i32 - EXPONENT_BIAS;
    let mantissa = f32::from_bits(bits & ((1 << MANTISSA_BITS) - 1) | 1f32.to_bits());
    // The series of 2 atanh(z), in which z is at most a third.
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let square = z * z;
    let series = 1.0 + square * (1.0 / 3.0 + square * (1.0 / 5.0 + square / 7.0));
    exponent as f32 * LN_2 + 2.0 * z * series
}

/// The chance that has these log-odds, to about three decimals.
pub(super) fn logistic(log_odds: f32) -> f32 {
    const HALVINGS: u32 = 6;
    const BEYOND_DOUBT: f32 = 30.0;
    // The series of the exponential is short for a small number, and squaring undoes each halving.
    let small = -log_odds.clamp(-BEYOND_DOUBT, BEYOND_DOUBT) / (1 << HALVINGS) as f32;
    let series = 1.0 + small * (1.0 + small * (0.5 + small / 6.0));
    1.0 / (1.0 + (0..HALVINGS).fold(series, |power, _| power * power))
}
