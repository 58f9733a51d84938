//! The tools that need no account. Each keeps its state in the address.

pub(super) mod balance;
pub(super) mod character;
pub(super) mod combat;
pub(super) mod dice;
pub(super) mod timeline;

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_domain::damage::Rule;

use super::controls::{Options, entries, options};
use super::fields::Fields;
use super::layout::WORKBENCH;
use super::visit::{Reply, Visit, page};
use crate::SeededChance;
use crate::content::{Content, STANDARD_RULE, parse_rule};
use crate::files::TextFile;

/// A form beside what it gives.
fn bench(visit: &Visit, form: Markup, results: Result<Markup>) -> Result<Reply> {
    let (_, title, purpose) =
        WORKBENCH.into_iter().find(|(path, ..)| *path == visit.path).unwrap_or_default();
    page(
        title,
        html! {
            h1 { (title) } p.note { (purpose) }
            div.bench { section.panel { (form) } div #results data-region { (visit.part(results)) } }
        },
    )
}

/// A form whose results follow what is typed.
fn live(visit: &Visit, controls: Markup, button: &str) -> Markup {
    html! { form action=(visit.path) data-live { (controls) button { (button) } } }
}

fn chance(fields: &Fields) -> Result<SeededChance> {
    SeededChance::from_seed_or_system(fields.number("seed")?)
}

/// A roll, with the link that replays it.
fn replayable(visit: &Visit, fields: &Fields, seed: u64, roll: Markup) -> Markup {
    html! { section.panel.roll { (roll) p.note { a href=(fields.url(&visit.path, &[("seed", &seed.to_string())])) { "Link to this roll" } " (seed " (seed) ")" } } }
}

fn solved(visit: &Visit, odds: Result<Markup>) -> Markup {
    html! { section.panel.odds { (visit.part(odds)) } }
}

fn rule_controls(content: &Content, fields: &Fields) -> Result<Markup> {
    let others = entries(&content.rules()?).into_iter().filter(|(id, _)| id != STANDARD_RULE);
    let rules: Options = options(&[("", "Standard")]).into_iter().chain(others).collect();
    let example =
        "formula = \"hp_lost = power + 1d6 - armor\"\n[weapon]\npower = 0\n[armor]\narmor = 0";
    Ok(html! {
        (fields.select("rules", "Damage rule", &rules))
        details.wide open[fields.has("formula")] { summary { "Your own formula" } (fields.area("formula", "The text of a rule file", 7, example)) }
    })
}

fn rule(content: &Content, fields: &Fields) -> Result<Rule> {
    match (fields.get("formula"), fields.get("rules")) {
        (Some(text), _) => parse_rule(&TextFile::decode("formula.toml", text.as_bytes())?),
        (None, Some(name)) => content.rule(name),
        (None, None) => Ok(Rule::standard()),
    }
}
