//! Decks, and the rules that make them legal.

mod banlist;
mod check;
mod collection;
mod contents;
mod difference;
mod format;
mod legality;
mod moving;
mod passcodes;
mod section;
mod siding;
mod standing;
mod violation;

pub use banlist::{Banlist, ListKind};
#[doc(hidden)]
pub use check::Way;
pub use check::{Finding, FindingKind, Lack, Supply};
pub use collection::{Collection, Shortfall};
pub use contents::{Deck, counted};
pub use difference::Difference;
pub use format::Format;
pub use moving::MoveFault;
pub use section::{MAX_COPIES, Section};
pub use siding::{Siding, SidingFault};
pub use standing::{Standing, Status};
pub use violation::Violation;

pub(crate) use contents::home_section;
pub(crate) use violation::name_or_number;
