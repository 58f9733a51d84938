//! About how long a reading of the cards takes, known before it starts.
//!
//! The unit is a pass: one simple test of every card. The others were chosen by trial.

use oddsmith_application::library::cards::{Comparison, Figure, Query, Search, Term};

/// Looking for some words in every text.
const OF_A_TEXT: usize = 15;
/// Making every card from its row.
const OF_ALL_CARDS: usize = 25;
/// Keeping every card, for the caller to go through them all in its turn.
const OF_THE_WHOLE_POOL: usize = 100;
/// Fetching every name, which is done to compare them all with a misspelt one.
pub(super) const OF_ALL_NAMES: usize = 15;
/// A page of more cards than this may well hold them all, with their texts.
const LONGEST_PAGE: usize = 1000;

/// Making so many cards that are found by their passcodes, each with a few queries of its own.
pub(super) fn of_cards(count: usize) -> usize {
    count / 25
}

/// Reading decks that hold so many cards in all.
pub(super) fn of_decks(cards: usize) -> usize {
    cards / 1000
}

pub(super) fn of_pool(query: &Query) -> usize {
    match of_tests(query) {
        _ if names_its_cards(query) => 0,
        0 => OF_THE_WHOLE_POOL,
        tests => tests + OF_ALL_CARDS,
    }
}

pub(super) fn of_search(search: &Search) -> usize {
    if names_its_cards(&search.query) {
        return 0;
    }
    of_tests(&search.query) + if search.limit > LONGEST_PAGE { 2 * OF_ALL_CARDS } else { 0 }
}

/// Whether an index leads straight to the few cards that may match.
fn names_its_cards(query: &Query) -> bool {
    query.required().into_iter().any(|term| match term {
        Term::Among(passcodes) => passcodes.len() <= LONGEST_PAGE,
        Term::WholeName(_) | Term::Figure(Figure::Passcode, Comparison::Equal, _) => true,
        _ => false,
    })
}

fn of_tests(query: &Query) -> usize {
    match query {
        Query::All(parts) | Query::Any(parts) => parts.iter().map(of_tests).sum(),
        Query::Not(part) => of_tests(part),
        Query::Term(Term::Text(_)) => OF_A_TEXT,
        _ => 1,
    }
}
