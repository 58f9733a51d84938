//! Sharing a player's picks out among the offers of a character's features.
//!
//! A pick does not say which offer it takes up, and handing each to the first offer that accepts it
//! could use up the only offer that a later pick fits. So this is a bipartite matching, by
//! augmenting paths: a pick that finds its offers full moves an earlier pick to another offer,
//! which may move a third, and so on. A pick is then refused only if no arrangement fits them all,
//! and their order never matters.

use alloc::vec;
use alloc::vec::Vec;

use super::OpenChoice;

/// The picks that each offer holds.
pub(super) struct Allocation<'a> {
    offers: &'a [OpenChoice],
    picks: Vec<Vec<&'a str>>,
}

impl<'a> Allocation<'a> {
    pub(super) fn new(offers: &'a [OpenChoice]) -> Self {
        Self { offers, picks: vec![Vec::new(); offers.len()] }
    }

    /// Gives `pick` to some offer, and returns whether there was room.
    pub(super) fn place(&mut self, pick: &'a str) -> bool {
        self.place_in_untried(pick, &mut vec![false; self.offers.len()])
    }

    /// The picks that the offer at this place holds.
    pub(super) fn picks_of(&self, offer: usize) -> &[&'a str] {
        &self.picks[offer]
    }

    /// The offers that still have room, each with what it can still take.
    pub(super) fn still_open(&self) -> Vec<OpenChoice> {
        let mut open = Vec::new();
        for offer in (0..self.offers.len()).filter(|&offer| self.room_in(offer) > 0) {
            let mut rest = self.offers[offer].clone();
            rest.count = self.room_in(offer);
            rest.from.retain(|pick| self.accepts(offer, pick));
            open.push(rest);
        }
        open
    }

    fn room_in(&self, offer: usize) -> u32 {
        self.offers[offer].count - self.picks[offer].len() as u32
    }

    /// Whether an offer could take a pick if it had room.
    fn accepts(&self, offer: usize, pick: &str) -> bool {
        let OpenChoice { most, from, .. } = &self.offers[offer];
        let times_picked = self.picks[offer].iter().filter(|&&earlier| earlier == pick).count();
        times_picked < *most as usize && (from.is_empty() || from.iter().any(|id| id == pick))
    }

    /// How many things an offer lets the player pick from. One that lists none takes anything.
    fn width(&self, offer: usize) -> usize {
        match self.offers[offer].from.len() {
            0 => usize::MAX,
            listed => listed,
        }
    }

    /// `tried` marks the full offers that this search has reached, so that it cannot go in circles.
    fn place_in_untried(&mut self, pick: &'a str, tried: &mut [bool]) -> bool {
        let untried = (0..self.offers.len()).filter(|&offer| !tried[offer]);
        let mut accepting: Vec<usize> =
            untried.filter(|&offer| self.accepts(offer, pick)).collect();
        // A narrow offer fills first, which leaves the wide ones open.
        accepting.sort_by_key(|&offer| self.width(offer));
        if let Some(&offer) = accepting.iter().find(|&&offer| self.room_in(offer) > 0) {
            self.picks[offer].push(pick);
            return true;
        }
        for &offer in &accepting {
            tried[offer] = true;
        }
        for offer in accepting {
            for earlier in 0..self.picks[offer].len() {
                if self.place_in_untried(self.picks[offer][earlier], tried) {
                    self.picks[offer][earlier] = pick;
                    return true;
                }
            }
        }
        false
    }
}
