//! A way of playing: effects, weighted combos of them, and the share of each role.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

use crate::card::Card;

/// The id of the effect that makes a card a hand trap.
pub const HAND_TRAP: &str = "hand-trap";

named! {
    /// What a card is for in a deck.
    Role {
        /// It has a parent effect, and can be played from the opening hand.
        Starter = "starter",
        /// It has another of the strategy's effects, or has to wait.
        Extender = "extender",
        /// It acts from the hand on the opponent's turn.
        HandTrap = "hand_trap",
    }
}

/// The percentages of each [`Role`] in the Main Deck, which add up to 100 or less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratios([u32; 3]);

/// An effect that leads to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combo {
    /// The effect that comes first.
    pub parent: String,
    /// The effect that follows.
    pub child: String,
    /// How much it matters.
    pub weight: u32,
}

/// A strategy. Every effect of its combos is one of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strategy {
    /// What finds it.
    pub code: String,
    /// What people call it.
    pub name: String,
    /// The share of each role.
    pub ratios: Ratios,
    effects: Vec<String>,
    combos: Vec<Combo>,
}

/// Why a strategy cannot be so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrategyError {
    /// The ratios add up to this.
    Ratios(u64),
    /// This effect is not the strategy's.
    NotItsEffect(String),
    /// A combo uses this effect.
    InUse(String),
    /// There is no combo of these effects.
    NoCombo(String, String),
}

impl Role {
    /// What players call it.
    pub const fn name(self) -> &'static str {
        ["starter", "extender", "hand trap"][self as usize]
    }
}

impl Ratios {
    /// Percentages in the order of [`Role::ALL`].
    pub fn new(percents: [u32; 3]) -> Result<Self, StrategyError> {
        let sum = percents.into_iter().map(u64::from).sum();
        if sum <= 100 { Ok(Self(percents)) } else { Err(StrategyError::Ratios(sum)) }
    }

    /// The percentages in the order of [`Role::ALL`].
    pub fn get(self) -> [u32; 3] {
        self.0
    }

    /// The cards of each role and then of none, each within one of its share of `size`.
    pub(crate) fn quotas(self, size: u32) -> [u32; 4] {
        let [starter, extender, hand_trap] = self.0;
        let shares = [starter, extender, hand_trap, 100 - starter - extender - hand_trap]
            .map(|percent| percent * size);
        let (mut quotas, mut order) = (shares.map(|share| share / 100), [0, 1, 2, 3]);
        order.sort_by_key(|&role| Reverse(shares[role] % 100));
        let left = size - quotas.iter().sum::<u32>();
        order.into_iter().take(left as usize).for_each(|role| quotas[role] += 1);
        quotas
    }
}

impl Strategy {
    /// A strategy with no combo yet.
    pub fn new(code: &str, name: &str, effects: Vec<String>, ratios: Ratios) -> Self {
        let mut strategy = Self {
            code: code.into(),
            name: name.into(),
            ratios,
            effects: Vec::new(),
            combos: Vec::new(),
        };
        effects.iter().for_each(|effect| strategy.add_effect(effect));
        strategy
    }

    /// The ids of its effects.
    pub fn effects(&self) -> &[String] {
        &self.effects
    }

    /// Its combos, in the order in which they were made.
    pub fn combos(&self) -> &[Combo] {
        &self.combos
    }

    /// Its combos with their places, the heaviest first.
    pub fn by_weight(&self) -> Vec<(usize, &Combo)> {
        let mut combos: Vec<_> = self.combos.iter().enumerate().collect();
        combos.sort_by_key(|(_, combo)| Reverse(combo.weight));
        combos
    }

    /// Adds an effect, unless it has it.
    pub fn add_effect(&mut self, effect: &str) {
        if !self.effects.iter().any(|own| own == effect) {
            self.effects.push(effect.into());
        }
    }

    /// Removes an effect that no combo uses.
    pub fn remove_effect(&mut self, effect: &str) -> Result<(), StrategyError> {
        self.own(effect)?;
        if self.combos.iter().any(|combo| combo.parent == effect || combo.child == effect) {
            return Err(StrategyError::InUse(effect.into()));
        }
        self.effects.retain(|own| own != effect);
        Ok(())
    }

    /// Adds a combo of two of its effects, or changes its weight.
    pub fn set_combo(
        &mut self,
        parent: &str,
        child: &str,
        weight: u32,
    ) -> Result<(), StrategyError> {
        let (parent, child) = (self.own(parent)?, self.own(child)?);
        match self
            .combos
            .iter_mut()
            .find(|combo| (&combo.parent, &combo.child) == (&parent, &child))
        {
            Some(combo) => combo.weight = weight,
            None => self.combos.push(Combo { parent, child, weight }),
        }
        Ok(())
    }

    /// Removes a combo.
    pub fn remove_combo(&mut self, parent: &str, child: &str) -> Result<(), StrategyError> {
        let place =
            self.combos.iter().position(|combo| combo.parent == parent && combo.child == child);
        self.combos
            .remove(place.ok_or_else(|| StrategyError::NoCombo(parent.into(), child.into()))?);
        Ok(())
    }

    /// The one role of a Main Deck card, if it has any.
    pub fn role(&self, card: &Card) -> Option<Role> {
        if card.has_effect(HAND_TRAP) {
            Some(Role::HandTrap)
        } else if card.facts.playable
            && self.combos.iter().any(|combo| card.has_effect(&combo.parent))
        {
            Some(Role::Starter)
        } else {
            self.effects.iter().any(|effect| card.has_effect(effect)).then_some(Role::Extender)
        }
    }

    fn own(&self, effect: &str) -> Result<String, StrategyError> {
        self.effects
            .iter()
            .find(|own| *own == effect)
            .cloned()
            .ok_or_else(|| StrategyError::NotItsEffect(effect.into()))
    }
}

impl fmt::Display for Combo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} → {}", self.parent, self.child)
    }
}

impl fmt::Display for StrategyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ratios(sum) => write!(f, "the ratios add up to {sum}, which is more than 100"),
            Self::NotItsEffect(effect) => {
                write!(f, "{effect} is not one of the strategy's effects")
            }
            Self::InUse(effect) => write!(f, "a combo uses {effect}; remove the combo first"),
            Self::NoCombo(parent, child) => {
                write!(f, "the strategy has no combo {parent} → {child}")
            }
        }
    }
}

impl core::error::Error for StrategyError {}
