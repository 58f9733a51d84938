//! What several pages let a player choose from the library: effects, and a format.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::banlists::{self, FormatChoice};
use oddsmith_application::library::cards;

use crate::terms;
use crate::web::controls::{Options, options, or_none};
use crate::web::visit::Visit;

const REGIONS: &[(&str, &str)] = &[("", "Any"), ("tcg", "TCG"), ("ocg", "OCG")];

pub(super) async fn effect_options(visit: &Visit) -> Result<Options> {
    let (library, actor) = visit.member()?;
    let mut effects = Options::new();
    for rule in cards::effects(library, actor).await? {
        let label = if rule.name.is_empty() { terms::titled(&rule.id) } else { rule.name };
        effects.push((rule.id, label));
    }
    Ok(effects)
}

pub(super) async fn format_controls(visit: &Visit) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let lists = banlists::list(library, actor).await?;
    let names = lists.into_iter().map(|list| (list.name.clone(), list.name)).collect();
    Ok(html! {
        (visit.fields.select("banlist", "Banlist", &or_none("None", names)))
        (visit.fields.select("region", "Region", &options(REGIONS)))
    })
}

/// What was chosen in the [`format_controls`].
pub(super) fn format_choice(visit: &Visit) -> Result<FormatChoice> {
    let mut choice = FormatChoice::default();
    choice.banlist = visit.fields.owned("banlist");
    choice.region = visit.fields.get("region").map(terms::region).transpose()?;
    Ok(choice)
}
