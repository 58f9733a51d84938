//! The report of a balance run: every weapon against every armour, in one grid for each group.

mod baseline;
mod findings;
mod heat;
mod highlights;
mod ranking;
mod search;
mod sheet;
mod summary;
mod view;

pub(crate) use search::Search;
pub use summary::balance;
pub use view::{BalanceView, GridLayout};
