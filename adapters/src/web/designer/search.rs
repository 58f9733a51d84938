//! The controls and paging of a search, which the library, the deck editor and the collection share.

use maud::{Markup, html};
use oddsmith_application::library::cards::{self, Found, Query, Search, Sort};
use oddsmith_application::library::decks::KeptFormat;
use oddsmith_application::{Result, names};
use oddsmith_domain::card::{Attribute, Card, CardKind, CardType, Race};

use super::choices::{REGIONS, format_choice, number};
use super::effects::Effects;
use super::reading::{self, Reader};
use crate::web::controls::{options, or_none, terms};
use crate::web::fields::Fields;
use crate::web::visit::{Visit, listed};

/// The controls that hold words, each with the key of its criterion.
const WORD_CRITERIA: [(&str, &str); 9] = [
    ("kind", "type"),
    ("type", "type"),
    ("race", "race"),
    ("attribute", "attribute"),
    ("effect", "effect"),
    ("archetype", "archetype"),
    ("text", "text"),
    ("released", "region"),
    ("status", "status"),
];
/// The controls that hold a number, each with its label and what comes before it in its criterion.
const NUMBER_CRITERIA: [(&str, &str, &str); 4] = [
    ("level", "Level", "level="),
    ("atk", "ATK from", "atk>="),
    ("points-from", "Points from", "points>="),
    ("points-to", "Points up to", "points<="),
];
const OWNED: &str = "owned";
const STATUSES: &[(&str, &str)] = &[
    ("forbidden", "Forbidden"),
    ("limited", "Limited"),
    ("semi-limited", "Semi-Limited"),
    ("forbidden,limited,semi-limited", "Any of those three"),
    ("unlimited", "Unlimited"),
    ("legal", "Legal"),
    ("illegal", "Not legal"),
];
/// The controls that hold a key to sort by, the first foremost.
const SORT_CONTROLS: [&str; 2] = ["sort", "then"];
const SORTS: &[(&str, &str)] = &[
    ("name", "Name, A to Z"),
    ("-name", "Name, Z to A"),
    ("-atk", "ATK, highest first"),
    ("atk", "ATK, lowest first"),
    ("-def", "DEF, highest first"),
    ("def", "DEF, lowest first"),
    ("-level", "Level or Rank, highest first"),
    ("level", "Level or Rank, lowest first"),
    ("-link", "Link rating, highest first"),
    ("link", "Link rating, lowest first"),
    ("-scale", "Scale, highest first"),
    ("scale", "Scale, lowest first"),
    ("-passcode", "Passcode, highest first"),
    ("passcode", "Passcode, lowest first"),
    ("type", "Monsters, Spells, Traps"),
    ("race", "Race"),
    ("attribute", "Attribute"),
    ("archetype", "Archetype"),
    ("status", "Status, Forbidden first"),
    ("-status", "Status, Unlimited first"),
    ("-points", "Points, highest first"),
    ("points", "Points, lowest first"),
];

/// One page of the cards that match.
pub(super) struct ResultPage<'a> {
    pub(super) found: Found,
    /// How many match, and the links to the other pages.
    pub(super) pager: Markup,
    pub(super) reader: Reader<'a>,
}

impl ResultPage<'_> {
    /// A card's status, if the search had a banlist.
    pub(super) fn status(&self, card: &Card) -> Markup {
        self.found.format.as_ref().map(|format| reading::status(format, card)).unwrap_or_default()
    }
}

fn criteria_keys() -> impl Iterator<Item = &'static str> {
    let (words, numbers) = (WORD_CRITERIA.map(|it| it.0), NUMBER_CRITERIA.map(|it| it.0));
    words.into_iter().chain(numbers).chain([OWNED]).chain(SORT_CONTROLS)
}

/// The fields of a search.
pub(super) fn keys() -> Vec<&'static str> {
    criteria_keys().chain(["q", "page"]).collect()
}

/// Whether anything is asked for.
pub(super) fn is_asked(fields: &Fields) -> bool {
    keys().iter().any(|key| fields.has(key))
}

pub(super) fn controls(fields: &Fields, label: &str, effects: &Effects) -> Markup {
    let select = |key, label, choices| fields.select(key, label, &or_none("Any", choices));
    html! {
        label.wide {
            span { (label) }
            input #q type="search" name="q" value=[fields.raw("q")]
                placeholder="Part of a card's name" autocomplete="off";
        }
        details.wide open[criteria_keys().any(|key| fields.has(key))] {
            summary { "Criteria" }
            div.controls {
                (select("kind", "Kind", terms(CardKind::ALL, CardKind::id)))
                (select("type", "Type", terms(CardType::ALL, CardType::id)))
                (select("race", "Race", terms(Race::ALL, Race::id)))
                (select("attribute", "Attribute", terms(Attribute::ALL, Attribute::id)))
                (select("effect", "Effect", effects.options.clone()))
                (fields.input("archetype", "Archetype", ""))
                (fields.input("text", "In its text", ""))
                (select("released", "Released in", options(REGIONS)))
                (select("status", "Status on the banlist", options(STATUSES)))
                @for (key, label, _) in NUMBER_CRITERIA { (fields.figure(key, label, "")) }
                (fields.select("sort", "Sort by", &or_none("Best match", options(SORTS))))
                (fields.select("then", "Then by", &or_none("…", options(SORTS))))
                (fields.tick(OWNED, "Only cards that I own"))
            }
        }
    }
}

/// The search of `fields`, with the statuses of the `kept` format but for what is chosen in its place.
pub(super) fn asked(visit: &Visit, fields: &Fields, kept: &KeptFormat) -> Result<Search> {
    let mut search = Search::typed(&typed(fields));
    search.query = criteria(fields)?;
    for keys in SORT_CONTROLS.iter().filter_map(|control| fields.get(control)) {
        search.order.extend(Sort::parse_list(keys)?);
    }
    let format = format_choice(visit)?.laid_over(kept);
    search.banlist = format.banlist.filter(|_| !format.is_banlist_removed);
    search.region = format.region;
    search.language.clone_from(&visit.language);
    Ok(search)
}

/// The page of a search that `state` asks for, or its last one if there are fewer. The links to
/// other pages lead to `path`.
pub(super) async fn run<'a>(
    visit: &'a Visit,
    mut search: Search,
    (path, state): (&str, &Fields),
    per_page: usize,
) -> Result<ResultPage<'a>> {
    let (library, actor) = visit.member()?;
    let mut page = number::<u32>(state, "page", "Page")?.unwrap_or(1).max(1) as usize;
    (search.offset, search.limit) = ((page - 1).saturating_mul(per_page), per_page);
    let mut found = cards::search(library, actor, search.clone()).await?;
    let last = found.total.div_ceil(per_page).max(1);
    if page > last {
        (page, search.offset) = (last, (last - 1) * per_page);
        found = cards::search(library, actor, search).await?;
    }

    let page_url = |page: usize| state.url(path, &[("page", &page.to_string())]);
    let pager = html! {
        @if !found.notes.is_empty() { div.note { (listed(&found.notes)) } }
        @if found.total == 0 {
            p.empty { "No card matches. Try fewer letters, or fewer criteria." }
        } @else {
            nav.pager aria-label="Pages" {
                span.note role="status" {
                    (names::counted(found.total, "card"))
                    @if last > 1 { ", page " (page) " of " (last) }
                }
                @if page > 1 { a.chip #previous href=(page_url(page - 1)) data-live data-repeats { "Previous" } }
                @if page < last { a.chip #next href=(page_url(page + 1)) data-live data-repeats { "Next" } }
            }
        }
    };
    let reader = Reader::of(visit, found.cards.iter().map(|card| card.id)).await?;
    Ok(ResultPage { found, pager, reader })
}

fn typed(fields: &Fields) -> String {
    let typed = fields.text("q");
    // A quote that is not closed yet is part of a name that is still being typed.
    if typed.matches('"').count() % 2 == 1 { typed.replace('"', " ") } else { typed.to_owned() }
}

/// Each criterion whose control is filled in.
fn criteria(fields: &Fields) -> Result<Query> {
    let mut parts = Vec::new();
    for (control, key) in WORD_CRITERIA {
        if let Some(words) = fields.get(control) {
            parts.push(Query::parse(&format!("{key}:\"{}\"", words.replace('"', " ")))?);
        }
    }
    if fields.has(OWNED) {
        parts.push(Query::parse("is:owned")?);
    }
    for (control, label, start) in NUMBER_CRITERIA {
        if let Some(number) = number::<u32>(fields, control, label)? {
            parts.push(Query::parse(&format!("{start}{number}"))?);
        }
    }
    Ok(Query::All(parts))
}
