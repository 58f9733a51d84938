//! What real lists teach: which cards go together, in how many copies, and in which section.
//!
//! A [`Tally`] counts lists. [`Learnt`] lays a player's own lists over the tally that a release
//! ships, and answers questions about both. An [`Adviser`] says what to add to a deck and what to
//! cut.

mod advice;
mod fit;
mod knowledge;
mod list;
mod maths;
mod tally;
mod usage;

pub use advice::{Advice, Adviser, Cut, Fault, Reason, Suggestion};
#[doc(hidden)]
pub use advice::{Ranker, SHORTLIST};
#[doc(hidden)]
pub use fit::Fit;
pub use knowledge::{Archetype, Learnt};
pub use list::List;
pub use tally::Tally;
#[doc(hidden)]
pub use tally::{ArchetypeCounts, Counts, Partner};
pub use usage::{Share, Usage};
