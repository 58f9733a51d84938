//! The order in which a deck is picked.
//!
//! What a recipe insists on comes first, while there is still room for it: the given cards, one card
//! of each effect, and the core of each theme. Most of the rest is picked on trust and then mended.
//! The places that are left go to cards that the deck can use as it is. That is tried with nothing
//! given up, and then with each further concession until the deck is full.

use alloc::vec::Vec;

use super::draft::{Concession, Draft, Entry};
use super::outlook::{self, Prospect};
use super::pick::Turn;
use super::pool::Candidate;
use super::{GeneratorError, Origin, Plan, Reason, guess};
use crate::DiceRoller;
use crate::deck::{MAX_COPIES, Section};
use crate::strategy::Role;

/// The places of the Main and of the Extra Deck that are kept for the partners of trusted cards.
const MAIN_DECK_RESERVE: u32 = 6;
const EXTRA_DECK_RESERVE: u32 = 2;
/// The percentage of the Main Deck that the members of its themes take before the plan has its say,
/// if there is no core to go by.
const SHARE_OF_MEMBERS: u32 = 45;
/// With a core, members are only made up to so many copies, as some archetypes are mostly played
/// as a part of others.
pub(super) const FEWEST_MEMBERS: u32 = 9;
const FEWEST_MEMBERS_OF_EACH: u32 = 6;
/// A theme does without an Extra Deck if its lists have fewer different cards there than this.
const FEWEST_EXTRA_DECK_CARDS: f32 = 2.0;
const FEWEST_LISTS_TO_DO_WITHOUT: u32 = 12;

fn any_card(_: &Candidate<'_>, _: &Prospect) -> f32 {
    1.0
}

fn trusted_card(_: &Candidate<'_>, prospect: &Prospect) -> f32 {
    prospect.is_trusted().into()
}

impl<D: DiceRoller> Draft<'_, D> {
    pub(super) fn fill(&mut self) -> Result<(), GeneratorError> {
        self.outlook.vary(self.dice);
        self.add_given();
        self.add_each_effect();
        // A strategy's combos come first, unless the player asked for something else.
        let is_asked = self.themes.iter().any(|theme| theme.origin == Origin::Asked);
        let core = if is_asked || self.pool.recipe.strategy().is_none() {
            self.add_themes()
        } else {
            Vec::new()
        };
        self.add_usual_copies(&core);
        self.seek_partners(Entry::is_given);
        self.fill_main_deck(Concession::Nothing);
        self.fill_extra_deck();
        self.is_trusting = false;
        self.mend();
        loop {
            self.add_each_effect();
            for concession in Concession::ALL {
                self.fill_main_deck(concession);
            }
            self.fill_extra_deck();
            if !self.mend() {
                break;
            }
        }
        self.check_is_complete()?;
        self.fill_side_deck();
        Ok(())
    }

    /// The places of the Main Deck that are not to be filled yet.
    pub(super) fn reserve(&self) -> u32 {
        if self.is_trusting { MAIN_DECK_RESERVE } else { 0 }
    }

    fn add_given(&mut self) {
        for given in self.given {
            let reason = if given.is_included { Reason::Included } else { Reason::Kept };
            if given.copies() > 0 {
                self.add(Entry::new(given.place, given.copies(), reason));
            }
            if given.sided > 0 {
                self.side.push(Entry::new(given.place, given.sided, Reason::Kept));
            }
        }
    }

    /// Adds one copy of each card of the cores, and returns their places. Each theme takes a turn,
    /// so that all have their best cards if there is no room for everything.
    fn add_themes(&mut self) -> Vec<usize> {
        let mut ranked = Vec::new();
        for theme in self.themes {
            let cards = theme.lists.iter().flat_map(|lists| lists.cards());
            let places = cards.filter_map(|(passcode, _)| self.pool.place_of(passcode));
            ranked.extend(places.filter(|&place| self.outlook.of(place).is_sure).enumerate());
        }
        ranked.sort_by_key(|&(rank, place)| (!self.outlook.of(place).is_core, rank));
        let mut core = Vec::new();
        for (_, place) in ranked {
            let is_new = self.entry(place).is_none();
            if is_new && self.is_eligible(place) && self.make_room_for(place) {
                self.add(Entry::new(place, 1, Reason::Place));
            }
            if self.entry(place).is_some() && !core.contains(&place) {
                core.push(place);
            }
        }
        for number in 0..self.themes.len() {
            if !outlook::has_core(&self.themes[number]) {
                self.add_members(
                    number,
                    self.size * SHARE_OF_MEMBERS / 100 / self.themes.len() as u32,
                );
            }
        }
        core
    }

    /// Brings the included cards and those of the cores to their usual copies, one copy of each in
    /// turn.
    fn add_usual_copies(&mut self, core: &[usize]) {
        let included = self.given.iter().filter(|given| given.is_included).map(|given| given.place);
        let mut wanted = Vec::new();
        for place in included.chain(core.iter().copied()) {
            if !self.has_fixed_copies(place) && !wanted.iter().any(|&(other, _)| other == place) {
                wanted.push((place, self.draw_copies(place, false)));
            }
        }
        for copies in 2..=MAX_COPIES {
            for &(place, usual) in &wanted {
                let lacks_one = self.entry(place).is_some_and(|entry| entry.copies < copies);
                if usual >= copies && lacks_one && self.make_room_for(place) {
                    self.add_copy(place);
                }
            }
        }
        for number in 0..self.themes.len() {
            if self.themes[number].origin == Origin::Asked {
                self.add_members(
                    number,
                    FEWEST_MEMBERS.div_ceil(self.themes.len() as u32).max(FEWEST_MEMBERS_OF_EACH),
                );
            }
        }
    }

    /// Returns whether one more copy of a card fits. A strategy may leave no place for cards with
    /// no role, so those of a core take one from each role that stays within a card of its ratio.
    fn make_room_for(&mut self, place: usize) -> bool {
        let (candidate, taken) = (&self.pool.candidates[place], self.taken());
        if let Some(strategy) = self.pool.recipe.strategy()
            && self.outlook.of(place).is_core
            && !candidate.is_extra
            && candidate.role.is_none()
            && taken.roles[None] == self.quotas[None]
            && self.legal_copies(place, &taken) > 0
        {
            let can_spare = |&role: &Option<Role>| {
                self.quotas[role] > taken.roles[role]
                    && self.quotas[role] * 100 >= strategy.ratios.percent(role) * self.size
            };
            if let Some(role) = Role::ALL.iter().copied().map(Some).rfind(can_spare) {
                self.quotas[role] -= 1;
                self.quotas[None] += 1;
            }
        }
        self.room_for(place, Concession::Nothing) > 0
    }

    /// Picks members of a theme until the Main Deck has so many copies of them.
    fn add_members(&mut self, theme: usize, copies: u32) {
        let name = self.themes[theme].name;
        let wants = |candidate: &Candidate<'_>, prospect: &Prospect| {
            f32::from(
                prospect.is_member && prospect.is_trusted() && candidate.card.belongs_to(name),
            )
        };
        let turn =
            Turn { may_stray: false, ..Turn::new(Concession::Nothing, Reason::Place, &wants) };
        let is_short = |draft: &Self| draft.count(|it| it.card.belongs_to(name)) < copies;
        while is_short(self) && self.pick(&turn) > 0 {}
        // A small archetype plays all the copies that it can of what is quick to use.
        let wants_more = |candidate: &Candidate<'_>, prospect: &Prospect| {
            let is_quick = candidate.is_usable_at_once() || guess::acts_from_hand(candidate.card);
            wants(candidate, prospect)
                * f32::from(is_quick && prospect.rests_on_text() && !prospect.is_vouched_for())
        };
        let turn = Turn { wants: &wants_more, ..turn };
        while is_short(self) && self.add_another_copy(&turn) {}
    }

    fn add_each_effect(&mut self) {
        let Plan::Effects(effects) = &self.pool.recipe.plan else { return };
        for (done, effect) in effects.iter().enumerate() {
            // An even share of the free places, so that the later effects still fit.
            let most_copies = self.free_places().div_ceil((effects.len() - done) as u32);
            let wants = |it: &Candidate<'_>, _: &Prospect| it.card.has_effect(effect).into();
            for concession in Concession::ALL {
                if self.count(|candidate| candidate.card.has_effect(effect)) == 0 {
                    let reason = Reason::Effect(effect.clone());
                    self.pick(&Turn { most_copies, ..Turn::new(concession, reason, &wants) });
                }
            }
        }
    }

    fn fill_main_deck(&mut self, concession: Concession) {
        if let Some(strategy) = self.pool.recipe.strategy() {
            self.add_combos(strategy, concession);
        }
        let turn = Turn::new(concession, Reason::Place, &any_card);
        while self.free_places() > self.reserve() {
            if self.pick(&turn) > 0 {
                continue;
            }
            // The latest picks may be just what the cards that were turned away lacked.
            if self.picks_since_review == 0 {
                return;
            }
            self.review();
        }
    }

    /// No monster comes in that the deck would seldom Summon, so the Extra Deck may stay short.
    fn fill_extra_deck(&mut self) {
        let reserve = if self.is_trusting { EXTRA_DECK_RESERVE } else { 0 };
        let has_room =
            |draft: &Self| draft.taken().extra + reserve < *Section::Extra.sizes().end() as u32;
        let only_trusted = self.is_trusting || self.does_without_extra_deck();
        let wants = if only_trusted { trusted_card } else { any_card };
        let passes =
            [(Concession::Nothing, false), (Concession::Shares, false), (Concession::Shares, true)];
        if has_room(self) && !self.is_trusting {
            self.review();
        }
        for (concession, may_stray) in passes.into_iter().take(if only_trusted { 1 } else { 3 }) {
            let turn = Turn {
                is_for_extra_deck: true,
                may_stray,
                ..Turn::new(concession, Reason::Summonable, &wants)
            };
            while has_room(self) && self.pick(&turn) > 0 {}
        }
    }

    fn does_without_extra_deck(&self) -> bool {
        let [theme] = self.themes else { return false };
        theme.lists.is_some_and(|lists| {
            let chances = lists.cards().into_iter().map(|(_, it)| it.chance_in(Section::Extra));
            lists.lists() >= FEWEST_LISTS_TO_DO_WITHOUT
                && chances.sum::<f32>() < FEWEST_EXTRA_DECK_CARDS
        })
    }

    fn check_is_complete(&self) -> Result<(), GeneratorError> {
        if self.free_places() > 0 {
            let usable = self.size - self.free_places();
            return Err(GeneratorError::Unusable { needed: self.size, usable });
        }
        for theme in self.themes.iter().filter(|theme| theme.origin == Origin::Asked) {
            if !self.held().any(|(candidate, _)| candidate.card.belongs_to(theme.name)) {
                return Err(GeneratorError::NoArchetype(theme.name.into()));
            }
        }
        let Plan::Effects(effects) = &self.pool.recipe.plan else { return Ok(()) };
        match effects.iter().find(|effect| self.count(|it| it.card.has_effect(effect)) == 0) {
            Some(effect) => Err(GeneratorError::NoEffect(effect.clone())),
            None => Ok(()),
        }
    }
}
