//! What is asked of the store of cards, and what it answers.

use oddsmith_domain::card::{Card, CardKind};

use super::entry::ENGLISH;
use super::query::Query;

/// One page of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search {
    /// What is looked for.
    pub query: Query,
    /// The language of the names.
    pub language: String,
    /// How many matches to skip.
    pub offset: usize,
    /// The most to give.
    pub limit: usize,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// How many cards match.
    pub total: usize,
    /// Those of the page.
    pub cards: Vec<Card>,
}

/// What the library holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The cards of each kind.
    pub kinds: Vec<(CardKind, u64)>,
    /// The cards that have a text in each language.
    pub languages: Vec<(String, u64)>,
    /// The decks of all accounts.
    pub decks: u64,
    /// The accounts.
    pub accounts: u64,
}

impl Search {
    /// Every match, in English.
    pub fn new(query: Query) -> Self {
        Self { query, language: ENGLISH.to_owned(), offset: 0, limit: usize::MAX }
    }
}

impl Stats {
    /// All the cards.
    pub fn cards(&self) -> u64 {
        self.kinds.iter().map(|(_, count)| count).sum()
    }
}
