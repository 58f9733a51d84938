//! The commands that use the database.

pub mod account;
pub mod banlist;
pub mod card;
mod card_fields;
mod card_query;
mod card_search;
pub mod collection;
mod conditions;
pub mod deck;
mod format;
mod generate;
mod hands;
mod lists;
mod playing;
mod session;
mod sheet;
mod siding;
pub mod strategy;
mod suggest;
mod unsaved;

pub use session::LibraryOptions;
