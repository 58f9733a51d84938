//! What is asked of the store of cards, and what it answers.

use oddsmith_domain::card::{Card, CardKind, Region};
use oddsmith_domain::deck::{Collection, Format};

use super::entry::ENGLISH;
use super::query::Query;
use super::sort::Sort;
use crate::Problem;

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
    /// What a user typed, which every match has to fit as well. The use case turns it into
    /// queries, so a store never has to read it.
    pub typed: String,
    /// The keys to sort by, the first foremost. Without any the best matches come first. The use
    /// case sorts, so a store never has to read this or the next two.
    pub order: Vec<Sort>,
    /// The banlist that gives each card its status: its name, or a part that only one has.
    pub banlist: Option<String>,
    /// Where a card must have been released, for that banlist to allow it.
    pub region: Option<Region>,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// How many cards match.
    pub total: usize,
    /// Those of the page.
    pub cards: Vec<Card>,
    /// What the user should know, such as that these are only near matches.
    pub notes: Vec<Problem>,
    /// The collection of whoever asked, if the search was about it. A store leaves it out.
    pub owned: Option<Collection>,
    /// The format that gives each card its status, if the search had a banlist. A store leaves it
    /// out.
    pub format: Option<Format>,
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
        Self {
            query,
            language: ENGLISH.to_owned(),
            offset: 0,
            limit: usize::MAX,
            typed: String::new(),
            order: Vec::new(),
            banlist: None,
            region: None,
        }
    }

    /// Every match of what a user typed: a card's name or passcode, or else a query.
    pub fn typed(text: &str) -> Self {
        Self { typed: text.to_owned(), ..Self::new(Query::default()) }
    }
}

impl Stats {
    /// All the cards.
    pub fn cards(&self) -> u64 {
        self.kinds.iter().map(|(_, count)| count).sum()
    }
}
