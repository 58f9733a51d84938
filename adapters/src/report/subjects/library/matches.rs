//! Which cards of a deck its queries and archetypes have matched.

use oddsmith_application::library::hands::{
    ChangedCard, ChangedMatch, Matched, PreparedDeck, Selection,
};
use oddsmith_application::names::counted;
use serde_json::{Value, json};

use crate::report::model::{Block, Page};

/// Adds a line for each that matched some card. The others have a note.
pub(super) fn add_matches(page: &mut Page, deck: &PreparedDeck) {
    for matched in deck.matches.iter().filter(|matched| !matched.cards.is_empty()) {
        // Names hold commas and start with numbers, so the sign is what sets the cards apart.
        let entry = |&(card, copies): &_| format!("{copies}× {}", deck.view.name_of(card));
        let cards: Vec<String> = matched.cards.iter().map(entry).collect();
        let total = counted(copies(matched), "card");
        page.add(listing(&matched.selection, &total, &cards));
    }
}

pub(super) fn matches_json(deck: &PreparedDeck) -> Value {
    let matched_json = |matched: &Matched| {
        let cards = matched.cards.iter().map(|&(card, copies)| {
            json!({"id": card.0, "name": deck.view.name_of(card), "copies": copies})
        });
        json!({
            "query": matched.selection.to_string(),
            "copies": copies(matched),
            "cards": cards.collect::<Value>(),
        })
    };
    deck.matches.iter().map(matched_json).collect()
}

/// Like [`add_matches`], for two decks.
pub(super) fn add_changed_matches(page: &mut Page, matches: &[ChangedMatch]) {
    for matched in matches.iter().filter(|matched| !matched.cards.is_empty()) {
        let entry = |ChangedCard { name, before, after, .. }: &ChangedCard| {
            if before == after {
                format!("{after}× {name}")
            } else {
                format!("{before} → {after}× {name}")
            }
        };
        let cards: Vec<String> = matched.cards.iter().map(entry).collect();
        let total = match changed_copies(matched) {
            [before, after] if before == after => counted(after, "card"),
            [before, after] => format!("{before} → {}", counted(after, "card")),
        };
        page.add(listing(&matched.selection, &total, &cards));
    }
}

pub(super) fn changed_matches_json(matches: &[ChangedMatch]) -> Value {
    let matched_json = |matched: &ChangedMatch| {
        let cards = matched.cards.iter().map(|ChangedCard { card, name, before, after, .. }| {
            json!({"id": card.0, "name": name, "before": before, "after": after})
        });
        let [before, after] = changed_copies(matched);
        json!({
            "query": matched.selection.to_string(),
            "before": before,
            "after": after,
            "cards": cards.collect::<Value>(),
        })
    };
    matches.iter().map(matched_json).collect()
}

/// A sentence that names the cards, of which no line parts one from its count.
fn listing(selection: &Selection, total: &str, cards: &[String]) -> Block {
    let start = format!("{selection} matches {total}:");
    let mut pieces: Vec<String> = start.split(' ').map(str::to_owned).collect();
    for (place, card) in cards.iter().enumerate() {
        pieces.push(format!("{card}{}", if place + 1 == cards.len() { '.' } else { ',' }));
    }
    Block::Wrapped(pieces)
}

fn changed_copies(matched: &ChangedMatch) -> [usize; 2] {
    let cards = || matched.cards.iter();
    [cards().map(|card| card.before).sum(), cards().map(|card| card.after).sum()]
}

fn copies(matched: &Matched) -> usize {
    matched.cards.iter().map(|&(_, copies)| copies).sum()
}
