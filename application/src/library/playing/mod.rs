//! Playing the cards of an opening hand that draw, dig and search.
//!
//! What a card does comes from the [`Playbook`] if that has an entry for it, and otherwise from its
//! text. A [`Manner`] in the inquiry about a deck's hands gives the prepared deck a [`Player`].

mod bridges;
mod caveats;
mod odds;
mod playbook;
mod player;
mod ratio;

pub use bridges::{Bridges, Route, bridges};
pub(super) use odds::Question;
pub use odds::{Played, PlayedLine, note_on_floors};
pub use playbook::{CardPlay, Limit, Playbook};
pub use player::{Manner, PlayedCard, Player, Unplayed};
