//! The controls from which a condition on an opening hand is built.
//!
//! They are part of the editor's address, so that a half-built condition outlives anything else
//! that is done, and has odds before it is saved.

use maud::{Markup, html};
use oddsmith_application::library::decks::DeckView;
use oddsmith_application::library::hands::{self, Inquiry, OPENING_HAND, Want};
use oddsmith_application::{Error, Result};

use super::desk::Desk;
use super::subjects::{Menu, SIGNS, spelled, spelled_query};
use crate::report::percent;
use crate::web::controls::{options, or_none};
use crate::web::designer::choices::{number, numbers};
use crate::web::fields::Fields;
use crate::web::visit::listed;

/// There is always a blank line, up to this many lines.
const MOST_LINES: usize = 8;
const FEWEST_LINES: usize = 2;
/// The first of each has no value, so that an untouched builder adds nothing to the address.
const COMPARISONS: &[(&str, &str)] = &[("", "At least"), ("=", "Exactly"), ("<=", "At most")];
const JOINS: &[(&str, &str)] = &[("", "All of these"), ("or", "Any of these")];
/// The subject that asks for a search to be typed.
const TYPED: &str = "typed";
pub(super) const QUERY_EXAMPLE: &str = "type:dinosaur level<=4";
pub(super) const REPLACE_LABEL: &str = "Replace one of that name";
/// A condition whose words are longer than this is called by its text.
const LONGEST_NAME: usize = 150;

/// What has been built, as a condition spells it and as a player says it.
struct Built {
    text: String,
    /// `at least 1 Hand trap`.
    words: String,
}

/// The fields of the builder.
pub(super) fn keys() -> Vec<String> {
    let of_line = |line| ["compare", "count", "subject", "query"].map(|key| format!("{key}{line}"));
    let of_all = ["join", "called", "replace"].map(str::to_owned);
    (1..=MOST_LINES).flat_map(of_line).chain(of_all).collect()
}

pub(super) async fn form(desk: &Desk<'_>) -> Markup {
    let is_refused = desk.visit.path == "/deck/conditions" && desk.visit.form.raw("join").is_some();
    let fields = if is_refused { &desk.visit.form } else { &desk.place.fields };
    let is_used = |line| ["subject", "query"].iter().any(|key| fields.has(&format!("{key}{line}")));
    let used = (1..=MOST_LINES).rfind(|&line| is_used(line)).unwrap_or(0);
    let mut menu = Menu::of(desk.view, &desk.effects);
    menu.0.push(("Anything else", options(&[(TYPED, "What a search finds…")])));
    let keys = keys();
    let keys = Vec::from_iter(keys.iter().map(String::as_str));
    html! {
        details open[is_refused || keys.iter().any(|key| fields.has(key))] {
            summary { "Build a condition" }
            form method="post" action=(desk.place.panel.path()) data-live {
                (desk.state_but(&keys))
                (fields.select("join", "A hand with", &options(JOINS)))
                (fields.input("called", "Its name", "optional"))
                @for line in 1..=(used + 1).clamp(FEWEST_LINES, MOST_LINES) { (clause(fields, &menu, line)) }
                div #draft.wide role="status" { @if used > 0 { (preview(desk, fields, &menu).await) } }
                button formaction=(desk.action("/deck/conditions")) { "Save the condition" }
                (fields.tick("replace", REPLACE_LABEL))
                (desk.visit.signature())
            }
        }
    }
}

fn clause(fields: &Fields, menu: &Menu, line: usize) -> Markup {
    let key = |key: &str| format!("{key}{line}");
    let mut counts = or_none("1", numbers(2..=OPENING_HAND as usize + 1));
    counts.splice(0..0, numbers([0]));
    let is_typed = fields.text(&key("subject")) == TYPED || fields.has(&key("query"));
    html! {
        div.clause {
            (fields.select(&key("compare"), "How many", &options(COMPARISONS)))
            (fields.select(&key("count"), "Number", &counts))
            (menu.select(fields, &key("subject"), "Of", "…"))
            @if is_typed { (fields.input(&key("query"), "The search", QUERY_EXAMPLE)) }
        }
    }
}

/// The odds of what has been built so far, or what it still lacks.
async fn preview(desk: &Desk<'_>, fields: &Fields, menu: &Menu) -> Markup {
    let solve = async || {
        let mut inquiry = Inquiry::default();
        inquiry.conditions.push(Want::parse(&built(fields, desk.view, menu)?.text)?);
        let (name, language) = (&desk.record().name, &desk.visit.language);
        let mut deck = hands::prepare(desk.library, desk.actor, name, &inquiry, language).await?;
        match deck.broken.pop() {
            Some(broken) => Err(Error::from(broken.problem)),
            None => deck.odds(&desk.visit.solver()),
        }
    };
    html! {
        @match solve().await {
            Ok(lines) => @for line in lines {
                p.result {
                    (percent(line.first.p())) " going first"
                    @if let Some(second) = line.second { ", " (percent(second.p())) " going second" }
                }
            },
            Err(error) => div.note { (listed(&error.into_problems())) },
        }
    }
}

/// The condition of the builder's fields. One without a name is called by its words if
/// `is_worded`, and else by its text.
pub(super) fn condition(
    fields: &Fields,
    view: &DeckView,
    menu: &Menu,
    is_worded: bool,
) -> Result<Want> {
    let Built { text, words } = built(fields, view, menu)?;
    let name = match fields.get("called") {
        Some(name) if name.contains(SIGNS) => {
            return Err(Error::invalid("the name of a condition has none of = < > ! ( \""));
        }
        Some(name) => name.to_owned(),
        None if is_worded && !words.contains(SIGNS) && words.chars().count() <= LONGEST_NAME => {
            words[..1].to_uppercase() + &words[1..]
        }
        None => return Want::parse(&text),
    };
    Want::parse(&format!("{name}={text}"))
}

fn built(fields: &Fields, view: &DeckView, menu: &Menu) -> Result<Built> {
    let (mut texts, mut words) = (Vec::new(), Vec::new());
    for line in 1..=MOST_LINES {
        let field = |key: &str| fields.get(&format!("{key}{line}"));
        let (cards, label) = match (field("subject"), field("query")) {
            (None, None) => continue,
            (Some(TYPED), None) => {
                return Err(Error::invalid(format!("type the search of line {line}")));
            }
            (None | Some(TYPED), Some(query)) => (spelled_query(query)?, query),
            (Some(subject), None) => {
                (spelled(subject, view), menu.label(subject).unwrap_or(subject))
            }
            (Some(_), Some(_)) => {
                return Err(Error::invalid(format!(
                    "line {line} has both a choice and a search; clear one"
                )));
            }
        };
        let count: u32 = number(fields, &format!("count{line}"), "Number")?.unwrap_or(1);
        let (sign, how_many) = match field("compare") {
            Some("=") => ("=", "exactly"),
            Some("<=") => ("<=", "at most"),
            _ => (">=", "at least"),
        };
        texts.push(format!("{cards} {sign} {count}"));
        words.push(format!("{how_many} {count} {label}"));
    }
    if texts.is_empty() {
        return Err(Error::invalid("choose what the hand should hold"));
    }
    let join = if fields.text("join") == "or" { " or " } else { " and " };
    Ok(Built { text: texts.join(join), words: words.join(join) })
}
