//! The addresses of the designer's pages.

use oddsmith_domain::card::Passcode;

use crate::web::fields::url;
use crate::web::visit::Visit;

pub(super) fn card_url(card: Passcode) -> String {
    format!("/card?id={card}")
}

pub(super) fn deck_url(name: &str) -> String {
    url("/deck", [("deck", name)])
}

pub(super) fn strategy_url(code: &str) -> String {
    url("/strategy", [("code", code)])
}

/// One of the editor's addresses with its state, so that an edit keeps the search and the format.
/// The sample hand is dropped, as it was drawn from the deck before the edit.
pub(super) fn editor_url(visit: &Visit, path: &str) -> String {
    visit.query.url(path, &[("deck", visit.fields.text("deck")), ("hand", "")])
}
