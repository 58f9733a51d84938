//! Conditions on an opening hand, built from controls, and what the optimizer makes of them.

use std::collections::BTreeSet;

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckView};
use oddsmith_application::library::hands::{self, Inquiry, Latitude};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::strategy::Role;

use super::editor::at;
use super::format_choice;
use crate::report::decks::by_kind;
use crate::terms::titled;
use crate::web::controls::{Options, options, or_none};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, page, shown};
use crate::{arguments, report};

const ROWS: usize = 3;
const COMPARISONS: &[(&str, &str)] = &[(">=", "At least"), ("=", "Exactly"), ("<=", "At most")];
const JOINS: &[(&str, &str)] = &[("and", "All of these"), ("or", "Any of these")];

/// A name as a condition spells it.
fn quoted(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c)) {
        name.to_owned()
    } else {
        format!("\"{}\"", name.replace('"', ""))
    }
}

pub(super) fn controls(visit: &Visit, view: &DeckView) -> Markup {
    let (record, fields, action) = (&view.record, &visit.fields, at(visit, "/deck/conditions"));
    let main = by_kind(&record.deck.main, &*view.cards);
    let cards: Options =
        main.iter().map(|&(card, _)| (card.to_string(), view.name_of(card))).collect();
    let effects: BTreeSet<_> = main
        .iter()
        .filter_map(|&(card, _)| view.cards.card(card))
        .flat_map(|card| &card.facts.effects)
        .collect();
    let subjects: Options = record
        .groups
        .iter()
        .map(|(name, _)| (name.clone(), format!("Group: {name}")))
        .chain(options(&[("monster", "Monsters"), ("spell", "Spells"), ("trap", "Traps")]))
        .chain(
            Role::ALL
                .iter()
                .map(|role| (role.id().to_owned(), format!("Role: {}", role.name())))
                .filter(|_| record.strategy.is_some()),
        )
        .chain(effects.into_iter().map(|id| (id.clone(), format!("Effect: {}", titled(id)))))
        .chain(cards.iter().map(|(_, name)| (name.clone(), name.clone())))
        .collect();
    let forget = |name: &str| html! { button.quiet name="forget" value=(name) aria-label={ "Forget " (name) } { "×" } };
    html! { div data-swap {
        h2 { "Your conditions" }
        @if record.conditions.is_empty() { p.note { "Say what a good hand is, to see its odds and how to raise them." } }
        (visit.post(&action, html! { ul.rows {
            @for (name, text) in &record.conditions {
                li { span { (name) @if name != text { small { (text) } } } a.chip href=(visit.query.url("/deck/optimize", &[("want", text)])) { "Optimize" } (forget(name)) }
            }
            @for (name, members) in &record.groups { li { span { "Group: " (name) small { (names::counted(members.len(), "card")) } } (forget(name)) } }
        } }))
        details #builder open[fields.has("join")] { summary { "Build a condition" } (visit.post(&action, html! {
            (fields.select("join", "A hand with", &options(JOINS))) (fields.input("called", "Its name", "optional"))
            @for row in 1..=ROWS { div.clause {
                (fields.select(&format!("compare{row}"), "How many", &options(COMPARISONS))) (fields.figure(&format!("count{row}"), "Number", "1"))
                (fields.select(&format!("subject{row}"), "Of", &or_none("…", subjects.clone())))
            } }
            button { "Save the condition" }
        })) }
        details #grouper open[fields.raw("group").is_some()] { summary { "Group cards, to count them together" } (visit.post(&action, html! {
            (fields.input("group", "The group's name", "engine")) (fields.ticks("member", "Its cards", &cards)) button { "Save the group" }
        })) }
    } }
}

fn built(fields: &Fields) -> Result<String> {
    let one_of = |key: &str, all: &[(&'static str, &str)]| {
        all.iter().find(|(own, _)| *own == fields.text(key)).unwrap_or(&all[0]).0
    };
    let mut clauses = Vec::new();
    for row in 1..=ROWS {
        if let Some(subject) = fields.get(&format!("subject{row}")) {
            let count: u32 = fields.number(&format!("count{row}"))?.unwrap_or(1);
            clauses.push(format!(
                "{} {} {count}",
                quoted(subject),
                one_of(&format!("compare{row}"), COMPARISONS)
            ));
        }
    }
    if clauses.is_empty() {
        return Err(Error::invalid("choose what the hand should hold"));
    }
    let text = clauses.join(&format!(" {} ", one_of("join", JOINS)));
    match fields.get("called") {
        Some(name) if name.contains(['=', '<', '>', '!', '(', '"']) => {
            Err(Error::invalid("the name of a condition has none of = < > ! ( \""))
        }
        Some(name) => Ok(format!("{name}={text}")),
        None => Ok(text),
    }
}

pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields, mut inquiry) =
        (visit.member()?, &visit.fields, Inquiry::default());
    match fields.raw("group") {
        Some(_) if !fields.has("member") => {
            return Err(Error::invalid("tick the cards of the group"));
        }
        Some(name) => inquiry.groups.push((name.trim().to_owned(), fields.all("member"))),
        None if fields.has("forget") => {}
        None => inquiry.wants.push(built(fields)?),
    }
    hands::remember(library, actor, fields.text("deck"), &inquiry, &fields.all("forget")).await?;
    Ok(Reply::Redirect(at(visit, "/deck")))
}

pub(in crate::web) async fn optimize(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields, mut inquiry, mut latitude) =
        (visit.member()?, &visit.fields, Inquiry::default(), Latitude::default());
    let deck = decks::show(library, actor, fields.text("deck"), &visit.language).await?.record.name;
    inquiry.wants.extend(fields.owned("want"));
    let advice = async {
        (latitude.step, latitude.format) =
            (Some(fields.number("step")?.unwrap_or(1)), format_choice(visit)?);
        latitude.sizes = fields.get("sizes").map(arguments::range).transpose()?;
        hands::optimize(
            library,
            actor,
            &deck,
            &inquiry,
            &latitude,
            &visit.language,
            visit.solver().budget,
        )
        .await
    };
    page(
        "Optimize",
        html! {
            h1 { "Better odds for " (deck) }
            p { a href=(visit.query.url("/deck", &[("want", ""), ("step", ""), ("sizes", "")])) { "Back to the deck" } }
            form.panel action="/deck/optimize" {
                (fields.hidden(&["deck", "banlist", "region"])) (fields.input("want", "Condition", ""))
                (fields.figure("step", "Copies ± a card", "1")) (fields.input("sizes", "Deck sizes", "40..42")) button { "Suggest" }
            }
            section.panel #results { (visit.part(advice.await.map(|advice| shown(report::hand_advice(&advice))))) }
        },
    )
}
