//! The format that a deck keeps, and whether the deck is legal.

use maud::{Markup, html};
use oddsmith_application::library::Library;
use oddsmith_application::library::banlists::{self, FormatChoice};
use oddsmith_application::library::decks::{self, DeckRecord, KeptFormat, Verdict};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::Region;
use oddsmith_domain::deck::{Format, ListKind, Violation};

use super::changing::{IfStale, changed, sent, target};
use super::desk::Desk;
use crate::report::decks::{describe, rules_text};
use crate::terms;
use crate::web::controls::{options, or_none};
use crate::web::designer::choices::{REGIONS, banlist_options, number};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, listed};

const CAP: &str = "Cap on points";
/// The rest are folded away, so that the deck stays near the top.
const VIOLATIONS_SHOWN: usize = 3;
/// The fields by which an address tries another format than the deck's own.
const TRIED: [&str; 2] = ["banlist", "region"];

/// Gives the deck just the format of the form.
pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let set = async |draft: &Library, record: &DeckRecord| {
        let choice = chosen(visit, &record.format).await?;
        decks::set_format(draft, actor, &record.name, &choice).await
    };
    let (revised, record) =
        decks::revise(library, actor, &target(visit, IfStale::Refuse)?, set).await?;
    let said = format!("{} is now held to {}.", record.name, record.format);
    Ok(changed(visit, revised, &said, &TRIED).into())
}

async fn chosen(visit: &Visit, kept: &KeptFormat) -> Result<FormatChoice> {
    let fields = sent(visit);
    let mut choice = FormatChoice::default();
    choice.banlist = fields.owned("kept-banlist");
    choice.region = fields.get("kept-region").map(terms::region).transpose()?;
    choice.points = number(fields, "points", CAP)?;
    choice.no_banlist = choice.banlist.is_none();
    choice.any_region = choice.region.is_none();
    // The cap that a form was drawn with belongs to the list that it was drawn with.
    if visit.is_from_a_drawn_form()
        && choice.banlist != kept.banlist
        && choice.points == kept.points
    {
        choice.points = None;
    }
    // The form gives whole names, and that of a list which is gone may be a part of another's.
    if let Some(name) = choice.banlist.clone()
        && !banlists::exists(&visit.app.library, &name).await?
    {
        if choice.banlist != kept.banlist || choice.points != kept.points {
            return Err(Error::invalid(format!(
                "the banlist \"{name}\" was removed, so it cannot be chosen or have its cap changed"
            )));
        }
        // The deck keeps both as they are.
        (choice.banlist, choice.points) = (None, None);
    }
    Ok(choice)
}

/// It shows the format that the deck is `held_to`, so that one which is only tried can be kept.
pub(super) async fn form(desk: &Desk<'_>, held_to: Option<&Format>) -> Result<Markup> {
    let kept = &desk.record().format;
    let shown = held_to.map_or_else(|| kept.clone(), KeptFormat::of);
    let mut lists = or_none("None", banlist_options(desk.visit).await?);
    let mut fields = Fields::default();
    if let Some(name) = &shown.banlist {
        fields.set("kept-banlist", name.clone());
        if shown.is_banlist_removed {
            lists.push((name.clone(), format!("{name} (removed)")));
        }
    }
    fields.set("kept-region", shown.region.map_or("", Region::id).to_owned());
    fields.set("points", kept.points.map(|cap| cap.to_string()).unwrap_or_default());
    let list = held_to.and_then(|format| format.banlist.as_ref());
    let has_cap = kept.points.is_some() || list.is_some_and(|list| list.kind == ListKind::Points);
    let keep = html! { button.quiet { "Keep this format" } };
    Ok(html! {
        form #format method="post" action=(desk.action("/deck/format")) aria-label="Its format"
            data-saves data-repeats
        {
            (fields.select("kept-banlist", "Its banlist", &lists))
            (fields.select("kept-region", "Its region", &or_none("Any", options(REGIONS))))
            @if has_cap { (fields.figure("points", CAP, "the list's")) }
            @if TRIED.iter().any(|key| desk.place.fields.has(key)) {
                (keep)
                p.note.wide { "This address only tries that format. The deck keeps " (kept) "." }
            } @else {
                noscript { (keep) }
            }
            (desk.visit.signature())
        }
    })
}

pub(super) fn legality(desk: &Desk<'_>, verdict: &Result<Verdict>) -> Markup {
    match verdict {
        Ok(verdict) => banner(verdict),
        Err(error) if desk.record().format.is_banlist_removed => html! {
            div.bad #legality role="status" {
                strong { "Legality cannot be checked" }
                (listed(&error.clone().into_problems()))
            }
        },
        Err(error) => desk.visit.alert(error.clone()),
    }
}

/// Whether a deck is legal, under which list, and at how many points.
pub(in crate::web::designer) fn banner(verdict: &Verdict) -> Markup {
    let Verdict { view, format, violations, .. } = verdict;
    let is_legal = violations.is_empty();
    let (shown, folded) = violations.split_at(violations.len().min(VIOLATIONS_SHOWN));
    let list = |violations: &[Violation]| html! { ul { @for it in violations { li { (describe(it, view)) } } } };
    html! {
        div #legality class=(if is_legal { "good" } else { "bad" }) role="status" {
            strong { @if is_legal { "This deck is legal." } @else { "Not legal yet." } }
            " It is held to " (rules_text(verdict)) "."
            @if let Some(points) = format.deck_cost(&view.record.deck, &*view.cards) {
                " It costs " (points) " of " (format.points) " points."
            }
            @if !is_legal { (list(shown)) }
            @if !folded.is_empty() { details { summary { "and " (folded.len()) " more" } (list(folded)) } }
        }
    }
}
