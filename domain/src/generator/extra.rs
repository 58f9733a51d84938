//! An Extra Deck that the Main Deck can summon.
//!
//! It is filled last, because only the finished Main Deck says what can be summoned. A monster is a
//! candidate if the deck has what its text asks for, and has its materials. To find that out, each
//! material that it takes is given a copy from the Main Deck in turn, going back on a choice that
//! leaves a later one without. Counting alone would not do: one copy may suit two materials, and
//! the Levels of a Synchro's materials have to add up. The candidates are then drawn by weight.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use super::Reason;
use super::draft::{Draft, Weighted};
use super::pool::Concession;
use super::weights::{self, CLOSE_AFFINITY};
use crate::DiceRoller;
use crate::card::{Card, CardType, Material, Need};

/// Any deck can summon Links, so they would otherwise take every place. This is about half of them.
const MOST_OF_A_FRAME: usize = 7;
/// A monster that takes more than this is seldom summoned, and the search grows with each one.
const MOST_MATERIALS: usize = 4;
/// With no more copies than a material takes, they are hardly ever drawn together. So one that
/// takes several monsters needs this many copies for each.
const COPIES_FOR_EACH_MONSTER: u32 = 2;

/// A monster of the Main Deck, with the copies of it that are not yet used as materials.
struct Stock<'a> {
    card: &'a Card,
    copies: u32,
}

/// Whether `spell` makes Fusion Summons, and is not kept for other monsters than `fusion`, whether
/// by the names that it quotes or by the races that it supports.
pub(super) fn can_fuse(spell: &Card, fusion: &Card) -> bool {
    if !spell.facts.fuses {
        return false;
    }
    let means_fusion = |quote: &String| {
        fusion.name.contains(quote.as_str()) || fusion.facts.mentions.contains(quote)
    };
    let quotes = &spell.facts.mentions;
    let races = || spell.facts.supports.iter().filter(|need| matches!(need, Need::Race(_)));
    (quotes.is_empty() || quotes.iter().any(means_fusion))
        && (races().next().is_none() || races().any(|race| race.met_by(fusion)))
}

impl<D: DiceRoller> Draft<'_, D> {
    pub(super) fn fill_extra_deck(&mut self) {
        let mut candidates = self.extra_deck_candidates();
        while let Some(place) = self.draw(&mut candidates) {
            if self.is_extra_deck_full() {
                return;
            }
            let is_welcome = self.affinity[place] >= CLOSE_AFFINITY
                || !self.is_frame_crowded(self.pool.candidates[place].card);
            if is_welcome && !self.holds(place) && self.room_for(place, Concession::Nothing) > 0 {
                self.add_one_copy(place, Reason::Summonable, None);
            }
        }
    }

    fn extra_deck_candidates(&self) -> Vec<Weighted> {
        let mut candidates = Vec::new();
        for (place, candidate) in self.pool.candidates.iter().enumerate() {
            let affinity = self.affinity[place];
            if candidate.is_extra
                && self.answers_quotes_of(candidate)
                && (affinity > 0 || self.can_use_support_of(candidate.card))
                && self.can_summon(candidate.card)
            {
                let weight = weights::of_extra_deck_monster(candidate, affinity);
                candidates.push(Weighted { place, weight });
            }
        }
        candidates
    }

    fn is_frame_crowded(&self, card: &Card) -> bool {
        let held = |frame| self.extra_deck().filter(|other| other.is(frame)).count();
        CardType::EXTRA.into_iter().any(|frame| card.is(frame) && held(frame) >= MOST_OF_A_FRAME)
    }

    fn can_summon(&self, card: &Card) -> bool {
        let slots = material_slots(card);
        if !(1..=MOST_MATERIALS).contains(&slots.len()) {
            return false;
        }
        let mut stock = self.stock_for(card);
        let is_practical = if card.is(CardType::Fusion) {
            self.count(|candidate| can_fuse(candidate.card, card)) > 0
        } else {
            card.facts.materials.iter().all(|material| is_often_drawn(material, &stock))
        };
        let total_level = if card.is(CardType::Synchro) { card.level } else { None };
        is_practical && can_fill(&slots, &mut stock, total_level)
    }

    /// The monsters that can be materials of `card`. A Fusion may take them from the hand. The
    /// others need those that reach the field, and a monster that they name is trusted to.
    fn stock_for(&self, card: &Card) -> Vec<Stock<'_>> {
        let is_fusion = card.is(CardType::Fusion);
        let mut stock = Vec::new();
        for (candidate, copies) in self.held() {
            let monster = candidate.card;
            if !candidate.is_extra
                && monster.is_monster()
                && (is_fusion || monster.facts.playable || is_named_material(monster, card))
            {
                stock.push(Stock { card: monster, copies });
            }
        }
        stock
    }
}

/// One material for each monster that summoning `card` takes. A Link is taken to need as many as
/// its rating, and the further ones to be like its first.
fn material_slots(card: &Card) -> Vec<&Material> {
    let materials = &card.facts.materials;
    let mut slots = Vec::new();
    for material in materials {
        slots.extend(iter::repeat_n(material, material.count.into()));
    }
    let rating = usize::from(card.level.unwrap_or(0));
    if let Some(first) = materials.first()
        && card.is(CardType::Link)
        && slots.len() < rating
    {
        slots.resize(rating, first);
    }
    slots
}

fn is_named_material(monster: &Card, summoned: &Card) -> bool {
    let mut needs = summoned.facts.materials.iter().flat_map(|material| &material.needs);
    needs.any(|need| matches!(need, Need::Name(_) | Need::Series(_)) && need.met_by(monster))
}

fn is_often_drawn(material: &Material, stock: &[Stock<'_>]) -> bool {
    material.count == 1
        || copies_for(material, stock) >= COPIES_FOR_EACH_MONSTER * u32::from(material.count)
}

fn copies_for(material: &Material, stock: &[Stock<'_>]) -> u32 {
    let accepted = stock.iter().filter(|monster| material.accepts(monster.card));
    accepted.map(|monster| monster.copies).sum()
}

/// Whether a different copy can be found for each slot, with Levels that add up to `total_level`
/// if that is given. `stock` is left as it was.
fn can_fill(slots: &[&Material], stock: &mut [Stock<'_>], total_level: Option<u8>) -> bool {
    let Some((slot, later_slots)) = slots.split_first() else {
        return total_level.is_none_or(|level_left| level_left == 0);
    };
    // Too few copies for the slots of one material would otherwise be tried in every order.
    let alike_slots = slots.iter().filter(|other| *other == slot).count() as u32;
    if copies_for(slot, stock) < alike_slots {
        return false;
    }
    for chosen in 0..stock.len() {
        let Stock { card, copies } = stock[chosen];
        let level = card.level.unwrap_or(0);
        let is_too_high = total_level.is_some_and(|total| level > total);
        if copies == 0 || is_too_high || !slot.accepts(card) {
            continue;
        }
        stock[chosen].copies -= 1;
        let is_filled = can_fill(later_slots, stock, total_level.map(|total| total - level));
        stock[chosen].copies += 1;
        if is_filled {
            return true;
        }
    }
    false
}
