//! Decks, and the rules that make them legal.

mod banlist;
mod check;
mod collection;
mod contents;
mod format;
mod legality;
mod passcodes;
mod section;
mod violation;

pub use banlist::{Banlist, ListKind};
#[doc(hidden)]
pub use check::Way;
pub use check::{Finding, FindingKind, Lack, Supply};
pub use collection::{Collection, Shortfall};
pub use contents::{Deck, counted};
pub use format::Format;
pub use section::{MAX_COPIES, Section};
pub use violation::Violation;

pub(crate) use contents::home_section;
pub(crate) use violation::name_or_number;
