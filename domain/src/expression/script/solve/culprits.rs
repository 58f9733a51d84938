//! Which variables make a script too large, each with the number of values that it has taken.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::plan::Plan;
use super::stations::{Stations, name_slots};
use crate::expression::script::machine::{Code, Machine, Program, Register, Role, Word};
use crate::interner::{Interner, Item};

const MOST_NAMED: usize = 4;
/// The most numbers that are looked at, in rows taken evenly from all.
const MOST_SEEN: usize = 2_000_000;

/// The variable that a draw is for, if the draw alone is too large.
pub fn of_draw(program: &Program, at: usize) -> Vec<(String, u64)> {
    let variable = program.ops[at].written().and_then(|register| program.variable(register));
    variable.map(|variable| (variable.name.clone(), 0)).into_iter().collect()
}

/// Among runs whose rows start with these `live` registers.
pub fn of_runs(program: &Program, live: &[Register], runs: &Interner<Word>) -> Vec<(String, u64)> {
    let names = live.iter().map(|&register| name(program, register));
    let rows: Vec<&[Word]> = runs.rows().step_by(1 + runs.len() * live.len() / MOST_SEEN).collect();
    names.enumerate().map(|(place, name)| (name, different(&rows, place))).collect()
}

/// Among the states of the station that has the most.
pub fn of_states(
    machine: &Machine<'_>,
    plan: &Plan,
    stations: &Stations,
    states: &Interner<Code>,
) -> Vec<(String, u64)> {
    let mut by_station: BTreeMap<Code, Vec<&[Code]>> = BTreeMap::new();
    // The step is odd, so that it does not keep to one of two stations that take turns.
    let step = (states.bytes() / size_of::<Code>() / MOST_SEEN / 2) | 1;
    for row in states.rows().step_by(step).filter(|row| row[0] >= 0) {
        by_station.entry(row[0]).or_default().push(&row[1..]);
    }
    let Some((&station, rows)) = by_station.iter().max_by_key(|(_, rows)| rows.len()) else {
        return Vec::new();
    };
    let (at, skeletons) = stations.skeleton(station);
    let mut names = Vec::new();
    for (&register, &skeleton) in plan.halt(at).live.iter().zip(skeletons) {
        name_slots(&machine.heap, skeleton, name(machine.program, register), &mut names);
    }
    names.into_iter().enumerate().map(|(slot, name)| (name, different(rows, slot))).collect()
}

/// The few with the most values. One whose values were not counted, and so has 0, comes first.
pub fn worst(mut culprits: Vec<(String, u64)>) -> Vec<(String, u64)> {
    culprits
        .retain(|(name, values)| *values != 1 && !name.starts_with(['.', '[']) && !name.is_empty());
    culprits.sort_by_key(|&(_, values)| (values != 0, Reverse(values)));
    let mut worst: Vec<(String, u64)> = Vec::new();
    for culprit in culprits {
        if worst.len() < MOST_NAMED && worst.iter().all(|(name, _)| *name != culprit.0) {
            worst.push(culprit);
        }
    }
    worst
}

/// Empty for a register that the script has no name for.
fn name(program: &Program, register: Register) -> String {
    let output = program.outputs.iter().find(|output| output.register == register);
    match (program.variable(register), output, program.roles[register as usize]) {
        (Some(variable), ..) => variable.name.clone(),
        (_, Some(output), _) => output.name.clone(),
        (.., Role::Counter) => {
            let counted = program
                .loops
                .iter()
                .find(|it| it.ops.clone().any(|at| program.ops[at].written() == Some(register)));
            let variable = counted.map(|it| it.variable.and_then(|it| program.variable(it)));
            variable.map(|it| it.map_or("repeat".into(), |it| it.name.clone())).unwrap_or_default()
        }
        _ => String::new(),
    }
}

fn different<T: Item>(rows: &[&[T]], place: usize) -> u64 {
    let mut seen = Interner::default();
    rows.iter().for_each(|row| _ = seen.intern(&row[place..=place]));
    seen.len() as u64
}
