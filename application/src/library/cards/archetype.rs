//! Finding the archetype that a player names.

use std::collections::BTreeSet;

use oddsmith_domain::card::Card;

use super::naming::archetype_called;
use crate::library::model::{Query, Term, search_key};
use crate::library::{Cards, Library};
use crate::{Error, Result, names};

/// A name that texts quote is taken for an archetype if so many cards bear it.
const FEWEST_MEMBERS: usize = 3;

/// The archetypes of a library, for the names of one question.
pub(crate) struct Archetypes<'a> {
    library: &'a Library,
    /// Loaded for the first name that needs them, and kept for the others.
    every_card: Option<Cards>,
}

impl<'a> Archetypes<'a> {
    pub(crate) fn new(library: &'a Library) -> Self {
        Self { library, every_card: None }
    }

    /// The one that `name` calls.
    pub(crate) async fn resolve(&mut self, name: &str) -> Result<String> {
        if let Some(every_card) = &self.every_card {
            return find_archetype(name, &every_card.cards());
        }
        let key = search_key(name);
        if !key.is_empty() {
            let terms = [Term::Archetype, Term::Mentions, Term::Name].map(|term| term(key.clone()));
            let related =
                self.library.cards.pool(Query::Any(terms.map(Query::Term).into())).await?;
            if let Ok(archetype) = find_archetype(name, &related.cards()) {
                return Ok(archetype);
            }
        }
        // Only a name that is spaced otherwise, or a suggestion for a wrong one, takes every card.
        let every_card = self.library.cards.pool(Query::default()).await?;
        find_archetype(name, &self.every_card.insert(every_card).cards())
    }
}

/// The archetype that `name` calls, as the cards of the pool spell it. Files of cards lag behind
/// new archetypes, so a name that texts quote for several cards will do too.
pub(crate) fn find_archetype(name: &str, pool: &[&Card]) -> Result<String> {
    let known: BTreeSet<&str> =
        pool.iter().flat_map(|card| &card.archetypes).map(String::as_str).collect();
    let key = search_key(name);
    let is_called = |archetype: &&str| search_key(archetype) == key;
    let quoted = || {
        let quotes = pool.iter().flat_map(|card| &card.facts.mentions).map(String::as_str);
        let has_members = |quote: &&str| {
            pool.iter().filter(|card| card.belongs_to(quote)).count() >= FEWEST_MEMBERS
        };
        BTreeSet::from_iter(quotes).into_iter().filter(is_called).find(has_members)
    };
    match archetype_called(name, known.iter().copied()).or_else(quoted) {
        Some(archetype) => Ok(archetype.to_owned()),
        None => Err(Error::NotFound(names::unknown("archetype", name, known.iter().copied()))),
    }
}
