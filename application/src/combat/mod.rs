//! Attacks, duels, balance grids and tuning, under any damage rule.

mod attack;
mod balance;
mod deprecated;
mod duel;
mod gear;
mod notes;
mod target;
mod tune;

pub use attack::{AttackOdds, AttackRequest, AttackRoll, roll_attack, solve_attack};
pub use balance::{
    BalanceRequest, Cell, Comparison, Drift, Entrant, Figures, Grid, Highlight, MAX_PAIRS, Move,
    Outlier, PairName, Standing, compare_with_baseline, count_pairs, solve_balance,
    solve_highlights,
};
#[allow(deprecated)]
pub use deprecated::{Dial, balance, highlights, tune_attack, tune_duel};
pub use duel::{DuelChances, DuelRecord, fight_by_time, play_duel, solve_duel};
pub use gear::{Crits, Defense, Fighter, Item, Offense};
pub use notes::{attack_notes, duel_notes, rounding_note, unused_gear};
pub use target::{Target, target_note};
pub use tune::{Band, Goal, Tuning, Variable, tune_hits, tune_win};

pub(crate) use balance::{Fences, NOISE, outclassing, relative_change};
