//! A deck's siding plans, as the JSON in the column `plans` has them.

use oddsmith_application::library::decks::{Going, SidingPlan};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Siding;
use serde::{Deserialize, Serialize};

use crate::sqlite::sql::{from_json, term, to_json};

/// Each card is its passcode and its copies.
#[derive(Deserialize, Serialize)]
struct Stored {
    name: String,
    going: Option<String>,
    leaving: Vec<(u32, u32)>,
    entering: Vec<(u32, u32)>,
}

pub(super) fn write(plans: &[SidingPlan]) -> String {
    let numbers =
        |cards: &[(Passcode, u32)]| cards.iter().map(|&(card, copies)| (card.0, copies)).collect();
    let stored = |plan: &SidingPlan| Stored {
        name: plan.name.clone(),
        going: plan.going.map(|going| going.id().to_owned()),
        leaving: numbers(&plan.siding.leaving),
        entering: numbers(&plan.siding.entering),
    };
    to_json(&plans.iter().map(stored).collect::<Vec<_>>())
}

pub(super) fn read(json: &str) -> rusqlite::Result<Vec<SidingPlan>> {
    let cards = |numbers: Vec<(u32, u32)>| {
        numbers.into_iter().map(|(card, copies)| (Passcode(card), copies)).collect()
    };
    let mut plans = Vec::new();
    for Stored { name, going, leaving, entering } in from_json::<Vec<Stored>>(json)? {
        let going = going.map(|id| term(&id, Going::ALL, Going::id)).transpose()?;
        plans.push(SidingPlan::new(&name, going, Siding::new(cards(leaving), cards(entering))));
    }
    Ok(plans)
}
