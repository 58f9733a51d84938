//! The language in which a visitor reads cards.

use axum::http::HeaderMap;

use super::app::App;
use super::fields::Fields;
use super::origin::cookie;
use crate::terms;

pub(super) const COOKIE: &str = "lang";

/// The language that the address chooses, which is kept for later visits.
pub(super) fn chosen(query: &Fields) -> Option<String> {
    terms::language(query.get("lang")?).ok()
}

pub(super) async fn of_visitor(app: &App, query: &Fields, headers: &HeaderMap) -> String {
    let kept = cookie(headers, COOKIE).and_then(|code| terms::language(code).ok());
    chosen(query).or(kept).unwrap_or_else(|| app.settings.language.clone())
}
