//! The names that tie cards together, which need no list.
//!
//! A card answers to its own name, to its archetypes and to the names that it quotes. All the cards
//! that answer to one name are tied, the more tightly the fewer they are.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use crate::card::{Card, CardType};

/// A name that ties so many cards counts half as much for each as one that ties very few.
const LOOSE_TIE: f32 = 30.0;

/// The cards that answer to each name.
pub(super) struct Ties<'a>(BTreeMap<&'a str, Vec<&'a Card>>);

impl<'a> Ties<'a> {
    pub(super) fn new(cards: &[&'a Card]) -> Self {
        let mut ties: BTreeMap<&str, Vec<&Card>> = BTreeMap::new();
        for &card in cards.iter().filter(|card| !card.is(CardType::Token)) {
            for name in BTreeSet::from_iter(stated_names(card).chain(guessed_archetypes(card))) {
                ties.entry(name).or_default().push(card);
            }
        }
        Self(ties)
    }

    pub(super) fn cards(&self, name: &str) -> &[&'a Card] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

/// The names that a card answers to beyond doubt. One may come twice.
pub(super) fn stated_names(card: &Card) -> impl Iterator<Item = &str> {
    let others = card.archetypes.iter().chain(&card.facts.mentions);
    own_names(card).chain(others.map(String::as_str))
}

/// Its name, and those that it is treated as.
pub(super) fn own_names(card: &Card) -> impl Iterator<Item = &str> {
    iter::once(&card.name).chain(&card.facts.treated_as).map(String::as_str)
}

pub(super) fn quotes(card: &Card, name: &str) -> bool {
    card.facts.mentions.iter().any(|quoted| quoted == name)
}

/// Files name an archetype some time after its first cards, which quote it at once. So a card that
/// has none may be of any that is one or more words of its name in a row.
pub(super) fn guessed_archetypes(card: &Card) -> impl Iterator<Item = &str> {
    let name = if card.archetypes.is_empty() { card.name.as_str() } else { "" };
    let gaps =
        move || name.match_indices(|letter: char| !letter.is_alphanumeric() && letter != '\'');
    let starts = iter::once(0).chain(gaps().map(|(place, gap)| place + gap.len()));
    let runs = starts.flat_map(move |start| {
        let ends =
            gaps().map(|(place, _)| place).chain([name.len()]).filter(move |&end| end > start);
        ends.map(move |end| &name[start..end])
    });
    runs.filter(move |&run| run != name)
}

/// How tightly a name ties so many cards, from 0 to 1.
pub(super) fn tightness(cards: usize) -> f32 {
    LOOSE_TIE / (cards as f32 + LOOSE_TIE)
}
