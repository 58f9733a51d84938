//! From the graph, as far as it is explored, to the odds of each output.

use alloc::format;
use alloc::vec::Vec;

use super::explore::{Explorer, MOST_BYTES};
use super::flow::Flow;
use super::graph::{CUT, REJECTED, State};
use super::listed::{Listed, probability};
use super::share::Share;
use super::tally::{self, Prospects};
use super::weighed::Weighed;
use crate::expression::error::{ExpressionError, Fault};
use crate::expression::remark::Remark;
use crate::expression::script::machine::{Op, Word};
use crate::expression::script::play::{count_entries, output_value};
use crate::expression::script::results::Solution;
use crate::odds::{Budget, SORTED, TRIMMED, TooLarge};

/// The part of what flows into a cycle that the first try may leave in it.
const FIRST_TOLERANCE: f64 = 1e-12;
/// As far as floats reach.
const LEAST_TOLERANCE: f64 = 1e-300;
/// For a tally with no end, whose outcomes are only listed down to a far greater chance.
const ENDLESS_TALLY_TOLERANCE: f64 = 1e-30;
/// What is left in cycles must be this small beside the least likely outcome. The promise is ten
/// times as much, which leaves room for rounding.
const PRECISION: f64 = 1e-10;
/// A cycle may always take so much memory, however large the graph.
const LEAST_ROOM: usize = 64 << 20;

type Answered<T> = Result<T, ExpressionError>;

/// Where all the probability has gone. Each part is `None` if no run goes there.
pub struct Settled<S> {
    /// For each output, the chance of each value. It is empty for a tally.
    outputs: Vec<Weighed<Word, S>>,
    rejected: Option<S>,
    /// With all that has come to a state that is not explored.
    cut: Option<S>,
    /// That part of it alone.
    unexplored: S,
    trapped: Option<S>,
    /// All that is not rejected.
    kept: S,
    prospects: Option<Prospects>,
}

impl<S: Share> Settled<S> {
    /// The part of the kept runs that is cut.
    pub fn cut_off(&self) -> f64 {
        self.cut.as_ref().map_or(0.0, |cut| self.part_of_kept(cut))
    }

    /// The part of the kept runs that comes to a state that is not explored.
    pub fn unexplored(&self) -> f64 {
        self.part_of_kept(&self.unexplored)
    }

    /// Whether no run is kept, or so few that a float cannot tell.
    pub fn keeps_nothing(&self) -> bool {
        self.kept.is_zero()
    }

    /// All of them, if so few are kept that a float cannot tell.
    fn part_of_kept(&self, share: &S) -> f64 {
        if self.kept.is_zero() { 1.0 } else { share.over(&self.kept).to_f64() }
    }

    fn least_chance(&self) -> f64 {
        let outcomes = self.outputs.iter().flat_map(|output| &output.shares);
        outcomes.chain(&self.trapped).chain([&self.kept]).map(S::to_f64).fold(1.0, f64::min)
    }
}

/// Sends the probability through the graph, more finely if its rarest outcome needs that.
pub fn settle<S: Share>(
    explorer: &mut Explorer<'_, S>,
    budget: &mut Budget,
) -> Answered<Settled<S>> {
    let mut tolerance = FIRST_TOLERANCE;
    loop {
        let (settled, unaccounted) = settle_within(explorer, tolerance, budget)?;
        // Beside a cut tail, only the error that the tail may hide is promised.
        let least = settled.least_chance().max(settled.cut.as_ref().map_or(0.0, S::to_f64));
        if unaccounted <= PRECISION * least || tolerance <= LEAST_TOLERANCE {
            return Ok(settled);
        }
        tolerance = (tolerance * (PRECISION * least / unaccounted) / 10.0).max(LEAST_TOLERANCE);
    }
}

pub fn room<S: Share>(explorer: &Explorer<'_, S>, budget: &Budget) -> usize {
    budget.memory_up_to(MOST_BYTES).saturating_sub(explorer.bytes()).max(LEAST_ROOM)
}

fn settle_within<S: Share>(
    explorer: &mut Explorer<'_, S>,
    tolerance: f64,
    budget: &mut Budget,
) -> Answered<(Settled<S>, f64)> {
    let graph = &explorer.graph;
    let mut flow = Flow::new(graph, None, tolerance, room(explorer, budget), budget)?;
    flow.run(budget)?;
    let prospects = (!graph.gains.is_empty()).then(|| Prospects::of(&flow, &explorer.ends));
    let Flow { mut held, trapped, unaccounted, .. } = flow;

    let mut reached =
        |sink: State| graph.targets.contains(&sink).then(|| held[sink as usize].take());
    let (rejected, mut cut) = (reached(REJECTED), reached(CUT));
    let mut unexplored = S::zero();
    for share in &held[graph.explored()..] {
        budget.spend(share.work())?;
        unexplored.add(share);
    }
    if !explorer.is_complete() {
        cut.get_or_insert_with(S::zero).add(&unexplored);
    }
    let mut kept = S::zero();
    cut.iter().chain(&trapped).for_each(|share| kept.add(share));

    let (program, plan) = (explorer.follower.machine.program, explorer.follower.plan);
    let mut outputs: Vec<_> = program.outputs.iter().map(|_| Weighed::default()).collect();
    for place in 0..explorer.ends.len() {
        let end = explorer.ends[place];
        let share = held[end as usize].take();
        budget.spend((SORTED + share.work()) * (outputs.len() as u64 + 1))?;
        explorer.load(end)?;
        for (place, (output, odds)) in program.outputs.iter().zip(&mut outputs).enumerate() {
            if plan.tallies.iter().all(|tally| tally.output != Some(place)) {
                odds.add(&[explorer.follower.machine.get(output.register)], share.clone());
            }
        }
        kept.add(&share);
    }
    Ok((Settled { outputs, rejected, cut, unexplored, trapped, kept, prospects }, unaccounted))
}

pub fn solution<S: Share>(
    explorer: &Explorer<'_, S>,
    settled: Settled<S>,
    budget: &mut Budget,
) -> Answered<Solution<S::Weight>> {
    let machine = &explorer.follower.machine;
    let program = machine.program;
    let first_given = program.ops.iter().position(|op| matches!(op, Op::Reject));
    let can_end = !explorer.ends.is_empty();
    if settled.rejected.is_some() && !can_end && settled.trapped.is_none() {
        return Err(program.blame(explorer.follower.last_rejection, Fault::NeverGiven(None)));
    } else if settled.kept.is_zero() {
        let too_rare = "a `given` holds so seldom that only exact fractions can tell the odds";
        return Err(program.blame(explorer.follower.last_rejection, Fault::Script(too_rare)));
    }

    let (mut outputs, mut remarks) = (Vec::new(), explorer.follower.draws.remarks.clone());
    let mut entries = 0;
    for (place, output) in program.outputs.iter().enumerate() {
        let mut tallies = explorer.follower.plan.tallies.iter();
        let listed = match tallies.position(|tally| tally.output == Some(place)) {
            Some(tally) => tally_outcomes(explorer, &settled, tally, budget)?,
            None => {
                let mut outcomes = Vec::new();
                for (row, share) in settled.outputs[place].iter() {
                    budget.spend(SORTED * (2 + machine.heap.size(row[0])))?;
                    count_entries(&mut entries, &machine.heap, row[0])?;
                    outcomes.push((output_value(&machine.heap, row[0], output)?, share.clone()));
                }
                outcomes.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
                Listed::beside(outcomes, &settled.kept, settled.cut.clone())
            }
        };
        let odds = listed.odds(output.name.clone(), settled.trapped.is_none(), budget)?;
        let is_numeric = odds.outcomes.last().is_some_and(|(last, _)| last.number().is_some());
        if is_numeric && settled.trapped.is_none() && odds.variance.is_none() {
            let figure = if odds.mean.is_none() { "mean" } else { "standard deviation" };
            let message = format!(
                "`{}` is given no {figure}: its rare values are so large that the endless tail \
                 would change it, or make it infinite",
                output.name
            );
            remarks.push(Remark::new(output.span.clone(), message));
        }
        outputs.push(odds);
    }
    let is_only_trapped = !can_end && settled.cut.is_none();
    Ok(Solution {
        outputs,
        given: first_given.map(|_| probability(&settled.kept, settled.rejected.is_none())),
        never_ends: settled
            .trapped
            .as_ref()
            .map(|it| probability(&it.over(&settled.kept), is_only_trapped)),
        best_play: explorer.policy.map(|policy| policy.best_play.clone()),
        states: explorer.policy.map_or(explorer.graph.states(), |policy| policy.states),
        remarks,
    })
}

fn tally_outcomes<S: Share>(
    explorer: &Explorer<'_, S>,
    settled: &Settled<S>,
    tally: usize,
    budget: &mut Budget,
) -> Answered<Listed<S>> {
    let Some(prospects) = &settled.prospects else {
        return Ok(Listed::rising(Vec::new(), &settled.kept, None));
    };
    let is_endless = prospects.is_endless[tally];
    let tolerance = if is_endless { ENDLESS_TALLY_TOLERANCE } else { LEAST_TOLERANCE };
    let negligible = is_endless.then(|| TRIMMED * settled.kept.to_f64());
    let room = room(explorer, budget);
    let gains = Flow::new(&explorer.graph, Some(tally), tolerance, room, budget)
        .and_then(|mut flow| tally::gains(&mut flow, prospects, negligible, room, budget));
    let tally = &explorer.follower.plan.tallies[tally];
    let gains = gains.map_err(|error| match error {
        TooLarge::Work | TooLarge::Outcomes => {
            let variable = explorer.follower.machine.program.variable(tally.register);
            Fault::TooManyStates(variable.map(|it| (it.name.clone(), 0)).into_iter().collect())
        }
        _ => Fault::TooLarge(error),
    })?;

    let mut outcomes = Vec::new();
    for (gain, share) in gains.odds {
        outcomes
            .push((tally.start.checked_add_unsigned(gain).ok_or(Fault::Overflow)?.into(), share));
    }
    let mut cut = settled.cut.clone();
    if let Some(more) = gains.cut {
        cut.get_or_insert_with(S::zero).add(&more);
    }
    Ok(Listed::rising(outcomes, &settled.kept, cut))
}
