//! The controls and paging of a search, which the library and the deck editor share.

use maud::{Markup, html};
use oddsmith_application::library::cards::{self, Found, Query, Search};
use oddsmith_application::{Result, names};
use oddsmith_domain::card::{Attribute, CardKind, CardType, Race};

use super::effect_options;
use crate::web::controls::{or_none, terms};
use crate::web::visit::Visit;

/// Each control, and how its criterion begins.
const CRITERIA: [(&str, &str); 9] = [
    ("kind", "type:"),
    ("type", "type:"),
    ("race", "race:"),
    ("attribute", "attribute:"),
    ("effect", "effect:"),
    ("archetype", "archetype:"),
    ("text", "text:"),
    ("level", "level="),
    ("atk", "atk>="),
];

pub(super) async fn controls(visit: &Visit) -> Result<Markup> {
    let (fields, any) = (&visit.fields, |options| or_none("Any", options));
    Ok(html! {
        label.wide { span { "Name" } input #q type="search" name="q" value=[fields.raw("q")] placeholder="Part of a card's name" autocomplete="off"; }
        details.wide open[CRITERIA.iter().any(|(key, _)| fields.has(key))] { summary { "Criteria" } div.controls {
            (fields.select("kind", "Kind", &any(terms(CardKind::ALL, CardKind::id)))) (fields.select("type", "Type", &any(terms(CardType::ALL, CardType::id))))
            (fields.select("race", "Race", &any(terms(Race::ALL, Race::id)))) (fields.select("attribute", "Attribute", &any(terms(Attribute::ALL, Attribute::id))))
            (fields.select("effect", "Effect", &any(effect_options(visit).await?))) (fields.input("archetype", "Archetype", "")) (fields.input("text", "In its text", ""))
            (fields.figure("level", "Level", "")) (fields.figure("atk", "ATK from", ""))
        } }
    })
}

/// One page of the cards that match, and the links to the others.
pub(super) async fn found(visit: &Visit, path: &str, per_page: usize) -> Result<(Found, Markup)> {
    let ((library, actor), fields) = (visit.member()?, &visit.query);
    // A quote that is not closed yet is part of a name that is still being typed.
    let typed = fields.text("q");
    let mut parts = vec![if typed.matches('"').count() % 2 == 1 {
        Query::parse(&typed.replace('"', " "))
    } else {
        Query::parse(typed)
    }?];
    for (key, start) in CRITERIA.into_iter().filter(|(key, _)| fields.has(key)) {
        parts.push(Query::parse(&match start.ends_with(':') {
            true => format!("{start}\"{}\"", fields.text(key).replace('"', " ")),
            false => format!("{start}{}", fields.number::<u32>(key)?.unwrap_or_default()),
        })?);
    }
    let (mut search, page) = (
        Search::new(Query::All(parts)),
        fields.number::<u16>("page")?.map_or(1, usize::from).max(1),
    );
    (search.language, search.offset, search.limit) =
        (visit.language.clone(), (page - 1) * per_page, per_page);
    let found = cards::search(library, actor, search).await?;
    let (pages, to) = (found.total.div_ceil(per_page), |page: usize| {
        fields.url(path, &[("page", &page.to_string())])
    });
    let pager = html! {
        @if found.total == 0 { p.empty { "No card matches. Try fewer letters, or fewer criteria." } } @else {
            nav.pager aria-label="Pages" {
                span.note role="status" { (names::counted(found.total, "card")) @if pages > 1 { ", page " (page) " of " (pages) } }
                @if page > 1 { a.chip #previous href=(to((page - 1).min(pages))) data-live { "Previous" } }
                @if page < pages { a.chip #next href=(to(page + 1)) data-live { "Next" } }
            }
        }
    };
    Ok((found, pager))
}
