//! A scenario played once, or once for each of its variants.

use oddsmith_domain::damage::Rule;
use oddsmith_domain::immunity::{Event, Record, SourceRecord, Timeline, TimelineError};
use oddsmith_domain::{CritSource, DiceRoller, Trace};

use super::scenario::Scenario;
use crate::combat::Crits;
use crate::{Progress, Result, Solver};

/// All the variants together may take this many times the budget of one question.
const BUDGETS_FOR_VARIANTS: u64 = 10;

type Listener<'l> = &'l mut dyn FnMut(Event);

/// A played scenario. Its events are replayed on demand, so that none has to be kept.
#[non_exhaustive]
pub struct Played<'a> {
    /// The totals.
    pub record: Record,
    /// What each source does with no other in its way.
    pub alone: Vec<SourceRecord>,
    replay: Box<dyn Fn(Listener<'_>) + 'a>,
}

/// A scenario with some keys changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variant {
    /// Each changed key, and its value.
    pub changes: Vec<(String, String)>,
    /// The result of the changes.
    pub scenario: Scenario,
}

struct ToListener<'l>(Listener<'l>);

impl Trace<Event> for ToListener<'_> {
    fn record(&mut self, event: impl FnOnce() -> Event) {
        (self.0)(event());
    }
}

impl Played<'_> {
    /// Hands each event to `listener`, in order.
    pub fn replay(&self, mut listener: impl FnMut(Event)) {
        (self.replay)(&mut listener);
    }
}

impl Variant {
    /// A variant.
    pub fn new(changes: Vec<(String, String)>, scenario: Scenario) -> Self {
        Self { changes, scenario }
    }
}

/// Plays the scenario, and each source alone. `chance` must give the same draws at each call.
pub fn play_scenario<'a, C: CritSource + DiceRoller>(
    rule: &Rule,
    scenario: &Scenario,
    crits: Crits,
    chance: impl Fn() -> C + 'a,
    solver: &Solver,
) -> Result<Played<'a>> {
    let timeline = scenario.bind(rule, crits)?;
    let budget = solver.budget.clone();
    let record = timeline.play(&mut chance(), &mut budget.clone(), &mut ())?;
    let alone = match timeline.sources.len() {
        1 => record.sources.clone(),
        _ => timeline.play_each_alone(&record, &chance, &mut budget.clone())?,
    };
    let replay = move |listener: Listener<'_>| {
        let again = timeline.play(&mut chance(), &mut budget.clone(), &mut ToListener(listener));
        // It cannot fail: the same play, on the same draws, has just succeeded.
        drop(again);
    };
    Ok(Played { record, alone, replay: Box::new(replay) })
}

/// Plays each variant on the same draws. Together they may take ten times the solver's budget.
pub fn play_variants<C: CritSource + DiceRoller>(
    rule: &Rule,
    variants: &[Variant],
    crits: Crits,
    chance: impl Fn() -> C,
    solver: &Solver,
    progress: &dyn Progress,
) -> Result<Vec<Record>> {
    let mut budget =
        solver.budget.resized(solver.budget.left().saturating_mul(BUDGETS_FOR_VARIANTS));
    let most_touches = solver.budget.left() / Timeline::TOUCH_COST;
    progress.start(variants.len() as u64);
    let mut records = Vec::new();
    for variant in variants {
        let timeline = variant.scenario.bind(rule, crits)?;
        if timeline.sure_touches() > most_touches {
            return Err(TimelineError::TooManyTouches.into());
        }
        records.push(timeline.play(&mut chance(), &mut budget, &mut ())?);
        progress.advance(1);
    }
    Ok(records)
}
