//! Finding the graph of states, breadth first.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::culprits;
use super::graph::{CUT, Graph, REJECTED, START, State};
use super::guards::Guards;
use super::plan::Plan;
use super::share::Share;
use super::stations::filled;
use super::stretch::{Follower, Halted, Move, row_of_sink};
use crate::expression::error::Fault;
use crate::expression::script::machine::{Code, Machine, Op, Word};
use crate::expression::script::policy::Policy;
use crate::interner::Interner;
use crate::odds::{Budget, TooLarge};

/// The memory that solving may take, with room under 1 GiB for the draws and for all else.
pub const MOST_BYTES: usize = 900 << 20;
/// What ordering the states and sending probability through them takes, for each.
const FLOW_BYTES: usize = 28;
/// The edges that are found between two looks at the memory.
const EDGES_UNCHECKED: usize = 1 << 12;
/// The work of finding a state's template, of one edge, and of each slot. Chosen by trial.
const STATE_WORK: u64 = 200;
const EDGE_WORK: u64 = 300;
const SLOT_WORK: u64 = 20;

/// A template whose chances are in the graph.
struct Kept {
    moves: Vec<Move>,
    row_ends: Vec<u32>,
    first_chance: u32,
}

/// What a policy says of a state.
enum Advised {
    /// There is no policy, or nothing to decide.
    Nothing,
    Edge(usize),
    /// It lies too far out in an endless tail to have been decided.
    Unknown,
}

pub struct Explorer<'a, S> {
    pub graph: Graph<S>,
    pub follower: Follower<'a, S>,
    /// The states at the end of the script.
    pub ends: Vec<State>,
    /// The first state from which a run goes past a limit on values.
    pub overflowing: Option<State>,
    /// If there is one, a decision has only the edge that it advises.
    pub policy: Option<&'a Policy>,
    guards: Guards,
    templates: Vec<Kept>,
    template_bytes: usize,
    /// How many edges there were at the last look at the memory.
    edges_checked: usize,
    row: Vec<Code>,
    target: Vec<Code>,
}

impl<'a, S: Share> Explorer<'a, S> {
    /// `machine` has run the opening of its program.
    pub fn new(machine: Machine<'a>, plan: &'a Plan) -> Result<Self, Fault> {
        let mut follower = Follower::new(machine, plan);
        let mut states = Interner::default();
        for row in [&row_of_sink(REJECTED)[..], &row_of_sink(CUT), &follower.first_row()?] {
            states.intern(row);
        }
        let graph = Graph {
            rows: states,
            target_ends: vec![0; 2],
            first_chances: vec![0; 2],
            targets: Vec::new(),
            chances: Vec::new(),
            gains: vec![Vec::new(); plan.tallies.len()],
        };
        Ok(Self {
            graph,
            follower,
            ends: Vec::new(),
            overflowing: None,
            policy: None,
            guards: Guards::default(),
            templates: Vec::new(),
            template_bytes: 0,
            edges_checked: 0,
            row: Vec::new(),
            target: Vec::new(),
        })
    }

    /// Whether every state has been explored.
    pub fn is_complete(&self) -> bool {
        self.graph.explored() == self.graph.rows.len()
    }

    /// Goes on until so many states are explored, or all. After a fault, the graph is as it was before
    /// the state that has it.
    pub fn explore(&mut self, until: usize, budget: &mut Budget) -> Result<(), Halted> {
        while self.graph.explored() < until.min(self.graph.rows.len()) {
            self.explore_next(budget)?;
            if self.graph.targets.len() > self.edges_checked + EDGES_UNCHECKED {
                self.edges_checked = self.graph.targets.len();
                if self.bytes() > budget.memory_up_to(MOST_BYTES) {
                    return Err(TooLarge::Outcomes.into());
                }
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let Follower { machine, stations, codes, .. } = &self.follower;
        let states = self.graph.rows.len() * (FLOW_BYTES + size_of::<S>());
        let values = machine.heap.bytes() + stations.bytes() + codes.bytes();
        states + values + self.graph.bytes() + self.guards.bytes() + self.template_bytes
    }

    fn explore_next(&mut self, budget: &mut Budget) -> Result<(), Halted> {
        let state = self.graph.explored() as State;
        self.row.clear();
        self.row.extend_from_slice(self.graph.rows.row(state));
        let station = self.row[0];
        let advised = self.advised(state)?;
        let made;
        let template = match self.guards.find(station, &self.row[1..]) {
            Some(template) => &self.templates[template as usize],
            None if matches!(self.op(station), Op::End) => {
                self.ends.push(state);
                self.graph.first_chances.push(0);
                self.graph.target_ends.push(self.graph.targets.len() as u32);
                return Ok(());
            }
            None => match self.make_template(state, budget)? {
                Some(for_this_state_alone) => {
                    made = for_this_state_alone;
                    &made
                }
                None => &self.templates[self.templates.len() - 1],
            },
        };
        let (edges, slots) = (template.row_ends.len() as u64, template.moves.len() as u64);
        budget.spend(STATE_WORK + EDGE_WORK * edges + SLOT_WORK * slots)?;

        self.row[0] = 0;
        self.target.clear();
        self.target.extend(template.moves.iter().map(|it| self.row[it.from as usize] + it.amount));
        let taken = match advised {
            Advised::Nothing => 0..template.row_ends.len(),
            Advised::Edge(place) => place..place + 1,
            Advised::Unknown => {
                self.graph.targets.push(CUT);
                0..0
            }
        };
        let mut start = taken.start.checked_sub(1).map_or(0, |before| template.row_ends[before]);
        self.graph.first_chances.push(template.first_chance + taken.start as u32);
        for &end in &template.row_ends[taken] {
            let row = &self.target[start as usize..end as usize];
            self.graph.targets.push(self.graph.rows.intern(row));
            start = end;
        }
        self.graph.target_ends.push(self.graph.targets.len() as u32);
        Ok(())
    }

    #[inline]
    fn advised(&mut self, state: State) -> Result<Advised, Fault> {
        let Some(policy) = self.policy.filter(|_| self.is_decision(state)) else {
            return Ok(Advised::Nothing);
        };
        self.load(state)?;
        let advice = policy.advice(&self.follower.machine, &mut Vec::new());
        Ok(advice.map_or(Advised::Unknown, |advice| Advised::Edge(advice.best as usize)))
    }

    pub fn is_decision(&self, state: State) -> bool {
        state >= START && matches!(self.op(self.graph.rows.row(state)[0]), Op::Choose { .. })
    }

    fn op(&self, station: Code) -> Op {
        self.follower.machine.program.ops[self.follower.stations.skeleton(station).0]
    }

    /// Follows the stretch from a state. Its template is kept, or else returned if it holds for no
    /// other state.
    fn make_template(&mut self, state: State, budget: &mut Budget) -> Result<Option<Kept>, Halted> {
        let template = self.follower.follow(self.row[0], &self.row[1..], budget)?;
        if self.follower.has_overflowed {
            self.overflowing.get_or_insert(state);
        }
        let first_chance = self.graph.chances.len() as u32;
        self.graph.chances.extend(template.chances);
        let tallies = self.graph.gains.len();
        for (tally, gains) in self.graph.gains.iter_mut().enumerate() {
            gains.extend(template.gains.iter().skip(tally).step_by(tallies));
        }
        let kept = Kept { moves: template.moves, row_ends: template.row_ends, first_chance };
        let symbols = &self.follower.machine.symbols.0;
        if symbols.iter().all(|symbol| symbol.is_pinned()) {
            return Ok(Some(kept));
        }
        self.guards.add(self.row[0], symbols, self.templates.len() as u32);
        self.template_bytes += 2 * size_of::<Kept>()
            + kept.moves.capacity() * size_of::<Move>()
            + kept.row_ends.capacity() * size_of::<u32>();
        self.templates.push(kept);
        Ok(None)
    }

    /// Follows the stretch from a state that has a fault, so as to leave the machine at that fault.
    pub fn find_fault(&mut self, state: State, budget: &mut Budget) -> Option<Halted> {
        let row = self.graph.rows.row(state);
        self.follower.is_strict = true;
        let halted = self.follower.follow(row[0], &row[1..], budget).err();
        for tally in &self.follower.plan.tallies {
            self.follower.machine.set(tally.register, Word::UNSET);
        }
        halted
    }

    /// Puts the machine in a state.
    pub fn load(&mut self, state: State) -> Result<(), Fault> {
        let Follower { machine, plan, stations, codes, .. } = &mut self.follower;
        let row = self.graph.rows.row(state);
        let slots: Vec<Word> = row[1..].iter().map(|&code| codes.word(code)).collect();
        let (at, skeletons) = stations.skeleton(row[0]);
        for (&register, &skeleton) in plan.halt(at).live.iter().zip(skeletons) {
            let value = filled(&mut machine.heap, skeleton, &slots)?;
            machine.set(register, value);
        }
        machine.at = at;
        Ok(())
    }

    pub fn culprits(&self) -> Vec<(String, u64)> {
        let Follower { machine, plan, stations, culprits, .. } = &self.follower;
        let of_states = culprits::of_states(machine, plan, stations, &self.graph.rows);
        culprits::worst([of_states, culprits.clone()].concat())
    }
}
