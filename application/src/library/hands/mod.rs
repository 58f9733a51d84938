//! The opening hands of a player's deck: drawn, solved, and made likelier.
//!
//! A front end parses each condition with [`Want::parse`], and puts it in an [`Inquiry`].
//! [`prepare`] then finds the cards that each name stands for, and the [`PreparedDeck`] draws a
//! hand or solves the odds. [`best_counts`] looks for the copies that make a condition likeliest.

mod deprecated;
mod glossary;
mod inquiry;
mod odds;
mod optimize;
mod prepare;
mod remember;

#[allow(deprecated, reason = "it stays exported")]
pub use deprecated::optimize;
pub use inquiry::{Inquiry, OPENING_HAND, Want};
pub use odds::{Line, PreparedDeck};
pub use optimize::{Advice, AllowedChanges, Worth, best_counts};
pub use prepare::prepare;
pub use remember::remember;

// The names under which these were released.
pub use odds::PreparedDeck as Table;
pub use optimize::AllowedChanges as Latitude;
