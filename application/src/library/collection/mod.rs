//! The cards that a player owns. No use case here reaches another account's.

mod change;
mod import;
mod manage;
mod revising;
mod view;

pub use super::owning::owned;
pub use change::{MAX_DIFFERENT_CARDS, MAX_OWNED_COPIES, Size};
pub use import::{Import, Imported, MAX_ROWS, Merge, import};
pub use manage::{Changed, add, clear, remove};
#[doc(hidden)]
pub use revising::{Recount, revise, stored, undo};
pub use view::{Holding, list, missing};
