//! The graph as a game: at some states a player picks the edge, and at the others chance does.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::expression::script::solve::answer::room;
use crate::expression::script::solve::arrangement::arranged;
use crate::expression::script::solve::bits::Bits;
use crate::expression::script::solve::components::Order;
use crate::expression::script::solve::explore::Explorer;
use crate::expression::script::solve::graph::{CUT, Graph, START, State};
use crate::expression::script::solve::share::Float;
use crate::odds::{Budget, TooLarge};

/// The work of passing along an edge in a search. Chosen by trial.
pub const SEARCH_WORK: u64 = 40;
/// What finding the best play keeps for each state and for each edge, beside the graph.
const STATE_BYTES: usize = 64;
const EDGE_BYTES: usize = 24;

pub type Chance = Float<f64>;

/// For each state that is a decision, the place of the edge that is taken.
pub type Choices = Vec<u32>;

pub struct Game<'a> {
    pub graph: &'a Graph<Chance>,
    pub order: Order,
    /// Each state's place in the order.
    pub places: Vec<u32>,
    /// The memory that a cycle may take.
    pub room: usize,
    decisions: Bits,
    /// Whether only the tails of dice are cut. Those are then left out of the game, or else a player
    /// could end a stalled run by rolling until one comes up.
    cuts_only_tails: bool,
    /// For each state, where the edges that lead to it start among `sources`.
    first_sources: Vec<u32>,
    /// A state, and the place of the edge among its own.
    sources: Vec<(State, u32)>,
}

impl<'a> Game<'a> {
    pub fn of(explorer: &'a Explorer<'_, Chance>, budget: &mut Budget) -> Result<Self, TooLarge> {
        let graph = &explorer.graph;
        let (states, edges) = (graph.rows.len(), graph.targets.len());
        let room = room(explorer, budget).checked_sub(states * STATE_BYTES + edges * EDGE_BYTES);
        let room = room.ok_or(TooLarge::Outcomes)?;
        let (order, places) = arranged(graph, None, true, budget)?;
        budget.spend(2 * SEARCH_WORK * (states + edges) as u64)?;

        let mut first_sources = vec![0; states + 1];
        graph.targets.iter().for_each(|&target| first_sources[target as usize] += 1);
        for state in 1..=states {
            first_sources[state] += first_sources[state - 1];
        }
        let (mut sources, mut decisions) = (vec![(0, 0); edges], Bits::below(states));
        for state in (START..graph.explored() as State).rev() {
            for (place, &target) in graph.targets_of(state).iter().enumerate().rev() {
                first_sources[target as usize] -= 1;
                sources[first_sources[target as usize] as usize] = (state, place as u32);
            }
            if explorer.is_decision(state) {
                decisions.insert(state as usize);
            }
        }
        let cuts_only_tails = explorer.overflowing.is_none();
        Ok(Self { graph, order, places, room, decisions, cuts_only_tails, first_sources, sources })
    }

    pub fn states(&self) -> Range<State> {
        0..self.graph.rows.len() as State
    }

    /// The states for which `holds`.
    pub fn all(&self, holds: impl Fn(State) -> bool) -> Bits {
        let mut all = Bits::below(self.graph.rows.len());
        self.states()
            .filter(|&state| holds(state))
            .for_each(|state| _ = all.insert(state as usize));
        all
    }

    #[inline]
    pub fn is_decision(&self, state: State) -> bool {
        self.decisions.contains(state as usize)
    }

    /// Whether an edge to this state is part of the game.
    #[inline]
    pub fn counts(&self, target: State) -> bool {
        target != CUT || !self.cuts_only_tails
    }

    /// The places of the edges that a run may take from a state.
    #[inline]
    pub fn taken(&self, state: State, choices: &Choices) -> Range<usize> {
        match self.is_decision(state) {
            true => choices[state as usize] as usize..choices[state as usize] as usize + 1,
            false => 0..self.graph.targets_of(state).len(),
        }
    }

    /// The states that can reach one of the `goals`. `takes` is offered the options that lead closer
    /// to one, as a decision and a place, until it accepts one for that decision.
    pub fn leading_to(
        &self,
        goals: &Bits,
        mut takes: impl FnMut(State, u32) -> bool,
        budget: &mut Budget,
    ) -> Result<Bits, TooLarge> {
        budget.spend(SEARCH_WORK * (self.sources.len() + self.graph.rows.len()) as u64)?;
        let mut found = goals.clone();
        let mut waiting: VecDeque<usize> =
            goals.iter().filter(|&goal| self.counts(goal as State)).collect();
        while let Some(target) = waiting.pop_front() {
            let sources =
                self.first_sources[target] as usize..self.first_sources[target + 1] as usize;
            for &(state, place) in &self.sources[sources] {
                if !found.contains(state as usize)
                    && (!self.is_decision(state) || takes(state, place))
                {
                    found.insert(state as usize);
                    waiting.push_back(state as usize);
                }
            }
        }
        Ok(found)
    }

    /// The states that a run can come to, if it takes only the options that `may_take` accepts.
    pub fn reached(
        &self,
        may_take: impl Fn(State, usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Bits, TooLarge> {
        budget.spend(SEARCH_WORK * (self.sources.len() + self.graph.rows.len()) as u64)?;
        let mut reached = self.all(|state| state == START);
        let mut waiting = vec![START];
        while let Some(state) = waiting.pop() {
            for (place, &target) in self.graph.targets_of(state).iter().enumerate() {
                if (!self.is_decision(state) || may_take(state, place))
                    && reached.insert(target as usize)
                {
                    waiting.push(target);
                }
            }
        }
        Ok(reached)
    }
}
