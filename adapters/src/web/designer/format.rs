//! The format that a deck keeps, and whether the deck is legal.

use maud::{Markup, html};
use oddsmith_application::library::banlists::{self, FormatChoice};
use oddsmith_application::library::decks::{self, DeckRecord, Verdict};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::Region;

use super::choices::{REGIONS, banlist_options, format_choice};
use super::links::deck_url;
use crate::report::decks::rules_text;
use crate::terms;
use crate::web::controls::{options, or_none};
use crate::web::fields::{Fields, url};
use crate::web::visit::{Reply, Visit, listed};

/// Gives the deck just the format of the form.
pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let mut choice = FormatChoice::default();
    choice.banlist = fields.owned("kept-banlist");
    choice.region = fields.get("kept-region").map(terms::region).transpose()?;
    choice.points = fields.number("points")?;
    choice.no_banlist = choice.banlist.is_none();
    choice.any_region = choice.region.is_none();
    let deck = fields.text("deck");
    // The form gives whole names, and that of a list which is gone may be a part of another's.
    if let Some(name) = choice.banlist.clone()
        && !banlists::exists(library, &name).await?
    {
        let kept = decks::show(library, actor, deck, &visit.language).await?.record.format;
        if (kept.banlist, kept.points) != (choice.banlist.take(), choice.points.take()) {
            return Err(Error::invalid(format!(
                "the banlist \"{name}\" was removed, so it cannot be chosen or have its cap changed"
            )));
        }
    }
    let record = decks::set_format(library, actor, deck, &choice).await?;
    Ok(Reply::Redirect(deck_url(&record.name)))
}

pub(super) async fn form(visit: &Visit, record: &DeckRecord) -> Result<Markup> {
    let kept = &record.format;
    let mut lists = or_none("None", banlist_options(visit).await?);
    let mut fields = Fields::default();
    if let Some(name) = &kept.banlist {
        fields.set("kept-banlist", name.clone());
        if kept.is_banlist_removed {
            lists.push((name.clone(), format!("{name} (removed)")));
        }
    }
    fields.set("kept-region", kept.region.map_or("", Region::id).to_owned());
    fields.set("points", kept.points.map(|cap| cap.to_string()).unwrap_or_default());
    let controls = html! {
        (fields.select("kept-banlist", "Its banlist", &lists))
        (fields.select("kept-region", "Its region", &or_none("Any", options(REGIONS))))
        (fields.figure("points", "Cap on points", "the list's"))
        button.quiet { "Keep this format" }
    };
    Ok(html! {
        h2 { "Its format" }
        (visit.post(&url("/deck/format", [("deck", record.name.as_str())]), controls))
    })
}

/// A deck whose list was removed still has its page, which is where another is chosen.
pub(super) async fn legality(visit: &Visit, record: &DeckRecord) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let choice = format_choice(visit)?;
    match decks::validate(library, actor, &record.name, &choice, &visit.language).await {
        Ok(verdict) => Ok(verdict_box(&verdict)),
        Err(error) if record.format.is_banlist_removed => Ok(html! {
            div.bad #legality role="status" {
                strong { "Legality cannot be checked" }
                (listed(&error.into_problems()))
            }
        }),
        Err(error) => Err(error),
    }
}

fn verdict_box(verdict: &Verdict) -> Markup {
    let Verdict { view, format, violations, .. } = verdict;
    html! {
        @if violations.is_empty() {
            p.good #legality role="status" { "This deck is legal." }
        } @else {
            div.bad #legality role="status" {
                strong { "Not legal yet" }
                ul { @for violation in violations { li { (violation.describe(&*view.cards)) } } }
            }
        }
        p.note #rules {
            "It is held to " (rules_text(verdict)) "."
            @if let Some(points) = format.deck_cost(&view.record.deck, &*view.cards) {
                " It costs " (points) " of " (format.points) " points."
            }
        }
    }
}
