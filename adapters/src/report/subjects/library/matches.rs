//! Which cards of a deck its queries and archetypes have matched.

use oddsmith_application::library::hands::{ChangedMatch, Matched, PreparedDeck};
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

/// Like [`add_matches`], for two decks.
pub(super) fn add_changed_matches(page: &mut Page, matches: &[ChangedMatch]) {
    for matched in matches.iter().filter(|matched| !matched.cards.is_empty()) {
        let entry = |(_, name, [before, after]): &(_, String, [usize; 2])| {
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
        page.text(format!("{} matches {total}: {}.", matched.selection, cards.join(", ")));
    }
}

pub(super) fn changed_matches_json(matches: &[ChangedMatch]) -> Value {
    let matched_json = |matched: &ChangedMatch| {
        let cards = matched.cards.iter().map(|(card, name, [before, after])| {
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

fn changed_copies(matched: &ChangedMatch) -> [usize; 2] {
    [0, 1].map(|place| matched.cards.iter().map(|(_, _, copies)| copies[place]).sum())
}

fn copies(matched: &Matched) -> usize {
    matched.cards.iter().map(|&(_, copies)| copies).sum()
}
