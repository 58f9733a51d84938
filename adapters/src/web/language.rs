//! The language in which a visitor reads cards.

use axum::http::HeaderMap;
use oddsmith_application::library::cards::{self, ENGLISH};

use super::app::App;
use super::fields::Fields;
use super::origin::{cookie, header};
use crate::terms;

pub(super) const COOKIE: &str = "lang";

/// The language that the address chooses, which is kept for later visits.
pub(super) fn chosen(query: &Fields) -> Option<String> {
    terms::language(query.get("lang")?).ok()
}

/// The language that was chosen, or else the server's if that is not English, or else the one that
/// the browser likes best among the library's.
pub(super) async fn of_visitor(app: &App, query: &Fields, headers: &HeaderMap) -> String {
    let kept = cookie(headers, COOKIE).and_then(|code| terms::language(code).ok());
    if let Some(language) = chosen(query).or(kept) {
        return language;
    }
    let liked = by_preference(header(headers, "accept-language").unwrap_or_default());
    if app.settings.language != ENGLISH || liked.first().is_none_or(|best| root(best) == ENGLISH) {
        return app.settings.language.clone();
    }
    // A store that fails here fails the page too, which says so.
    let stored = cards::translations(&app.library).await.unwrap_or_default();
    let found = liked.iter().find_map(|code| {
        let exact = stored.iter().find(|known| *known == code);
        exact.or_else(|| stored.iter().find(|known| root(known) == root(code)))
    });
    found.map_or(ENGLISH, String::as_str).to_owned()
}

/// `pt` for `pt-br`.
fn root(code: &str) -> &str {
    code.split('-').next().unwrap_or_default()
}

/// The languages that an `Accept-Language` header accepts, the best first.
fn by_preference(header: &str) -> Vec<String> {
    let weighed = header.split(',').filter_map(|item| {
        let (code, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
        Some((terms::language(code).ok()?, weight)).filter(|_| weight > 0.0)
    });
    let mut weighed = Vec::from_iter(weighed);
    weighed.sort_by(|one, other| other.1.total_cmp(&one.1));
    weighed.into_iter().map(|(code, _)| code).collect()
}
