//! Conditions on an opening hand, built from controls, and what the optimizer makes of them.

use std::collections::BTreeSet;

use maud::{Markup, html};
use oddsmith_application::library::cards::{ENGLISH, search_key};
use oddsmith_application::library::decks::{self, DeckRecord, DeckView};
use oddsmith_application::library::hands::{self, AllowedChanges, Inquiry, Saving, Want};
use oddsmith_application::library::strategies;
use oddsmith_application::{Error, Problem, Result};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{self, NameKind, spell};
use oddsmith_domain::strategy::{Role, Strategy};

use super::choices::{effect_options, format_choice, wanted};
use super::links::editor_url;
use crate::report::decks::by_kind;
use crate::web::controls::{Options, options, or_none};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, page, shown};
use crate::{arguments, report};

/// How many clauses the builder offers.
const CLAUSES: usize = 3;
const COMPARISONS: &[(&str, &str)] = &[(">=", "At least"), ("=", "Exactly"), ("<=", "At most")];
const JOINS: &[(&str, &str)] = &[("and", "All of these"), ("or", "Any of these")];
const KINDS: &[(&str, &str)] =
    &[("kind:monster", "Monsters"), ("kind:spell", "Spells"), ("kind:trap", "Traps")];
const QUERY_EXAMPLE: &str = "type:dinosaur level<=4";
const REPLACE_LABEL: &str = "Replace one of that name";

/// Saves a group, a condition or a strategy with the deck, or forgets a group or a condition.
pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let mut inquiry = Inquiry::default();
    if let Some(name) = fields.raw("group") {
        let mut members = fields.all("member");
        members.extend(fields.get("query").map(spelled_query).transpose()?);
        if members.is_empty() {
            return Err(Error::invalid("tick the cards of the group, or type a search for them"));
        }
        inquiry.groups.push((name.trim().to_owned(), members));
    } else if fields.raw("strategy").is_some() {
        let code = fields.owned("strategy");
        inquiry.strategy = Some(code.ok_or_else(|| Error::invalid("choose a strategy"))?);
    } else if !fields.has("forget") {
        let view = decks::show(library, actor, fields.text("deck"), ENGLISH).await?;
        inquiry.conditions.push(Want::parse(&built_condition(fields, &view)?)?);
    }
    let mut saving = Saving::default();
    saving.forget = fields.all("forget");
    saving.replace = fields.has("replace") || inquiry.strategy.is_some();
    // The page that follows shows what is saved, and what is broken.
    hands::save(library, actor, fields.text("deck"), &inquiry, &saving).await?;
    Ok(Reply::Redirect(editor_url(visit, "/deck")))
}

pub(in crate::web) async fn optimize(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let view = decks::show(library, actor, fields.text("deck"), &visit.language).await?;
    let DeckRecord { name: deck, plans, .. } = view.record;
    let plans: Options = plans.into_iter().map(|plan| (plan.name.clone(), plan.name)).collect();
    let back_to_deck =
        visit.query.url("/deck", &[("want", ""), ("step", ""), ("sizes", ""), ("plan", "")]);
    let body = html! {
        h1 { "Better odds for " (deck) }
        p { a href=(back_to_deck) { "Back to the deck" } }
        form.panel action="/deck/optimize" {
            (fields.hidden(&["deck", "banlist", "region"]))
            (fields.input("want", "Condition", ""))
            (fields.figure("step", "Copies ± a card", "1"))
            (fields.input("sizes", "Deck sizes", "40..42"))
            @if !plans.is_empty() { (fields.select("plan", "After siding", &or_none("No", plans))) }
            button { "Suggest" }
        }
        section.panel #results { (visit.part(best_counts(visit, &deck).await)) }
    };
    page("Optimize", body)
}

/// The deck's conditions and groups, and the forms that add to them.
pub(super) async fn controls(visit: &Visit, view: &DeckView) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let strategies = strategies::list(library, actor).await?;
    let effects = effect_options(visit).await?;
    let action = editor_url(visit, "/deck/conditions");
    let fields = &visit.fields;
    let main = by_kind(&view.record.deck.main, &*view.cards);
    let cards: Vec<Passcode> = main.into_iter().map(|(card, _copies)| card).collect();
    Ok(html! {
        div data-swap {
            h2 { "Your conditions" }
            @if view.record.conditions.is_empty() {
                p.note { "Say what a good hand is, to see its odds and how to raise them." }
            }
            (visit.post(&action, saved_list(visit, &view.record)))
            details #builder open[fields.has("join")] {
                summary { "Build a condition" }
                (visit.post(&action, condition_builder(fields, subjects(view, &cards, effects))))
            }
            details #grouper open[fields.raw("group").is_some()] {
                summary { "Group cards, to count them together" }
                (visit.post(&action, group_builder(fields, view, &cards)))
            }
            details #roles {
                summary { "Choose the strategy that gives cards their roles" }
                (visit.post(&action, strategy_chooser(&view.record, &strategies)))
            }
        }
    })
}

async fn best_counts(visit: &Visit, deck: &str) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let mut allowed = AllowedChanges::default();
    allowed.step = Some(fields.number("step")?.unwrap_or(1));
    allowed.format = format_choice(visit)?;
    allowed.sizes = fields.get("sizes").map(arguments::range).transpose()?;
    let mut inquiry = wanted(visit)?;
    inquiry.plan = fields.owned("plan");
    let language = &visit.language;
    let solver = visit.solver();
    let advice =
        hands::best_counts(library, actor, deck, &inquiry, &allowed, language, &solver).await?;
    Ok(shown(report::hand_advice(&advice)))
}

fn saved_list(visit: &Visit, record: &DeckRecord) -> Markup {
    html! {
        ul.rows {
            @for (name, text) in &record.conditions {
                @let want = as_wanted(name, text);
                @let optimizer = visit.query.url("/deck/optimize", &[("want", &want)]);
                li {
                    span { (name) @if name != text { small { (text) } } }
                    a.chip href=(optimizer) { "Optimize" }
                    (forget_button(NameKind::Condition, name))
                }
            }
            @for (name, members) in &record.groups {
                @let contents = hands::described_group(members, record.selections_of(name));
                li {
                    span { "Group: " (name) small { (contents) } }
                    (forget_button(NameKind::Group, name))
                }
            }
        }
    }
}

/// What asks for a saved condition.
fn as_wanted(name: &str, text: &str) -> String {
    if name == text { text.to_owned() } else { spell(Some(NameKind::Condition), name) }
}

fn forget_button(kind: NameKind, name: &str) -> Markup {
    let value = format!("{}:{name}", kind.id());
    html! { button.quiet name="forget" value=(value) aria-label={ "Forget " (name) } { "×" } }
}

fn condition_builder(fields: &Fields, subjects: Options) -> Markup {
    let subjects = or_none("…", subjects);
    html! {
        (fields.select("join", "A hand with", &options(JOINS)))
        (fields.input("called", "Its name", "optional"))
        @for clause in 1..=CLAUSES {
            div.clause {
                (fields.select(&format!("compare{clause}"), "How many", &options(COMPARISONS)))
                (fields.figure(&format!("count{clause}"), "Number", "1"))
                (fields.select(&format!("subject{clause}"), "Of", &subjects))
                (fields.input(&format!("query{clause}"), "Or of a search", QUERY_EXAMPLE))
            }
        }
        (fields.tick("replace", REPLACE_LABEL))
        button { "Save the condition" }
    }
}

fn group_builder(fields: &Fields, view: &DeckView, cards: &[Passcode]) -> Markup {
    let members = cards.iter().map(|&card| (card.to_string(), view.name_of(card))).collect();
    let tick = |name: &str| (spell(Some(NameKind::Archetype), name), name.to_owned());
    let archetypes: Options = archetypes(view, cards).into_iter().map(tick).collect();
    html! {
        (fields.input("group", "The group's name", "engine"))
        (fields.ticks("member", "Its cards", &members))
        @if !archetypes.is_empty() { (fields.ticks("member", "And all cards of", &archetypes)) }
        (fields.input("query", "And all that a search finds", QUERY_EXAMPLE))
        (fields.tick("replace", REPLACE_LABEL))
        button { "Save the group" }
    }
}

fn strategy_chooser(record: &DeckRecord, strategies: &[Strategy]) -> Markup {
    let mut fields = Fields::default();
    fields.set("strategy", record.present_strategy().unwrap_or_default().to_owned());
    let option = |strategy: &Strategy| {
        (strategy.code.clone(), format!("{} ({})", strategy.name, strategy.code))
    };
    let options = or_none("…", strategies.iter().map(option).collect());
    html! {
        (fields.select("strategy", "Roles from", &options))
        button { "Use this strategy" }
    }
}

/// What a clause can count in a deck with these cards. Each value is a kind, a colon and an id.
fn subjects(view: &DeckView, cards: &[Passcode], effects: Options) -> Options {
    let mut subjects = Options::new();
    for (name, _) in &view.record.groups {
        subjects.push((format!("group:{name}"), format!("Group: {name}")));
    }
    subjects.extend(options(KINDS));
    if view.record.present_strategy().is_some() {
        for role in Role::ALL {
            subjects.push((format!("role:{}", role.id()), format!("Role: {}", role.name())));
        }
    }
    let known_cards = cards.iter().filter_map(|&card| view.cards.card(card));
    let held: BTreeSet<&String> = known_cards.flat_map(|card| &card.facts.effects).collect();
    for (id, name) in BTreeSet::from_iter(effects) {
        if held.contains(&id) {
            subjects.push((format!("effect:{id}"), format!("Effect: {name}")));
        }
    }
    for name in archetypes(view, cards) {
        subjects.push((format!("archetype:{name}"), format!("Archetype: {name}")));
    }
    for &card in cards {
        subjects.push((format!("card:{card}"), view.name_of(card)));
    }
    subjects
}

fn archetypes<'a>(view: &'a DeckView, cards: &[Passcode]) -> BTreeSet<&'a str> {
    let known_cards = cards.iter().filter_map(|&card| view.cards.card(card));
    known_cards.flat_map(|card| &card.archetypes).map(String::as_str).collect()
}

/// The builder's fields, as a player would type them: `NAME=CONDITION`, or the condition alone.
fn built_condition(fields: &Fields, view: &DeckView) -> Result<String> {
    let mut clauses = Vec::new();
    for clause in 1..=CLAUSES {
        let query = fields.get(&format!("query{clause}"));
        let cards = match (fields.get(&format!("subject{clause}")), query) {
            (Some(subject), None) => spelled(subject, view),
            (None, Some(query)) => spelled_query(query)?,
            (None, None) => continue,
            (Some(_), Some(_)) => {
                let message = format!("line {clause} has both a choice and a search; clear one");
                return Err(Error::invalid(message));
            }
        };
        let count: u32 = fields.number(&format!("count{clause}"))?.unwrap_or(1);
        let sign = chosen(fields, &format!("compare{clause}"), COMPARISONS);
        clauses.push(format!("{cards} {sign} {count}"));
    }
    if clauses.is_empty() {
        return Err(Error::invalid("choose what the hand should hold"));
    }
    let text = clauses.join(&format!(" {} ", chosen(fields, "join", JOINS)));
    match fields.get("called") {
        Some(name) if name.contains(['=', '<', '>', '!', '(', '"']) => {
            Err(Error::invalid("the name of a condition has none of = < > ! ( \""))
        }
        Some(name) => Ok(format!("{name}={text}")),
        None => Ok(text),
    }
}

/// The value of a select if it is among those offered, or else the first of them.
fn chosen(fields: &Fields, key: &str, offered: &[(&'static str, &str)]) -> &'static str {
    let found = offered.iter().find(|(value, _)| *value == fields.text(key));
    let (value, _label) = found.unwrap_or(&offered[0]);
    value
}

/// One of the [`subjects`] as a condition spells it.
fn spelled(subject: &str, view: &DeckView) -> String {
    match NameKind::split(subject) {
        Some((NameKind::Card, id)) => {
            spell(Some(NameKind::Card), sure_name(id, view).unwrap_or(id))
        }
        Some((kind, id)) => spell(Some(kind), id),
        None => spell(None, subject),
    }
}

/// What was typed in a box for a search, as a condition spells it. It stays one query whatever it holds.
fn spelled_query(typed: &str) -> Result<String> {
    let text = match NameKind::split_query(typed) {
        Some(_) => typed.trim().to_owned(),
        None => spell(Some(NameKind::Query), typed.trim()),
    };
    let (message, span) = match hand::parse(&text).map(|read| read.groups()[0].span.end) {
        Ok(end) if end == text.len() => return Ok(text),
        Ok(end) => ("this bracket ends the search too early".to_owned(), end - 1..end),
        Err(error) => (error.to_string(), error.span),
    };
    Err(Problem::new(message).pointing(&text, span).into())
}

/// The name of the deck's card with this passcode, unless it could call another.
fn sure_name<'a>(passcode: &str, view: &'a DeckView) -> Option<&'a str> {
    let card = view.cards.card(Passcode(passcode.parse().ok()?))?;
    let key = search_key(&card.name);
    let mut held = view.record.deck.all().filter_map(|passcode| view.cards.card(passcode));
    let has_namesake = held.any(|other| other.id != card.id && search_key(&other.name) == key);
    if has_namesake || card.name.parse::<u32>().is_ok() { None } else { Some(&card.name) }
}
