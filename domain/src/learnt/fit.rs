//! How well each card goes with a deck that is being built.

use alloc::vec;
use alloc::vec::Vec;

use super::knowledge::Learnt;
use crate::card::{Card, Passcode};

/// Added to a card's lists before a share of them is taken, so that two of two is no certainty.
pub(super) const DOUBT: f32 = 2.0;

/// How well each card goes with those added so far, by the lists that they share.
///
/// Adding a card costs one step for each of its partners, and a score one look-up. The lists are
/// taken whole, so a card that is only ever sided scores too: [`Usage`](super::Usage) tells.
#[derive(Clone, Debug)]
pub struct Fit<'a> {
    learnt: &'a Learnt,
    /// The numbers of the cards that were added.
    added: Vec<usize>,
    rarities: f32,
    /// For each number, the sum over the added cards of their rarity times the share of their lists
    /// that hold it.
    shares: Vec<f32>,
}

impl<'a> Fit<'a> {
    /// The fit with an empty deck.
    pub fn new(learnt: &'a Learnt) -> Self {
        Self { learnt, added: Vec::new(), rarities: 0.0, shares: vec![0.0; learnt.numbers()] }
    }

    /// Adds a card to the deck. A further copy changes nothing, nor does a card that is in no list.
    pub fn add(&mut self, card: &Card) {
        let Some(number) = self.learnt.number(card) else { return };
        if self.added.contains(&number) {
            return;
        }
        self.added.push(number);
        let weight = self.learnt.weight(number);
        let rarity = self.learnt.rarity(weight);
        self.rarities += rarity;
        let scale = rarity / (weight + DOUBT);
        self.learnt.visit_partners(number, |partner, both| self.shares[partner] += scale * both);
    }

    /// About the chance that a list like the deck holds `card`, from 0 to 1.
    ///
    /// It is the mean, over the deck's cards, of the share of their lists that hold it. Rare cards
    /// count for more than staples. With no card to go by, it is the share of all lists.
    pub fn chance(&self, card: &Card) -> f32 {
        self.learnt.number(card).map_or(0.0, |number| self.chance_of(number))
    }

    /// How many times likelier `card` is in a list like the deck than in any list. That is about 1
    /// for a staple, far more for a card of the deck's own kind, and 0 for a stranger.
    pub fn lift(&self, card: &Card) -> f32 {
        let of = |number| self.chance_of(number) / self.share_of_all(number);
        self.learnt.number(card).map_or(0.0, of)
    }

    /// Every card that was not added and has a [chance](Self::chance), with that chance, in no
    /// order. A passcode may be that of any artwork.
    pub fn chances(&self) -> Vec<(Passcode, f32)> {
        let mut chances: Vec<(Passcode, f32)> = (0..self.shares.len())
            .map(|number| (self.learnt.passcode(number), self.chance_of(number)))
            .collect();
        for &number in &self.added {
            chances[number].1 = 0.0;
        }
        chances.retain(|&(_, chance)| chance > 0.0);
        chances
    }

    pub(super) fn chance_of(&self, number: usize) -> f32 {
        if self.added.is_empty() {
            self.share_of_all(number)
        } else {
            self.shares[number] / self.rarities
        }
    }

    pub(super) fn share_of_all(&self, number: usize) -> f32 {
        self.learnt.weight(number) / self.learnt.weight_of_all()
    }
}
