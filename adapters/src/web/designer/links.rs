//! The addresses of the designer's pages.

use oddsmith_domain::card::Passcode;

use crate::web::fields::url;

pub(super) fn card_url(card: Passcode) -> String {
    format!("/card?id={card}")
}

pub(super) fn deck_url(name: &str) -> String {
    url("/deck", [("deck", name)])
}

pub(super) fn strategy_url(code: &str) -> String {
    url("/strategy", [("code", code)])
}
