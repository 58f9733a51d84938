//! Deciding how far to explore.
//!
//! Nothing tells beforehand whether the states have an end. So they are explored in rounds, each
//! larger than the last, until there are no more or until next to no probability reaches the rest.

use super::answer::{Settled, settle, solution};
use super::explore::Explorer;
use super::graph::{Graph, START, State};
use super::plan::{Plan, end_of_opening};
use super::share::{Float, Ratio, Share};
use super::stretch::Halted;
use crate::expression::error::{ExpressionError, Fault};
use crate::expression::script::error::ScriptError;
use crate::expression::script::machine::{Machine, Program, STEP_WORK};
use crate::expression::script::policy::Policy;
use crate::expression::script::results::Solution;
use crate::expression::solve::with_share;
use crate::odds::{Budget, TooLarge, Weight};

/// The states of the first round, and how many times larger each round is.
pub const FIRST_ROUND: usize = 256;
pub const GROWTH: usize = 3;
/// The chance of the unexplored states at which exploring may stop. It is far below what an answer
/// may leave out, so that the outcomes that are listed lack next to nothing.
const THIN_TAIL: f64 = 1e-20;
/// The most that may be cut where exploring cannot make it less.
const MOST_CUT: f64 = 5e-13;
/// Once it may stop, it goes on for this much work, or so many times the work so far. The states may
/// have an end after all, and then nothing need be cut.
const SPARE_WORK: u64 = 1_000_000_000;
/// Fractions are wanted for being exact, and so are worth more of it.
const SPARE_EXACT_WORK: u64 = 4_000_000_000;
const SPARE_TIMES: u64 = 2;
/// How many runs are tried on the graph, to see whether it is worth solving yet.
const TRIAL_RUNS: usize = 24;

const IN_THE_TAIL: Fault = Fault::Script(
    "the answer depends on explosions so long that they are not followed: \
     a `given` keeps little else, or a loop rolls them for ever",
);

pub fn solve<W: Weight>(
    text: &str,
    program: &Program,
    policy: Option<&Policy>,
    budget: &mut Budget,
) -> Result<Solution<W>, ScriptError> {
    if W::EXACT {
        with_explorer(text, program, policy, budget, search::<Ratio<W>>)
    } else {
        with_explorer(text, program, policy, budget, search::<Float<W>>)
    }
}

/// Has `search` use an explorer of the program, and a new one each time that a tally turns out to be
/// none. A fault is given the values that lead there.
pub fn with_explorer<S: Share, T>(
    text: &str,
    program: &Program,
    policy: Option<&Policy>,
    budget: &mut Budget,
    search: impl Fn(&mut Explorer<'_, S>, &mut Budget) -> Result<T, Halted>,
) -> Result<T, ScriptError> {
    let mut not_tallies = policy.map(Policy::registers).unwrap_or_default();
    loop {
        let machine = opened(text, program, budget)?;
        let plan = Plan::of(&machine, &not_tallies, budget)?;
        let mut explorer = Explorer::<S>::new(machine, &plan).map_err(ExpressionError::from)?;
        explorer.policy = policy;
        match search(&mut explorer, budget) {
            Ok(found) => return Ok(found),
            Err(Halted::NotATally(variable)) => not_tallies.push(variable),
            Err(Halted::Overflows(state)) => {
                let fault = fault_of(text, &mut explorer, state, budget);
                return Err(fault.unwrap_or(TooLarge::Overflow.into()));
            }
            Err(Halted::Failed(error)) => {
                return Err(explained(text, &mut explorer, error, budget));
            }
        }
    }
}

/// A machine that has run the opening of the program.
fn opened<'a>(
    text: &str,
    program: &'a Program,
    budget: &mut Budget,
) -> Result<Machine<'a>, ScriptError> {
    let mut machine = Machine::new(program);
    run_opening(text, &mut machine, budget)?;
    Ok(machine)
}

pub fn run_opening(
    text: &str,
    machine: &mut Machine<'_>,
    budget: &mut Budget,
) -> Result<(), ScriptError> {
    let end = end_of_opening(machine.program);
    while machine.at < end {
        if let Err(fault) = machine.step() {
            return Err(machine.explained(text, machine.program.blame(machine.at, fault)));
        }
        budget.spend(STEP_WORK * core::mem::take(&mut machine.steps))?;
    }
    Ok(())
}

fn search<S: Share>(
    explorer: &mut Explorer<'_, S>,
    budget: &mut Budget,
) -> Result<Solution<S::Weight>, Halted> {
    let at_start = budget.left();
    let mut round = FIRST_ROUND;
    loop {
        explorer.explore(round, budget)?;
        round = round.saturating_mul(GROWTH);
        if !explorer.is_complete() && is_often_left(&explorer.graph, budget)? {
            continue;
        }
        let settled = settle(explorer, budget)?;
        if settled.unexplored() > THIN_TAIL && !explorer.is_complete() {
            continue;
        }
        let found = finished(explorer, settled, budget)?;
        if explorer.is_complete() {
            return Ok(found);
        }
        return or_of_all_states(found, explorer, at_start, budget, |explorer, budget| {
            let settled = settle(explorer, budget)?;
            finished(explorer, settled, budget)
        });
    }
}

/// What has been `found` beside a cut tail, unless a little more work shows that the states have an
/// end. The budget had `at_start` left when the search began.
pub fn or_of_all_states<S: Share, T>(
    found: T,
    explorer: &mut Explorer<'_, S>,
    at_start: u64,
    budget: &mut Budget,
    of_all: impl FnOnce(&mut Explorer<'_, S>, &mut Budget) -> Result<T, Halted>,
) -> Result<T, Halted> {
    let spare = if S::Weight::EXACT { SPARE_EXACT_WORK } else { SPARE_WORK };
    let spare = spare.max(SPARE_TIMES * (at_start - budget.left()));
    let explored = with_share(budget, spare, |spare| explorer.explore(usize::MAX, spare))?;
    match explored.and_then(|()| of_all(explorer, budget)) {
        Err(Halted::Failed(error)) if error.fault().is_too_large() => Ok(found),
        whole => whole,
    }
}

/// The solution, unless too much has been cut for any reason but that it is not explored.
fn finished<S: Share>(
    explorer: &Explorer<'_, S>,
    settled: Settled<S>,
    budget: &mut Budget,
) -> Result<Solution<S::Weight>, Halted> {
    match explorer.overflowing {
        _ if settled.cut_off() <= MOST_CUT || settled.keeps_nothing() => {
            Ok(solution(explorer, settled, budget)?)
        }
        Some(state) => Err(Halted::Overflows(state)),
        None => Err(IN_THE_TAIL.into()),
    }
}

/// Whether one of a few runs, played on the graph, comes to a state that is not explored. That only
/// saves solving the graph to find out the same, and no answer depends on it.
fn is_often_left<S: Share>(graph: &Graph<S>, budget: &mut Budget) -> Result<bool, TooLarge> {
    // The fractional parts of the multiples of the golden ratio spread evenly. Their squares do too,
    // and follow no pattern that a script could.
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    const EDGE_WORK: u64 = 30;
    let mut draws = 0u64;
    for _ in 0..TRIAL_RUNS {
        let mut state = START;
        for _ in 0..graph.rows.len() {
            if state as usize >= graph.explored() {
                return Ok(true);
            }
            draws += 1;
            let mut left = draws.wrapping_mul(draws).wrapping_mul(GOLDEN) as f64 / u64::MAX as f64;
            let mut edges = graph.edges(state, None);
            budget.spend(EDGE_WORK * graph.targets_of(state).len() as u64)?;
            let Some(edge) = edges.find(|edge| {
                left -= edge.chance.to_f64();
                left <= 0.0
            }) else {
                break;
            };
            state = edge.target;
        }
    }
    Ok(false)
}

/// Adds the values that lead to a fault, or the variables that make the script too large.
fn explained<S: Share>(
    text: &str,
    explorer: &mut Explorer<'_, S>,
    error: ExpressionError,
    budget: &Budget,
) -> ScriptError {
    if let Fault::TooLarge(TooLarge::Work | TooLarge::Outcomes) = error.fault() {
        ExpressionError::from(Fault::TooManyStates(explorer.culprits())).into()
    } else if error.span().is_some() && !explorer.is_complete() {
        let state = explorer.graph.explored() as State;
        fault_of(text, explorer, state, budget).unwrap_or(error.into())
    } else {
        error.into()
    }
}

/// The fault of a run from `state`, with the values that lead there.
fn fault_of<S: Share>(
    text: &str,
    explorer: &mut Explorer<'_, S>,
    state: State,
    budget: &Budget,
) -> Option<ScriptError> {
    /// Enough to follow one stretch again.
    const RETRACING_WORK: u64 = 5_000_000_000;

    match explorer.find_fault(state, &mut budget.resized(RETRACING_WORK))? {
        Halted::Failed(found) if found.span().is_some() => {
            Some(explorer.follower.machine.explained(text, found))
        }
        _ => None,
    }
}
