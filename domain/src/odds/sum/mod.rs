//! Sums of independent outcomes.
//!
//! Read a distribution as a polynomial, with each outcome as an exponent and its weight as the
//! coefficient. The sum of two outcomes is then the product of their polynomials (`pair`), and the
//! sum of many like outcomes is a power (`repeated`). Both are fastest on arrays that have a slot
//! for every value (`dense`).

mod dense;
mod pair;
mod repeated;
