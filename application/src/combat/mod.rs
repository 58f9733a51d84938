//! Attacks, duels and balance grids, under any damage rule.

mod attack;
mod balance;
mod baseline;
mod duel;
mod gear;
mod highlights;
mod standings;
mod tune;

pub use attack::{AttackOdds, AttackRequest, AttackRoll, roll_attack, solve_attack};
pub use balance::{BalanceRequest, Cell, Entrant, Grid, MAX_PAIRS, balance};
pub use baseline::{Drift, Figures, Move, PairName, compare_with_baseline};
pub use duel::{DuelChances, DuelRecord, play_duel, solve_duel};
pub use gear::{Crits, Defense, Fighter, Item, Offense};
pub use highlights::{Highlight, highlights};
pub use standings::{Outlier, Standing};
pub use tune::{Band, Dial, Goal, Tuning, tune_attack, tune_duel};
