//! Reports of dice, of d20 rolls, and of characters.

pub(crate) mod character;
pub(crate) mod check;
pub(crate) mod dice;
pub(crate) mod save;
pub(crate) mod strike;

mod d20;
mod defenses;
mod left_out;
