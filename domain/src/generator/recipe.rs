//! What is asked of a generated deck.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::card::Passcode;
use crate::deck::{Deck, Format};
use crate::strategy::{ByRole, Strategy};

/// Which cards a deck is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plan {
    /// Any.
    Random,
    /// Each has one of the effects with these ids, and each effect is there.
    Effects(Vec<String>),
    /// Those of a strategy's combos, in its ratios.
    Strategy(Strategy),
}

/// What is asked of a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Which cards.
    pub plan: Plan,
    /// The size of the Main Deck. Without it, one that the pool can fill is drawn.
    pub size: Option<u32>,
    /// An archetype to build around, as cards spell it.
    pub archetype: Option<String>,
    /// Further archetypes, which share the deck with the first.
    pub other_archetypes: Vec<String>,
    /// Cards that it must hold.
    pub include: Vec<Passcode>,
    /// Cards that it must hold in just so many copies, outside its Side Deck.
    pub counts: BTreeMap<Passcode, u32>,
    /// A deck to complete. Every card of it is kept.
    pub start: Deck,
    /// Whether it may hold only one copy of each card.
    pub highlander: bool,
    /// Whether to fill the Side Deck.
    pub side: bool,
    /// What it has to be legal in.
    pub format: Format,
    /// The ids of effects that are good in any deck, which its unrelated cards then favour.
    pub staples: Vec<String>,
}

impl Recipe {
    /// A deck of any size, under the basic rules.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            size: None,
            archetype: None,
            other_archetypes: Vec::new(),
            include: Vec::new(),
            counts: BTreeMap::new(),
            start: Deck::default(),
            highlander: false,
            side: false,
            format: Format::default(),
            staples: Vec::new(),
        }
    }

    /// Every archetype that it asks for.
    pub fn archetypes(&self) -> impl Iterator<Item = &str> {
        self.archetype.iter().chain(&self.other_archetypes).map(String::as_str)
    }

    /// Every card that it insists on, some perhaps more than once.
    pub fn given(&self) -> impl Iterator<Item = Passcode> {
        self.start.all().chain(self.include.iter().chain(self.counts.keys()).copied())
    }

    /// The strategy that it follows, if its plan is one.
    pub(super) fn strategy(&self) -> Option<&Strategy> {
        match &self.plan {
            Plan::Strategy(strategy) => Some(strategy),
            Plan::Random | Plan::Effects(_) => None,
        }
    }

    /// The places of each role in a Main Deck of this size. Without a strategy no card has a role.
    pub(super) fn quotas(&self, size: u32) -> ByRole {
        match self.strategy() {
            Some(strategy) => strategy.ratios.quotas(size),
            None => ByRole::from_fn(|role| if role.is_none() { size } else { 0 }),
        }
    }
}
