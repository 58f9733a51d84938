//! The card game: accounts, cards, banlists, strategies, decks and collections.
//!
//! Each use case takes the [`Library`] of stores, and the [`Actor`] whose rights it enforces. Those
//! that import or generate compute for a while, so a server runs them off its async threads.

// The use cases.
pub mod accounts;
pub mod banlists;
pub mod cards;
pub mod collection;
pub mod decks;
#[doc(hidden)]
pub mod files;
pub mod generate;
pub mod hands;
pub mod lists;
pub mod playing;
pub mod sessions;
pub mod strategies;

// What they stand on.
mod model;
mod naming;
mod owning;
mod ports;
mod retry;
mod stores;
mod undoing;

pub use model::{Actor, Role};
pub use ports::{
    AccountStore, BanlistStore, CardFeed, CardStore, Cards, CollectionStore, DeckStore, ListStore,
    Passwords, SessionStore, StrategyStore,
};
#[doc(hidden)]
pub use ports::{FileStore, LinkStore};
pub use stores::Library;
