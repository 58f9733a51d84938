//! A generated deck, and why each of its cards is there.

use alloc::string::String;
use alloc::vec::Vec;

use crate::card::Passcode;
use crate::deck::Deck;
use crate::learnt::Share;

/// A generated deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The deck.
    pub deck: Deck,
    /// The cards of its Main and Extra Decks, in the order in which they were picked.
    pub picks: Vec<Pick>,
    /// Those of its Side Deck.
    pub side_picks: Vec<Pick>,
    /// Main Deck cards that are dead, or name no card of the deck. They were given, or are of a core,
    /// or the pool had nothing better.
    pub stranded: Vec<Passcode>,
    /// The archetypes that it is built around.
    pub bases: Vec<Basis>,
}

/// An archetype that a deck is built around.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Basis {
    /// Its name.
    pub archetype: String,
    /// How it was chosen.
    pub origin: Origin,
    /// How many real lists it has. With none, the deck rests on card text alone.
    pub lists: u32,
    /// How many cards its core has: those that four fifths of its lists play.
    pub core: u32,
    /// The cards of its core that the deck lacks. A passcode may be that of any artwork.
    pub core_left_out: Vec<Passcode>,
}

named! {
    /// How a deck came by an archetype.
    #[non_exhaustive]
    Origin {
        /// The recipe names it.
        Asked = "asked",
        /// The given cards point to it, or those of a small archetype that is asked for.
        Inferred = "inferred",
        /// It was drawn among those that suit the plan.
        Drawn = "drawn",
    }
}

/// One card of a generated deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// Which.
    pub card: Passcode,
    /// How many.
    pub copies: u32,
    /// Why it was picked.
    pub reason: Reason,
    /// The place, in the strategy, of the combo on whose turn it was picked.
    pub combo: Option<usize>,
    /// Another card of the deck that it names, or that names it.
    pub related: Option<Passcode>,
}

/// Why a card was picked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It was asked for.
    Included,
    /// It has the effect with this id.
    Effect(String),
    /// This card needs it.
    Partner(Passcode),
    /// It fills a place.
    Place,
    /// The Main Deck can summon it.
    Summonable,
    /// The deck to complete has it.
    Kept,
    /// So many lists of this archetype, or else of all, have it in this section.
    Played(Share, Option<String>),
    /// It belongs to this archetype, or is written for it.
    Member(String),
}
