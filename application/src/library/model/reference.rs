//! What a name in a condition was found to call, which is what a deck saves.

use oddsmith_domain::card::{CardKind, Passcode};
use oddsmith_domain::strategy::Role;

use super::selection::Selection;

/// The kind and the id of what a name called when it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reference {
    /// A card.
    Card {
        /// The passcode of each artwork, by which a deck holds it even once it is removed.
        passcodes: Vec<Passcode>,
        /// Its English name when it was last seen, or nothing if the library never had it.
        name: String,
    },
    /// The effect with this id.
    Effect(String),
    /// The deck's group whose name has this key.
    Group(String),
    /// The deck's condition whose name has this key.
    Condition(String),
    /// A role in the deck's strategy.
    Role(Role),
    /// The monsters, the Spells or the Traps.
    Kind(CardKind),
    /// Nothing: the name had lost its meaning before conditions were saved with theirs.
    Lost,
    /// The cards of a query or an archetype.
    Selection(Selection),
}

impl Reference {
    /// The passcodes of its card, if it is one.
    pub(crate) fn passcodes(&self) -> &[Passcode] {
        match self {
            Self::Card { passcodes, .. } => passcodes,
            _ => &[],
        }
    }

    /// Its query or archetype, if it is one.
    pub(crate) fn selection(&self) -> Option<&Selection> {
        if let Self::Selection(selection) = self { Some(selection) } else { None }
    }
}
