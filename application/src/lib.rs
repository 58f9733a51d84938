//! The use cases of oddsmith, which every front end calls.
//!
//! They take parsed values, never paths, and fail with one [`Error`]. A use case that only
//! computes is a plain function, and one that can be costly takes a [`Solver`]. Nothing here names a
//! flag or a control: advice is a [`Hint`], which each front end words for itself.

mod catalog;
pub mod character;
pub mod combat;
mod error;
mod exact;
mod hint;
pub mod library;
mod meter;
pub mod names;
mod odds;
mod paid;
mod parallel;
mod problem;
mod progress;
pub mod script;
mod spelling;
#[doc(hidden)]
pub mod sweep;
pub mod tabletop;
pub mod timeline;

pub use catalog::{Catalog, Label};
pub use error::{Error, Problems, Result};
pub use exact::Exact;
pub use hint::{Hint, Wording};
pub use odds::{Chance, Odds, Outcome, Precision, Solver};
pub use problem::{Code, Problem};
pub use progress::Progress;
