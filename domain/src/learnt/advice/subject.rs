//! The deck that advice is about, summed up once for all the cards that are weighed against it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::ties::{Ties, guessed_archetypes, own_names, quotes, stated_names};
use crate::card::{Card, CardRepository, CardType};
use crate::deck::{Deck, Section, Supply, home_section};
use crate::learnt::knowledge::{Archetype, Learnt};

/// With fewer copies of its members, an archetype says little of what a deck is.
const FEWEST_MEMBERS: u32 = 3;

/// A deck, and what is known of its cards.
pub(super) struct Subject<'a> {
    pub(super) learnt: &'a Learnt,
    /// Its different cards, without Tokens and those that the library lacks.
    pub(super) held: Vec<Held<'a>>,
    /// How its cards answer to each name that any of them does.
    pub(super) names: BTreeMap<&'a str, Answers<'a>>,
    /// Its archetypes that have lists, the one with the most copies first.
    pub(super) themes: Vec<Theme<'a>>,
    pub(super) supply: Supply<'a>,
}

pub(super) struct Held<'a> {
    pub(super) card: &'a Card,
    /// Its copies in the Main or the Extra Deck.
    pub(super) played: u32,
    pub(super) sided: u32,
    /// The weight of the lists that hold it.
    pub(super) lists: f32,
}

/// How the cards of a deck answer to one name.
#[derive(Clone, Copy, Default)]
pub(super) struct Answers<'a> {
    /// All the library's cards that answer to it.
    pub(super) tied: &'a [&'a Card],
    /// Whether one of those is called by it.
    pub(super) is_of_a_card: bool,
    /// The deck's different cards that answer to it in any way.
    pub(super) cards: u32,
    /// The same, where each counts for less the more lists hold it.
    pub(super) unfamiliar: f32,
    /// The deck's different cards that are called by it, and that quote it.
    pub(super) called: u32,
    pub(super) quoting: u32,
    /// The copies of its members in the Main and Extra Decks.
    pub(super) members: u32,
}

/// An archetype that a deck plays.
pub(super) struct Theme<'a> {
    pub(super) name: &'a str,
    pub(super) copies: u32,
    pub(super) lists: Archetype<'a>,
}

impl Held<'_> {
    pub(super) fn copies(&self) -> u32 {
        self.played + self.sided
    }
}

impl<'a> Subject<'a> {
    pub(super) fn new(
        deck: &Deck,
        cards: &'a dyn CardRepository,
        learnt: &'a Learnt,
        ties: &'a Ties<'a>,
    ) -> Self {
        let held = held(deck, cards, learnt);
        let unanswered = |name| {
            let tied = ties.cards(name);
            let is_of_a_card = tied.iter().any(|card| card.name == name);
            (name, Answers { tied, is_of_a_card, ..Answers::default() })
        };
        let names = held.iter().flat_map(|held| stated_names(held.card)).map(unanswered).collect();
        let supply = Supply::new(held.iter().map(|held| (held.card, held.played)));
        let mut subject = Self { learnt, held, names, themes: Vec::new(), supply };
        subject.count_answers();
        subject.find_themes();
        subject
    }

    fn count_answers(&mut self) {
        for &Held { card, played, lists, .. } in &self.held {
            let archetypes = Vec::from_iter(self.archetypes_of(card));
            for name in self.names_of(card) {
                let answers = self.names.entry(name).or_default();
                answers.cards += 1;
                answers.unfamiliar += 1.0 / (1.0 + lists);
                answers.called += u32::from(own_names(card).any(|own| own == name));
                answers.quoting += u32::from(quotes(card, name));
                answers.members += if archetypes.contains(&name) { played } else { 0 };
            }
        }
    }

    fn find_themes(&mut self) {
        for (&name, answers) in self.names.iter().filter(|(_, it)| it.members >= FEWEST_MEMBERS) {
            let theme = |lists| Theme { name, copies: answers.members, lists };
            self.themes.extend(self.learnt.archetype(name).map(theme));
        }
        self.themes.sort_by_key(|theme| Reverse(theme.copies));
    }

    /// A card's archetypes. If it states none, they are those of the deck's names that fit its own.
    pub(super) fn archetypes_of(&self, card: &'a Card) -> impl Iterator<Item = &'a str> {
        let is_series = |name: &&str| self.names.get(name).is_some_and(|it| !it.is_of_a_card);
        let guessed = guessed_archetypes(card).filter(is_series);
        card.archetypes.iter().map(String::as_str).chain(guessed)
    }

    /// Every name that a card answers to.
    pub(super) fn names_of(&self, card: &'a Card) -> BTreeSet<&'a str> {
        stated_names(card).chain(self.archetypes_of(card)).collect()
    }

    pub(super) fn answers(&self, name: &str) -> Answers<'a> {
        self.names.get(name).copied().unwrap_or_default()
    }

    pub(super) fn holds(&self, card: &Card) -> bool {
        self.held.binary_search_by_key(&card.id, |held| held.card.id).is_ok()
    }

    /// The cards of its Main and Extra Decks.
    pub(super) fn played(&self) -> impl Iterator<Item = &'a Card> {
        self.held.iter().filter(|held| held.played > 0).map(|held| held.card)
    }

    /// The copies in one section.
    pub(super) fn size(&self, section: Section) -> u32 {
        let copies = |held: &Held<'_>| match section {
            Section::Side => held.sided,
            _ if section == home_section(held.card) => held.played,
            _ => 0,
        };
        self.held.iter().map(copies).sum()
    }
}

/// The different cards of a deck, in the order of their passcodes.
fn held<'a>(deck: &Deck, cards: &'a dyn CardRepository, learnt: &Learnt) -> Vec<Held<'a>> {
    let mut held = BTreeMap::new();
    for &section in Section::ALL {
        let known = deck.section(section).iter().filter_map(|&passcode| cards.card(passcode));
        for card in known.filter(|card| !card.is(CardType::Token)) {
            let lists = learnt.number(card).map_or(0.0, |number| learnt.weight(number));
            let held = held.entry(card.id).or_insert(Held { card, played: 0, sided: 0, lists });
            *if section == Section::Side { &mut held.sided } else { &mut held.played } += 1;
        }
    }
    held.into_values().collect()
}
