//! A siding plan as it is stored.

use oddsmith_domain::deck::Siding;

use crate::{Result, names};

/// What a player exchanges with the Side Deck against one kind of opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SidingPlan {
    /// Its name, unique within the deck.
    pub name: String,
    /// The turn that it is for, unless it is for both.
    pub going: Option<Going>,
    /// Its cards.
    pub siding: Siding,
}

/// Which player one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Going {
    /// The one who takes the first turn, and does not draw in it.
    First,
    /// The other, who has seen one more card.
    Second,
}

impl SidingPlan {
    /// A plan.
    pub fn new(name: &str, going: Option<Going>, siding: Siding) -> Self {
        Self { name: name.to_owned(), going, siding }
    }
}

impl Going {
    /// Both, in order.
    pub const ALL: &'static [Self] = &[Self::First, Self::Second];

    /// The one with this id.
    pub fn called(id: &str) -> Result<Self> {
        names::choose("turn", id, Self::ALL, Self::id)
    }

    /// Its id, as JSON spells it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }
}
