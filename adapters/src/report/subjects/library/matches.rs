//! Which cards of a deck its queries and archetypes have matched.

use oddsmith_application::library::hands::{Matched, PreparedDeck};
use oddsmith_application::names::counted;
use serde_json::{Value, json};

use crate::report::model::Page;

/// Adds a line for each that matched some card. The others have a note.
pub(super) fn add_matches(page: &mut Page, deck: &PreparedDeck) {
    for matched in deck.matches.iter().filter(|matched| !matched.cards.is_empty()) {
        // Names hold commas and start with numbers, so the sign is what sets the cards apart.
        let entry = |&(card, copies): &_| format!("{copies}× {}", deck.view.name_of(card));
        let cards: Vec<String> = matched.cards.iter().map(entry).collect();
        let total = counted(copies(matched), "card");
        page.text(format!("{} matches {total}: {}.", matched.selection, cards.join(", ")));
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

fn copies(matched: &Matched) -> usize {
    matched.cards.iter().map(|&(_, copies)| copies).sum()
}
