//! Strategies, and the graph of their combos.

use maud::{Markup, html};
use oddsmith_application::library::strategies::{self, StrategyEdit};
use oddsmith_application::{Error, Result};
use oddsmith_domain::strategy::{Ratios, Role, Strategy};

use super::{effect_options, strategy_url};
use crate::report::strategies::ratios;
use crate::terms::titled;
use crate::web::controls::Options;
use crate::web::fields::{Fields, url};
use crate::web::visit::{Reply, Visit, page};

fn definition(fields: &Fields, effects: &Options) -> Markup {
    html! {
        (fields.input("name", "Name", ""))
        @for role in Role::ALL { (fields.figure(role.id(), &format!("{}s, %", titled(role.name())), "0")) }
        (fields.ticks("effect", "Effects", effects))
    }
}

fn typed_ratios(fields: &Fields) -> Result<Ratios> {
    let mut percents = [0; 3];
    for (percent, role) in percents.iter_mut().zip(Role::ALL) {
        *percent = fields.number(role.id())?.unwrap_or_default();
    }
    Ratios::new(percents).map_err(Error::invalid)
}

pub(in crate::web) async fn list(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let all = strategies::list(library, actor).await?;
    page(
        "Strategies",
        html! {
            h1 { "Strategies" }
            @if all.is_empty() { p.empty { "There is no strategy yet. An administrator can create one." } }
            div.tiles { @for own in &all { a.panel href=(strategy_url(&own.code)) { strong { (own.name) } span.note { (ratios(own)) } } } }
            @if visit.is_admin() { section.panel #new { h2 { "A new strategy" }
                (visit.post("/strategies", html! { (visit.fields.input("code", "Code", "a short unique word")) (definition(&visit.fields, &effect_options(visit).await?)) button { "Create the strategy" } }))
            } }
        },
    )
}

pub(in crate::web) async fn create(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields) = (visit.member()?, &visit.fields);
    let draft = Strategy::new(
        fields.text("code"),
        fields.text("name"),
        fields.all("effect"),
        typed_ratios(fields)?,
    );
    Ok(Reply::Redirect(strategy_url(
        &strategies::create(library, actor, &[draft], false).await?[0].code,
    )))
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields) = (visit.member()?, &visit.fields);
    let strategy = strategies::show(library, actor, fields.text("code")).await?;
    let (here, own): (_, Options) = (
        strategy_url(&strategy.code),
        strategy.effects().iter().map(|id| (id.clone(), titled(id))).collect(),
    );
    let mut stored = Fields::default();
    stored.pairs.push(("name".to_owned(), strategy.name.clone()));
    stored.pairs.extend(
        Role::ALL
            .iter()
            .zip(strategy.ratios.get())
            .map(|(role, percent)| (role.id().to_owned(), percent.to_string())),
    );
    stored.pairs.extend(own.iter().map(|(id, _)| ("effect".to_owned(), id.clone())));
    page(
        &strategy.name,
        html! {
            h1 { (strategy.name) } p.note { "Code " (strategy.code) ". " (ratios(&strategy)) }
            p { a.button href=(url("/generate", [("method", "strategy"), ("strategy", &strategy.code)])) { "Generate a deck" } }
            div.pair {
                section.panel #graph data-region { (graph(&strategy)) }
                section.panel data-swap {
                    h2 { "Combos, heaviest first" }
                    div #combos data-region {
                        @if strategy.combos().is_empty() { p.empty { "No combo yet. A combo says that one effect leads to another." } }
                        ul.rows { @for (_, combo) in strategy.by_weight() { li {
                            b { (combo.weight) } span { (titled(&combo.parent)) " → " (titled(&combo.child)) }
                            @if visit.is_admin() { (visit.post(&here, html! {
                                input type="hidden" name="parent" value=(combo.parent); input type="hidden" name="child" value=(combo.child);
                                button.quiet name="action" value="unlink" aria-label={ "Remove " (combo) } { "×" }
                            })) }
                        } } }
                    }
                    @if visit.is_admin() { (visit.post(&here, html! {
                        (fields.select("parent", "Parent", &own)) (fields.select("child", "Child", &own)) (fields.figure("weight", "Weight", ""))
                        button name="action" value="link" { "Set the combo" }
                    })) }
                }
            }
            @if visit.is_admin() { section.panel { h2 { "Definition" } (visit.post(&here, html! {
                (definition(if fields.text("action") == "define" { fields } else { &stored }, &effect_options(visit).await?))
                button name="action" value="define" { "Save the strategy" } button.danger name="action" value="delete" data-confirm="Delete this strategy?" { "Delete" }
            })) } }
        },
    )
}

/// Parents on the left and children on the right, joined by a line as thick as its weight.
fn graph(strategy: &Strategy) -> Markup {
    let (effects, heaviest) = (
        strategy.effects(),
        strategy.combos().iter().map(|combo| combo.weight).max().unwrap_or(0).max(1),
    );
    let y =
        |effect: &str| 48 + 40 * effects.iter().position(|own| own == effect).unwrap_or_default();
    html! {
        svg.graph viewBox={ "0 0 460 " (36 + 40 * effects.len()) } role="img" aria-label="The graph of the combos" {
            text.note x="70" y="16" { "Parent" } text.note x="390" y="16" { "Child" }
            @for combo in strategy.combos() {
                @let (from, to) = (y(&combo.parent), y(&combo.child));
                path d=(format!("M140 {from}C230 {from} 230 {to} 320 {to}")) stroke-width=(format!("{:.1}", 1.5 + 7.0 * f64::from(combo.weight) / f64::from(heaviest))) { title { (combo) } }
            }
            @for effect in effects { @for x in [0, 320] {
                rect x=(x) y=(y(effect) - 14) width="140" height="28" rx="14" {} text x=(x + 70) y=(y(effect) + 4) { (titled(effect)) }
            } }
        }
    }
}

pub(in crate::web) async fn edit(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields, mut edit) =
        (visit.member()?, &visit.fields, StrategyEdit::default());
    let (code, combo) = (fields.text("code"), |weight| {
        Some((fields.text("parent").to_owned(), fields.text("child").to_owned(), weight))
    });
    match fields.text("action") {
        "delete" => {
            return strategies::remove(library, actor, code)
                .await
                .map(|_| Reply::Redirect("/strategies".to_owned()));
        }
        "link" => {
            edit.combo = combo(Some(
                fields
                    .number("weight")?
                    .ok_or_else(|| Error::invalid("give a weight, a whole number from 0"))?,
            ))
        }
        "unlink" => edit.combo = combo(None),
        _ => {
            let had = strategies::show(library, actor, code).await?;
            (edit.name, edit.ratios, edit.add_effects) = (
                Some(fields.text("name").to_owned()),
                Some(typed_ratios(fields)?),
                fields.all("effect"),
            );
            edit.remove_effects = had
                .effects()
                .iter()
                .filter(|own| !edit.add_effects.contains(own))
                .cloned()
                .collect();
        }
    }
    Ok(Reply::Redirect(strategy_url(&strategies::edit(library, actor, code, edit).await?.code)))
}
