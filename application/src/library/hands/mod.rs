//! The opening hands of a player's deck: drawn, solved, and made likelier.
//!
//! A front end parses each condition with [`Want::parse`], and puts it in an [`Inquiry`].
//! [`prepare`] then finds the cards that each name stands for, and the [`PreparedDeck`] draws a
//! hand or solves the odds. [`best_counts`] looks for the copies that make a condition likeliest.
//!
//! A name is resolved once, when it is typed, to a [`Reference`]. [`save`] keeps those with the deck,
//! so that no later rename or namesake changes what a saved condition means.

mod binder;
mod change;
mod compare;
mod deprecated;
mod glossary;
mod inquiry;
mod judge;
mod obstacles;
mod odds;
mod optimize;
mod prepare;
mod remarks;
mod remember;
mod selector;
mod source;
mod swaps;
mod usable;

pub use change::{ChangeInquiry, ChangedCard, ChangedLine, ChangedMatch, OddsChange};
pub use compare::{ComparedDecks, PlanOutcome, compare, plan_outcome};
#[allow(deprecated, reason = "it stays exported")]
pub use deprecated::optimize;
pub use inquiry::{Inquiry, OPENING_HAND, Want};
pub use odds::{Broken, Line, Matched, PreparedDeck};
pub use optimize::{Advice, AllowedChanges, Worth, best_counts, best_counts_of_source};
pub use prepare::prepare;
pub use remember::{Saving, described_group, remember, save};
pub use source::prepare_source;

pub use super::model::{Reference, Selection};

// The names under which these were released.
pub use odds::PreparedDeck as Table;
pub use optimize::AllowedChanges as Latitude;
