//! Rolling an expression: `roller` works out the tree, and `pool` rolls the dice of each term.
//!
//! The order of draws is promised: terms from left to right; within one, its count, its sides and
//! its dice, and then each modifier in turn over the dice in order.

mod pool;
mod roller;

pub(super) use roller::{NoDice, Roller, value_without_chance};
