//! A way of playing: effects, weighted combos of them, and the share of each role.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;
use core::ops::{Index, IndexMut};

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
    /// The ratios are all 0.
    NoRole,
    /// There already is a combo of these effects.
    ComboTwice(String, String),
}

/// A number for each role, and one for the cards that have none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ByRole([u32; 4]);

impl Role {
    /// What players call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Starter => "starter",
            Self::Extender => "extender",
            Self::HandTrap => "hand trap",
        }
    }
}

impl Ratios {
    /// Percentages in the order of [`Role::ALL`].
    pub fn new(percents: [u32; 3]) -> Result<Self, StrategyError> {
        let sum = percents.into_iter().map(u64::from).sum();
        if sum <= 100 { Ok(Self(percents)) } else { Err(StrategyError::Ratios(sum)) }
    }

    /// Whether they are all 0, so that a deck would have no card of the strategy.
    pub fn gives_no_role(self) -> bool {
        self.0 == [0; 3]
    }

    /// These ratios, unless they are all 0. A stored strategy may have such ratios; a new one not.
    pub fn giving_a_role(self) -> Result<Self, StrategyError> {
        if self.gives_no_role() { Err(StrategyError::NoRole) } else { Ok(self) }
    }

    /// The percentages in the order of [`Role::ALL`].
    pub fn get(self) -> [u32; 3] {
        self.0
    }

    /// The percentage of one role, or what the roles leave for the cards with none.
    pub(crate) fn percent(self, role: Option<Role>) -> u32 {
        match role {
            Some(role) => self.0[role as usize],
            None => 100 - self.0.iter().sum::<u32>(),
        }
    }

    /// Shares out `size` cards by the largest remainder: each role gets its share rounded down, and
    /// the cards left over go to the roles that rounding cost most. So the quotas add up to `size`,
    /// and each is within one card of its share.
    pub(crate) fn quotas(self, size: u32) -> ByRole {
        let hundredths = |role| self.percent(role) * size;
        let mut quotas = ByRole::from_fn(|role| hundredths(role) / 100);
        let left_over = size - quotas.0.iter().sum::<u32>();
        let mut by_remainder = ByRole::KEYS;
        by_remainder.sort_by_key(|&role| Reverse(hundredths(role) % 100));
        for &role in &by_remainder[..left_over as usize] {
            quotas[role] += 1;
        }
        quotas
    }
}

impl ByRole {
    /// Each role, and then none.
    pub(crate) const KEYS: [Option<Role>; 4] =
        [Some(Role::Starter), Some(Role::Extender), Some(Role::HandTrap), None];

    pub(crate) fn from_fn(number: impl FnMut(Option<Role>) -> u32) -> Self {
        Self(Self::KEYS.map(number))
    }

    fn place(role: Option<Role>) -> usize {
        role.map_or(Role::ALL.len(), |role| role as usize)
    }
}

impl Index<Option<Role>> for ByRole {
    type Output = u32;

    #[inline]
    fn index(&self, role: Option<Role>) -> &u32 {
        &self.0[Self::place(role)]
    }
}

impl IndexMut<Option<Role>> for ByRole {
    fn index_mut(&mut self, role: Option<Role>) -> &mut u32 {
        &mut self.0[Self::place(role)]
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
        for effect in &effects {
            strategy.add_effect(effect);
        }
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
        if !self.has_effect(effect) {
            self.effects.push(effect.into());
        }
    }

    /// Removes an effect that no combo uses.
    pub fn remove_effect(&mut self, effect: &str) -> Result<(), StrategyError> {
        self.require_effect(effect)?;
        if self.combos.iter().any(|combo| combo.parent == effect || combo.child == effect) {
            return Err(StrategyError::InUse(effect.into()));
        }
        self.effects.retain(|kept| kept != effect);
        Ok(())
    }

    /// Adds a combo of two of its effects, or changes its weight.
    pub fn set_combo(
        &mut self,
        parent: &str,
        child: &str,
        weight: u32,
    ) -> Result<(), StrategyError> {
        self.require_effect(parent)?;
        self.require_effect(child)?;
        match self.place_of_combo(parent, child) {
            Some(place) => self.combos[place].weight = weight,
            None => self.combos.push(Combo { parent: parent.into(), child: child.into(), weight }),
        }
        Ok(())
    }

    /// Adds a combo of two of its effects, which it does not have yet with another weight.
    pub fn add_combo(
        &mut self,
        parent: &str,
        child: &str,
        weight: u32,
    ) -> Result<(), StrategyError> {
        let place = self.place_of_combo(parent, child);
        if place.is_some_and(|place| self.combos[place].weight != weight) {
            return Err(StrategyError::ComboTwice(parent.into(), child.into()));
        }
        self.set_combo(parent, child, weight)
    }

    /// Removes a combo.
    pub fn remove_combo(&mut self, parent: &str, child: &str) -> Result<(), StrategyError> {
        let Some(place) = self.place_of_combo(parent, child) else {
            return Err(StrategyError::NoCombo(parent.into(), child.into()));
        };
        self.combos.remove(place);
        Ok(())
    }

    /// The one role of a Main Deck card, if it has any.
    ///
    /// A starter can be played onto an empty field, and either has a combo's parent effect or
    /// Summons a monster from a deck all by itself.
    pub fn role(&self, card: &Card) -> Option<Role> {
        let has_an_effect = || self.effects.iter().any(|effect| card.has_effect(effect));
        let starts_a_combo = || {
            self.combos.iter().any(|combo| card.has_effect(&combo.parent))
                || self.combos.iter().any(|combo| card.has_effect(&combo.child))
                    && card.summons_from_a_deck_alone()
        };
        if card.has_effect(HAND_TRAP) {
            Some(Role::HandTrap)
        } else if card.facts.playable && starts_a_combo() {
            Some(Role::Starter)
        } else if has_an_effect() {
            Some(Role::Extender)
        } else {
            None
        }
    }

    fn has_effect(&self, id: &str) -> bool {
        self.effects.iter().any(|effect| effect == id)
    }

    fn require_effect(&self, id: &str) -> Result<(), StrategyError> {
        if self.has_effect(id) { Ok(()) } else { Err(StrategyError::NotItsEffect(id.into())) }
    }

    fn place_of_combo(&self, parent: &str, child: &str) -> Option<usize> {
        self.combos.iter().position(|combo| combo.parent == parent && combo.child == child)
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
            Self::NoRole => f.write_str("the ratios are all 0; give at least one role a share"),
            Self::ComboTwice(parent, child) => {
                write!(f, "the combo {parent} → {child} is given twice, with two weights")
            }
        }
    }
}

impl core::error::Error for StrategyError {}
