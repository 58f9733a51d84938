//! A deck's siding plans: each with its odds, and the form that makes or changes one.

use maud::{Markup, html};
use oddsmith_application::library::decks::{
    self, DeckSource, DeckView, Going, PlanDraft, SidingPlan,
};
use oddsmith_application::library::hands::{self, ChangeInquiry};
use oddsmith_application::{Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;

use super::choices::{wanted, wanted_control};
use super::face::frame;
use super::links::{back_to_deck, plan_url};
use crate::report;
use crate::report::decks::by_kind;
use crate::report::plans::plan_title;
use crate::web::controls::options;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, page, shown};

const TURNS: &[(&str, &str)] = &[("", "Either"), ("first", "First"), ("second", "Second")];
/// The key of a card's control is one of these and its passcode.
const LEAVING: &str = "out-";
const ENTERING: &str = "in-";

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let view = &decks::show(library, actor, visit.fields.text("deck"), &visit.language).await?;
    let deck = view.record.name.as_str();
    let chosen = visit.fields.get("plan");
    let body = html! {
        h1 { "Siding plans of " (deck) }
        (back_to_deck(deck))
        div.pair {
            div {
                section.panel aria-label="Plans" { (list(visit, view)) }
                @if let Some(plan) = chosen {
                    section.panel #results {
                        form action="/deck/plans" {
                            (visit.fields.hidden(&["deck", "plan"]))
                            (wanted_control(visit))
                            button { "Show the odds" }
                        }
                        (visit.part(outcome(visit, deck, plan).await))
                    }
                }
            }
            section.panel aria-label="Cards" { (form(visit, view, chosen)) }
        }
    };
    page("Siding plans", body)
}

/// Saves the plan of the form, or renames or deletes the one that a button names.
pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let deck = fields.text("deck");
    if let Some(plan) = fields.get("delete") {
        decks::delete_plan(library, actor, deck, plan).await?;
        return Ok(Reply::Redirect(plan_url(deck, "")));
    }
    if let Some(plan) = fields.get("rename") {
        decks::rename_plan(library, actor, deck, plan, fields.text("called")).await?;
        return Ok(Reply::Redirect(plan_url(deck, fields.text("called"))));
    }
    let mut draft = PlanDraft::default();
    draft.name = fields.text("name").to_owned();
    draft.going = fields.get("going").map(Going::called).transpose()?;
    draft.leaving = chosen_cards(fields, LEAVING);
    draft.entering = chosen_cards(fields, ENTERING);
    draft.replace = fields.has("replace");
    decks::save_plan(library, actor, deck, &draft).await?;
    Ok(Reply::Redirect(plan_url(deck, &draft.name)))
}

/// Each card whose control has this prefix and a count, as a player would type it.
fn chosen_cards(fields: &Fields, prefix: &str) -> Vec<String> {
    let counted = fields.pairs.iter().filter(|(_, copies)| !copies.is_empty());
    counted
        .filter_map(|(key, copies)| Some(format!("{copies}x {}", key.strip_prefix(prefix)?)))
        .collect()
}

async fn outcome(visit: &Visit, deck: &str, plan: &str) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let (inquiry, solver) = (wanted(visit)?, visit.solver());
    let asked = ChangeInquiry::new(&inquiry, &visit.language, &solver);
    let source = DeckSource::Saved(deck.to_owned());
    let outcome = hands::plan_outcome(library, actor, &source, plan, asked).await?;
    Ok(shown(report::plan_outcome(&outcome, solver.precision)))
}

fn list(visit: &Visit, view: &DeckView) -> Markup {
    let deck = view.record.name.as_str();
    if view.record.plans.is_empty() {
        return html! { p.empty { "No plan yet. Choose the cards that go out, and as many to come in." } };
    }
    let rows = html! {
        ul.rows {
            @for plan in &view.record.plans {
                li {
                    span {
                        (plan_title(plan))
                        @if !view.plan_faults(plan).is_empty() { small { "It no longer fits the deck." } }
                    }
                    a.chip href=(plan_url(deck, &plan.name)) aria-label={ "Open " (plan.name) } { "Open" }
                    button.quiet name="delete" value=(plan.name) data-confirm="Delete this plan?"
                        aria-label={ "Delete " (plan.name) } { "×" }
                }
            }
        }
    };
    html! {
        (visit.post(&plan_url(deck, ""), rows))
        p.actions { a.chip href=(plan_url(deck, "")) { "A new plan" } }
    }
}

/// The form holds what was sent if that was refused, or else the plan that is open.
fn form(visit: &Visit, view: &DeckView, chosen: Option<&str>) -> Markup {
    let record = &view.record;
    if record.deck.side.is_empty() {
        return html! { p.empty { "A plan brings in cards of the Side Deck, which is empty." } };
    }
    let key = chosen.map(names::key);
    let open = record.plans.iter().find(|plan| Some(names::key(&plan.name)) == key);
    let fields = match open {
        Some(plan) if visit.fields.raw("name").is_none() => fields_of(plan),
        _ => visit.fields.clone(),
    };
    let controls = html! {
        (fields.input("name", "Its name", "Against backrow"))
        (fields.select("going", "Going", &options(TURNS)))
        (card_rows(&fields, view, "Out", LEAVING, &[Section::Main, Section::Extra]))
        (card_rows(&fields, view, "In", ENTERING, &[Section::Side]))
        (fields.tick("replace", "Replace one of that name"))
        button { "Save the plan" }
    };
    let action = plan_url(&record.name, chosen.unwrap_or_default());
    html! {
        h2 { @if open.is_some() { "Change the plan" } @else { "A new plan" } }
        (visit.post(&action, controls))
        @if let Some(plan) = open {
            (visit.post(&action, html! {
                (visit.fields.input("called", "Another name", ""))
                button.quiet name="rename" value=(plan.name) { "Rename" }
            }))
        }
    }
}

fn fields_of(plan: &SidingPlan) -> Fields {
    let mut fields = Fields::default();
    fields.set("name", plan.name.clone());
    fields.set("going", plan.going.map_or("", Going::id).to_owned());
    fields.set("replace", "on".to_owned());
    for (prefix, cards) in [(LEAVING, &plan.siding.leaving), (ENTERING, &plan.siding.entering)] {
        for (card, copies) in cards {
            fields.set(&format!("{prefix}{card}"), copies.to_string());
        }
    }
    fields
}

/// A row for each card of these sections, with the choice of how many of its copies move.
fn card_rows(
    fields: &Fields,
    view: &DeckView,
    title: &str,
    prefix: &str,
    sections: &[Section],
) -> Markup {
    let cards = &*view.cards;
    let of_section =
        |&section: &Section| by_kind(&view.record.deck.first_artworks(section, cards), cards);
    let rows: Vec<(Passcode, u32)> = sections.iter().flat_map(of_section).collect();
    html! {
        fieldset.wide {
            legend { (title) }
            ul.rows {
                @for (card, held) in rows {
                    @let (key, name) = (format!("{prefix}{card}"), view.name_of(card));
                    li class=[cards.card(card).map(frame)] {
                        b { (held) }
                        span { (name) }
                        select name=(key) aria-label={ (title) ": " (name) } {
                            option value="" { "0" }
                            @for copies in (1..=held).map(|copies| copies.to_string()) {
                                option value=(copies) selected[fields.text(&key) == copies] { (copies) }
                            }
                        }
                    }
                }
            }
        }
    }
}
