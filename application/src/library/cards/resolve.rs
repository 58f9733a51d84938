//! Finding the one card that a user means.

use oddsmith_domain::card::{Card, Passcode};

use crate::library::Library;
use crate::library::model::{Entry, Found, Query, Search, Term, search_key};
use crate::{Error, Result, names};

/// How many of the best matches are looked at, and listed in a message if none is the one.
const CANDIDATES: usize = 6;

/// How much of a card's name has to be given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NameMatch {
    /// All of it, where a wrong guess would do harm or go unseen.
    Whole,
    /// Any part that only one card's name has.
    Partial,
}

/// The passcode that `text` is or names.
pub(crate) async fn resolve(
    library: &Library,
    text: &str,
    name_match: NameMatch,
) -> Result<Passcode> {
    // A number that is no card's passcode may still be a name: there is a card called "7".
    let as_passcode = text.trim().parse().ok().map(Passcode);
    if let Some(passcode) = as_passcode
        && best_matches(library, Term::passcode(passcode)).await?.total > 0
    {
        return Ok(passcode);
    }
    let key = search_key(text);
    if key.is_empty() {
        return Err(unknown_card(text, None));
    }

    let found = best_matches(library, Term::Name(key)).await?;
    let passcodes = found.cards.iter().map(|card| card.id).collect();
    let entries = library.cards.snapshot(Some(passcodes)).await?.entries;
    let exact = called_exactly(&entries, text);
    if let [only] = exact[..] {
        return Ok(only.id);
    }
    if as_passcode.is_some() {
        return Err(unknown_passcode(text.trim()));
    }
    match &found.cards[..] {
        [only] if exact.is_empty() && name_match == NameMatch::Partial => Ok(only.id),
        [] if exact.is_empty() => {
            let known = library.cards.names().await?;
            Err(unknown_card(text, names::nearest(text, known.iter().map(String::as_str))))
        }
        _ => Err(ambiguous(text, &found)),
    }
}

pub(super) fn unknown_card(name: &str, nearest: Option<&str>) -> Error {
    Error::NotFound(names::unknown("card", name, nearest))
}

pub(super) fn unknown_passcode(passcode: impl std::fmt::Display) -> Error {
    Error::NotFound(format!("no card of the library has the passcode {passcode}"))
}

async fn best_matches(library: &Library, term: Term) -> Result<Found> {
    library.cards.search(Search { limit: CANDIDATES, ..Search::new(Query::Term(term)) }).await
}

/// The cards whose whole name, in any language, is `text`.
fn called_exactly<'a>(entries: &'a [Entry], text: &str) -> Vec<&'a Card> {
    // Some names differ only by their signs, so those count unless no name then matches.
    let mut cards = called_in_form(entries, text.trim(), names::fold);
    if cards.is_empty() {
        cards = called_in_form(entries, text, search_key);
    }
    // Of two cards with one name, one is treated as the other, which is then the one meant.
    if cards.iter().any(|card| card.alias.is_none()) {
        cards.retain(|card| card.alias.is_none());
    }
    cards
}

/// The cards that have `name` once both are put in the same `form`.
fn called_in_form<'a>(entries: &'a [Entry], name: &str, form: fn(&str) -> String) -> Vec<&'a Card> {
    let wanted = form(name);
    entries
        .iter()
        .filter(|entry| entry.texts.values().any(|version| form(&version.name) == wanted))
        .map(|entry| &entry.card)
        .collect()
}

fn ambiguous(text: &str, found: &Found) -> Error {
    let each: Vec<String> =
        found.cards.iter().map(|card| format!("{} ({})", card.name, card.id)).collect();
    let mut candidates = each.join("; ");
    if found.total > found.cards.len() {
        candidates += &format!(" and {} more", found.total - found.cards.len());
    }
    let text = names::shortened(text);
    Error::invalid(format!("\"{text}\" could be {candidates}; give the whole name or the passcode"))
}
