//! Dice and d20 checks.

mod check;
mod dice;
mod rollable;
mod strike;
mod totals;

pub use check::{CheckOdds, CheckRequest, TierOdds, roll_check, solve_check};
pub use dice::{DiceRoll, dice_notes, parse_expression, parse_expressions, roll_dice, solve_dice};
pub use rollable::{Rollable, parse_rollables};
pub use strike::{
    SaveOdds, StrikeOdds, StrikeRequest, roll_save, roll_strike, roll_until_down, solve_save,
    solve_strike,
};
pub use totals::{RolledTotal, SolvedTotals, roll_totals, solve_totals};
