//! Following every outcome from one state up to the next stations.
//!
//! Runs wait at each draw and at the head of each loop that draws, where equal ones merge. Those
//! that wait earliest in the program go on first, so that most that can merge have met by then.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::classes::{Classes, Remaining};
use super::culprits;
use super::graph::{CUT, REJECTED, State};
use super::outcomes::Draws;
use super::plan::{Gathering, Plan};
use super::share::Share;
use super::stations::Stations;
use super::weighed::Weighed;
use crate::expression::error::{ExpressionError, Fault};
use crate::expression::script::machine::{
    Code, Codes, GREATEST_PLAIN, Machine, Op, Register, STEP_WORK, Stop, Symbol, View, Word,
};
use crate::odds::{Budget, TooLarge, Weight};

/// So many runs at a place that may be a station go on without one. Chosen by trial, as are the
/// next six.
const FEW_RUNS: usize = 4;
/// Eliminating a state in exact weights costs far more than following a run.
const FEW_EXACT_RUNS: usize = 100;
/// A slot whose values lie further apart than this has many.
const WIDE_SPREAD: u32 = 8;
/// Once a stretch has taken so much work, even two values are many.
const COSTLY_STRETCH: u64 = 2_000_000;
const STRETCH_WORK: u64 = 3000;
const RUN_WORK: u64 = 1200;
const REGISTER_WORK: u64 = 40;
/// The passes through loops that draw nothing, after which the run is made a state. A loop that
/// never ends thus becomes a cycle of the graph.
const MOST_PASSES: u32 = 1000;
/// The most that a tally gains on one edge.
const MOST_GAIN: i64 = 1 << 16;
/// What the runs that wait at one place may take, and what the heap may.
const MOST_BYTES: usize = 256 << 20;

/// Where a state leads. It holds for every state within the ranges of the machine's symbols.
pub struct Template<S> {
    /// The row of each target: its station, and then its slots.
    pub moves: Vec<Move>,
    pub row_ends: Vec<u32>,
    pub chances: Vec<S>,
    /// For each target, the gain of each tally.
    pub gains: Vec<u32>,
}

/// One number of a target's row: a number of the state's row, with an amount added. The first number
/// of that row, its station, is taken to be 0.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: u32,
    pub amount: Code,
}

/// Why solving has stopped.
pub enum Halted {
    Failed(ExpressionError),
    /// This variable gains what a tally cannot.
    NotATally(Register),
    /// A run from this state goes past a limit on values, and such runs are too likely to cut.
    Overflows(State),
}

impl<E: Into<ExpressionError>> From<E> for Halted {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// What becomes of a run.
enum Fate {
    /// At this place of the program, with the follower's `row`.
    Waits(usize),
    /// To [`REJECTED`] or [`CUT`].
    Lost(State),
}

type Followed<T = ()> = Result<T, Halted>;

pub struct Follower<'a, S> {
    pub machine: Machine<'a>,
    pub plan: &'a Plan,
    pub stations: Stations,
    pub codes: Codes,
    pub draws: Draws<S>,
    /// Whether a run went past a limit on values, and so was cut.
    pub has_overflowed: bool,
    /// Makes that a fault like any other, and keeps stale values out of the registers, so that a
    /// fault can show them.
    pub is_strict: bool,
    /// The last `given` in the program that has thrown a run away.
    pub last_rejection: usize,
    /// The variables that made the stretch itself too large, if it was.
    pub culprits: Vec<(String, u64)>,

    /// By place in the program. A row is the live registers, and then the tallies.
    waiting: BTreeMap<usize, Weighed<Word, S>>,
    spare: Vec<Weighed<Word, S>>,
    row: Vec<Word>,
    unfollowed: Vec<u32>,
    /// The work of the costliest stretch so far.
    costliest: u64,
    template: Template<S>,
    /// The chances of going to [`REJECTED`] and to [`CUT`].
    lost: [Option<S>; 2],
}

impl<S> Template<S> {
    fn empty() -> Self {
        Self { moves: Vec::new(), row_ends: Vec::new(), chances: Vec::new(), gains: Vec::new() }
    }
}

/// The row of [`REJECTED`] or [`CUT`], which is no station's.
pub fn row_of_sink(sink: State) -> [Code; 1] {
    [-1 - sink as Code]
}

impl<'a, S: Share> Follower<'a, S> {
    pub fn new(machine: Machine<'a>, plan: &'a Plan) -> Self {
        Self {
            stations: Stations::new(&machine, plan),
            machine,
            plan,
            codes: Codes::default(),
            draws: Draws::new(),
            has_overflowed: false,
            is_strict: false,
            last_rejection: 0,
            culprits: Vec::new(),
            waiting: BTreeMap::new(),
            spare: Vec::new(),
            row: Vec::new(),
            unfollowed: Vec::new(),
            costliest: 0,
            template: Template::empty(),
            lost: [None, None],
        }
    }

    /// The row of the state in which the machine is, with no symbol in it.
    pub fn first_row(&mut self) -> Result<Vec<Code>, Fault> {
        let live = &self.plan.halt(self.machine.at).live;
        let station = self.stations.take_apart(&mut self.machine, live)?;
        let slots = self.stations.slots.iter().map(|&word| self.codes.code(word));
        Ok([station].into_iter().chain(slots).collect())
    }

    pub fn follow(
        &mut self,
        station: Code,
        slots: &[Code],
        budget: &mut Budget,
    ) -> Followed<Template<S>> {
        budget.spend(STRETCH_WORK)?;
        let at_start = budget.left();
        self.waiting.clear();
        self.template = Template::empty();
        self.lost = [None, None];
        self.machine.symbols.0.clear();
        for (slot, &code) in slots.iter().enumerate() {
            let (value, spread) =
                (self.codes.word(code), self.stations.spread(station, slot, code));
            self.machine.symbols.0.push(Symbol::free(value, code, spread));
        }
        let (at, skeleton) = self.stations.skeleton(station);
        let mut first = skeleton.to_vec();
        first.resize(first.len() + self.plan.tallies.len(), Word::ZERO);
        match self.machine.program.ops[at] {
            Op::Choose { to, options } => self.follow_options(to, options, at, &first, budget)?,
            _ => self.go_on(at, &first, &S::one(), budget)?,
        }

        let few_runs = if S::Weight::EXACT { FEW_EXACT_RUNS } else { FEW_RUNS };
        while let Some((at, mut runs)) = self.waiting.pop_first() {
            let is_station = match self.plan.halt(at).gathering {
                _ if runs.len() == 1 && self.waiting.is_empty() && self.is_narrow() => true,
                Gathering::Station | Gathering::Pass => true,
                Gathering::StationIfMany => runs.len() > few_runs,
                Gathering::Merge => false,
            };
            for (row, share) in runs.iter() {
                let followed = match is_station {
                    true => self.arrive(at, row, share, budget),
                    false => self.go_on(at, row, share, budget),
                };
                followed.inspect_err(|_| self.note_culprits(at, &runs))?;
            }
            runs.clear();
            self.spare.push(runs);
        }
        for sink in [REJECTED, CUT] {
            if let Some(chance) = self.lost[sink as usize].take() {
                self.sink(sink, chance);
            }
        }
        self.costliest = self.costliest.max(at_start - budget.left());
        Ok(mem::replace(&mut self.template, Template::empty()))
    }

    /// Whether the template so far holds for only one of the many values of some slot. What follows
    /// may well hold for them all, and would be followed again for each if it were made part of it.
    fn is_narrow(&self) -> bool {
        let wide = if self.costliest > COSTLY_STRETCH { 0 } else { WIDE_SPREAD };
        self.machine.symbols.0.iter().any(|symbol| symbol.is_pinned() && symbol.spread > wide)
    }

    /// Takes a run past the place where it waited.
    fn go_on(&mut self, at: usize, row: &[Word], share: &S, budget: &mut Budget) -> Followed {
        self.restore(at, row);
        let program = self.machine.program;
        let Op::Draw { to, draw } = program.ops[at] else {
            self.machine.at += usize::from(matches!(program.ops[at], Op::Loop));
            let fate = self.run(self.machine.symbols.0.len(), budget)?;
            return self.deliver(fate, share.clone(), budget);
        };
        let draw = &program.draws[draw as usize];
        let outcomes = match self.draws.outcomes(&mut self.machine, self.plan, draw, budget) {
            Ok(outcomes) => outcomes,
            Err(error) => {
                self.culprits = culprits::of_draw(program, at);
                let fate = self.cut_or_fail(error)?;
                return self.deliver(fate, share.clone(), budget);
            }
        };
        self.follow_outcomes(&outcomes, to, at, row, share, budget)
    }

    /// Follows one outcome of each class of a draw, whose result goes `to` a register.
    fn follow_outcomes(
        &mut self,
        outcomes: &Classes<S>,
        to: Register,
        at: usize,
        row: &[Word],
        share: &S,
        budget: &mut Budget,
    ) -> Followed {
        let first_slot = self.machine.symbols.0.len();
        let mut remaining = Remaining::of(outcomes, mem::take(&mut self.unfollowed));
        while let Some(value) = remaining.next(&mut self.machine)? {
            self.restore(at, row);
            self.machine.set(to, value);
            self.machine.at += 1;
            let fate = self.run(first_slot, budget)?;
            let chance = remaining.take_class(&mut self.machine, first_slot);
            self.deliver(fate, share.times(&chance), budget)?;
        }
        if let Some(tail) = remaining.tail {
            self.deliver(Fate::Lost(CUT), share.times(&tail.chance), budget)?;
        }
        self.unfollowed = remaining.into_buffer();
        Ok(())
    }

    /// Gives the template one target for each option of a decision, in their order. Each is certain
    /// once it is chosen, so the run stops at the next halt, before any chance.
    fn follow_options(
        &mut self,
        to: Register,
        options: Register,
        at: usize,
        row: &[Word],
        budget: &mut Budget,
    ) -> Followed {
        self.restore(at, row);
        let options = self.machine.options(options).map_err(|fault| self.blame(fault))?;
        for place in 0..self.machine.heap.row(options).len() {
            self.restore(at, row);
            self.machine.set(to, self.machine.heap.row(options)[place]);
            self.machine.at += 1;
            match self.run(self.machine.symbols.0.len(), budget)? {
                Fate::Waits(next) => self.arrive(next, &self.row.clone(), &S::one(), budget)?,
                Fate::Lost(sink) => self.sink(sink, S::one()),
            }
        }
        Ok(())
    }

    #[inline]
    fn restore(&mut self, at: usize, row: &[Word]) {
        if self.is_strict {
            self.forget_stale_values();
        }
        let live = &self.plan.halt(at).live;
        let tallies = self.plan.tallies.iter().map(|tally| &tally.register);
        for (&register, &word) in live.iter().chain(tallies).zip(row) {
            self.machine.set(register, word);
        }
        self.machine.at = at;
    }

    #[cold]
    fn forget_stale_values(&mut self) {
        self.machine.steps += self.machine.registers.len() as u64;
        for (register, word) in self.machine.registers.iter_mut().enumerate() {
            if !self.plan.fixed.contains(register) {
                *word = Word::UNSET;
            }
        }
    }

    /// Runs the machine to the next place where runs wait. The symbols from `first_slot` on are those
    /// of a draw, and do not outlive the run.
    fn run(&mut self, first_slot: usize, budget: &mut Budget) -> Followed<Fate> {
        let mut passes = 0;
        loop {
            let stop = self.machine.run(0);
            let at = self.machine.at;
            match stop {
                Err(fault) => return self.cut_or_fail(self.blame(fault)),
                Ok(Stop::Busy) => self.pay(0, budget)?,
                Ok(Stop::Loop)
                    if passes < MOST_PASSES && self.plan.halt(at).gathering == Gathering::Pass =>
                {
                    passes += 1;
                    self.machine.at += 1;
                }
                Ok(Stop::Reject) => {
                    self.last_rejection = self.last_rejection.max(at);
                    return Ok(Fate::Lost(REJECTED));
                }
                Ok(_) => break,
            }
        }
        let Machine { registers, heap, symbols, at, .. } = &mut self.machine;
        let tallies = self.plan.tallies.iter().map(|tally| &tally.register);
        self.row.clear();
        for &register in self.plan.halt(*at).live.iter().chain(tallies) {
            self.row.push(symbols.resolved(heap, registers[register as usize], first_slot)?);
        }
        Ok(Fate::Waits(*at))
    }

    fn deliver(&mut self, fate: Fate, share: S, budget: &mut Budget) -> Followed {
        self.pay(RUN_WORK + REGISTER_WORK * self.row.len() as u64 + share.work(), budget)?;
        match fate {
            Fate::Lost(sink) => self.lost[sink as usize].get_or_insert_with(S::zero).add(&share),
            Fate::Waits(at) => {
                let runs =
                    self.waiting.entry(at).or_insert_with(|| self.spare.pop().unwrap_or_default());
                if runs.add(&self.row, share) && runs.bytes() > budget.memory_up_to(MOST_BYTES) {
                    return Err(TooLarge::Outcomes.into());
                }
            }
        }
        Ok(())
    }

    /// Makes a run that has come to a station a target of the template.
    fn arrive(&mut self, at: usize, row: &[Word], share: &S, budget: &mut Budget) -> Followed {
        self.restore(at, row);
        for tally in &self.plan.tallies {
            let gain = self.machine.symbols.pinned(self.machine.get(tally.register)).whole();
            let gain = gain.filter(|gain| (0..=MOST_GAIN).contains(gain));
            self.template.gains.push(gain.ok_or(Halted::NotATally(tally.register))? as u32);
        }
        let station = self.stations.take_apart(&mut self.machine, &self.plan.halt(at).live)?;
        self.template.moves.push(Move { from: 0, amount: station });
        for &word in &self.stations.slots {
            let next = slot_move(&mut self.machine, &mut self.codes, word);
            self.template.moves.push(next);
        }
        self.end_target(share.clone());
        let slots = self.stations.slots.len() as u64;
        Ok(self.pay(RUN_WORK + 2 * REGISTER_WORK * slots + share.work(), budget)?)
    }

    /// Makes [`REJECTED`] or [`CUT`] a target of the template.
    fn sink(&mut self, sink: State, chance: S) {
        self.template.moves.push(Move { from: 0, amount: row_of_sink(sink)[0] });
        self.template.gains.extend(self.plan.tallies.iter().map(|_| 0));
        self.end_target(chance);
    }

    fn end_target(&mut self, chance: S) {
        self.template.row_ends.push(self.template.moves.len() as u32);
        self.template.chances.push(chance.reduced());
    }

    /// A value that grows without bound passes a limit in some run, however unlikely. So such a run
    /// is cut, and is a fault only if the cut turns out to matter.
    fn cut_or_fail(&mut self, error: ExpressionError) -> Followed<Fate> {
        if self.is_strict || !matches!(error.fault(), Fault::Overflow | Fault::TooManyEntries) {
            return Err(error.into());
        }
        self.has_overflowed = true;
        Ok(Fate::Lost(CUT))
    }

    #[inline]
    fn pay(&mut self, work: u64, budget: &mut Budget) -> Result<(), TooLarge> {
        if self.machine.heap.bytes() > budget.memory_up_to(MOST_BYTES) {
            return Err(TooLarge::Outcomes);
        }
        budget.spend(work + STEP_WORK * mem::take(&mut self.machine.steps))
    }

    #[cold]
    fn blame(&self, fault: Fault) -> ExpressionError {
        self.machine.program.blame(self.machine.at, fault)
    }

    #[cold]
    fn note_culprits(&mut self, at: usize, runs: &Weighed<Word, S>) {
        let waiting = self.waiting.iter().map(|(&at, runs)| (at, runs));
        let (at, most) = waiting.fold((at, runs), |a, b| if b.1.len() > a.1.len() { b } else { a });
        let more = culprits::of_runs(self.machine.program, &self.plan.halt(at).live, &most.rows);
        self.culprits.extend(more);
    }
}

/// How a target's slot comes from the state's row.
fn slot_move(machine: &mut Machine<'_>, codes: &mut Codes, word: Word) -> Move {
    if let View::Symbol { slot, offset } = word.view() {
        let symbol = &mut machine.symbols.0[slot];
        let next = Move { from: slot as u32 + 1, amount: offset as Code };
        // A sum must stay its own code.
        let plain = -GREATEST_PLAIN - offset..=GREATEST_PLAIN - offset;
        if offset == 0 {
            return next;
        } else if plain.contains(&symbol.code.into()) {
            symbol.narrow(*plain.start(), *plain.end());
            return next;
        }
    }
    Move { from: 0, amount: codes.code(machine.symbols.pinned(word)) }
}
