//! Cards that are described and not listed, and so are picked anew from a deck as it changes.

use std::fmt;

use oddsmith_domain::hand::{self, NameKind};

/// A query or an archetype, in a condition or a group. It is displayed as a condition spells it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Selection {
    /// The cards that a search finds.
    Query {
        /// The query as it was typed.
        text: String,
        /// What its criteria named then, in their order: an effect's id, a card's passcode, or the
        /// whole name of a banlist or an archetype.
        named: Vec<String>,
    },
    /// The cards of the archetype with this name, as the library spells it.
    Archetype(String),
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Query { text, .. } => hand::spell(Some(NameKind::Query), text),
            Self::Archetype(name) => hand::spell(Some(NameKind::Archetype), name),
        })
    }
}
