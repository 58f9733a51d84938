//! The three generators, each with a preview.

use maud::{Markup, html};
use oddsmith_application::library::generate::{self, Design, Method, Order};
use oddsmith_application::library::strategies;
use oddsmith_application::{Result, names};

use super::{deck_url, effect_options, format_choice, format_controls};
use crate::web::controls::options;
use crate::web::visit::{Reply, Visit, page, shown};
use crate::{SeededChance, report};

const METHODS: &[(&str, &str)] =
    &[("random", "At random"), ("effects", "By effects"), ("strategy", "By strategy")];

async fn design(visit: &Visit, preview: bool) -> Result<(Design, u64)> {
    let ((library, actor), fields, mut order) = (visit.member()?, &visit.fields, Order::default());
    order.method = match names::choose("method", fields.text("method"), METHODS, |(id, _)| id)?.0 {
        "effects" => Method::Effects(fields.all("effect")),
        "strategy" => Method::Strategy(fields.text("strategy").to_owned()),
        _ => Method::Random,
    };
    (order.name, order.size, order.archetype) =
        (fields.owned("name"), fields.number("size")?, fields.owned("archetype"));
    (order.include, order.format, order.preview) =
        (fields.list("include", &[';']), format_choice(visit)?, preview);
    let mut chance = SeededChance::from_seed_or_system(fields.number("seed")?)?;
    Ok((
        generate::generate(library, actor, &order, &visit.language, &mut chance).await?,
        chance.seed(),
    ))
}

/// The seed of the preview saves that same deck.
async fn previewed(visit: &Visit) -> Result<Markup> {
    let (design, seed) = design(visit, true).await?;
    let action = visit.query.url("/generate", &[("seed", &seed.to_string())]);
    Ok(html! { section.panel {
        (visit.post(&action, html! { (visit.fields.input("name", "Name", &design.view.record.name)) button { "Save this deck" } }))
        (shown(report::design(&design)))
    } })
}

pub(in crate::web) async fn preview(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields) = (visit.member()?, &visit.fields);
    let strategies = strategies::list(library, actor)
        .await?
        .into_iter()
        .map(|own| (own.code, own.name))
        .collect();
    page(
        "Generate",
        html! {
            h1 { "Generate a deck" }
            div.bench {
                form.panel.generator action="/generate" {
                    (fields.select("method", "Method", &options(METHODS)))
                    div.wide.for-effects { (fields.ticks("effect", "Effects", &effect_options(visit).await?)) }
                    div.wide.for-strategy { (fields.select("strategy", "Strategy", &strategies)) }
                    (fields.figure("size", "Size", "40 to 60")) (fields.input("archetype", "Archetype", "any")) (fields.input("include", "With (; between)", "a card"))
                    (format_controls(visit).await?) button { "Preview" }
                }
                div #results { @if fields.has("method") { (visit.part(previewed(visit).await)) } @else { p.empty { "Choose a method, and preview a deck. Nothing is saved until you say so." } } }
            }
        },
    )
}

pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    Ok(Reply::Redirect(deck_url(&design(visit, false).await?.0.view.record.name)))
}
