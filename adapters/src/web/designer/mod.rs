//! The deck designer, for those who are logged in.

// The pages.
pub(super) mod cards;
pub(super) mod compare;
pub(super) mod conditions;
pub(super) mod curate;
pub(super) mod decks;
pub(super) mod editor;
pub(super) mod format;
pub(super) mod generate;
pub(super) mod plans;
pub(super) mod sheet;
pub(super) mod strategies;

// Their parts.
mod choices;
mod face;
mod graph;
mod links;
mod openings;
mod search;
