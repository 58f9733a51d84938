//! The order in which a search gives its cards.

use crate::{Error, Problems, Result, names};

/// Each key by its id, and then by the other names that criteria know it under.
const KEYS: [(&str, SortKey); 16] = [
    ("name", SortKey::Name),
    ("atk", SortKey::Atk),
    ("def", SortKey::Def),
    ("level", SortKey::Level),
    ("rank", SortKey::Rank),
    ("link", SortKey::Link),
    ("scale", SortKey::Scale),
    ("passcode", SortKey::Passcode),
    ("type", SortKey::Type),
    ("race", SortKey::Race),
    ("attribute", SortKey::Attribute),
    ("archetype", SortKey::Archetype),
    ("status", SortKey::Status),
    ("points", SortKey::Points),
    ("owned", SortKey::Owned),
    ("id", SortKey::Passcode),
];
/// The words for a direction, each with whether it is descending.
const DIRECTIONS: [(&str, bool); 4] =
    [("asc", false), ("desc", true), ("ascending", false), ("descending", true)];

/// What cards are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SortKey {
    /// The name, in the language of the search.
    Name,
    /// ATK.
    Atk,
    /// DEF.
    Def,
    /// A Level or a Rank.
    Level,
    /// The Rank of an Xyz Monster.
    Rank,
    /// A Link rating.
    Link,
    /// The left Pendulum scale.
    Scale,
    /// The passcode.
    Passcode,
    /// Monsters, Spells and Traps, each by its frame or icon.
    Type,
    /// The race, by its name.
    Race,
    /// The attribute, by its name.
    Attribute,
    /// The first archetype, by its name.
    Archetype,
    /// The status on the banlist, from Forbidden to Unlimited.
    Status,
    /// The points on the banlist.
    Points,
    /// The copies in the collection of whoever asks.
    Owned,
}

/// One key of an order. Cards that lack it come last in either direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sort {
    /// What is compared.
    pub key: SortKey,
    /// Whether the highest comes first.
    pub descending: bool,
}

impl Sort {
    /// Parses keys between commas. One that is descending is written `-atk` or `atk:desc`.
    ///
    /// ```
    /// use oddsmith_application::library::cards::{Sort, SortKey};
    ///
    /// let order = Sort::parse_list("level, -atk")?;
    /// assert_eq!((order[1].key, order[1].descending), (SortKey::Atk, true));
    /// # Ok::<(), oddsmith_application::Error>(())
    /// ```
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        let mut problems = Problems::default();
        let order = text.split(',').filter_map(|part| problems.keep(Self::parse(part))).collect();
        problems.check()?;
        Ok(order)
    }

    fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let (key, descending) = match (text.strip_prefix('-'), text.split_once([':', ' '])) {
            (Some(_), Some(_)) => {
                let text = names::shortened(text);
                return Err(Error::invalid(format!("\"{text}\" gives its direction twice")));
            }
            (Some(key), None) => (key, true),
            (None, Some((key, direction))) => {
                (key, names::choose("direction", direction, &DIRECTIONS, |(id, _)| id)?.1)
            }
            (None, None) => (text, false),
        };
        let (_, key) = names::choose("key to sort by", key, &KEYS, |(id, _)| id)?;
        Ok(Self { key, descending })
    }
}
