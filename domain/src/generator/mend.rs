//! Ridding a draft of its flaws: by partners where that is worth it, and else by taking cards out.

use alloc::vec::Vec;

use super::draft::{Concession, Draft, Entry};
use super::flaws::Flaw;
use super::suitability;
use crate::DiceRoller;
use crate::card::{Barred, Lock};

/// A card that the deck is about is sought partners again if it loses them.
const MOST_SEARCHES_FOR_A_KEY_CARD: u8 = 4;

impl<'p, D: DiceRoller> Draft<'p, D> {
    /// Leaves the deck with no flaw that it does not tolerate. Returns whether it took a card out.
    pub(super) fn mend(&mut self) -> bool {
        let mut has_dropped = false;
        loop {
            self.seek_partners(|_| true);
            if !self.drop_flawed() {
                return has_dropped;
            }
            has_dropped = true;
        }
    }

    /// Looks for the partners that some cards lack, and leaves the deck reviewed.
    pub(super) fn seek_partners(&mut self, is_concerned: impl Fn(&Entry) -> bool) {
        self.review();
        let concerned = self.entries.iter().filter(|entry| is_concerned(entry));
        let mut places: Vec<usize> = concerned.map(|entry| entry.place).collect();
        places.sort_by_key(|&place| !self.is_key_card(place));
        for place in places {
            let is_key_card = self.is_key_card(place);
            let most_searches = if is_key_card { MOST_SEARCHES_FOR_A_KEY_CARD } else { 1 };
            while self.standings[place].searches_for_partners < most_searches {
                let Some(flaw) = self.flaw(place, &self.supply) else { break };
                self.standings[place].searches_for_partners += 1;
                if !self.add_partners(place, flaw) {
                    break;
                }
                self.review();
            }
        }
    }

    /// Whether the deck can hardly do without a card: it was given, is at the heart of a chosen
    /// theme, or came in as nothing else would do.
    pub(super) fn is_key_card(&self, place: usize) -> bool {
        let prospect = self.outlook.of(place);
        let is_of_theme = prospect.is_core || prospect.is_member && prospect.rests_on_text();
        is_of_theme && self.is_of_chosen_theme(place)
            || self
                .entry(place)
                .is_some_and(|entry| entry.is_given() || entry.concession == Concession::Partners)
    }

    /// Takes out the cards that have flaws, and returns whether there were any.
    fn drop_flawed(&mut self) -> bool {
        let flaw_of = |entry: &Entry| Some((entry.place, self.flaw(entry.place, &self.supply)?));
        let flawed: Vec<_> = self.entries.iter().rev().filter_map(flaw_of).collect();
        let before = self.entries.len();
        for &(place, flaw) in &flawed {
            if let Flaw::Lock(lock) = flaw
                && (self.is_key_card(place) || self.outlook.of(place).is_core)
                && self.make_way_for(lock)
            {
                return true;
            }
            let is_unwanted = |entry: &Entry| !self.tolerates(entry, flaw);
            if !self.is_key_card(place) && self.entry(place).is_some_and(is_unwanted) {
                self.drop_card(place);
            }
        }
        if self.entries.len() < before {
            return true;
        }
        // Key cards go last, as the places of the others may be enough to give them partners.
        for (place, flaw) in flawed {
            if self.entry(place).is_some_and(|entry| !self.tolerates(entry, flaw)) {
                self.drop_card(place);
            }
        }
        self.entries.len() < before
    }

    /// Takes out the lesser monsters that a key card's lock stops, and keeps out more like them.
    /// Returns whether there were any. It is done once for a lock.
    fn make_way_for(&mut self, lock: &'p Lock) -> bool {
        let bars_by_card =
            matches!(lock.bars, Barred::Summon | Barred::SpecialSummon | Barred::Activate);
        if !bars_by_card || self.locks_to_heed.contains(&lock) {
            return false;
        }
        self.locks_to_heed.push(lock);
        let places = self.entries.iter().map(|entry| entry.place);
        let is_in_the_way = |&place: &usize| {
            suitability::bars(lock, self.pool.card(place))
                && !self.is_key_card(place)
                && !self.outlook.of(place).is_in_circle
        };
        let in_the_way: Vec<usize> = places.filter(is_in_the_way).collect();
        in_the_way.iter().for_each(|&place| self.drop_card(place));
        !in_the_way.is_empty()
    }

    fn drop_card(&mut self, place: usize) {
        self.entries.retain(|entry| entry.place != place);
        self.standings[place].times_dropped += 1;
    }
}
