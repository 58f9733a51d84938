//! The real lists that advice rests on: those that the release has learnt from, and a player's own.
//!
//! No use case here reaches another account's lists.

mod forget;
mod learn;
mod load;
mod pack;
mod prepare;
mod review;
mod suggest;
mod wording;

pub use super::model::ListRecord;
pub use forget::{Forgotten, forget, forget_all};
pub use learn::{Lesson, MAX_LISTS, learn};
pub use load::learnt;
#[doc(hidden)]
pub use pack::{Packed, pack, train_ranker};
pub use review::{ArchetypeReview, KnownList, Review, review, review_archetype};
pub use suggest::{MAX_SUGGESTIONS, Suggested, Wish, suggest};
pub use wording::Change;
