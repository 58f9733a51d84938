//! Deriving a card's facts from its English text.
//!
//! Cards are written in a narrow and regular style, so patterns can read most of them. A text is
//! first prepared: what would mislead a pattern, such as flavour or a quoted name that holds the
//! word "Destroy", is blanked. The library's rules then find its effects. What it reaches, needs
//! and locks is read apart from those, by the grammar in `data/card-grammar.txt` (`abilities`).

mod abilities;
mod facts;
mod grammar;
mod layout;
mod matcher;
mod opening;
mod prepared;
mod wording;

pub use abilities::Obstacle;
pub(crate) use abilities::{Plays, Way, read_plays, read_way};
pub(super) use facts::{derive_all_facts, derive_facts};
pub use matcher::Evidence;
pub(super) use matcher::Matcher;
pub(super) use prepared::PreparedText;
