//! The order in which each plan picks its Main Deck.
//!
//! What a recipe insists on is picked first, while there is still room for it: the cards that it
//! includes, then its archetype, then one card of each effect or the combos of its strategy. Any
//! card may fill the places that are left. That is tried with nothing given up, and then again with
//! each further concession until the deck is full.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::draft::{Draft, Turn};
use super::extra::can_fuse;
use super::pool::{Candidate, Concession};
use super::weights::{ASKED_ARCHETYPE_AFFINITY, BOTH_EFFECTS_FACTOR};
use super::{GeneratorError, Plan, Reason};
use crate::DiceRoller;
use crate::card::{Card, CardType};
use crate::strategy::{Combo, Role, Strategy};

/// The percentage of the Main Deck that an archetype may take before the plan has its say.
const ARCHETYPE_SHARE: u32 = 45;

/// One of the two cards that a combo picks on each round.
struct ComboPick<'a> {
    /// The combo's place in the strategy.
    combo: usize,
    effect: &'a str,
    /// The combo's other effect, which the card had better have too.
    other_effect: &'a str,
    role: Role,
    most_copies: u32,
}

fn any_card(_: &Candidate<'_>) -> u64 {
    1
}

impl<D: DiceRoller> Draft<'_, D> {
    pub(super) fn fill_main_deck(&mut self) -> Result<(), GeneratorError> {
        let recipe = self.pool.recipe;
        self.add_included()?;
        if let Some(archetype) = &recipe.archetype {
            self.add_archetype(archetype)?;
        }
        if let Plan::Effects(effects) = &recipe.plan {
            self.add_each_effect(effects)?;
        }
        for concession in Concession::ALL {
            if let Some(strategy) = recipe.strategy() {
                self.add_combos(strategy, concession);
            }
            self.fill_free_places(concession);
        }
        if self.free_places() > 0 {
            return Err(recipe.shortage(self.size, self.copies_by_role()));
        }
        Ok(())
    }

    fn add_included(&mut self) -> Result<(), GeneratorError> {
        let pool = self.pool;
        for (done, &place) in pool.included.iter().enumerate() {
            let card = pool.candidates[place].card;
            // An even share of the free places, so that the later ones still fit.
            let still_to_include = (pool.included.len() - done) as u32;
            let most_copies = (self.free_places() / still_to_include).max(1);
            if !self.include(place, most_copies) {
                return Err(GeneratorError::CannotInclude(card.name.clone()));
            }
            if card.is(CardType::Fusion) {
                self.add_a_way_to_fuse(card);
            }
        }
        Ok(())
    }

    /// Returns whether the deck now holds the card. What is asked for by name is not held to the
    /// shares.
    fn include(&mut self, place: usize, most_copies: u32) -> bool {
        if self.holds(place) {
            return true;
        }
        if self.pool.candidates[place].is_extra && self.is_extra_deck_full() {
            return false;
        }
        for concession in [Concession::Shares, Concession::Partners] {
            let turn = Turn { most_copies, ..Turn::new(concession, Reason::Included, &any_card) };
            if self.add_package(place, &turn) {
                return true;
            }
        }
        false
    }

    /// Picks a card that can summon `fusion`, unless the deck has one that fuses.
    fn add_a_way_to_fuse(&mut self, fusion: &Card) {
        if self.count(|candidate| candidate.card.facts.fuses) == 0 {
            let wants = |candidate: &Candidate<'_>| can_fuse(candidate.card, fusion).into();
            self.pick(&Turn::new(Concession::Nothing, Reason::Partner(fusion.id), &wants));
        }
    }

    fn add_archetype(&mut self, archetype: &str) -> Result<(), GeneratorError> {
        let is_member = |candidate: &Candidate<'_>| {
            candidate.card.archetypes.iter().any(|name| name == archetype)
        };
        for (affinity, candidate) in self.affinity.iter_mut().zip(&self.pool.candidates) {
            if is_member(candidate) {
                *affinity += ASKED_ARCHETYPE_AFFINITY;
            }
        }
        let wants = |candidate: &Candidate<'_>| is_member(candidate).into();
        while self.count(is_member) * 100 < ARCHETYPE_SHARE * self.size {
            if self.pick(&Turn::new(Concession::Nothing, Reason::Place, &wants)) == 0 {
                break;
            }
        }
        if self.count(is_member) == 0 {
            self.pick(&Turn::new(Concession::Partners, Reason::Place, &wants));
        }
        if self.count(is_member) == 0 {
            return Err(GeneratorError::NoArchetype(archetype.into()));
        }
        Ok(())
    }

    fn add_each_effect(&mut self, effects: &[String]) -> Result<(), GeneratorError> {
        for (done, effect) in effects.iter().enumerate() {
            // An even share of the free places, so that the later effects still fit.
            let most_copies = self.free_places().div_ceil((effects.len() - done) as u32);
            if !self.add_effect(effect, most_copies) {
                return Err(GeneratorError::NoEffect(effect.clone()));
            }
        }
        Ok(())
    }

    /// Returns whether the Main Deck now has a card with this effect.
    fn add_effect(&mut self, effect: &str, most_copies: u32) -> bool {
        if self.count(|candidate| candidate.card.has_effect(effect)) > 0 {
            return true;
        }
        let wants = |candidate: &Candidate<'_>| candidate.card.has_effect(effect).into();
        for concession in Concession::ALL {
            let reason = Reason::Effect(effect.into());
            if self.pick(&Turn { most_copies, ..Turn::new(concession, reason, &wants) }) > 0 {
                return true;
            }
        }
        false
    }

    fn fill_free_places(&mut self, concession: Concession) {
        while self.free_places() > 0 {
            if self.pick(&Turn::new(concession, Reason::Place, &any_card)) == 0 {
                return;
            }
        }
    }

    /// Goes round the combos, with a hand trap after each round, until nothing more comes in.
    fn add_combos(&mut self, strategy: &Strategy, concession: Concession) {
        let mut taken = self.copies_by_combo(strategy);
        let hand_trap = |candidate: &Candidate<'_>| (candidate.role == Some(Role::HandTrap)).into();
        while self.free_places() > 0 {
            let before = self.main_copies();
            self.add_round_of_combos(strategy, concession, &mut taken);
            self.pick(&Turn::new(concession, Reason::Place, &hand_trap));
            if self.main_copies() == before {
                return;
            }
        }
    }

    fn copies_by_combo(&self, strategy: &Strategy) -> Vec<u32> {
        let mut copies = vec![0; strategy.combos().len()];
        for entry in &self.entries {
            if let Some(combo) = entry.combo {
                copies[combo] += entry.copies;
            }
        }
        copies
    }

    /// Gives each combo a turn, by falling weight. None may come to have `taken` more copies than a
    /// heavier one that can still pick.
    fn add_round_of_combos(
        &mut self,
        strategy: &Strategy,
        concession: Concession,
        taken: &mut [u32],
    ) {
        let mut ceiling = u32::MAX;
        for (place, combo) in strategy.by_weight() {
            let allowed = ceiling.saturating_sub(taken[place]);
            let added = self.add_parent_and_child(place, combo, allowed, concession);
            taken[place] += added;
            // One that was allowed to pick and did not has run out, and holds no other back.
            let has_run_out = allowed > 0 && added == 0;
            if !has_run_out {
                ceiling = ceiling.min(taken[place]);
            }
        }
    }

    /// Returns the copies added. The parent gets half of `allowed`, and the child what it leaves.
    fn add_parent_and_child(
        &mut self,
        place: usize,
        combo: &Combo,
        allowed: u32,
        concession: Concession,
    ) -> u32 {
        let parent = ComboPick {
            combo: place,
            effect: &combo.parent,
            other_effect: &combo.child,
            role: Role::Starter,
            most_copies: allowed.div_ceil(2),
        };
        let parent_copies = self.pick_for_combo(&parent, concession);
        let child = ComboPick {
            combo: place,
            effect: &combo.child,
            other_effect: &combo.parent,
            role: Role::Extender,
            most_copies: allowed - parent_copies,
        };
        parent_copies + self.pick_for_combo(&child, concession)
    }

    /// Tries the pick's own role first, and then either of the two that a combo's cards can have.
    fn pick_for_combo(&mut self, pick: &ComboPick<'_>, concession: Concession) -> u32 {
        for roles in [&[pick.role][..], &[Role::Starter, Role::Extender]] {
            let wants = |candidate: &Candidate<'_>| {
                let has_role = candidate.role.is_some_and(|role| roles.contains(&role));
                if !has_role || !candidate.card.has_effect(pick.effect) {
                    0
                } else if candidate.card.has_effect(pick.other_effect) {
                    BOTH_EFFECTS_FACTOR
                } else {
                    1
                }
            };
            let added = self.pick(&Turn {
                concession,
                reason: Reason::Effect(pick.effect.into()),
                combo: Some(pick.combo),
                most_copies: pick.most_copies,
                wants: &wants,
            });
            if added > 0 {
                return added;
            }
        }
        0
    }
}
