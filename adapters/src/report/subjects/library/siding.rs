//! Reports of a deck's siding plans, and of two decks side by side.

use oddsmith_application::library::decks::{DeckView, SidingPlan};
use oddsmith_application::library::hands::{ComparedDecks, PlanOutcome};
use oddsmith_application::{Hint, Precision};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Difference, Section};
use serde_json::{Value, json};

use super::decks::{sections_json, sizes};
use super::odds_change::{sheet, with_odds};
use super::plans::{plan_json, plan_title, plans_json};
use crate::report::Report;
use crate::report::model::{Line, Page, Table, object, row};

/// Every plan of a deck, after a line on what was `done` if anything was.
pub fn plan_list<'a>(done: Option<&str>, view: &DeckView) -> Report<'a> {
    let record = &view.record;
    let mut page = Page::default();
    if let Some(done) = done {
        page.result(done);
    }
    for plan in &record.plans {
        page.heading(plan_title(plan));
        add_cards(&mut page, plan, view);
    }
    if record.plans.is_empty() && done.is_none() {
        page.text(Line::sentence(format!("{} has no siding plan", record.name), Hint::MakePlan));
    }
    Report::new(page, object! { "deck": record.name.as_str(), "plans": plans_json(view) })
}

/// A plan with the odds before and after. The answer is "no" if it does not fit its deck.
pub fn plan_outcome(outcome: &PlanOutcome, precision: Precision) -> Report<'_> {
    let PlanOutcome { view, plan, odds, notes, .. } = outcome;
    let mut page = Page::titled(format!("{}: {}", view.record.name, plan_title(plan)));
    add_cards(&mut page, plan, view);
    let json = object! { "deck": view.record.name.as_str(), "plan": plan_json(plan, view) };
    let report = match odds {
        Some(odds) => with_odds(page, json, odds, plan.going, precision),
        None => Report::new(page, json).with_sheet(sheet(&[])).with_verdict(false),
    };
    report.with_notes(notes)
}

/// What goes out beside what comes in, and then what keeps the plan from fitting.
fn add_cards(page: &mut Page, plan: &SidingPlan, view: &DeckView) {
    let (leaving, entering) = (&plan.siding.leaving, &plan.siding.entering);
    let text = |cards: &[(Passcode, u32)], place: usize| {
        let named = |&(card, copies): &(Passcode, u32)| format!("{copies} {}", view.name_of(card));
        cards.get(place).map(named).unwrap_or_default()
    };
    let mut table = Table::new(&["Out", "In"]);
    for place in 0..leaving.len().max(entering.len()) {
        row!(table, text(leaving, place), text(entering, place));
    }
    page.table(table);

    let faults = view.plan_faults(plan);
    if !faults.is_empty() {
        page.result("It does not fit the deck as it is now:");
    }
    let mut table = Table::new(&[""]);
    for fault in faults {
        row!(table, fault);
    }
    page.table(table);
}

/// How two decks differ, in their cards and in their odds.
pub fn deck_comparison(compared: &ComparedDecks, precision: Precision) -> Report<'_> {
    let ComparedDecks { before, after, differences, odds, notes, .. } = compared;
    let mut page = Page::titled(format!("{} → {}", before.record.name, after.record.name));
    if differences.is_empty() {
        page.text(format!("They have the same cards: {}.", sizes(&before.record.deck)));
    } else {
        Section::ALL.iter().for_each(|&section| add_section(&mut page, compared, section));
    }
    let deck_json = |view: &DeckView| {
        let mut json = object! { "name": view.record.name.as_str() };
        json.extend(sections_json(&view.record.deck));
        json
    };
    let difference_json = |difference: &Difference| {
        json!({
            "section": difference.section.id(),
            "id": difference.card.0,
            "name": card_name(compared, difference),
            "before": difference.before,
            "after": difference.after,
        })
    };
    let json = object! {
        "before": deck_json(before),
        "after": deck_json(after),
        "cards": differences.iter().map(difference_json).collect::<Value>(),
    };
    with_odds(page, json, odds, None, precision).with_notes(notes)
}

/// The cards that a section loses, and then those that it gains.
fn add_section(page: &mut Page, compared: &ComparedDecks, section: Section) {
    let [from, to] =
        [&compared.before, &compared.after].map(|it| it.record.deck.section(section).len());
    let mut changed: Vec<_> =
        compared.differences.iter().filter(|it| it.section == section).collect();
    changed.sort_by_key(|it| it.after > it.before);
    let name = section.name();
    if changed.is_empty() {
        return page.text(format!("{name}: {from}, the same"));
    }
    let lost: u32 = changed.iter().map(|it| it.before.saturating_sub(it.after)).sum();
    page.text(format!("{name}: {from} → {to}, with {} in common", from - lost as usize));
    let mut table = Table::new(&[">", "", ">"]);
    for difference @ &Difference { before, after, .. } in changed {
        let change = format!("{:+}", i64::from(after) - i64::from(before));
        row!(table, change, card_name(compared, difference), format!("{before} → {after}"));
    }
    page.table(table);
}

/// Only a deck that holds a removed card knows what it was called.
fn card_name(compared: &ComparedDecks, difference: &Difference) -> String {
    let holder = if difference.before > 0 { &compared.before } else { &compared.after };
    holder.name_of(difference.card)
}
