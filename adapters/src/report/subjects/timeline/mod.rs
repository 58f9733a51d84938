//! Reports of timelines: one that was played, variants side by side, and the odds of each death.

pub(crate) mod deaths;
pub(crate) mod played;
pub(crate) mod variants;

mod lanes;
mod shared;
