//! What any deck's siding plans keep to, whether a player typed them or a file held them.

use crate::library::model::SidingPlan;
use crate::library::naming::{checked_name, same_name};
use crate::{Error, Result};

/// The most plans of one deck.
const MOST_PLANS: usize = 100;
/// The most cards that are named to go out, or to come in: twice what a Side Deck holds.
const MOST_CARDS: usize = 30;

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
