//! A player's own decks. No use case here reaches another account's, but by a link that it shared.

mod check;
mod findings;
mod fitting;
mod held;
mod identify;
mod import;
mod list;
mod manage;
mod moving;
mod plan_limits;
mod plans;
mod read;
mod revising;
mod sharing;
mod storage;
mod undo;
mod view;

pub use super::model::{DeckRecord, Going, KeptFormat, Saved, SidingPlan};
pub use check::{Checked, DeckFinding, check};
pub use import::{ImportOptions, Imported, MAX_DECKS, import, import_all};
pub use list::{DeckList, Line, MAX_CARDS};
pub use manage::{add, clear, copy, create, create_in, delete, remove, rename, set_format};
pub use moving::{Move, Moved, move_card};
pub use plans::{PlanDraft, delete_plan, rename_plan, save_plan};
pub use read::DeckSource;
#[doc(hidden)]
pub use revising::{Revised, Target, discard, locate, restore, revise};
#[doc(hidden)]
pub use sharing::{link, share, shared, withdraw};
#[doc(hidden)]
pub use storage::QUOTA;
#[doc(hidden)]
pub use undo::undo;
pub use view::{DeckView, Verdict, list, show, show_source, validate, validate_source};

pub(super) use check::{findings_in, with_side_deck};
pub(super) use findings::message as finding_message;
pub(super) use fitting::{after_plan, place_of_plan};
pub(super) use held::{find_card, find_card_among};
pub(super) use identify::count_copies;
pub(super) use read::read_all;
pub(super) use storage::{IfNameTaken, change, find, insert};
pub(super) use view::{CARDS_NAMED, with_cards};
