//! What a deck can ever have, and where.
//!
//! It starts with what needs no help: monsters that can be Normal Summoned, and abilities that ask
//! for nothing. Each round then adds what those allow, until one adds nothing. So two cards that
//! only Summon one another stay out.

use alloc::vec;
use alloc::vec::Vec;

use super::made;
use crate::card::{
    Ability, Card, CardKind, CardRepository, CardType, Change, Place, Places, Timing,
};
use crate::deck::{Deck, counted};

/// What the Main and Extra Decks of a deck can do.
pub struct Supply<'a> {
    pub(super) held: Vec<Held<'a>>,
    /// Monsters that are no card as printed: Tokens, Traps that become monsters, and Geminis.
    pub(super) made: Vec<Card>,
    /// What its usable abilities can change about a monster.
    pub(super) changes: Vec<Change>,
}

/// One card of the deck, and how far it is known to get.
pub(super) struct Held<'a> {
    pub(super) card: &'a Card,
    pub(super) copies: u32,
    pub(super) is_summoned: bool,
    /// Whether another card takes it out of its deck, or uses it up by name.
    pub(super) serves: bool,
    /// For each of its abilities, whether it can be used.
    pub(super) usable: Vec<bool>,
}

impl<'a> Supply<'a> {
    /// The supply of these cards, each with its copies. Their names have to be the English ones.
    pub fn new(cards: impl IntoIterator<Item = (&'a Card, u32)>) -> Self {
        let mut held: Vec<Held<'a>> = Vec::new();
        for (card, copies) in cards {
            match held.iter_mut().find(|held| held.card.id == card.id) {
                Some(other_artwork) => other_artwork.copies += copies,
                None if copies > 0 => held.push(Held::new(card, copies)),
                None => {}
            }
        }
        let made = held.iter().filter_map(|held| made::as_normal_monster(held.card)).collect();
        let mut supply = Self { held, made, changes: Vec::new() };
        while supply.grow() {}
        supply
    }

    /// The supply of a deck without its Side Deck, and without any card that `cards` lacks.
    pub fn of_deck(deck: &Deck, cards: &'a dyn CardRepository) -> Self {
        let copies = counted(deck.main.iter().chain(&deck.extra).copied());
        Self::new(copies.into_iter().filter_map(|(id, copies)| Some((cards.card(id)?, copies))))
    }

    /// The abilities that can be used, each with its card.
    pub(super) fn usable_abilities(&self) -> impl Iterator<Item = (&'a Card, &'a Ability)> {
        self.held.iter().flat_map(|held| {
            let abilities = held.card.facts.abilities.iter().zip(&held.usable);
            abilities.filter(|(_, is_usable)| **is_usable).map(|(ability, _)| (held.card, ability))
        })
    }

    /// Whether `card` can get to where an ability of its acts, and the deck has all that it asks.
    pub(super) fn can_use(&self, card: &Card, ability: &Ability) -> bool {
        let can_be_there = match self.held.iter().find(|held| held.card.id == card.id) {
            Some(held) => held.can_be_at(ability.from),
            None => {
                let is_summoned = self.way_to_summon(card).is_some();
                Held { is_summoned, ..Held::new(card, 1) }.can_be_at(ability.from)
            }
        };
        can_be_there && self.lack(card, ability).is_none()
    }

    /// Runs one round, and returns whether it added anything.
    fn grow(&mut self) -> bool {
        let mut has_grown = false;
        for place in 0..self.held.len() {
            let Held { card, is_summoned, serves, .. } = self.held[place];
            if !is_summoned && self.way_to_summon(card).is_some() {
                self.held[place].is_summoned = true;
                has_grown = true;
            } else if !is_summoned && !serves && self.is_put_to_use(card) {
                self.held[place].serves = true;
                has_grown = true;
            }
            for (number, ability) in card.facts.abilities.iter().enumerate() {
                if !self.held[place].usable[number] && self.can_use(card, ability) {
                    self.held[place].usable[number] = true;
                    self.add_what_it_makes(card, ability);
                    has_grown = true;
                }
            }
        }
        has_grown
    }

    fn add_what_it_makes(&mut self, card: &Card, ability: &Ability) {
        self.changes.extend(&ability.changes);
        self.changes.sort_unstable();
        self.changes.dedup();
        self.made.extend(ability.reaches.iter().filter_map(|reach| made::summoned_by(card, reach)));
    }
}

impl<'a> Held<'a> {
    fn new(card: &'a Card, copies: u32) -> Self {
        // A monster whose way onto the field was not read is taken to have one.
        let is_summoned = card.is_monster() && !is_understood(card);
        let usable = vec![false; card.facts.abilities.len()];
        Self { card, copies, is_summoned, serves: false, usable }
    }

    /// Whether it can be in one of these places.
    pub(super) fn can_be_at(&self, places: Places) -> bool {
        let is_main = !self.card.is_extra();
        let is_pendulum = self.card.is(CardType::Pendulum);
        places.iter().any(|place| match place {
            Place::Hand | Place::Deck | Place::DeckTop => is_main,
            Place::Extra => !is_main || is_pendulum,
            Place::Field => !self.card.is_monster() || self.is_summoned || is_main && is_pendulum,
            Place::Graveyard | Place::Banished => is_main || self.is_summoned || self.serves,
            Place::Opponent => false,
        })
    }
}

/// Whether enough of a card's text was read to say that it cannot be used. There may be no English
/// text at all.
pub(super) fn is_understood(card: &Card) -> bool {
    let has = |timing| card.facts.abilities.iter().any(|ability| ability.timing == timing);
    match card.kind {
        CardKind::Monster if card.is_extra() => {
            !card.facts.materials.is_empty() || has(Timing::OwnSummon)
        }
        CardKind::Monster => true,
        _ => has(Timing::Played),
    }
}
