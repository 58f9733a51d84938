//! Probability distributions, computed and never sampled.
//!
//! A [`Distribution`] is generic over its [`Weight`]: `f64` for speed, or a big integer for exact
//! fractions. Both go through the same algorithms, and each costly one draws on a [`Budget`].

mod budget;
mod distribution;
mod enumeration;
mod hits_to_kill;
mod kernel;
mod mean_hits;
mod sum;
mod weight;

pub use budget::{Budget, TooLarge};
pub use distribution::Distribution;
pub use enumeration::{EveryOutcome, enumerate};
pub use weight::{Probability, Weight};

pub(crate) use distribution::Bounds;
