//! One module for each question: its request, and the function that answers it.

mod attack;
mod balance;
mod character;
mod check;
mod duel;
mod roll;
mod round_script;
mod run;
mod strike;
mod timeline;
mod tune;
mod tune_script;

pub use attack::Attack;
pub use balance::{Balance, Matrix};
pub use character::{Character, Scores};
pub use check::{Check, Subject};
pub use duel::Duel;
pub use roll::Roll;
pub use round_script::RoundScript;
pub use run::Run;
pub use strike::Strike;
pub use timeline::Timeline;
pub use tune::{Goal, Tune};
pub use tune_script::TuneScript;
