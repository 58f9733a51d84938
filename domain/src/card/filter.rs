//! The cards that a text asks for.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Attribute, CardKind, CardType, Race};

/// The cards that some words of a text describe, such as "1 Level 4 or lower Warrior monster".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// What each must be. With no need, any card will do.
    pub needs: Vec<Need>,
    /// Whether the words ask for more than that, such as "with the same Level as that monster".
    /// Every card that they describe still meets the needs.
    pub asks_more: bool,
    /// Whether no two of them may have one name.
    pub different_names: bool,
}

/// So many monsters, each of which meets every need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Material {
    /// The fewest that will do.
    pub count: u8,
    /// What each must be.
    pub needs: Vec<Need>,
    /// Whether more may be used, as in "2+ monsters".
    pub or_more: bool,
    /// How they must be alike, or differ.
    pub likeness: Vec<Likeness>,
}

named! {
    /// How the materials of one Summon must be alike, or differ.
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each says what it is")]
    Likeness {
        SameName = "same-name",
        SameLevel = "same-level",
        SameRace = "same-race",
        SameAttribute = "same-attribute",
        DifferentNames = "different-names",
        DifferentLevels = "different-levels",
        DifferentRaces = "different-races",
        DifferentAttributes = "different-attributes",
    }
}

/// Something that a card may be asked to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// Called just this.
    Name(String),
    /// Of this archetype.
    Series(String),
    /// Of a Level from the first to the second.
    Level(u8, u8),
    /// Of this race.
    Race(Race),
    /// Of this attribute.
    Attribute(Attribute),
    /// Of this type. A Spell or a Trap with no icon is Normal, and a monster that cannot be Normal
    /// Summoned is Special-only.
    Is(CardType),
    /// Not of this type.
    Not(CardType),
    /// A monster, a Spell or a Trap.
    Kind(CardKind),
    /// Of a Rank from the first to the second.
    Rank(u8, u8),
    /// Of a Link rating from the first to the second.
    Link(u8, u8),
    /// With an ATK from the first to the second.
    Atk(u32, u32),
    /// With a DEF from the first to the second.
    Def(u32, u32),
    /// Whose text quotes this name.
    Mentions(String),
    /// Whose text quotes this archetype, or a card of it.
    MentionsSeries(String),
    /// The very card whose text says so, and no other copy of it.
    Itself,
    /// Meeting all the needs of one of these.
    AnyOf(Vec<Vec<Need>>),
    /// Not meeting all of these.
    Except(Vec<Need>),
}

impl Filter {
    /// The cards that meet these needs.
    pub fn new(needs: Vec<Need>) -> Self {
        Self { needs, ..Self::default() }
    }
}

impl Material {
    /// So many monsters that meet these needs.
    pub fn new(count: u8, needs: Vec<Need>) -> Self {
        Self { count, needs, or_more: false, likeness: Vec::new() }
    }
}
