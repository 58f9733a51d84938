//! Where each card is during the turn, and what the player may choose to do next.

use alloc::vec::Vec;

use super::bits::{Cards, Plays, one_of};
use super::classes::Classes;
use super::rule::{Destination, Step};
use crate::card::Place;

/// A card that is in none of its places is gone for the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) hand: Cards,
    /// The cards of the Deck whose order is unknown.
    pub(super) deck: Cards,
    /// The cards that were put under those.
    pub(super) bottom: Cards,
    /// How many of `deck` have in fact left its top. Which they were is settled only once the
    /// player has a use for knowing, since until then any card is as likely to be drawn as before.
    pub(super) unsettled: u8,
    /// The cards of the Extra Deck.
    pub(super) extra: u8,
    /// How many more plays may take cards from the top, if the style sets a limit.
    pub(super) draws_left: Option<u8>,
    /// The plays that the turn so far has not ruled out.
    pub(super) open: Plays,
}

impl Position {
    /// The cards that a search can find.
    pub(super) fn whole_deck(&self) -> Cards {
        self.deck | self.bottom
    }

    /// How many cards can be taken from the top. No play goes on into the cards at the bottom.
    pub(super) fn depth(&self) -> u32 {
        self.deck.count_ones() - u32::from(self.unsettled)
    }

    pub(super) fn shuffled(self) -> Self {
        Self { deck: self.whole_deck(), bottom: 0, ..self }
    }

    pub(super) fn without(self, cards: Cards) -> Self {
        let (hand, deck, bottom) = (self.hand & !cards, self.deck & !cards, self.bottom & !cards);
        Self { hand, deck, bottom, ..self }
    }

    pub(super) fn adding(self, cards: Cards) -> Self {
        Self { hand: self.hand | cards, ..self.without(cards) }
    }

    pub(super) fn sending(self, cards: Cards, to: Destination) -> Self {
        let rest = self.without(cards);
        match to {
            Destination::Deck => Self { deck: rest.deck | cards, ..rest }.shuffled(),
            Destination::Bottom => Self { bottom: rest.bottom | cards, ..rest },
            Destination::Graveyard => rest,
        }
    }

    /// After a dig that showed `seen`, of which the player takes `taken`.
    pub(super) fn after_dig(self, seen: Cards, taken: Cards, rest: Destination) -> Self {
        self.adding(taken).sending(seen & !taken, rest)
    }

    /// Where a step that leaves nothing to chance can lead. Of the cards that are alike from then
    /// on, only one is tried. It is empty if the step cannot be done.
    pub(super) fn choices(self, step: &Step<Cards>, classes: &Classes) -> Vec<Self> {
        let mut choices = Vec::new();
        match *step {
            Step::Hold { cards, count } => {
                choices.extend(((self.hand & cards).count_ones() >= count.into()).then_some(self));
            }
            Step::LoseExtra(count) => {
                choices.extend(self.extra.checked_sub(count).map(|extra| Self { extra, ..self }));
            }
            Step::Spend { cards, from, to } => {
                if from.has(Place::Hand) {
                    self.spend_from_hand(cards, to, classes, &mut choices);
                }
                if from.has(Place::Deck) {
                    let spent = classes.in_deck.one_of_each(self.whole_deck() & cards);
                    choices.extend(spent.map(|card| self.shuffled().sending(card, to)));
                }
            }
            Step::DiscardOrLoseHand(cards) if self.hand & cards == 0 => {
                choices.push(self.without(self.hand));
            }
            Step::DiscardOrLoseHand(cards) => {
                self.spend_from_hand(cards, Destination::Graveyard, classes, &mut choices);
            }
            Step::Search { cards, is_optional } => {
                choices.extend(is_optional.then_some(self));
                let found = classes.in_deck.one_of_each(self.whole_deck() & cards);
                choices.extend(found.map(|card| self.shuffled().adding(card)));
            }
            Step::Bridge(ref links) => self.bridge(links, classes, &mut choices),
            Step::LoseTop(_) | Step::Draw(_) | Step::Dig { .. } => {}
        }
        choices
    }

    fn spend_from_hand(
        self,
        cards: Cards,
        to: Destination,
        classes: &Classes,
        choices: &mut Vec<Self>,
    ) {
        let send = |card| self.sending(card, to);
        match to {
            Destination::Graveyard => choices.extend(classes.to_lose(self.hand & cards).map(send)),
            _ => choices.extend(classes.in_deck.one_of_each(self.hand & cards).map(send)),
        }
    }

    fn bridge(self, links: &[(Cards, Cards)], classes: &Classes, choices: &mut Vec<Self>) {
        let deck = self.whole_deck();
        for &(held, bridges) in links.iter().filter(|(cards, _)| cards & self.hand != 0) {
            for class in classes.in_deck.within(bridges & deck) {
                // Bridges of one class differ only in where they lead.
                let mut untried = deck;
                for &(bridge, ends) in links.iter().filter(|(cards, _)| cards & class != 0) {
                    let lost = one_of(held & self.hand) | one_of(bridge & class);
                    for found in classes.in_deck.all().filter(|found| found & ends & deck != 0) {
                        if found & untried != 0 {
                            untried &= !found;
                            let added = one_of(found & ends & deck);
                            choices.push(self.shuffled().without(lost).adding(added));
                        }
                    }
                }
            }
        }
    }
}
