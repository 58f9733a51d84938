//! What a card's text says, as data. Generators read only this, never the text.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Attribute, CardType, Race};

/// What is derived from a card's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// The ids of its effects, in order.
    pub effects: Vec<String>,
    /// The names that it quotes, other than its own and those of Tokens.
    pub mentions: Vec<String>,
    /// The names that it is treated as.
    pub treated_as: Vec<String>,
    /// Whether it can be played from an opening hand onto an empty field.
    pub playable: bool,
    /// The names of a Ritual Monster's Spell, or of a Ritual Spell's monsters.
    pub ritual: Vec<String>,
    /// Whether it makes a Fusion Summon.
    pub fuses: bool,
    /// The kinds of monster that it works with.
    pub supports: Vec<Need>,
    /// An Extra Deck monster's materials, or none if they were not understood.
    pub materials: Vec<Material>,
}

/// So many monsters, each of which meets every need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Material {
    /// The fewest that will do.
    pub count: u8,
    /// What each must be.
    pub needs: Vec<Need>,
}

/// Something that a monster may be asked to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// Called just this.
    Name(String),
    /// Called something that holds this.
    Series(String),
    /// Of a Level from the first to the second.
    Level(u8, u8),
    /// Of this race.
    Race(Race),
    /// Of this attribute.
    Attribute(Attribute),
    /// Of this type.
    Is(CardType),
    /// Not of this type.
    Not(CardType),
}

impl Material {
    /// So many monsters that meet these needs.
    pub fn new(count: u8, needs: Vec<Need>) -> Self {
        Self { count, needs }
    }
}
