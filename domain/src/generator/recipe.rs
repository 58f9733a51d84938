//! What is asked of a generated deck.

use alloc::string::String;
use alloc::vec::Vec;

use super::GeneratorError;
use crate::card::Passcode;
use crate::deck::Format;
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
    /// Cards that it must hold.
    pub include: Vec<Passcode>,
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
            include: Vec::new(),
            format: Format::default(),
            staples: Vec::new(),
        }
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

    /// Whether so many copies of each role fill a Main Deck of this size.
    pub(super) fn is_filled_by(&self, size: u32, copies: ByRole) -> bool {
        let quotas = self.quotas(size);
        ByRole::KEYS.into_iter().all(|role| copies[role] >= quotas[role])
    }

    /// The error that names the first role of which there are too few copies.
    pub(super) fn shortage(&self, size: u32, copies: ByRole) -> GeneratorError {
        let quotas = self.quotas(size);
        let is_short = |&role: &_| copies[role] < quotas[role];
        let role = ByRole::KEYS.into_iter().find(is_short).unwrap_or(None);
        GeneratorError::Short {
            role: self.strategy().is_some().then_some(role),
            needed: quotas[role],
            available: copies[role],
        }
    }
}
