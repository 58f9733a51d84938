//! The deck editor: a search, the deck, a builder of conditions, and one panel on the deck.
//!
//! Its whole state is its `place`, which is its address. `page` lays it out, and computes only the
//! panel that is shown. Every change goes through `changing`, which can take it back.

mod builder;
mod changing;
mod conditions;
mod contents;
mod desk;
mod edits;
mod format;
mod page;
mod place;
mod subjects;
mod whole;

// The panels.
mod advice;
mod comparison;
mod completion;
mod missing;
mod odds;
mod optimizer;
mod siding;

pub(in crate::web) use conditions::save as save_conditions;
pub(in crate::web) use edits::edit;
pub(in crate::web) use format::save as save_format;
pub(in crate::web) use page::{compare, show};
pub(in crate::web) use siding::save as save_plan;
pub(in crate::web) use whole::{manage, share};

pub(super) use format::banner;
pub(super) use place::identity;
