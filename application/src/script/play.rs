//! A script, rolled once or solved.

use std::borrow::Cow;
use std::fmt::Display;

use oddsmith_domain::odds::{Budget, Weight};
use oddsmith_domain::script::{Run, Script, ScriptError};
use oddsmith_domain::{CritSource, DiceRoller};

use super::listing::Listing;
use super::odds::ScriptOdds;
use crate::odds::solve;
use crate::{Code, Error, Hint, Result, Solver};

/// Plays the script once, with a log of what happened.
pub fn roll_script(
    listing: &Listing,
    chance: &mut (impl CritSource + DiceRoller),
    solver: &Solver,
) -> Result<Run> {
    let budget = &mut *solver.fresh_budget();
    decided(listing, budget)?.explain(chance, budget).map_err(|error| listing.error(&error))
}

/// The script with its decisions made, so that any number of runs can follow them.
pub(crate) fn decided<'a>(listing: &'a Listing, budget: &mut Budget) -> Result<Cow<'a, Script>> {
    let mut script = Cow::Borrowed(&listing.script);
    if script.chooses() {
        let refusal =
            |error| too_large_to_decide(listing, &error).unwrap_or_else(|| listing.error(&error));
        script.to_mut().decide(budget).map_err(refusal)?;
    }
    Ok(script)
}

/// The odds of every output. A script that is too large is refused, and never sampled instead.
pub fn solve_script(listing: &Listing, solver: &Solver) -> Result<ScriptOdds> {
    solve!(solver, odds(listing))
}

fn odds<W: Weight + Display>(listing: &Listing, budget: &mut Budget) -> Result<ScriptOdds> {
    match decided(listing, budget)?.solve::<W>(budget) {
        Ok(solution) => Ok(ScriptOdds::solved(solution)),
        Err(error) => Err(too_large_to_solve::<W>(listing, &error, Hint::With("runs"))
            .unwrap_or_else(|| listing.error(&error))),
    }
}

/// The refusal, if `error` says that the script is too large. `sampling` tells how to sample it.
pub(crate) fn too_large_to_solve<W: Weight>(
    listing: &Listing,
    error: &ScriptError,
    sampling: Hint,
) -> Option<Error> {
    let fault = error.fault();
    let remedy = if W::EXACT { "try odds without fractions, or sample it" } else { "sample it" };
    fault.is_too_large().then(|| {
        let problem = listing.problem(format!("{fault}; {remedy}"), error.span());
        problem.with_code(Code::TooLarge).with_hint(sampling).into()
    })
}

/// Sampling is no way out here, since it follows the decisions that could not be found.
fn too_large_to_decide(listing: &Listing, error: &ScriptError) -> Option<Error> {
    let fault = error.fault();
    fault.is_too_large().then(|| {
        let message = format!(
            "{fault}; best play has to look at every state that any choice leads to, so keep \
             those variables within bounds, or write your own rule in the place of `choose`"
        );
        listing.problem(message, error.span()).with_code(Code::TooLarge).into()
    })
}
