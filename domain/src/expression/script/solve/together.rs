//! One graph of states for many starting values.
//!
//! The graph is explored from every start, and `backward` then gives each state the chance of each
//! value of each output. This only saves work, so whatever is unusual makes it give up.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::answer::room;
use super::backward::{Backward, CERTAIN, LEAST_EDGE};
use super::explore::Explorer;
use super::graph::{START, State};
use super::listed::Listed;
use super::search::{run_opening, with_explorer};
use super::share::{Float, Share};
use super::stretch::Halted;
use crate::expression::error::Fault;
use crate::expression::script::machine::{Heap, Program, Register, Word, with_part};
use crate::expression::script::play::output_value;
use crate::expression::script::results::Solution;
use crate::expression::script::value::Value;
use crate::odds::{Budget, SORTED, TRIMMED, TooLarge};

/// The figures of all states that are held at once. More outcomes than fit are taken in turns.
const MOST_FIGURES: usize = 8 << 20;
/// The work of setting up a start. Chosen by trial.
const START_WORK: u64 = 3000;

type Chance = Float<f64>;

/// The starting values of some inputs.
pub struct Starts<'a> {
    /// Where the program reads each of those inputs, and what each is before a start changes it.
    pub registers: Vec<Register>,
    pub wholes: Vec<&'a Value>,
    /// What a start sets: the place of an input among those, and the path to a part of it.
    pub parts: Vec<(usize, Vec<Value>)>,
    /// For each start, a value for each part.
    pub values: &'a [Vec<Value>],
}

/// The odds of a script for each of many starting values, from [`Script::solve_together`].
///
/// [`Script::solve_together`]: crate::script::Script::solve_together
#[derive(Clone, Debug)]
pub struct Solutions {
    outputs: Vec<Chances>,
    states: u64,
}

/// The chances of one output from every start.
#[derive(Clone, Debug)]
struct Chances {
    name: String,
    /// Every value that it has from any start, in ascending order.
    values: Vec<Value>,
    is_tally: bool,
    rows: Vec<Row>,
}

#[derive(Clone, Debug, Default)]
struct Row {
    /// The values that are possible, by their places, each with its chance.
    places: Vec<u32>,
    chances: Vec<f64>,
    /// The chance of the greater values that are left out, if they have no end.
    cut: Option<f64>,
}

impl Solutions {
    /// How many states the one graph has.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The odds from the start at this place: those of solving it alone, but for rounding and for the
    /// count of states. It is `None` if there is no such start, or if it must be solved alone.
    pub fn get(&self, start: usize) -> Option<Solution<f64>> {
        let chance = |p: f64| Chance::of(&p, &1.0);
        let mut outputs = Vec::new();
        for Chances { name, values, is_tally, rows } in &self.outputs {
            let row = rows.get(start)?;
            let outcome = |(&place, &p): (&u32, &f64)| (values[place as usize].clone(), chance(p));
            let outcomes = row.places.iter().zip(&row.chances).map(outcome).collect();
            let listed = match is_tally {
                true => Listed::rising(outcomes, &Chance::one(), row.cut.map(chance)),
                false => Listed::beside(outcomes, &Chance::one(), None),
            };
            let odds = listed.odds(name.clone(), true, &mut Budget::default()).ok()?;
            // Solving it alone tells why it has no spread.
            if row.cut.is_some() && odds.variance.is_none() {
                return None;
            }
            outputs.push(odds);
        }
        let (states, remarks) = (self.states, Vec::new());
        Some(Solution { outputs, given: None, never_ends: None, best_play: None, states, remarks })
    }
}

impl Starts<'_> {
    /// Puts the inputs of one start in their registers.
    fn load(&self, start: &[Value], heap: &mut Heap, registers: &mut [Word]) -> Result<(), Fault> {
        for (&register, whole) in self.registers.iter().zip(&self.wholes) {
            registers[register as usize] = heap.word(whole)?;
        }
        for ((input, path), value) in self.parts.iter().zip(start) {
            let path: Vec<Word> = path.iter().map(|it| heap.word(it)).collect::<Result<_, _>>()?;
            let (whole, part) =
                (&mut registers[self.registers[*input] as usize], heap.word(value)?);
            *whole = with_part(heap, *whole, &path, part)?;
        }
        Ok(())
    }
}

/// The answer keeps at most `most_bytes`.
pub fn solve_together(
    text: &str,
    mut program: Program,
    starts: &Starts<'_>,
    most_bytes: usize,
    budget: &mut Budget,
) -> Option<Solutions> {
    if program.aim.is_some() || starts.values.iter().any(|it| it.len() != starts.parts.len()) {
        return None;
    }
    starts.load(starts.values.first()?, &mut program.heap, &mut program.registers).ok()?;
    let search = |explorer: &mut Explorer<'_, Chance>, budget: &mut Budget| {
        let Some(starts) = first_states(text, explorer, starts, budget) else { return Ok(None) };
        match explorer.explore(usize::MAX, budget) {
            Ok(()) => Ok(solutions(explorer, &starts, most_bytes, budget)),
            Err(halted @ Halted::NotATally(_)) => Err(halted),
            Err(_) => Ok(None),
        }
    };
    with_explorer(text, &program, None, budget, search).ok()?
}

/// The state of each start, if they agree in all that no state holds.
fn first_states(
    text: &str,
    explorer: &mut Explorer<'_, Chance>,
    starts: &Starts<'_>,
    budget: &mut Budget,
) -> Option<Vec<State>> {
    let follower = &mut explorer.follower;
    let (plan, at, first) =
        (follower.plan, follower.machine.at, follower.machine.registers.clone());
    let fixed = plan.liveness.before(at).filter(|&it| plan.fixed.contains(it as usize));
    let common: Vec<Register> = fixed.chain(plan.tallies.iter().map(|it| it.register)).collect();
    let mut states = Vec::new();
    for start in starts.values {
        budget.spend(START_WORK).ok()?;
        let machine = &mut follower.machine;
        machine.registers.copy_from_slice(&machine.program.registers);
        machine.at = 0;
        starts.load(start, &mut machine.heap, &mut machine.registers).ok()?;
        run_opening(text, machine, budget).ok()?;
        if machine.at != at || common.iter().any(|&it| machine.get(it) != first[it as usize]) {
            return None;
        }
        states.push(explorer.graph.rows.intern(&follower.first_row().ok()?));
    }
    Some(states)
}

fn solutions(
    explorer: &mut Explorer<'_, Chance>,
    starts: &[State],
    most_bytes: usize,
    budget: &mut Budget,
) -> Option<Solutions> {
    let graph = &explorer.graph;
    let is_usual = explorer.follower.draws.remarks.is_empty()
        && graph.targets.iter().all(|&target| target >= START)
        && graph.chances.iter().all(|chance| chance.to_f64() >= LEAST_EDGE);
    if !is_usual {
        return None;
    }
    let (program, tallies) = (explorer.follower.machine.program, &explorer.follower.plan.tallies);
    let tally_of = |output: usize| tallies.iter().position(|it| it.output == Some(output));
    let mut endings = Vec::new();
    for output in 0..program.outputs.len() {
        endings.push(match tally_of(output) {
            Some(_) => BTreeMap::new(),
            None => ends_by_value(explorer, output, budget)?,
        });
    }

    let (graph, room) = (&explorer.graph, room(explorer, budget));
    let backward = Backward::new(graph, None, room, budget).ok().filter(|it| !it.has_trap())?;
    let entries = most_bytes / (size_of::<u32>() + size_of::<f64>());
    let mut table = Table { explorer, starts, entries_left: entries };
    let mut outputs = Vec::new();
    for (place, (output, ends)) in program.outputs.iter().zip(endings).enumerate() {
        let (values, rows) = match tally_of(place) {
            Some(tally) => table.of_tally(tally, &backward.gains_without_end(tally), budget),
            None => table.of_ends(ends, &backward, budget),
        }
        .ok()?;
        let is_tally = tally_of(place).is_some();
        outputs.push(Chances { name: output.name.clone(), values, is_tally, rows });
    }
    Some(Solutions { outputs, states: graph.states() })
}

/// For each value of an output, the states at the end that have it.
fn ends_by_value(
    explorer: &mut Explorer<'_, Chance>,
    output: usize,
    budget: &mut Budget,
) -> Option<BTreeMap<Value, Vec<State>>> {
    let mut ends: BTreeMap<Value, Vec<State>> = BTreeMap::new();
    for place in 0..explorer.ends.len() {
        let end = explorer.ends[place];
        explorer.load(end).ok()?;
        let machine = &explorer.follower.machine;
        let output = &machine.program.outputs[output];
        let word = machine.get(output.register);
        budget.spend(SORTED * (2 + machine.heap.size(word))).ok()?;
        ends.entry(output_value(&machine.heap, word, output).ok()?).or_default().push(end);
    }
    Some(ends)
}

/// Makes the rows of the starts, for one output after another.
struct Table<'a, 'b> {
    explorer: &'a Explorer<'b, Chance>,
    starts: &'a [State],
    entries_left: usize,
}

type Rows = Result<(Vec<Value>, Vec<Row>), TooLarge>;

impl Table<'_, '_> {
    fn of_ends(
        &mut self,
        ends: BTreeMap<Value, Vec<State>>,
        backward: &Backward<'_>,
        budget: &mut Budget,
    ) -> Rows {
        let (values, ends): (Vec<Value>, Vec<Vec<State>>) = ends.into_iter().unzip();
        let states = self.explorer.graph.rows.len();
        let widest = (MOST_FIGURES / states).max(1);
        let mut rows = vec![Row::default(); self.starts.len()];
        for (first, some) in (0..).step_by(widest).zip(ends.chunks(widest)) {
            let width = some.len();
            let mut figures = vec![0.0; states * width];
            for (column, ends) in some.iter().enumerate() {
                ends.iter().for_each(|&end| figures[end as usize * width + column] = CERTAIN);
            }
            backward.fill(&mut figures, |_, _| &[], budget)?;
            for (row, &start) in rows.iter_mut().zip(self.starts) {
                for (place, &figure) in (first..).zip(&figures[start as usize * width..][..width]) {
                    self.add(row, place, figure)?;
                }
            }
        }
        Ok((values, rows))
    }

    /// Takes one total gain after another. Each state has two figures: that it has just so much still
    /// to gain, and that it has more.
    fn of_tally(&mut self, tally: usize, is_endless: &[bool], budget: &mut Budget) -> Rows {
        const ALREADY_MORE: [f64; 2] = [0.0, CERTAIN];
        let Explorer { graph, ends, follower, .. } = self.explorer;
        let backward = Backward::new(graph, Some(tally), room(self.explorer, budget), budget)?;
        let greatest_gain = graph.gains[tally].iter().copied().max().unwrap_or(0) as usize;
        let size = 2 * graph.rows.len();
        if greatest_gain * size > 4 * MOST_FIGURES {
            return Err(TooLarge::Outcomes);
        }
        let (mut values, mut rows) = (Vec::new(), vec![Row::default(); self.starts.len()]);
        let mut open: Vec<usize> = (0..rows.len()).collect();
        // The figures of the totals before this one, from the latest.
        let mut earlier: VecDeque<Vec<f64>> = VecDeque::new();
        while !open.is_empty() {
            let total = values.len() as u32;
            let value = follower.plan.tallies[tally].start.checked_add(total.into());
            values.push(value.ok_or(TooLarge::Overflow)?.into());
            let mut figures = vec![0.0; size];
            if total == 0 {
                ends.iter().for_each(|&end| figures[2 * end as usize] = CERTAIN);
            }
            let gained = |target: State, gain: u32| match earlier.get(gain as usize - 1) {
                Some(figures) => &figures[2 * target as usize..][..2],
                None => &ALREADY_MORE[..],
            };
            backward.fill(&mut figures, gained, budget)?;
            for place in core::mem::take(&mut open) {
                let (start, row) = (self.starts[place] as usize, &mut rows[place]);
                self.add(row, total, figures[2 * start])?;
                let more = figures[2 * start + 1];
                if is_endless[start] && more / CERTAIN <= TRIMMED {
                    row.cut = Some(more / CERTAIN);
                } else if more > 0.0 {
                    open.push(place);
                }
            }
            earlier.push_front(figures);
            earlier.truncate(greatest_gain);
        }
        Ok((values, rows))
    }

    fn add(&mut self, row: &mut Row, place: u32, figure: f64) -> Result<(), TooLarge> {
        if figure > 0.0 {
            self.entries_left = self.entries_left.checked_sub(1).ok_or(TooLarge::Outcomes)?;
            row.places.push(place);
            row.chances.push((figure / CERTAIN).min(1.0));
        }
        Ok(())
    }
}
