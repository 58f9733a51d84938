//! The deck designer, for those who are logged in.

pub(super) mod cards;
pub(super) mod conditions;
pub(super) mod curate;
pub(super) mod decks;
pub(super) mod editor;
mod face;
pub(super) mod generate;
mod search;
pub(super) mod strategies;

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::banlists::{self, FormatChoice};
use oddsmith_application::library::cards::effects;
use oddsmith_domain::card::Passcode;

use super::controls::{Options, options, or_none};
use super::fields::url;
use super::visit::Visit;
use crate::terms;

fn card_url(card: Passcode) -> String {
    format!("/card?id={card}")
}

fn deck_url(name: &str) -> String {
    url("/deck", [("deck", name)])
}

fn strategy_url(code: &str) -> String {
    url("/strategy", [("code", code)])
}

async fn effect_options(visit: &Visit) -> Result<Options> {
    let (library, actor) = visit.member()?;
    Ok(effects(library, actor)
        .await?
        .into_iter()
        .map(|rule| {
            (
                rule.id.clone(),
                if rule.name.is_empty() { terms::titled(&rule.id) } else { rule.name },
            )
        })
        .collect())
}

async fn format_controls(visit: &Visit) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let lists = banlists::list(library, actor)
        .await?
        .into_iter()
        .map(|list| (list.name.clone(), list.name));
    Ok(html! {
        (visit.fields.select("banlist", "Banlist", &or_none("None", lists.collect())))
        (visit.fields.select("region", "Region", &options(&[("", "Any"), ("tcg", "TCG"), ("ocg", "OCG")])))
    })
}

fn format_choice(visit: &Visit) -> Result<FormatChoice> {
    let mut choice = FormatChoice::default();
    (choice.banlist, choice.region) =
        (visit.fields.owned("banlist"), visit.fields.get("region").map(terms::region).transpose()?);
    Ok(choice)
}
