//! Picking the next card of the Main Deck.
//!
//! One weighted draw over the whole pool would drown the few cards that suit the deck in the
//! thousands that do not. So the cards that a turn wants are sorted into four [`Tiers`], and a tier
//! is drawn from only when those before it gave nothing that fits. The order of the tiers follows
//! the deck: it takes up a theme while few of its cards name another, and turns to cards that stand
//! alone once most of its places have gone to themes.

use alloc::vec;
use alloc::vec::Vec;

use super::draft::{Draft, Entry, Turn, Weighted};
use super::phrases::Breadth;
use super::pool::{Candidate, Concession};
use super::weights::{self, Quotes, RELATED_AFFINITY};
use crate::DiceRoller;
use crate::deck::MAX_COPIES;

// The numbers below were chosen by trial.
/// Up to this percentage of copies that name another card of the deck, it needs another theme.
const FEWEST_LINKED: u32 = 42;
/// From this percentage of its places taken by cards that quote or are quoted, it has enough.
const MOST_THEMED: u32 = 72;
/// The draws from one tier before the next is tried. A package that does not fit is cheap to try,
/// but a full pool has thousands. Once something has been given up, the search goes on for longer.
const DRAWS_FROM_A_TIER: usize = 40;
const DRAWS_AFTER_A_CONCESSION: usize = 400;

/// The candidates of one turn, by what they would do for the deck.
#[derive(Default)]
struct Tiers {
    /// They are tied to cards that the deck has.
    related: Vec<Weighted>,
    /// They belong to an archetype and quote it, so each can start a theme.
    themes: Vec<Weighted>,
    /// They do something, and need nothing that the deck lacks.
    standalone: Vec<Weighted>,
    others: Vec<Weighted>,
}

impl<D: DiceRoller> Draft<'_, D> {
    /// Adds one card that the turn wants, with its partners, or else one more copy of such a card.
    /// Returns the Main Deck copies added.
    pub(super) fn pick(&mut self, turn: &Turn<'_>) -> u32 {
        let before = self.main_copies();
        if !self.add_new_card(turn) {
            self.add_another_copy(turn);
        }
        self.main_copies() - before
    }

    fn add_new_card(&mut self, turn: &Turn<'_>) -> bool {
        let draws = match turn.concession {
            Concession::Nothing => DRAWS_FROM_A_TIER,
            Concession::Shares | Concession::Partners => DRAWS_AFTER_A_CONCESSION,
        };
        for mut tier in self.in_order_of_need(self.tiers(turn)) {
            for _ in 0..draws {
                let Some(place) = self.draw(&mut tier) else { break };
                if self.add_package(place, turn) {
                    return true;
                }
            }
        }
        false
    }

    /// A combo adds only to the cards that were picked for it, so that its count stays true.
    fn add_another_copy(&mut self, turn: &Turn<'_>) {
        if turn.most_copies == 0 {
            return;
        }
        let can_grow = |entry: &Entry| {
            let candidate = &self.pool.candidates[entry.place];
            (turn.combo.is_none() || entry.combo == turn.combo)
                && !candidate.is_extra
                && (turn.wants)(candidate) > 0
                && self.room_for(entry.place, turn.concession) > 0
        };
        if let Some(entry) = self.entries.iter().position(can_grow) {
            self.entries[entry].copies += 1;
        }
    }

    /// Weighs each card that the turn wants and the deck has room for.
    fn tiers(&self, turn: &Turn<'_>) -> Tiers {
        let room = self.room();
        let borne = self.borne_phrases();
        let mut tiers = Tiers::default();
        for (place, candidate) in self.pool.candidates.iter().enumerate() {
            if !candidate.is_pickable(turn.concession)
                || room.for_card(candidate, turn.concession) == 0
            {
                continue;
            }
            let quality = (turn.wants)(candidate) * weights::quality(candidate);
            if quality == 0 {
                continue;
            }
            let weighted = |weight| Weighted { place, weight };
            let affinity = self.affinity[place];
            if affinity >= RELATED_AFFINITY {
                let quotes = quotes_of(candidate, &borne);
                tiers.related.push(weighted(weights::of_related(quality, affinity, quotes)));
            } else if let Some(quoters) = self.quoters_of_theme(candidate) {
                tiers.themes.push(weighted(weights::of_theme(quality, quoters)));
            } else if self.stands_alone(candidate) {
                tiers.standalone.push(weighted(weights::of_standalone(quality)));
            } else {
                let quotes = quotes_of(candidate, &borne);
                tiers.others.push(weighted(weights::of_other(quality, quotes)));
            }
        }
        tiers
    }

    fn in_order_of_need(&self, tiers: Tiers) -> [Vec<Weighted>; 4] {
        let Tiers { related, themes, standalone, others } = tiers;
        let linked = self.count(|candidate| self.first_named_by(candidate).is_some());
        let themed = self.count(|candidate| !candidate.links.is_empty());
        // The share of linked copies is judged as it would be after a full set of an unlinked card.
        let needs_a_theme = linked * 100 <= FEWEST_LINKED * (self.main_copies() + MAX_COPIES);
        if needs_a_theme {
            [related, themes, standalone, others]
        } else if themed * 100 < MOST_THEMED * self.size {
            [related, standalone, themes, others]
        } else {
            [standalone, related, themes, others]
        }
    }

    /// For each phrase of the pool, whether a card of the deck bears it.
    fn borne_phrases(&self) -> Vec<bool> {
        let mut borne = vec![false; self.pool.phrases.len()];
        for (candidate, _) in self.held() {
            for &phrase in &candidate.links.bears {
                borne[phrase] = true;
            }
        }
        borne
    }

    /// If a card quotes an archetype that it belongs to, how many cards quote that archetype.
    fn quoters_of_theme(&self, candidate: &Candidate<'_>) -> Option<usize> {
        let links = &candidate.links;
        let quoted_and_borne = links.quotes.iter().filter(|phrase| links.bears.contains(phrase));
        quoted_and_borne
            .map(|&phrase| &self.pool.phrases[phrase])
            .filter(|phrase| phrase.breadth() == Breadth::Archetype)
            .map(|phrase| phrase.quoters.len())
            .max()
    }

    fn stands_alone(&self, candidate: &Candidate<'_>) -> bool {
        candidate.links.quotes.is_empty()
            && !candidate.card.facts.effects.is_empty()
            && self.can_use_support_of(candidate.card)
    }
}

#[inline]
fn quotes_of(candidate: &Candidate<'_>, borne: &[bool]) -> Quotes {
    let quotes = &candidate.links.quotes;
    if quotes.is_empty() || quotes.iter().any(|&phrase| borne[phrase]) {
        Quotes::Answered
    } else {
        Quotes::Unanswered
    }
}
