//! Attacks, duels and balance grids, under any damage rule.

mod attack;
mod balance;
mod duel;
mod gear;
mod standings;

pub use attack::{AttackOdds, AttackRequest, AttackRoll, roll_attack, solve_attack};
pub use balance::{BalanceRequest, Cell, Entrant, Grid, MAX_PAIRS, balance};
pub use duel::{DuelChances, DuelRecord, play_duel, solve_duel};
pub use gear::{Crits, Defense, Fighter, Item, Offense};
pub use standings::{Outlier, Standing};
