//! The shipped tally and a player's own lists, asked as one.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::list::List;
use super::maths::ln;
use super::tally::{ArchetypeCounts, Counts, Tally};
use super::usage::{Share, Usage};
use crate::card::{Card, CardRepository, Passcode};
use crate::deck::{Deck, Section};

/// How many shipped lists one of the player's counts for at most. A few dozen then outweigh all
/// that is shipped of even a popular archetype.
const MOST_OWN_WEIGHT: u32 = 4;

/// A companion is in this share of a card's lists, which have to be so many to tell.
const SHARE_OF_A_COMPANION: f32 = 0.9;
const FEWEST_LISTS_FOR_A_COMPANION: u32 = 10;
/// A card that more of all lists play is a staple, and nobody's companion.
const MOST_OF_ALL_LISTS: f32 = 0.06;

/// What a player's advice rests on: the shipped tally, and their own lists.
///
/// The default knows no list, and every answer is then 0 or nothing.
#[derive(Clone, Debug, Default)]
pub struct Learnt {
    shipped: Arc<Tally>,
    /// It numbers the shipped cards as `shipped` does, and its further ones after them.
    own: Tally,
    own_lists: Vec<List>,
    own_weight: u32,
}

/// The real lists of one archetype: those with six copies or more of its members in their Main and
/// Extra Decks.
#[derive(Clone, Copy, Debug)]
pub struct Archetype<'a> {
    learnt: &'a Learnt,
    shipped: Option<&'a ArchetypeCounts>,
    own: Option<&'a ArchetypeCounts>,
}

impl Learnt {
    /// Lays a player's decks over a tally [made to share](Tally::to_share). `cards` has to hold the
    /// cards of those decks. Decks with the same cards count once.
    pub fn new(shipped: Arc<Tally>, own: &[Deck], cards: &dyn CardRepository) -> Self {
        // Libraries differ in which artwork they take for a card's own.
        let as_shipped = |card: &Card| {
            let is_shipped = |passcode: &Passcode| shipped.cards.binary_search(passcode).is_ok();
            card.passcodes().find(is_shipped).unwrap_or(card.id)
        };
        let lists = own.iter().map(|deck| List::numbered(deck, cards, as_shipped));
        let lists: BTreeSet<List> = lists.filter(|list| !list.entries.is_empty()).collect();
        let own_lists = Vec::from_iter(lists);
        let own = Tally::beside(&shipped, &own_lists);
        // Once they are as many as the shipped ones, they need no help to be heard.
        let own_weight = (shipped.lists / own.lists.max(1)).clamp(1, MOST_OWN_WEIGHT);
        Self { shipped, own, own_lists, own_weight }
    }

    /// How many lists are shipped.
    pub fn shipped_lists(&self) -> u32 {
        self.shipped.lists
    }

    /// How many lists are the player's.
    pub fn own_lists(&self) -> u32 {
        self.own_lists.len() as u32
    }

    /// How many shipped lists each of the player's counts for.
    pub fn own_weight(&self) -> u32 {
        self.own_weight
    }

    /// The weight of a size of Main Deck, in proportion to the lists that have it.
    pub fn size_weight(&self, size: u32) -> u32 {
        let lists = |tally: &Tally| tally.sizes.get(&size).copied().unwrap_or(0);
        lists(&self.shipped) + self.own_weight * lists(&self.own)
    }

    /// How all the lists use a card.
    pub fn usage(&self, card: &Card) -> Usage {
        self.usage_of(self.number(card))
    }

    /// The lists of an archetype, if it has any.
    pub fn archetype(&self, name: &str) -> Option<Archetype<'_>> {
        let (shipped, own) = (self.shipped.archetype(name), self.own.archetype(name));
        shipped.or(own).map(|_| Archetype { learnt: self, shipped, own })
    }

    /// The names of the archetypes that have lists, in order.
    pub fn archetypes(&self) -> Vec<&str> {
        let names = self.shipped.archetypes.keys().chain(self.own.archetypes.keys());
        BTreeSet::from_iter(names.map(|name| name.as_str())).into_iter().collect()
    }

    /// Among the lists that hold `given`, those that hold `card` too.
    #[doc(hidden)]
    pub fn together(&self, card: &Card, given: &Card) -> Share {
        let lists = self.number(card).zip(self.number(given)).map_or(0, |(card, given)| {
            self.shipped.together(given, card) + self.own.together(given, card)
        });
        Share { lists, of: self.usage(given).lists().lists }
    }

    /// The cards without which lists hardly ever play `card`, and that few other lists play.
    pub(crate) fn companions(&self, card: &Card) -> Vec<Passcode> {
        let has_enough_lists = self.usage(card).lists().lists >= FEWEST_LISTS_FOR_A_COMPANION;
        let Some(number) = self.number(card).filter(|_| has_enough_lists) else {
            return Vec::new();
        };
        let least = SHARE_OF_A_COMPANION * self.weight(number);
        let mut companions = BTreeSet::new();
        self.visit_partners(number, |partner, part| {
            // Either the shipped lists or the player's have at least half of the weight.
            if 2.0 * part >= least {
                let own = self.own_weight * self.own.together(number, partner);
                let both = (self.shipped.together(number, partner) + own) as f32;
                let is_rare = self.weight(partner) <= MOST_OF_ALL_LISTS * self.weight_of_all();
                companions.extend((both >= least && is_rare).then(|| self.passcode(partner)));
            }
        });
        companions.into_iter().collect()
    }

    /// How many cards have a number.
    pub(super) fn numbers(&self) -> usize {
        self.own.cards.len()
    }

    /// A card's number, unless no list that is known holds it.
    pub(super) fn number(&self, card: &Card) -> Option<usize> {
        let (shipped, further) = self.own.cards.split_at(self.shipped.cards.len());
        let among_further = || Some(shipped.len() + further.binary_search(&card.id).ok()?);
        card.passcodes().find_map(|it| shipped.binary_search(&it).ok()).or_else(among_further)
    }

    pub(super) fn passcode(&self, number: usize) -> Passcode {
        self.own.cards[number]
    }

    /// The weight of all the lists.
    pub(super) fn weight_of_all(&self) -> f32 {
        (self.shipped.lists + self.own_weight * self.own.lists) as f32
    }

    /// The weight of the lists that hold the card with this number.
    pub(super) fn weight(&self, number: usize) -> f32 {
        let shipped = self.shipped.counts.get(number).map_or(0, |counts| counts.lists);
        (shipped + self.own_weight * self.own.counts[number].lists) as f32
    }

    /// How much it tells of a deck that it holds a card whose lists have this weight: next to
    /// nothing for a staple, and much for a card that few play.
    pub(super) fn rarity(&self, weight: f32) -> f32 {
        ln((self.weight_of_all() + 2.0) / (weight + 1.0))
    }

    /// Calls `visit` with each partner of a card, and the weight of lists that hold both. A partner
    /// in both shipped lists and the player's comes twice, and its weights add up.
    pub(super) fn visit_partners(&self, number: usize, mut visit: impl FnMut(usize, f32)) {
        for (tally, weight) in [(&*self.shipped, 1), (&self.own, self.own_weight)] {
            for partner in tally.partners.get(number).into_iter().flatten() {
                visit(partner.card as usize, (weight * partner.lists) as f32);
            }
        }
    }

    pub(super) fn usage_of(&self, number: Option<usize>) -> Usage {
        let in_tally = |tally: &Tally| {
            let counts = number.and_then(|number| tally.counts.get(number));
            (counts.copied().unwrap_or_default(), tally.lists)
        };
        let own_weight = self.own_weight;
        Usage { shipped: in_tally(&self.shipped), own: in_tally(&self.own), own_weight }
    }
}

impl Archetype<'_> {
    /// How many lists it has.
    pub fn lists(&self) -> u32 {
        self.shipped.map_or(0, |shipped| shipped.lists) + self.own_lists()
    }

    /// How many of them are the player's.
    pub fn own_lists(&self) -> u32 {
        self.own.map_or(0, |own| own.lists)
    }

    /// How its lists use a card.
    pub fn usage(&self, card: &Card) -> Usage {
        self.usage_of(self.learnt.number(card))
    }

    /// Every card of its lists, the most played first, and then the most sided. A passcode may be
    /// that of any artwork.
    pub fn cards(&self) -> Vec<(Passcode, Usage)> {
        let counted = self.shipped.into_iter().chain(self.own).flat_map(|counts| &counts.cards);
        let numbers: BTreeSet<usize> = counted.map(|&(number, _)| number as usize).collect();
        let with_usage = |number| (self.learnt.passcode(number), self.usage_of(Some(number)));
        let mut cards: Vec<(Passcode, Usage)> = numbers.into_iter().map(with_usage).collect();
        cards.sort_by(|(_, one), (_, other)| {
            let sided = |usage: &Usage| usage.chance_in(Section::Side);
            let by_played = other.chance_played().total_cmp(&one.chance_played());
            by_played.then(sided(other).total_cmp(&sided(one)))
        });
        cards
    }

    /// The cards that four fifths of its lists hold in their Main or Extra Decks.
    pub fn core(&self) -> Vec<(Passcode, Usage)> {
        self.cards().into_iter().filter(|(_, usage)| usage.is_core()).collect()
    }

    pub(super) fn usage_of(&self, number: Option<usize>) -> Usage {
        let among = |lists: Option<&ArchetypeCounts>| match lists {
            Some(it) => (number.map_or(Counts::default(), |card| it.of(card as u32)), it.lists),
            None => Default::default(),
        };
        let own_weight = self.learnt.own_weight;
        Usage { shipped: among(self.shipped), own: among(self.own), own_weight }
    }
}
