//! The list of strategies, and a strategy's own page.

use std::slice;

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::strategies;
use oddsmith_domain::strategy::{Combo, Strategy};

use super::definition::{self, pair, weights};
use super::graph::graph;
use crate::report;
use crate::report::strategies::ratios;
use crate::web::controls::hidden;
use crate::web::designer::effects::Effects;
use crate::web::designer::links::strategy_url;
use crate::web::designer::offers::Offers;
use crate::web::designer::seen::{first_values, revision};
use crate::web::fields::{Fields, url};
use crate::web::visit::{Reply, Visit, listed};

pub(in crate::web) async fn list(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let all = strategies::list(library, actor).await?;
    let offers = Offers::new(visit, "/strategies", Fields::default());
    let new_controls = html! {
        (visit.fields.input("code", "Code", "a short unique word"))
        (definition::controls(&visit.fields, &Effects::load(visit).await?))
        button { "Create the strategy" }
    };
    let body = html! {
        h1 { "Strategies" }
        @if all.is_empty() {
            p.empty { "There is no strategy yet. An administrator can create one." }
        }
        div.tiles {
            @for strategy in &all {
                a.panel href=(strategy_url(&strategy.code)) {
                    strong { (strategy.name) }
                    span.note { "Code " (strategy.code) ". " (ratios(strategy)) }
                }
            }
        }
        (offers.offer("strategies", &[], || report::strategies(None, &all)))
        @if visit.is_admin() {
            section.panel #new { h2 { "A new strategy" } (visit.post("/strategies", new_controls)) }
        }
    };
    offers.answer("Strategies", body)
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let strategy = &strategies::show(library, actor, visit.fields.text("code")).await?;
    let remarks = strategies::remarks(strategy, &strategies::list(library, actor).await?);
    let effects = &Effects::load(visit).await?;
    let generator = url("/generate", [("method", "strategy"), ("strategy", &strategy.code)]);
    let offers = Offers::new(visit, "/strategy", visit.query.clone());
    let body = html! {
        h1 { (strategy.name) }
        p.note { "Code " (strategy.code) ". " (ratios(strategy)) }
        div.note #remarks { (listed(&remarks)) }
        p { a.button href=(generator) { "Generate a deck" } }
        div.pair {
            section.panel #graph {
                (graph(strategy, effects))
                (offers.offer("strategy", &[], || report::strategy(strategy)))
            }
            section.panel {
                h2 { "Combos, heaviest first" }
                div #combos { (combo_list(visit, strategy, effects)) }
                @if visit.is_admin() { (link_form(visit, strategy, effects)) }
            }
        }
        @if visit.is_admin() {
            section.panel { h2 { "Definition" } (definition_forms(visit, strategy, effects)) }
        }
    };
    offers.answer(&strategy.name, body)
}

fn combo_list(visit: &Visit, strategy: &Strategy, effects: &Effects) -> Markup {
    html! {
        @if strategy.combos().is_empty() {
            p.empty { "No combo yet. A combo says that one effect leads to another." }
        }
        ul.rows {
            @for (_, combo) in strategy.by_weight() {
                li id={ "combo-" (pair(&combo.parent, &combo.child)) } {
                    b { (combo.weight) }
                    span { (effects.pair(combo)) }
                    @if visit.is_admin() { (unlink_form(visit, strategy, combo, effects)) }
                }
            }
        }
    }
}

fn link_form(visit: &Visit, strategy: &Strategy, effects: &Effects) -> Markup {
    let effects = strategy.effects().iter().map(|id| (id.clone(), effects.name(id))).collect();
    let controls = html! {
        (visit.fields.select("parent", "Parent", &effects))
        (visit.fields.select("child", "Child", &effects))
        (visit.fields.figure("weight", "Weight", ""))
        (first_values(&weights(strategy.combos())))
        button name="action" value="link" { "Set the combo" }
    };
    visit.post(&strategy_url(&strategy.code), controls)
}

fn unlink_form(visit: &Visit, strategy: &Strategy, combo: &Combo, effects: &Effects) -> Markup {
    let controls = html! {
        (hidden("parent", &combo.parent))
        (hidden("child", &combo.child))
        (first_values(&weights(slice::from_ref(combo))))
        button.quiet name="action" value="unlink" aria-label={ "Remove " (effects.pair(combo)) } { "×" }
    };
    visit.post(&strategy_url(&strategy.code), controls)
}

fn definition_forms(visit: &Visit, strategy: &Strategy, effects: &Effects) -> Markup {
    let (action, stored) = (strategy_url(&strategy.code), definition::as_fields(strategy));
    // A form that was refused comes back with what was typed.
    let was_refused = visit.fields.text("action") == "define";
    let shown =
        if was_refused { &definition::merged(strategy, &visit.fields).fields } else { &stored };
    let controls = html! {
        (definition::controls(shown, effects))
        (first_values(&stored))
        button name="action" value="define" { "Save the strategy" }
    };
    let delete =
        html! { (revision(strategy)) button.danger name="action" value="delete" { "Delete" } };
    html! {
        (visit.post(&action, controls))
        (visit.post_after_asking(&action, &format!("Delete the strategy {}?", strategy.name), delete))
    }
}
