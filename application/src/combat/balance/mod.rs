//! Every weapon against every armour.
//!
//! `tiers` sorts the rows of two tables into grids, `solve` fills their cells, and the other
//! modules read a solved grid: `standings` ranks it, `dominance` finds what is outclassed,
//! `highlights` looks closer at a few pairs, and `baseline` compares it with an earlier run.

mod baseline;
mod dominance;
mod fences;
mod grid;
mod highlights;
mod request;
mod solve;
mod standings;
mod tiers;

pub use baseline::{Comparison, Drift, Figures, Move, PairName, compare_with_baseline};
pub use fences::Outlier;
pub use grid::{Cell, Grid, Standing};
pub use highlights::{Highlight, solve_highlights};
pub use request::{BalanceRequest, Entrant, MAX_PAIRS};
pub use solve::solve_balance;
pub use tiers::count_pairs;

pub(crate) use baseline::{NOISE, change as relative_change};
pub(crate) use dominance::verdicts as outclassing;
pub(crate) use fences::Fences;
