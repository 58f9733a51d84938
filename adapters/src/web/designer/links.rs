//! The addresses of the designer's pages.

use maud::{Markup, html};
use oddsmith_domain::card::Passcode;

use crate::web::fields::url;
use crate::web::visit::Visit;

pub(super) fn card_url(card: Passcode) -> String {
    format!("/card?id={card}")
}

pub(super) fn deck_url(name: &str) -> String {
    url("/deck", [("deck", name)])
}

pub(super) fn back_to_deck(name: &str) -> Markup {
    html! { p { a href=(deck_url(name)) { "Back to the deck" } } }
}

/// The page of a deck's plans, with this one open unless it is empty.
pub(super) fn plan_url(deck: &str, plan: &str) -> String {
    url("/deck/plans", [("deck", deck), ("plan", plan)])
}

pub(super) fn strategy_url(code: &str) -> String {
    url("/strategy", [("code", code)])
}

/// One of the editor's addresses with its state, so that an edit keeps the search and the format.
/// The sample hand is dropped, as it was drawn from the deck before the edit.
pub(super) fn editor_url(visit: &Visit, path: &str) -> String {
    visit.query.url(path, &[("deck", visit.fields.text("deck")), ("hand", "")])
}
