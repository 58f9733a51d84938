//! The card game: accounts, cards, banlists, strategies and decks.
//!
//! Each use case takes the [`Library`] of stores, and the [`Actor`] whose rights it enforces. Those
//! that import or generate compute for a while, so a server runs them off its async threads.

pub mod accounts;
pub mod banlists;
pub mod cards;
pub mod decks;
pub mod generate;
pub mod hands;
mod ports;
pub mod sessions;
pub mod strategies;

use std::sync::Arc;

pub use accounts::{Actor, Role};
pub use ports::{
    AccountStore, BanlistStore, CardFeed, CardStore, Cards, DeckStore, Passwords, SessionStore,
    StrategyStore,
};

use crate::{Error, Result};

/// How often a change is tried again when another writer came first.
const RETRIES: usize = 1000;

/// The stores.
#[derive(Clone)]
#[non_exhaustive]
pub struct Library {
    /// The cards.
    pub cards: Arc<dyn CardStore>,
    /// The decks.
    pub decks: Arc<dyn DeckStore>,
    /// The accounts.
    pub accounts: Arc<dyn AccountStore>,
    /// The sessions of those who logged in.
    pub sessions: Arc<dyn SessionStore>,
    /// The banlists.
    pub banlists: Arc<dyn BanlistStore>,
    /// The strategies.
    pub strategies: Arc<dyn StrategyStore>,
}

impl Library {
    /// A library in one store that has it all.
    pub fn new(
        store: impl CardStore
        + DeckStore
        + AccountStore
        + SessionStore
        + BanlistStore
        + StrategyStore
        + 'static,
    ) -> Self {
        let store = Arc::new(store);
        Self {
            cards: store.clone(),
            decks: store.clone(),
            accounts: store.clone(),
            sessions: store.clone(),
            banlists: store.clone(),
            strategies: store,
        }
    }
}

fn too_busy() -> Error {
    Error::Unavailable("others keep changing this; try again".to_owned())
}

/// A name that can be stored and found again: trimmed, not empty, on one line.
fn checked_name(noun: &str, name: &str) -> Result<String> {
    const LONGEST: usize = 200;
    let name = name.trim();
    if crate::names::key(name).is_empty() {
        return Err(Error::invalid(format!("the {noun} needs a name")));
    }
    if name.chars().count() > LONGEST || name.contains(char::is_control) {
        return Err(Error::invalid(format!(
            "the name of a {noun} is one line of at most {LONGEST} characters"
        )));
    }
    Ok(name.to_owned())
}
