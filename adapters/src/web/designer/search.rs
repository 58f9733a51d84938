//! The controls and paging of a search, which the library and the deck editor share.

use maud::{Markup, html};
use oddsmith_application::library::cards::{self, Query, Search, Sort};
use oddsmith_application::library::decks::KeptFormat;
use oddsmith_application::{Result, names};
use oddsmith_domain::card::{Attribute, Card, CardKind, CardType, Race};
use oddsmith_domain::deck::Format;

use super::choices::{REGIONS, effect_options, format_choice};
use crate::report::search::standing_text;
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
/// The controls that hold a number, each with what comes before it in its criterion.
const NUMBER_CRITERIA: [(&str, &str); 4] =
    [("level", "level="), ("atk", "atk>="), ("points-from", "points>="), ("points-to", "points<=")];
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
pub(super) struct ResultPage {
    pub(super) cards: Vec<Card>,
    /// How many match, and the links to the other pages.
    pub(super) pager: Markup,
    format: Option<Format>,
}

impl ResultPage {
    /// A card's status, if the search had a banlist.
    pub(super) fn status(&self, card: &Card) -> Markup {
        let Some(format) = &self.format else { return html! {} };
        let standing = format.standing(card);
        let class = format!("status copies-{}", standing.status.copies());
        html! { em class=(class) { (standing_text(card, standing)) } }
    }
}

pub(super) async fn controls(visit: &Visit) -> Result<Markup> {
    let fields = &visit.fields;
    let effects = effect_options(visit).await?;
    let has_criteria =
        WORD_CRITERIA.iter().chain(&NUMBER_CRITERIA).any(|(control, _)| fields.has(control));
    let select = |key, label, choices| fields.select(key, label, &or_none("Any", choices));
    Ok(html! {
        label.wide {
            span { "Name" }
            input #q type="search" name="q" value=[fields.raw("q")]
                placeholder="Part of a card's name" autocomplete="off";
        }
        details.wide open[has_criteria] {
            summary { "Criteria" }
            div.controls {
                (select("kind", "Kind", terms(CardKind::ALL, CardKind::id)))
                (select("type", "Type", terms(CardType::ALL, CardType::id)))
                (select("race", "Race", terms(Race::ALL, Race::id)))
                (select("attribute", "Attribute", terms(Attribute::ALL, Attribute::id)))
                (select("effect", "Effect", effects))
                (fields.input("archetype", "Archetype", ""))
                (fields.input("text", "In its text", ""))
                (fields.figure("level", "Level", ""))
                (fields.figure("atk", "ATK from", ""))
                (select("released", "Released in", options(REGIONS)))
                (select("status", "Status on the banlist", options(STATUSES)))
                (fields.figure("points-from", "Points from", ""))
                (fields.figure("points-to", "Points up to", ""))
            }
        }
        (fields.select("sort", "Sort by", &or_none("Best match", options(SORTS))))
        (fields.select("then", "Then by", &or_none("…", options(SORTS))))
    })
}

/// Runs the search that the address holds, with the statuses of the `kept` format but for what is
/// chosen in its place. The links to other pages lead to `path`.
pub(super) async fn run(
    visit: &Visit,
    kept: &KeptFormat,
    path: &str,
    per_page: usize,
) -> Result<ResultPage> {
    let (library, actor) = visit.member()?;
    let fields = &visit.query;
    let mut search = Search::typed(&typed(fields));
    search.query = criteria(fields)?;
    for keys in SORT_CONTROLS.iter().filter_map(|control| fields.get(control)) {
        search.order.extend(Sort::parse_list(keys)?);
    }
    let format = format_choice(visit)?.laid_over(kept);
    search.banlist = format.banlist.filter(|_| !format.is_banlist_removed);
    search.region = format.region;
    let page = usize::from(fields.number::<u16>("page")?.unwrap_or(1).max(1));
    search.language = visit.language.clone();
    search.offset = (page - 1) * per_page;
    search.limit = per_page;
    let found = cards::search(library, actor, search).await?;

    let pages = found.total.div_ceil(per_page);
    let page_url = |page: usize| fields.url(path, &[("page", &page.to_string())]);
    let pager = html! {
        @if !found.notes.is_empty() { div.note { (listed(&found.notes)) } }
        @if found.total == 0 {
            p.empty { "No card matches. Try fewer letters, or fewer criteria." }
        } @else {
            nav.pager aria-label="Pages" {
                span.note role="status" {
                    (names::counted(found.total, "card"))
                    @if pages > 1 { ", page " (page) " of " (pages) }
                }
                @if page > 1 {
                    a.chip #previous href=(page_url((page - 1).min(pages))) data-live { "Previous" }
                }
                @if page < pages { a.chip #next href=(page_url(page + 1)) data-live { "Next" } }
            }
        }
    };
    Ok(ResultPage { cards: found.cards, pager, format: found.format })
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
    for (control, start) in NUMBER_CRITERIA {
        if let Some(number) = fields.number::<u32>(control)? {
            parts.push(Query::parse(&format!("{start}{number}"))?);
        }
    }
    Ok(Query::All(parts))
}
