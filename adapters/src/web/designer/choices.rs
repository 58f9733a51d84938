//! What several pages let a player choose from the library: effects, a format, and a condition.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::banlists::{self, FormatChoice};
use oddsmith_application::library::cards;
use oddsmith_application::library::decks::KeptFormat;
use oddsmith_application::library::hands::{Inquiry, Want};

use crate::terms;
use crate::web::controls::{Options, options, or_none};
use crate::web::visit::Visit;

pub(super) const REGIONS: &[(&str, &str)] = &[("tcg", "TCG"), ("ocg", "OCG")];
/// The value that asks to do without a part of the deck's format. No list can have this name.
const SET_ASIDE: &str = "-";
const OWN: &str = "The deck's own";

pub(super) async fn effect_options(visit: &Visit) -> Result<Options> {
    let (library, actor) = visit.member()?;
    let mut effects = Options::new();
    for rule in cards::effects(library, actor).await? {
        let label = if rule.name.is_empty() { terms::titled(&rule.id) } else { rule.name };
        effects.push((rule.id, label));
    }
    Ok(effects)
}

pub(super) async fn banlist_control(visit: &Visit) -> Result<Markup> {
    let lists = or_none("None", banlist_options(visit).await?);
    Ok(visit.fields.select("banlist", "Banlist", &lists))
}

/// The format of a new deck.
pub(super) async fn format_controls(visit: &Visit) -> Result<Markup> {
    Ok(html! {
        (banlist_control(visit).await?)
        (visit.fields.select("region", "Region", &or_none("Any", options(REGIONS))))
    })
}

/// A format to try in the place of the one that a deck keeps.
pub(super) async fn override_controls(visit: &Visit, kept: &KeptFormat) -> Result<Markup> {
    let lists = banlist_options(visit).await?;
    let lists = match kept.banlist {
        Some(_) => [options(&[("", OWN), (SET_ASIDE, "None")]), lists].concat(),
        None => or_none("None", lists),
    };
    let regions = match kept.region {
        Some(_) => [options(&[("", OWN), (SET_ASIDE, "Any")]), options(REGIONS)].concat(),
        None => or_none("Any", options(REGIONS)),
    };
    Ok(html! {
        (visit.fields.select("banlist", "Banlist", &lists))
        (visit.fields.select("region", "Region", &regions))
    })
}

/// What was chosen in the [`format_controls`] or the [`override_controls`].
pub(super) fn format_choice(visit: &Visit) -> Result<FormatChoice> {
    let fields = &visit.fields;
    let chosen = |key| fields.get(key).filter(|&value| value != SET_ASIDE);
    let mut choice = FormatChoice::default();
    choice.banlist = chosen("banlist").map(str::to_owned);
    choice.region = chosen("region").map(terms::region).transpose()?;
    choice.no_banlist = fields.text("banlist") == SET_ASIDE;
    choice.any_region = fields.text("region") == SET_ASIDE;
    Ok(choice)
}

pub(super) async fn banlist_options(visit: &Visit) -> Result<Options> {
    let (library, actor) = visit.member()?;
    let lists = banlists::list(library, actor).await?;
    Ok(lists.into_iter().map(|list| (list.name.clone(), list.name)).collect())
}

pub(super) fn wanted_control(visit: &Visit) -> Markup {
    visit.fields.input("want", "Condition", "those that are saved")
}

/// What was typed in the [`wanted_control`].
pub(super) fn wanted(visit: &Visit) -> Result<Inquiry> {
    let mut inquiry = Inquiry::default();
    inquiry.conditions.extend(visit.fields.get("want").map(Want::parse).transpose()?);
    Ok(inquiry)
}
