//! The cards that a recipe allows, and the partners that each needs.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::phrases::{self, Links, Phrase};
use super::{GeneratorError, Plan, Recipe};
use crate::card::{Card, CardRepository, CardType};
use crate::deck::{Section, name_or_number};
use crate::strategy::{ByRole, Role};

/// What may be given up to fill a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Concession {
    Nothing,
    /// The shares of monsters, of Traps, and of monsters that cannot be played from the hand.
    Shares,
    /// The shares, and the partners that cards need.
    Partners,
}

/// A card of the pool. Elsewhere it is known by its place in [`Pool::candidates`].
pub(super) struct Candidate<'a> {
    pub(super) card: &'a Card,
    /// The copies that the format allows.
    pub(super) limit: u32,
    /// The points of one copy.
    pub(super) cost: u32,
    pub(super) is_extra: bool,
    /// Its role in the recipe's strategy.
    pub(super) role: Option<Role>,
    pub(super) links: Links,
    /// A Ritual Monster's Spells, or a Ritual Spell's monsters.
    pub(super) ritual_partners: Vec<usize>,
    /// Whether the pool has the partners that it needs, and theirs.
    pub(super) is_viable: bool,
    /// How many of the recipe's staple effects it has.
    pub(super) staple_effects: u64,
}

pub(super) struct Pool<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) candidates: Vec<Candidate<'a>>,
    pub(super) phrases: Vec<Phrase<'a>>,
    /// The places of the cards that the recipe includes.
    pub(super) included: Vec<usize>,
}

impl Concession {
    /// From the least given up to the most.
    pub(super) const ALL: [Self; 3] = [Self::Nothing, Self::Shares, Self::Partners];
}

impl<'a> Candidate<'a> {
    /// A candidate that is not yet linked to any other.
    fn new(card: &'a Card, recipe: &Recipe) -> Self {
        let staple_effects = recipe.staples.iter().filter(|effect| card.has_effect(effect));
        Self {
            card,
            limit: recipe.format.limit(card),
            cost: recipe.format.cost(card),
            is_extra: card.is_extra(),
            role: recipe.strategy().and_then(|strategy| strategy.role(card)),
            links: Links::default(),
            ritual_partners: Vec::new(),
            is_viable: true,
            staple_effects: staple_effects.count() as u64,
        }
    }

    /// Whether it can be picked for the Main Deck, with so much given up.
    #[inline]
    pub(super) fn is_pickable(&self, concession: Concession) -> bool {
        !self.is_extra && (self.is_viable || concession == Concession::Partners)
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
    ) -> Result<Self, GeneratorError> {
        let candidates = candidates(cards, recipe);
        let mut pool = Self { recipe, candidates, phrases: Vec::new(), included: Vec::new() };
        pool.find_included(cards)?;
        pool.check_effects()?;
        pool.link_phrases();
        pool.pair_rituals();
        pool.mark_unviable();
        Ok(pool)
    }

    /// The Main Deck copies of each role that a deck can count on, with so much given up.
    ///
    /// Cards that cost points are left out, because the cap may not stretch to them. Cards that
    /// count as one another are counted once.
    pub(super) fn supply(&self, concession: Concession) -> ByRole {
        let mut by_identity = BTreeMap::new();
        for candidate in &self.candidates {
            if candidate.is_pickable(concession) && candidate.cost == 0 {
                by_identity.insert(candidate.card.identity(), candidate);
            }
        }
        let mut supply = ByRole::default();
        for candidate in by_identity.into_values() {
            supply[candidate.role] += candidate.limit;
        }
        supply
    }

    /// The other Main Deck cards that a card's quotes name, once for each quote that does.
    pub(super) fn named_by(&self, place: usize) -> impl Iterator<Item = usize> {
        let quoter = &self.candidates[place];
        let bearers = quoter.links.quotes.iter().flat_map(|&phrase| &self.phrases[phrase].bearers);
        bearers.copied().filter(move |&bearer| {
            let bearer = &self.candidates[bearer];
            !bearer.is_extra && bearer.card.name != quoter.card.name
        })
    }

    fn find_included(&mut self, cards: &dyn CardRepository) -> Result<(), GeneratorError> {
        for &passcode in &self.recipe.include {
            let has_passcode = |candidate: &Candidate<'_>| {
                candidate.card.passcodes().any(|artwork| artwork == passcode)
            };
            let Some(place) = self.candidates.iter().position(has_passcode) else {
                return Err(GeneratorError::CannotInclude(name_or_number(passcode, cards)));
            };
            self.included.push(place);
        }
        Ok(())
    }

    /// Checks that each effect of the plan is on some Main Deck card.
    fn check_effects(&self) -> Result<(), GeneratorError> {
        let Plan::Effects(effects) = &self.recipe.plan else { return Ok(()) };
        for effect in effects {
            let mut main = self.candidates.iter().filter(|candidate| !candidate.is_extra);
            if !main.any(|candidate| candidate.card.has_effect(effect)) {
                return Err(GeneratorError::NoEffect(effect.clone()));
            }
        }
        Ok(())
    }

    fn link_phrases(&mut self) {
        let cards: Vec<&Card> = self.candidates.iter().map(|candidate| candidate.card).collect();
        let (phrases, links) = phrases::link(&cards);
        self.phrases = phrases;
        for (candidate, links) in self.candidates.iter_mut().zip(links) {
            candidate.links = links;
        }
    }

    /// A Ritual Monster and a Ritual Spell are a pair if either names the other.
    fn pair_rituals(&mut self) {
        let places = 0..self.candidates.len();
        let rituals = places.filter(|&place| self.candidates[place].card.is(CardType::Ritual));
        let (monsters, spells): (Vec<usize>, Vec<usize>) =
            rituals.partition(|&place| self.candidates[place].card.is_monster());
        for &monster in &monsters {
            for &spell in &spells {
                let monster_card = self.candidates[monster].card;
                let spell_card = self.candidates[spell].card;
                if names_for_ritual(monster_card, spell_card)
                    || names_for_ritual(spell_card, monster_card)
                {
                    self.candidates[monster].ritual_partners.push(spell);
                    self.candidates[spell].ritual_partners.push(monster);
                }
            }
        }
    }

    /// Marks the cards whose partners the pool lacks. Each may have been another's only partner,
    /// so this repeats until nothing changes.
    fn mark_unviable(&mut self) {
        let mut changed = true;
        while changed {
            changed = false;
            for place in 0..self.candidates.len() {
                if self.candidates[place].is_viable && !self.has_viable_partners(place) {
                    self.candidates[place].is_viable = false;
                    changed = true;
                }
            }
        }
    }

    fn has_viable_partners(&self, place: usize) -> bool {
        let Candidate { card, links, ritual_partners, .. } = &self.candidates[place];
        let is_viable = |partner: usize| self.candidates[partner].is_viable;
        (links.quotes.is_empty() || self.named_by(place).any(is_viable))
            && (!card.is(CardType::Ritual) || ritual_partners.iter().copied().any(is_viable))
    }
}

/// The legal cards that fit the recipe's plan, or that it includes.
fn candidates<'a>(cards: &'a dyn CardRepository, recipe: &Recipe) -> Vec<Candidate<'a>> {
    let (smallest, largest) = Section::Main.sizes().into_inner();
    let quotas_at_either_end = [smallest, largest].map(|size| recipe.quotas(size as u32));
    let has_places = |role| quotas_at_either_end.iter().any(|quotas| quotas[role] > 0);

    let mut candidates = Vec::new();
    for card in cards.cards() {
        let candidate = Candidate::new(card, recipe);
        let fits_plan = match &recipe.plan {
            Plan::Random => true,
            Plan::Effects(effects) => effects.iter().any(|effect| card.has_effect(effect)),
            Plan::Strategy(_) => candidate.is_extra || has_places(candidate.role),
        };
        let is_included = || card.passcodes().any(|artwork| recipe.include.contains(&artwork));
        if candidate.is_legal(recipe) && (fits_plan || is_included()) {
            candidates.push(candidate);
        }
    }
    candidates
}

fn names_for_ritual(card: &Card, other: &Card) -> bool {
    card.facts.ritual.iter().any(|part| other.name.contains(part.as_str()))
}
