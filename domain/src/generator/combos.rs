//! A strategy's turns: a parent and a child for each combo by falling weight, again and again.

use alloc::vec;
use alloc::vec::Vec;

use super::Reason;
use super::draft::{Concession, Draft};
use super::outlook::Prospect;
use super::pick::Turn;
use super::pool::Candidate;
use crate::DiceRoller;
use crate::strategy::{Combo, Role, Strategy};

/// How much a turn of a combo wants a card that has both of its effects, against 1 for one.
const BOTH_EFFECTS_FACTOR: f32 = 3.0;
/// How much the turn of a parent wants a starter, and that of a child an extender.
const OWN_ROLE_FACTOR: f32 = 100.0;

/// One of the two cards that a combo picks on each round.
struct ComboPick<'a> {
    /// The combo's place in the strategy.
    combo: usize,
    effect: &'a str,
    /// The combo's other effect, which the card had better have too.
    other_effect: &'a str,
    role: Role,
    most_copies: u32,
    /// Whether it may take a card that is neither of the theme nor a staple.
    may_stray: bool,
}

impl<D: DiceRoller> Draft<'_, D> {
    /// Goes round the combos, with a hand trap after each round, until nothing more comes in.
    pub(super) fn add_combos(&mut self, strategy: &Strategy, concession: Concession) {
        let mut taken = self.copies_by_combo(strategy);
        let hand_trap = |candidate: &Candidate<'_>, _: &Prospect| candidate.is_hand_trap.into();
        while self.free_places() > self.reserve() {
            let before = self.free_places();
            self.add_round_of_combos(strategy, concession, &mut taken);
            self.pick(&Turn::new(concession, Reason::Place, &hand_trap));
            if self.free_places() == before {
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
        for (rank, (place, combo)) in strategy.by_weight().into_iter().enumerate() {
            let allowed = ceiling.saturating_sub(taken[place]);
            // The heaviest combo takes what cards it can get. A lighter one has to be there, but is
            // not worth a second card that nobody plays.
            let may_stray = rank == 0 || taken[place] == 0 || concession > Concession::Nothing;
            let added = self.add_parent_and_child(place, combo, allowed, concession, may_stray);
            taken[place] += added;
            // One that could have had any card and took none has run out, and holds no other back.
            let has_run_out = allowed > 0 && may_stray && added == 0;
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
        may_stray: bool,
    ) -> u32 {
        let parent = ComboPick {
            combo: place,
            effect: &combo.parent,
            other_effect: &combo.child,
            role: Role::Starter,
            most_copies: allowed.div_ceil(2),
            may_stray,
        };
        let parent_copies = self.pick_for_combo(&parent, concession);
        let child = ComboPick {
            combo: place,
            effect: &combo.child,
            other_effect: &combo.parent,
            role: Role::Extender,
            most_copies: allowed - parent_copies,
            may_stray,
        };
        parent_copies + self.pick_for_combo(&child, concession)
    }

    /// Takes a card of either role that a combo's cards can have, but rather of the pick's own.
    fn pick_for_combo(&mut self, pick: &ComboPick<'_>, concession: Concession) -> u32 {
        let wants = |candidate: &Candidate<'_>, prospect: &Prospect| {
            // A parent that cannot start a hand is not worth a card that nobody plays.
            let may_be_a_stranger = pick.may_stray
                && (pick.role == Role::Extender || candidate.role == Some(Role::Starter));
            let is_wanted = matches!(candidate.role, Some(Role::Starter | Role::Extender))
                && (may_be_a_stranger || prospect.is_staple || prospect.is_trusted())
                && candidate.card.has_effect(pick.effect);
            if !is_wanted {
                return 0.0;
            }
            let factor_if = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
            factor_if(candidate.role == Some(pick.role), OWN_ROLE_FACTOR)
                * factor_if(candidate.card.has_effect(pick.other_effect), BOTH_EFFECTS_FACTOR)
        };
        self.pick(&Turn {
            combo: Some(pick.combo),
            most_copies: pick.most_copies,
            may_stray: pick.may_stray,
            ..Turn::new(concession, Reason::Effect(pick.effect.into()), &wants)
        })
    }
}
