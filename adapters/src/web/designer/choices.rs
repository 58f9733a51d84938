//! What several pages let a player choose: a format, and numbers.

use std::str::FromStr;

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::banlists::{self, FormatChoice};

use crate::terms;
use crate::web::controls::{Options, options, or_none};
use crate::web::fields::Fields;
use crate::web::visit::Visit;

pub(super) const REGIONS: &[(&str, &str)] = &[("tcg", "TCG"), ("ocg", "OCG")];
/// The value that asks to do without a part of the deck's format. No list can have this name.
const SET_ASIDE: &str = "-";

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

/// What was chosen in the [`format_controls`], or what an address tries in the place of a deck's own.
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

/// A number to choose from a menu.
pub(super) fn numbers(all: impl IntoIterator<Item = usize>) -> Options {
    all.into_iter().map(|number| (number.to_string(), number.to_string())).collect()
}

/// The number in a control, whose fault is told by its label.
pub(super) fn number<T: FromStr>(fields: &Fields, key: &str, label: &str) -> Result<Option<T>> {
    fields.number(key).map_err(|error| error.in_field(&format!("“{label}”")))
}
