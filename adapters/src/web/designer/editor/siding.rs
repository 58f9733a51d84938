//! The panel of a deck's siding plans: each with its odds, and the form that makes or changes one.

use maud::{Markup, html};
use oddsmith_application::library::Library;
use oddsmith_application::library::decks::{
    self, DeckRecord, DeckView, Going, PlanDraft, SidingPlan,
};
use oddsmith_application::library::hands::{self, ChangeInquiry};
use oddsmith_application::{Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;

use super::changing::{IfStale, changed, sent, target};
use super::desk::Desk;
use super::place::Place;
use super::subjects::{want_control, wanted};
use crate::report;
use crate::report::decks::by_kind;
use crate::report::plans::plan_title;
use crate::web::controls::{hidden, options};
use crate::web::designer::face::frame;
use crate::web::designer::offers::TABLE;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, shown};

const ACTION: &str = "/deck/plans";
const TURNS: &[(&str, &str)] = &[("", "Either"), ("first", "First"), ("second", "Second")];
/// The key of a card's control is one of these and its passcode.
const LEAVING: &str = "out-";
const ENTERING: &str = "in-";

pub(super) async fn panel(desk: &Desk<'_>) -> Markup {
    let chosen = desk.place.fields.get("plan");
    html! {
        (list(desk, chosen))
        @if let Some(plan) = chosen {
            div #results {
                (desk.ask(&["want"], want_control(desk, "Those that are saved")))
                (desk.visit.part(outcome(desk, plan).await))
            }
        }
        (form(desk, chosen))
    }
}

/// Saves the plan of the form, or deletes the one that a button names.
pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = sent(visit);
    if let Some(plan) = fields.get("delete") {
        let delete = async |draft: &Library, it: &DeckRecord| {
            decks::delete_plan(draft, actor, &it.name, plan).await
        };
        let (revised, _) =
            decks::revise(library, actor, &target(visit, IfStale::Refuse)?, delete).await?;
        return Ok(changed(visit, revised, &format!("Deleted the plan {plan}."), &["plan"]).into());
    }
    let mut plan = PlanDraft::default();
    plan.name = fields.text("name").to_owned();
    plan.going = fields.get("going").map(Going::called).transpose()?;
    plan.leaving = chosen_cards(fields, LEAVING);
    plan.entering = chosen_cards(fields, ENTERING);
    let opened = fields.get("changes");
    plan.replace = opened.is_some() || fields.has("replace");
    let deck = target(visit, if plan.replace { IfStale::Refuse } else { IfStale::Merge })?;
    let save = async |draft: &Library, record: &DeckRecord| {
        if let Some(old_name) = opened {
            decks::rename_plan(draft, actor, &record.name, old_name, &plan.name).await?;
        }
        decks::save_plan(draft, actor, &record.name, &plan).await
    };
    let (revised, record) = decks::revise(library, actor, &deck, save).await?;
    let mut change = changed(visit, revised, &format!("Saved the plan {}.", plan.name), &["plan"]);
    change.to = Place::of(visit, &record.name).url(&[("plan", &plan.name)]);
    Ok(change.into())
}

/// Each card whose control has this prefix and a count, as a player would type it.
fn chosen_cards(fields: &Fields, prefix: &str) -> Vec<String> {
    let counted = fields.pairs.iter().filter(|(_, copies)| !copies.is_empty());
    counted
        .filter_map(|(key, copies)| Some(format!("{copies}x {}", key.strip_prefix(prefix)?)))
        .collect()
}

async fn outcome(desk: &Desk<'_>, plan: &str) -> Result<Markup> {
    let (inquiry, solver) = (wanted(desk)?, desk.visit.solver());
    let asked = ChangeInquiry::new(&inquiry, &desk.visit.language, &solver);
    let outcome =
        hands::plan_outcome(desk.library, desk.actor, &desk.source(), plan, asked).await?;
    let report = || report::plan_outcome(&outcome, solver.precision);
    Ok(html! { (shown(report())) (desk.offers.offer("plan", TABLE, report)) })
}

fn list(desk: &Desk<'_>, chosen: Option<&str>) -> Markup {
    let plans = &desk.record().plans;
    let open = |plan: &str| desk.place.url(&[("plan", plan)]);
    let rows = html! {
        ul.rows {
            @for plan in plans {
                li id={ "plan-" (names::key(&plan.name)) } {
                    span {
                        (plan_title(plan))
                        @if !desk.view.plan_faults(plan).is_empty() { small { "It no longer fits the deck." } }
                    }
                    a.chip href=(open(&plan.name)) data-live aria-label={ "Open " (plan.name) } { "Open" }
                    (delete_form(desk, &plan.name))
                }
            }
        }
    };
    html! {
        h2 { "Siding plans" }
        (rows)
        @if plans.is_empty() { p.note { "No plan yet. Choose the cards that go out, and as many to come in." } }
        @if chosen.is_some() { p.actions { a.chip href=(open("")) data-live { "A new plan" } } }
    }
}

fn delete_form(desk: &Desk<'_>, plan: &str) -> Markup {
    let button =
        html! { button.quiet name="delete" value=(plan) aria-label={ "Delete " (plan) } { "×" } };
    desk.visit.post_after_asking(&desk.action(ACTION), &format!("Delete the plan {plan}?"), button)
}

/// The form holds what was sent if that was refused, or else the plan that is open.
fn form(desk: &Desk<'_>, chosen: Option<&str>) -> Markup {
    let (view, typed) = (desk.view, &desk.visit.form);
    if view.record.deck.side.is_empty() {
        return html! { p.empty { "A plan brings in cards of the Side Deck, which is empty." } };
    }
    let key = chosen.map(names::key);
    let open = view.record.plans.iter().find(|plan| Some(names::key(&plan.name)) == key);
    let is_refused = desk.visit.path == ACTION && typed.raw("name").is_some();
    let fields = if is_refused { typed.clone() } else { open.map(fields_of).unwrap_or_default() };
    let controls = html! {
        (fields.input("name", "Its name", "Against backrow"))
        (fields.select("going", "Going", &options(TURNS)))
        (card_rows(&fields, view, "In", ENTERING, &[Section::Side]))
        (card_rows(&fields, view, "Out", LEAVING, &[Section::Main, Section::Extra]))
        button.stays { "Save the plan" }
        @match open {
            Some(plan) => (hidden("changes", &plan.name)),
            None => (fields.tick("replace", "Replace one of that name")),
        }
    };
    html! {
        // Each plan has a form of its own, so that what was typed for one is not shown for another.
        div id={ "plan-form-" (key.unwrap_or_default()) } {
            h2 { @if open.is_some() { "Change the plan" } @else { "A new plan" } }
            (desk.post(ACTION, controls))
        }
    }
}

fn fields_of(plan: &SidingPlan) -> Fields {
    let mut fields = Fields::default();
    fields.set("name", plan.name.clone());
    fields.set("going", plan.going.map_or("", Going::id).to_owned());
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
                    li id=(key) class=[cards.card(card).map(frame)] {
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
