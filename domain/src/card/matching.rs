//! Whether a card is what another card's text asks for.

use super::{Card, CardType, Material, Need};

impl Material {
    /// Whether `card` can be one of them.
    pub fn accepts(&self, card: &Card) -> bool {
        card.is_monster() && self.needs.iter().all(|need| need.met_by(card))
    }
}

impl Need {
    /// Whether `card` is what this asks for.
    pub(crate) fn met_by(&self, card: &Card) -> bool {
        match self {
            Self::Name(wanted) => card.names().any(|name| name == wanted),
            Self::Series(wanted) => card.names().any(|name| name.contains(wanted.as_str())),
            Self::Level(low, high) => {
                // The `level` of these two frames is a Rank or a Link rating, which is no Level.
                let has_level = !card.is(CardType::Xyz) && !card.is(CardType::Link);
                has_level && card.level.is_some_and(|level| (*low..=*high).contains(&level))
            }
            Self::Race(race) => card.race == Some(*race),
            Self::Attribute(attribute) => card.attribute == Some(*attribute),
            Self::Is(card_type) => card.is_monster() && card.is(*card_type),
            Self::Not(card_type) => !card.is(*card_type),
        }
    }
}
