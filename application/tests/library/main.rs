//! The use cases of the card game, against mocks of their ports.

mod abilities;
mod accounts;
mod banlists;
mod cards;
mod collection;
mod decks;
mod facts;
mod files;
mod hands;
mod lists;
mod mocks;
mod query;
mod sessions;
mod strategies;
mod support;
