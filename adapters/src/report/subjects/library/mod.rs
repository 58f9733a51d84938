//! Reports about the card library: cards, decks, collections, strategies, banlists and accounts.

pub(crate) mod abilities;
pub(crate) mod accounts;
pub(crate) mod banlists;
pub(crate) mod bridges;
pub(crate) mod card_pool;
pub(crate) mod cards;
mod change;
pub(crate) mod collection;
pub(crate) mod deck_check;
pub(crate) mod deck_sheet;
pub(crate) mod decks;
pub(crate) mod design;
pub(crate) mod hands;
pub(crate) mod lists;
mod matches;
mod odds_change;
pub(crate) mod plans;
mod playing;
pub(crate) mod search;
pub(crate) mod siding;
pub(crate) mod strategies;
pub(crate) mod suggestions;
