//! The deck designer, for those who are logged in, and the decks that they share.

// The pages.
pub(super) mod cards;
pub(super) mod collection;
pub(super) mod curate;
pub(super) mod decks;
pub(super) mod editor;
pub(super) mod generate;
pub(super) mod shared;
pub(super) mod sheet;
pub(super) mod strategies;

// Their parts.
mod choices;
mod effects;
mod face;
mod languages;
mod links;
mod offers;
mod reading;
mod search;
mod seen;
