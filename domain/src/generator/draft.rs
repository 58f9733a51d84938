//! A deck while it is picked: what it holds, what it lacks, and what it still has room for.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use super::pool::{Candidate, Concession, Pool};
use super::{Generated, Pick, Reason};
use crate::DiceRoller;
use crate::card::{Card, CardKind, CardType, Need};
use crate::deck::{Deck, Section};
use crate::strategy::{ByRole, HAND_TRAP};

// The largest shares of the Main Deck, as percentages near those of players' decks.
const MOST_MONSTERS: u32 = 60;
/// This is what makes at least 40% of the deck monsters.
const MOST_SPELLS_AND_TRAPS: u32 = 60;
const MOST_TRAPS: u32 = 20;
const MOST_UNPLAYABLE_MONSTERS: u32 = 13;

/// The copies of a kind of monster that make its support worth playing. Chosen by trial.
const COPIES_WORTH_SUPPORT: u32 = 5;

/// The die of a weighted draw. Its faces are spread evenly over the total of the weights, so a
/// draw takes one roll whatever that total is.
const DRAW_DIE: u32 = 1 << 29;

pub(super) struct Draft<'a, D> {
    pub(super) pool: &'a Pool<'a>,
    /// The size that the Main Deck is to have.
    pub(super) size: u32,
    /// The cards so far, in the order in which they were picked.
    pub(super) entries: Vec<Entry>,
    /// How closely each candidate is tied to the cards so far.
    pub(super) affinity: Vec<u32>,
    pub(super) dice: &'a mut D,
    quotas: ByRole,
}

/// One card of a draft.
pub(super) struct Entry {
    /// Its place in the pool.
    pub(super) place: usize,
    pub(super) copies: u32,
    pub(super) reason: Reason,
    /// The combo on whose turn it was picked.
    pub(super) combo: Option<usize>,
}

/// One turn to pick a card.
pub(super) struct Turn<'t> {
    pub(super) concession: Concession,
    pub(super) reason: Reason,
    /// The combo whose turn it is.
    pub(super) combo: Option<usize>,
    /// The most copies that it may add, partners included.
    pub(super) most_copies: u32,
    /// How much it wants a card, as a factor on the card's weight: 0 for not at all.
    pub(super) wants: &'t dyn Fn(&Candidate<'_>) -> u64,
}

/// A candidate in a weighted draw.
pub(super) struct Weighted {
    pub(super) place: usize,
    pub(super) weight: u64,
}

/// What can still come in: copies of each kind, and points.
pub(super) struct Room {
    roles: ByRole,
    monsters: u32,
    unplayable_monsters: u32,
    spells_and_traps: u32,
    traps: u32,
    points: u32,
}

/// Whether a card is of use in the opening hand.
pub(super) fn is_usable_at_once(card: &Card) -> bool {
    card.facts.playable || card.has_effect(HAND_TRAP)
}

fn is_unplayable_monster(card: &Card) -> bool {
    card.is_monster() && !is_usable_at_once(card)
}

impl<'t> Turn<'t> {
    /// A turn that belongs to no combo, and may add any number of copies.
    pub(super) fn new(
        concession: Concession,
        reason: Reason,
        wants: &'t dyn Fn(&Candidate<'_>) -> u64,
    ) -> Self {
        Self { concession, reason, combo: None, most_copies: u32::MAX, wants }
    }
}

impl Room {
    /// The copies of a card that fit, whatever copies of it the deck has already.
    #[inline]
    pub(super) fn for_card(&self, candidate: &Candidate<'_>, concession: Concession) -> u32 {
        let affordable = self.points.checked_div(candidate.cost).unwrap_or(u32::MAX);
        let legal = candidate.limit.min(affordable);
        if candidate.is_extra {
            return legal;
        }
        let within_role = legal.min(self.roles[candidate.role]);
        match concession {
            Concession::Nothing => within_role.min(self.within_shares(candidate.card)),
            Concession::Shares | Concession::Partners => within_role,
        }
    }

    #[inline]
    fn within_shares(&self, card: &Card) -> u32 {
        match card.kind {
            CardKind::Monster if is_usable_at_once(card) => self.monsters,
            CardKind::Monster => self.monsters.min(self.unplayable_monsters),
            CardKind::Spell => self.spells_and_traps,
            CardKind::Trap => self.spells_and_traps.min(self.traps),
        }
    }
}

impl<'a, D: DiceRoller> Draft<'a, D> {
    pub(super) fn new(pool: &'a Pool<'a>, size: u32, dice: &'a mut D) -> Self {
        Self {
            pool,
            size,
            entries: Vec::new(),
            affinity: vec![0; pool.candidates.len()],
            dice,
            quotas: pool.recipe.quotas(size),
        }
    }

    /// Each card so far, with its copies.
    pub(super) fn held(&self) -> impl Iterator<Item = (&'a Candidate<'a>, u32)> {
        self.entries.iter().map(|entry| (&self.pool.candidates[entry.place], entry.copies))
    }

    pub(super) fn holds(&self, place: usize) -> bool {
        self.entries.iter().any(|entry| entry.place == place)
    }

    /// The Main Deck copies that pass `test`.
    pub(super) fn count(&self, test: impl Fn(&Candidate<'_>) -> bool) -> u32 {
        let passing = self.held().filter(|(candidate, _)| !candidate.is_extra && test(candidate));
        passing.map(|(_, copies)| copies).sum()
    }

    /// All the Main Deck copies so far.
    pub(super) fn main_copies(&self) -> u32 {
        self.count(|_| true)
    }

    /// The copies that the Main Deck still lacks.
    pub(super) fn free_places(&self) -> u32 {
        self.size - self.main_copies()
    }

    pub(super) fn copies_by_role(&self) -> ByRole {
        ByRole::from_fn(|role| self.count(|candidate| candidate.role == role))
    }

    /// The cards of the Extra Deck, of which there is one copy each.
    pub(super) fn extra_deck(&self) -> impl Iterator<Item = &'a Card> {
        let extra = self.held().filter(|(candidate, _)| candidate.is_extra);
        extra.map(|(candidate, _)| candidate.card)
    }

    pub(super) fn is_extra_deck_full(&self) -> bool {
        self.extra_deck().count() == *Section::Extra.sizes().end()
    }

    pub(super) fn room(&self) -> Room {
        let held = self.copies_by_role();
        let spent: u32 = self.held().map(|(candidate, copies)| copies * candidate.cost).sum();
        Room {
            roles: ByRole::from_fn(|role| self.quotas[role] - held[role]),
            monsters: self.left_of_share(MOST_MONSTERS, Card::is_monster),
            unplayable_monsters: self
                .left_of_share(MOST_UNPLAYABLE_MONSTERS, is_unplayable_monster),
            spells_and_traps: self.left_of_share(MOST_SPELLS_AND_TRAPS, |card| !card.is_monster()),
            traps: self.left_of_share(MOST_TRAPS, |card| card.kind == CardKind::Trap),
            points: self.pool.recipe.format.points - spent,
        }
    }

    fn left_of_share(&self, percent: u32, is_of_kind: impl Fn(&Card) -> bool) -> u32 {
        let share = self.size * percent / 100;
        share.saturating_sub(self.count(|candidate| is_of_kind(candidate.card)))
    }

    /// The copies of a card that can come in. Cards that count as one another share the strictest
    /// of their limits.
    pub(super) fn room_for(&self, place: usize, concession: Concession) -> u32 {
        let candidate = &self.pool.candidates[place];
        let mut limit = candidate.limit;
        let mut taken = 0;
        for (other, copies) in self.held() {
            if other.card.identity() == candidate.card.identity() {
                limit = limit.min(other.limit);
                taken += copies;
            }
        }
        self.room().for_card(candidate, concession).min(limit.saturating_sub(taken))
    }

    /// The first card of the deck that one of this card's quotes names. A namesake does not count.
    pub(super) fn first_named_by(&self, quoter: &Candidate<'_>) -> Option<&'a Card> {
        let mut held = self.held().map(|(candidate, _)| candidate);
        let named = held.find(|other| {
            quoter.links.names(&other.links) && other.card.name != quoter.card.name
        })?;
        Some(named.card)
    }

    /// Whether a card quotes no name, or the deck has a card of a name that it quotes.
    pub(super) fn answers_quotes_of(&self, candidate: &Candidate<'_>) -> bool {
        candidate.links.quotes.is_empty() || self.first_named_by(candidate).is_some()
    }

    /// The cards of which this one needs any one as a partner, or `None` if it needs no more.
    /// The list is empty if it needs a partner that the pool lacks.
    pub(super) fn missing_partners(&self, place: usize) -> Option<Vec<usize>> {
        let candidate = &self.pool.candidates[place];
        if candidate.card.is(CardType::Ritual)
            && !candidate.ritual_partners.iter().any(|&partner| self.holds(partner))
        {
            return Some(candidate.ritual_partners.clone());
        }
        if self.answers_quotes_of(candidate) {
            return None;
        }
        Some(self.pool.named_by(place).collect())
    }

    /// Whether the deck has enough of a kind of monster that the card works with, if it names any.
    pub(super) fn can_use_support_of(&self, card: &Card) -> bool {
        let has_enough = |need: &Need| {
            self.count(|candidate| need.met_by(candidate.card)) >= COPIES_WORTH_SUPPORT
        };
        card.facts.supports.is_empty() || card.facts.supports.iter().any(has_enough)
    }

    /// Draws a candidate by its weight, takes it out of the list, and returns its place.
    ///
    /// Think of the weights laid end to end. One roll picks a point along them, and the candidate
    /// on whose weight that point falls is drawn.
    pub(super) fn draw(&mut self, candidates: &mut Vec<Weighted>) -> Option<usize> {
        let total: u64 = candidates.iter().map(|candidate| candidate.weight).sum();
        if total == 0 {
            return None;
        }
        let face_from_zero = u128::from(self.dice.roll(DRAW_DIE) - 1);
        let point = (face_from_zero * u128::from(total) / u128::from(DRAW_DIE)) as u64;
        let mut end_of_weight = 0;
        for (index, candidate) in candidates.iter().enumerate() {
            end_of_weight += candidate.weight;
            if point < end_of_weight {
                return Some(candidates.swap_remove(index).place);
            }
        }
        None
    }

    pub(super) fn finish(self) -> Generated {
        let mut picks = Vec::new();
        let mut stranded = Vec::new();
        for entry in &self.entries {
            let candidate = &self.pool.candidates[entry.place];
            let related = self.first_named_by(candidate).or_else(|| self.first_naming(entry.place));
            picks.push(Pick {
                card: candidate.card.id,
                copies: entry.copies,
                reason: entry.reason.clone(),
                combo: entry.combo,
                related: related.map(|card| card.id),
            });
            if !candidate.is_extra && self.missing_partners(entry.place).is_some() {
                stranded.push(candidate.card.id);
            }
        }
        Generated { deck: self.sorted_deck(), picks, stranded }
    }

    /// The first other card of the deck that names the one at this place.
    fn first_naming(&self, place: usize) -> Option<&'a Card> {
        let candidates = &self.pool.candidates;
        let others = self.entries.iter().filter(|entry| entry.place != place);
        let mut others = others.map(|entry| &candidates[entry.place]);
        others.find(|other| other.links.names(&candidates[place].links)).map(|other| other.card)
    }

    /// Monsters, Spells and then Traps, each by name, as players list a deck.
    fn sorted_deck(&self) -> Deck {
        let mut held: Vec<_> = self.held().collect();
        held.sort_by_key(|(candidate, _)| (candidate.card.kind, &candidate.card.name));
        let mut deck = Deck::default();
        for (candidate, copies) in held {
            let section = if candidate.is_extra { &mut deck.extra } else { &mut deck.main };
            section.extend(iter::repeat_n(candidate.card.id, copies as usize));
        }
        deck
    }
}
