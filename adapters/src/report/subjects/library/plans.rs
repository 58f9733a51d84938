//! A siding plan in words and in JSON, as every report about its deck has it.

use oddsmith_application::library::decks::{DeckView, Going, SidingPlan};
use oddsmith_domain::card::Passcode;
use serde_json::{Value, json};

/// `Mirror`, or `Mirror (going second)`.
pub(crate) fn plan_title(plan: &SidingPlan) -> String {
    match plan.going {
        Some(going) => format!("{} (going {})", plan.name, going.id()),
        None => plan.name.clone(),
    }
}

pub(super) fn plans_json(view: &DeckView) -> Value {
    view.record.plans.iter().map(|plan| plan_json(plan, view)).collect()
}

pub(super) fn plan_json(plan: &SidingPlan, view: &DeckView) -> Value {
    let cards = |cards: &[(Passcode, u32)]| -> Value {
        cards.iter().map(|&(card, copies)| copies_json(card, &view.name_of(card), copies)).collect()
    };
    let faults = view.plan_faults(plan);
    json!({
        "name": plan.name,
        "going": plan.going.map(Going::id),
        "out": cards(&plan.siding.leaving),
        "in": cards(&plan.siding.entering),
        "fits": faults.is_empty(),
        "faults": faults,
    })
}

pub(super) fn copies_json(card: Passcode, name: &str, copies: u32) -> Value {
    json!({"id": card.0, "name": name, "copies": copies})
}
