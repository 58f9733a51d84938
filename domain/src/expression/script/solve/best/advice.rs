//! From the choice at each state to a policy, with its rules.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::decide::Decided;
use super::features::features;
use super::game::Chance;
use super::rules::{Position, rules};
use crate::expression::error::ExpressionError;
use crate::expression::script::best_play::{BestPlay, Decision};
use crate::expression::script::machine::{Aim, Op, Word};
use crate::expression::script::policy::{Advice, Policy};
use crate::expression::script::solve::answer::room;
use crate::expression::script::solve::explore::Explorer;
use crate::expression::script::solve::flow::Flow;
use crate::expression::script::solve::graph::State;
use crate::odds::{Budget, SORTED, TooLarge};

/// The work of adding a position to the policy, for each of its registers. Chosen by trial.
const REGISTER_WORK: u64 = 100;
/// The most positions of one decision that its rules are made from.
const MOST_DESCRIBED: usize = 400_000;
/// The part of its probability that may be left in a cycle.
const TOLERANCE: f64 = 1e-12;

/// It leaves the explorer's graph with only the edges that are taken.
pub fn policy(
    text: &str,
    explorer: &mut Explorer<'_, Chance>,
    aim: &Aim,
    decided: &Decided,
    budget: &mut Budget,
) -> Result<Policy, ExpressionError> {
    let (program, plan) = (explorer.follower.machine.program, explorer.follower.plan);
    let output = program.outputs[aim.output].name.clone();
    let best_play = BestPlay { output, maximizes: aim.maximizes, decisions: Vec::new() };
    let known = plan.decisions.iter().map(|&at| (at, plan.halt(at).live.clone())).collect();
    let mut policy = Policy::new(best_play, known, program.heap.clone());
    policy.states = explorer.graph.states();

    let visits = visits(explorer, decided, budget)?;
    let mut by_decision: BTreeMap<usize, Vec<(State, Position)>> = BTreeMap::new();
    let mut costs = &decided.costs[..];
    for state in decided.reached.iter().map(|state| state as State) {
        if !explorer.is_decision(state) {
            continue;
        }
        explorer.load(state)?;
        let machine = &mut explorer.follower.machine;
        let Op::Choose { options, .. } = program.ops[machine.at] else { continue };
        budget.spend(SORTED + REGISTER_WORK * plan.halt(machine.at).live.len() as u64)?;
        let options = machine.options(options)?;
        let options = machine.heap.row(options);
        let (own_costs, later_costs) = costs.split_at(options.len());
        costs = later_costs;

        let advice = advice(options, decided.choices[state as usize], own_costs);
        policy.add(machine, advice)?;
        if let Some((next_best, cost)) = advice.next_best.filter(|_| visits[state as usize] > 0.0) {
            let [choice, next_best] = [advice.best, next_best].map(|place| options[place as usize]);
            let position = Position { times: visits[state as usize], choice, next_best, cost };
            by_decision.entry(machine.at).or_default().push((state, position));
        }
    }
    for &at in &plan.decisions {
        let positions = by_decision.remove(&at).unwrap_or_default();
        policy.best_play.decisions.push(decision(text, explorer, at, positions, budget)?);
    }
    Ok(policy)
}

fn advice(options: &[Word], best: u32, costs: &[f64]) -> Advice {
    let others = (0..)
        .zip(costs.iter().copied())
        .filter(|&(place, _)| options[place as usize] != options[best as usize]);
    Advice { best, next_best: others.min_by(|a, b| a.1.total_cmp(&b.1)) }
}

/// How often best play comes to each state. Those from which it never ends count for nothing.
fn visits(
    explorer: &mut Explorer<'_, Chance>,
    decided: &Decided,
    budget: &mut Budget,
) -> Result<Vec<f64>, TooLarge> {
    let (mut targets, mut target_ends) = (Vec::new(), Vec::new());
    for state in 0..decided.choices.len().min(explorer.graph.explored()) {
        let all = explorer.graph.targets_of(state as State);
        if decided.reached.contains(state) && explorer.is_decision(state as State) {
            targets.push(all[decided.choices[state] as usize]);
        } else if decided.reached.contains(state) {
            targets.extend(all);
        }
        target_ends.push(targets.len() as u32);
    }
    // Every option has the chance 1, so a decision's one edge may keep that of its first.
    (explorer.graph.targets, explorer.graph.target_ends) = (targets, target_ends);
    let mut flow = Flow::new(&explorer.graph, None, TOLERANCE, room(explorer, budget), budget)?;
    flow.visits = vec![0.0; explorer.graph.rows.len()];
    flow.run(budget)?;
    Ok(flow.visits)
}

fn decision(
    text: &str,
    explorer: &mut Explorer<'_, Chance>,
    at: usize,
    mut positions: Vec<(State, Position)>,
    budget: &mut Budget,
) -> Result<Decision, ExpressionError> {
    let (program, plan) = (explorer.follower.machine.program, explorer.follower.plan);
    let (count, times) =
        (positions.len(), positions.iter().fold(0.0, |sum, (_, it)| sum + it.times));
    if count > MOST_DESCRIBED {
        // Of those that are equally likely, the ones that are kept must not all lie at one end.
        let scattered = |state: &State| state.reverse_bits();
        positions.sort_by(|(a_state, a), (b_state, b)| {
            b.times.total_cmp(&a.times).then(scattered(a_state).cmp(&scattered(b_state)))
        });
        positions.truncate(MOST_DESCRIBED);
    }
    let live = &plan.halt(at).live;
    let mut columns: Vec<_> = live.iter().map(|&register| (register, Vec::new())).collect();
    for &(state, _) in &positions {
        budget.spend(SORTED + REGISTER_WORK * live.len() as u64)?;
        explorer.load(state)?;
        for (register, column) in &mut columns {
            column.push(explorer.follower.machine.get(*register));
        }
    }
    let heap = &explorer.follower.machine.heap;
    let features = features(text, program, at, columns, heap, budget)?;
    let positions: Vec<Position> = positions.into_iter().map(|(_, position)| position).collect();
    let variable = program.ops[at].written().and_then(|register| program.variable(register));
    Ok(Decision {
        variable: variable.map(|variable| variable.name.clone()).unwrap_or_default(),
        span: program.sites[at].whole.clone(),
        times,
        positions: count as u64,
        rules: rules(&positions, times, &features, heap, budget)?,
    })
}
