//! Sharing a player's picks out among the offers of a character's features.
//!
//! A pick does not say which offer it takes up, so this is a matching: a pick that finds its offers
//! full moves earlier picks to other offers where it can. Their order then never matters.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::OpenChoice;

/// The picks that each offer holds.
pub(super) struct Allocation<'a> {
    offers: &'a [OpenChoice],
    held: Vec<Vec<&'a str>>,
}

impl<'a> Allocation<'a> {
    pub(super) fn new(offers: &'a [OpenChoice]) -> Self {
        Self { offers, held: vec![Vec::new(); offers.len()] }
    }

    /// Whether there was room for `pick`.
    pub(super) fn place(&mut self, pick: &'a str) -> bool {
        self.augment(pick, &mut vec![false; self.offers.len()])
    }

    /// The picks that the offer at `index` holds.
    pub(super) fn held(&self, index: usize) -> &[&'a str] {
        &self.held[index]
    }

    /// The offers that still have room, each with what it can still take.
    pub(super) fn open(&self) -> impl Iterator<Item = OpenChoice> {
        let left = |(index, offer): (usize, &OpenChoice)| {
            let from = offer.from.iter().filter(|pick| self.accepts(index, pick));
            let from: Vec<String> = from.cloned().collect();
            OpenChoice { count: offer.count - self.held[index].len() as u32, from, ..offer.clone() }
        };
        self.offers.iter().enumerate().map(left).filter(|offer| offer.count > 0)
    }

    fn accepts(&self, index: usize, pick: &str) -> bool {
        let offer = &self.offers[index];
        let same = self.held[index].iter().filter(|held| **held == pick).count();
        same < offer.most as usize
            && (offer.from.is_empty() || offer.from.iter().any(|id| id == pick))
    }

    fn augment(&mut self, pick: &'a str, tried: &mut [bool]) -> bool {
        let mut willing: Vec<usize> = (0..self.offers.len())
            .filter(|&index| !tried[index] && self.accepts(index, pick))
            .collect();
        // A narrow offer fills first, which leaves the wide ones open.
        willing.sort_by_key(|&index| self.offers[index].from.len().wrapping_sub(1));
        let has_room =
            |&&index: &&usize| self.held[index].len() < self.offers[index].count as usize;
        if let Some(&index) = willing.iter().find(has_room) {
            self.held[index].push(pick);
            return true;
        }
        willing.iter().for_each(|&index| tried[index] = true);
        for index in willing {
            for place in 0..self.held[index].len() {
                if self.augment(self.held[index][place], tried) {
                    self.held[index][place] = pick;
                    return true;
                }
            }
        }
        false
    }
}
