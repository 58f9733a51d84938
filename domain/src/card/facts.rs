//! What a card's text says, as data. Generators read only this, never the text.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Attribute, Card, CardType, Race};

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

    /// Whether `card` can be one of them.
    pub fn accepts(&self, card: &Card) -> bool {
        card.is_monster() && self.needs.iter().all(|need| need.met_by(card))
    }
}

impl Need {
    /// Whether `card` is that.
    pub(crate) fn met_by(&self, card: &Card) -> bool {
        let mut names = [&card.name].into_iter().chain(&card.facts.treated_as);
        match self {
            Self::Name(wanted) => names.any(|name| name == wanted),
            Self::Series(wanted) => names.any(|name| name.contains(wanted.as_str())),
            Self::Level(low, high) => {
                let has_level = !card.is(CardType::Xyz) && !card.is(CardType::Link);
                has_level && card.level.is_some_and(|level| (*low..=*high).contains(&level))
            }
            Self::Race(race) => card.race == Some(*race),
            Self::Attribute(attribute) => card.attribute == Some(*attribute),
            Self::Is(kind) => card.is_monster() && card.is(*kind),
            Self::Not(kind) => !card.is(*kind),
        }
    }
}
