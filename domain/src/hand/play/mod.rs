//! Opening hands whose cards draw, dig and search, in the best order for a condition.
//!
//! A position is where each card is, and which plays are still open (`position`). Its chance is that
//! of the best play, or the mean over what may be drawn (`solver`, `dig`). Three things keep the
//! positions few, and none of them changes the answer:
//!
//! - Plays that can no longer be made, or cannot bear on the condition, are dropped (`layout`).
//! - Cards that the remaining plays cannot tell apart are counted together (`classes`).
//! - Cards that leave the top of the Deck are not named until a choice may depend on them.
//!
//! Where that is not enough, a simpler way to play gives a floor under the odds (`style`).

mod appraiser;
mod bits;
mod bridge;
mod classes;
mod dig;
mod layout;
mod line;
mod position;
mod questions;
mod rule;
mod share;
mod solver;
mod style;

pub use appraiser::Appraiser;
pub use bridge::{Trait, bridge_among, link};
pub use line::{Line, Move, Moved};
pub use questions::{Case, best_line, odds, odds_of_each};
pub use rule::{Bar, Deed, Destination, Play, Setup, Step, Summon};
pub use share::Share;
pub use style::Style;
