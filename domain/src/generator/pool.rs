//! The cards that a recipe allows.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{GeneratorError, Plan, Recipe};
use crate::card::{Card, CardRepository, Passcode};
use crate::learnt::Learnt;
use crate::strategy::{ByRole, HAND_TRAP, Role};

/// How many of the most played cards every deck considers. The thousands of others are looked at
/// only if they are tied to its theme, or if nothing else will do.
const POPULAR_CARDS: usize = 700;

/// A card of the pool. Elsewhere it is known by its place in [`Pool::candidates`].
pub(super) struct Candidate<'a> {
    pub(super) card: &'a Card,
    /// The copies that the format and the recipe allow.
    pub(super) limit: u32,
    /// The points of one copy.
    pub(super) cost: u32,
    pub(super) is_extra: bool,
    pub(super) is_hand_trap: bool,
    /// Its role in the recipe's strategy.
    pub(super) role: Option<Role>,
    /// Whether it counts as a starter without having any combo's parent effect.
    pub(super) is_implicit_starter: bool,
    /// The real lists that hold it, in any section.
    pub(super) lists: u32,
}

pub(super) struct Pool<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) learnt: Cow<'a, Learnt>,
    /// In the order of their passcodes.
    pub(super) candidates: Vec<Candidate<'a>>,
    /// The places of the most played cards. A small pool has all of its own here.
    pub(super) popular: Vec<usize>,
    other_artworks: BTreeMap<Passcode, usize>,
}

impl<'a> Candidate<'a> {
    fn new(card: &'a Card, recipe: &Recipe, learnt: &Learnt) -> Self {
        let strategy = recipe.strategy().filter(|_| !card.is_extra());
        let role = strategy.and_then(|strategy| strategy.role(card));
        let mut combos = strategy.into_iter().flat_map(|strategy| strategy.combos());
        let limit = recipe.format.limit(card);
        Self {
            card,
            limit: if recipe.highlander { limit.min(1) } else { limit },
            cost: recipe.format.cost(card),
            is_extra: card.is_extra(),
            is_hand_trap: card.has_effect(HAND_TRAP),
            role,
            is_implicit_starter: role == Some(Role::Starter)
                && !combos.any(|combo| card.has_effect(&combo.parent)),
            lists: learnt.usage(card).lists().lists,
        }
    }

    /// Whether it is of use in the opening hand.
    pub(super) fn is_usable_at_once(&self) -> bool {
        self.card.facts.playable || self.is_hand_trap
    }

    /// An unofficial card is left out even where a whitelist allows it.
    fn is_legal(&self, recipe: &Recipe) -> bool {
        self.limit > 0 && !self.card.regions.is_empty() && self.cost <= recipe.format.points
    }
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        cards: &'a dyn CardRepository,
        recipe: &'a Recipe,
        learnt: Cow<'a, Learnt>,
    ) -> Self {
        let candidates = candidates(cards, recipe, &learnt);
        let mut popular = Vec::from_iter(0..candidates.len());
        if popular.len() > POPULAR_CARDS {
            popular.retain(|&place| candidates[place].lists > 0);
            popular.sort_by_key(|&place| Reverse(candidates[place].lists));
            popular.truncate(POPULAR_CARDS);
        }
        let mut other_artworks = BTreeMap::new();
        for (place, candidate) in candidates.iter().enumerate() {
            other_artworks.extend(candidate.card.artworks.iter().map(|&artwork| (artwork, place)));
        }
        Self { recipe, learnt, candidates, popular, other_artworks }
    }

    pub(super) fn card(&self, place: usize) -> &'a Card {
        self.candidates[place].card
    }

    pub(super) fn place_of(&self, passcode: Passcode) -> Option<usize> {
        let own = self.candidates.binary_search_by_key(&passcode, |candidate| candidate.card.id);
        own.ok().or_else(|| self.other_artworks.get(&passcode).copied())
    }

    /// The places of the cards that pass `test`.
    pub(super) fn places(&self, test: impl Fn(&Card) -> bool) -> impl Iterator<Item = usize> {
        (0..self.candidates.len()).filter(move |&place| test(self.card(place)))
    }

    /// The Main Deck copies of each role that a deck can count on.
    ///
    /// Cards that cost points are left out, because the cap may not stretch to them. Cards that
    /// count as one another are counted once.
    pub(super) fn copies_by_role(&self) -> ByRole {
        let mut copies = ByRole::default();
        let mut aliases = BTreeSet::new();
        for Candidate { card, limit, cost, is_extra, role, .. } in &self.candidates {
            let is_counted = |alias| self.place_of(alias).is_some() || !aliases.insert(alias);
            if !is_extra && *cost == 0 && !card.alias.is_some_and(is_counted) {
                copies[*role] += limit;
            }
        }
        copies
    }

    /// Checks that each effect of the plan is on some Main Deck card.
    pub(super) fn check_effects(&self) -> Result<(), GeneratorError> {
        let Plan::Effects(effects) = &self.recipe.plan else { return Ok(()) };
        for effect in effects {
            if self.places(|card| !card.is_extra() && card.has_effect(effect)).next().is_none() {
                return Err(GeneratorError::NoEffect(effect.clone()));
            }
        }
        Ok(())
    }
}

/// The legal cards that fit the recipe's plan, or that it gives.
fn candidates<'a>(
    cards: &'a dyn CardRepository,
    recipe: &Recipe,
    learnt: &Learnt,
) -> Vec<Candidate<'a>> {
    let given: BTreeSet<Passcode> =
        recipe.given().filter_map(|passcode| Some(cards.card(passcode)?.id)).collect();
    let fits_plan = |card: &&Card| match &recipe.plan {
        Plan::Effects(effects) => {
            effects.iter().any(|effect| card.has_effect(effect)) || given.contains(&card.id)
        }
        Plan::Random | Plan::Strategy(_) => true,
    };
    let fitting = cards.cards().into_iter().filter(fits_plan);
    let candidates = fitting.map(|card| Candidate::new(card, recipe, learnt));
    candidates.filter(|candidate| candidate.is_legal(recipe)).collect()
}
