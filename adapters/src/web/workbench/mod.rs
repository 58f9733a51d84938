//! The tools that need no account. Each keeps its state in the address.
//!
//! A page has controls, and a function that fills its question's request from them. `tool` asks
//! the question and shows the answer, and `inputs` has the controls that several pages share.

mod attack;
mod balance;
mod character;
mod check;
mod duel;
mod inputs;
mod roll;
mod strike;
mod timeline;
mod tool;
mod tune;
mod workbooks;

pub(super) use attack::attack;
pub(super) use balance::balance;
pub(super) use character::character;
pub(super) use check::check;
pub(super) use duel::duel;
pub(super) use roll::roll;
pub(super) use strike::strike;
pub(super) use timeline::timeline;
pub(super) use tune::tune;
