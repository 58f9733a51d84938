//! The inverse question: which values of a statistic reach a goal.
//!
//! Nothing is known of a designer's formula, so it cannot be inverted, nor even assumed to rise.
//! Instead each value tried is given a *level*: the hits that it needs, or which tenth or quarter
//! its chance of winning falls in. `search` finds where the level changes, and those break points
//! cut the values into bands.

mod axis;
mod goals;
mod search;
mod tuning;
mod variable;

pub(super) use goals::reaches;
pub use goals::{tune_hits, tune_win};
pub use tuning::{Band, Goal, Tuning};
pub use variable::Variable;
