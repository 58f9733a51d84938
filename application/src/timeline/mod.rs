//! Timelines of invincibility frames: played, compared, solved or sampled.

mod deaths;
mod play;
mod scenario;

pub use deaths::{DeathChances, Deaths, sample_deaths, solve_deaths};
pub use play::{Played, Variant, compare_timelines, play_timeline};
pub use scenario::{Names, Scenario};
