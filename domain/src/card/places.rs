//! Where a card can be in a duel.

use core::fmt;
use core::ops::BitOr;

named! {
    /// One place. All but the last are the player's own.
    #[non_exhaustive]
    Place {
        /// The hand.
        Hand = "hand",
        /// The Main Deck, wherever in it.
        Deck = "deck",
        /// The top cards of the Main Deck, which are excavated.
        DeckTop = "deck-top",
        /// The Extra Deck.
        Extra = "extra",
        /// The field.
        Field = "field",
        /// The Graveyard.
        Graveyard = "graveyard",
        /// Among the banished cards.
        Banished = "banished",
        /// Anywhere on the opponent's side, so the player's own deck does not have to supply it.
        Opponent = "opponent",
    }
}

/// Some places.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Places(u16);

impl Places {
    /// No place.
    pub const NONE: Self = Self(0);

    /// Whether this place is among them.
    pub fn has(self, place: Place) -> bool {
        self.0 & Self::from(place).0 != 0
    }

    /// Whether there is none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Those on the player's own side.
    pub fn own(self) -> Self {
        Self(self.0 & !Self::from(Place::Opponent).0)
    }

    /// These places, or the `usual` ones if there is none.
    pub fn or(self, usual: Self) -> Self {
        if self.is_empty() { usual } else { self }
    }

    /// Each of them, in order.
    pub fn iter(self) -> impl Iterator<Item = Place> {
        Place::ALL.iter().copied().filter(move |&place| self.has(place))
    }
}

impl From<Place> for Places {
    fn from(place: Place) -> Self {
        Self(1 << place as u16)
    }
}

impl<P: Into<Self>> BitOr<P> for Places {
    type Output = Self;

    fn bitor(self, other: P) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitOr for Place {
    type Output = Places;

    fn bitor(self, other: Self) -> Places {
        Places::from(self) | other
    }
}

impl FromIterator<Place> for Places {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        places.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl fmt::Debug for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
