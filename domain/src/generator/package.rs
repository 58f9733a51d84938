//! Adding a card together with the partners that it needs.
//!
//! A card that quotes a name is dead without a card of that name, and so is a Ritual without its
//! other half. The partner may need a partner in turn. So cards come in as a package, one copy of
//! each until none lacks anything, and a package that does not fit is taken out again whole. Only
//! then do its cards get their further copies.

use alloc::vec::Vec;

use super::Reason;
use super::draft::{Draft, Entry, Turn, Weighted, is_usable_at_once};
use super::pool::{Candidate, Concession};
use super::weights::{self, WHOLE_NAME_TIE};
use crate::DiceRoller;
use crate::deck::MAX_COPIES;

/// The most distinct cards of a package, so that one chain of names cannot fill the deck.
const MOST_PACKAGE_CARDS: usize = 5;

/// A card of a package that still needs a partner.
struct Lack {
    needy: usize,
    /// Any one of these would do.
    partners: Vec<usize>,
}

impl<D: DiceRoller> Draft<'_, D> {
    /// Adds a card with the partners that it needs, or else nothing. Returns whether it did.
    pub(super) fn add_package(&mut self, place: usize, turn: &Turn<'_>) -> bool {
        if self.holds(place) || turn.most_copies == 0 || self.room_for(place, turn.concession) == 0
        {
            return false;
        }
        let first_entry = self.entries.len();
        self.add_one_copy(place, turn.reason.clone(), turn.combo);
        let is_complete = self.add_partners(first_entry, turn);
        if !is_complete && turn.concession != Concession::Partners {
            self.entries.truncate(first_entry);
            return false;
        }
        self.add_further_copies(first_entry, turn);
        for entry in first_entry..self.entries.len() {
            self.raise_affinities(self.entries[entry].place);
        }
        true
    }

    pub(super) fn add_one_copy(&mut self, place: usize, reason: Reason, combo: Option<usize>) {
        self.entries.push(Entry { place, copies: 1, reason, combo });
    }

    /// Adds partners to the package that starts at `first_entry`, and returns whether none of its
    /// cards lacks one any more.
    fn add_partners(&mut self, first_entry: usize, turn: &Turn<'_>) -> bool {
        let most_cards = MOST_PACKAGE_CARDS.min(turn.most_copies as usize);
        while let Some(lack) = self.first_lack(first_entry) {
            let Some(partner) = self.draw_partner(&lack, turn.concession) else { return false };
            // Checking this before the draw would save a roll, and so change the deck of a seed.
            if self.entries.len() - first_entry >= most_cards {
                return false;
            }
            let reason = Reason::Partner(self.pool.candidates[lack.needy].card.id);
            self.add_one_copy(partner, reason, turn.combo);
        }
        true
    }

    fn first_lack(&self, first_entry: usize) -> Option<Lack> {
        self.entries[first_entry..].iter().find_map(|entry| {
            Some(Lack { needy: entry.place, partners: self.missing_partners(entry.place)? })
        })
    }

    fn draw_partner(&mut self, lack: &Lack, concession: Concession) -> Option<usize> {
        let needy = &self.pool.candidates[lack.needy];
        let mut usable = Vec::new();
        for &place in &lack.partners {
            let partner = &self.pool.candidates[place];
            if partner.is_viable && !self.holds(place) && self.room_for(place, concession) > 0 {
                let weight = weights::of_partner(partner, needy, self.affinity[place]);
                usable.push(Weighted { place, weight });
            }
        }
        self.draw(&mut usable)
    }

    /// Brings each card of a package to its usual copies, as far as the turn and the deck allow.
    fn add_further_copies(&mut self, first_entry: usize, turn: &Turn<'_>) {
        let mut spare = turn.most_copies - (self.entries.len() - first_entry) as u32;
        for entry in first_entry..self.entries.len() {
            let place = self.entries[entry].place;
            let wanted = self.roll_usual_copies(&self.pool.candidates[place]) - 1;
            let further = wanted.min(self.room_for(place, turn.concession)).min(spare);
            self.entries[entry].copies += further;
            spare -= further;
        }
    }

    /// A card that is of use in the opening hand is played in twos or threes, and always in threes
    /// if it is a staple. One that has to wait is played in ones or twos.
    fn roll_usual_copies(&mut self, candidate: &Candidate<'_>) -> u32 {
        if candidate.is_extra {
            1
        } else if !is_usable_at_once(candidate.card) {
            self.dice.roll(2)
        } else if candidate.staple_effects > 0 {
            MAX_COPIES
        } else {
            1 + self.dice.roll(2)
        }
    }

    /// Ties to the deck the cards that this one names, and those that name it.
    fn raise_affinities(&mut self, place: usize) {
        let pool = self.pool;
        let links = &pool.candidates[place].links;
        for &quoted in &links.quotes {
            let phrase = &pool.phrases[quoted];
            for &bearer in &phrase.bearers {
                let is_whole_name = pool.candidates[bearer].card.name == phrase.text;
                self.affinity[bearer] +=
                    if is_whole_name { WHOLE_NAME_TIE } else { weights::tie(phrase) };
            }
        }
        for &borne in &links.bears {
            let phrase = &pool.phrases[borne];
            for &quoter in &phrase.quoters {
                self.affinity[quoter] += weights::tie(phrase);
            }
        }
    }
}
