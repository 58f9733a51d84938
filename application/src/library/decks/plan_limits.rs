//! What any deck's siding plans keep to, whether a player typed them or a file held them.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Siding;

use super::list::DeckList;
use crate::library::model::SidingPlan;
use crate::library::naming::{checked_name, same_name};
use crate::{Error, Result};

/// The most plans of one deck.
const MOST_PLANS: usize = 100;
/// The most cards that are named to go out, or to come in: twice what a Side Deck holds.
const MOST_CARDS: usize = 30;

/// The plans of a list, as its deck keeps them. They need not fit it, but some deck has to.
pub(super) fn plans_of(list: &DeckList) -> Result<Vec<SidingPlan>> {
    check_plans(&list.plans).map_err(|error| list.blamed(error))?;
    let mut plans = list.plans.clone();
    for SidingPlan { name, siding, .. } in &mut plans {
        *name = name.trim().to_owned();
        if let Some(fault) = lasting_fault(siding) {
            return Err(list.blamed(Error::invalid(format!("in the plan \"{name}\", {fault}"))));
        }
    }
    Ok(plans)
}

/// Checks that a deck can keep these plans, whether or not they fit it.
pub(super) fn check_plans(plans: &[SidingPlan]) -> Result<()> {
    if plans.len() > MOST_PLANS {
        return Err(Error::TooLarge(format!("a deck is past the limit of {MOST_PLANS} plans")));
    }
    for (place, SidingPlan { name, siding, .. }) in plans.iter().enumerate() {
        checked_name("plan", name)?;
        check_length(siding.leaving.len().max(siding.entering.len()))?;
        if plans[..place].iter().any(|earlier| same_name(&earlier.name, name)) {
            return Err(Error::invalid(taken(name)));
        }
    }
    Ok(())
}

pub(super) fn check_length(cards: usize) -> Result<()> {
    if cards > MOST_CARDS {
        let message = format!("a plan is past the limit of {MOST_CARDS} cards each way");
        return Err(Error::TooLarge(message));
    }
    Ok(())
}

pub(super) fn taken(name: &str) -> String {
    format!("the deck already has a plan called \"{name}\"")
}

pub(super) fn in_both_directions(siding: &Siding) -> Option<Passcode> {
    let mut leaving = siding.leaving.iter().map(|&(card, _)| card);
    leaving.find(|&card| siding.entering.iter().any(|&(entering, _)| entering == card))
}

/// What no change to a deck could mend.
fn lasting_fault(siding: &Siding) -> Option<String> {
    let total = |cards: &[(Passcode, u32)]| cards.iter().map(|it| u64::from(it.1)).sum::<u64>();
    match (total(&siding.leaving), total(&siding.entering)) {
        (0, 0) => Some("no card goes out or comes in".to_owned()),
        (leaving, entering) if leaving != entering => Some(uneven(leaving, entering)),
        _ => in_both_directions(siding).map(|card| format!("{card} would both go out and come in")),
    }
}

pub(super) fn uneven(leaving: u64, entering: u64) -> String {
    format!("{leaving} out and {entering} in, but siding is one for one")
}
