//! From text to a tree.
//!
//! `grammar` reads all that can hold another expression, by recursive descent. What follows the
//! sides of a dice term cannot, and `modifiers` reads that from the text alone.

mod cursor;
mod grammar;
mod modifiers;
mod names;

pub(super) use cursor::{Cursor, Parsed};
pub(super) use grammar::{line, step};
pub(super) use names::{in_name, is_reserved, starts_dice};
