//! A player's own decks. No use case here reaches another account's.

mod import;
mod manage;
mod storage;
mod view;

pub use super::model::{DeckRecord, Saved};
pub use import::{DeckList, Line, MAX_CARDS, import};
pub use manage::{add, clear, copy, create, delete, remove, rename};
pub use view::{DeckView, Verdict, list, show, validate};

pub(super) use storage::{IfNameTaken, change, find, find_card, insert};
pub(super) use view::with_cards;
