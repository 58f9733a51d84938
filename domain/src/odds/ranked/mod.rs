//! Sums of the highest, lowest or middle of several independent outcomes.
//!
//! Trying every way in which the dice can fall is exponential. The method here is icepool's: walk
//! over the values instead of the dice, from one end, and at each ask how many of the dice still
//! unplaced show it, which is a binomial. Dice are so placed in the order of their ranks, and it
//! is known at once whether each is kept. All that the walk need remember is how many dice of each
//! kind it has placed, and the odds of the sum of those that it kept.
//!
//! `plan` prepares and prices the walk, `steps` lists the values, and `walk` goes over them.

mod binomial;
mod plan;
mod steps;
mod tally;
mod walk;

pub(crate) use plan::ranked_sum;
pub(crate) use steps::{Lot, Worth};
