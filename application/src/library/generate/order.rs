//! What a player asks of a deck.

use crate::library::banlists::FormatChoice;
use crate::library::decks::DeckSource;
use crate::library::model::Query;

/// Which of the three generators to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Any cards.
    #[default]
    Random,
    /// Cards with these effects.
    Effects(Vec<String>),
    /// The strategy with this code.
    Strategy(String),
}

/// What a player asks of a deck. The default is a random one, saved under a name of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The generator.
    pub method: Method,
    /// The deck's name.
    pub name: Option<String>,
    /// The size of the Main Deck.
    pub size: Option<u32>,
    /// An archetype to build around.
    pub archetype: Option<String>,
    /// Further archetypes, which share the deck with the first.
    pub other_archetypes: Vec<String>,
    /// The cards to pick from.
    pub pool: Query,
    /// Cards that it must hold, by passcode or name, and perhaps with a count: `2x NAME`.
    pub include: Vec<String>,
    /// What it has to be legal in, over the format of the deck to complete. It keeps the result.
    pub format: FormatChoice,
    /// Whether to leave it unsaved.
    pub preview: bool,
    /// Whether to use no more copies than the player owns. A `pool` of owned cards says so too.
    pub owned: bool,
    /// A deck to complete. It is left as it is, and the result is a new deck.
    pub start: Option<DeckSource>,
    /// Whether to allow only one copy of each card.
    pub highlander: bool,
    /// Whether to fill the Side Deck.
    pub side: bool,
    /// Whether a strategy may give a deck that is stored, so that a seed keeps its deck once that
    /// has been saved.
    #[doc(hidden)]
    pub may_repeat: bool,
}
