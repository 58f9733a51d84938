//! What the card game asks of the outside. Each call of a store is atomic.

mod accounts;
mod banlists;
mod cards;
mod collections;
mod decks;
mod files;
mod links;
mod lists;

pub use accounts::{AccountStore, Passwords, SessionStore};
pub use banlists::BanlistStore;
pub use cards::{CardFeed, CardStore, Cards};
pub use collections::CollectionStore;
pub use decks::{DeckStore, StrategyStore};
pub use files::FileStore;
pub use links::LinkStore;
pub use lists::ListStore;
