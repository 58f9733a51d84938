//! The states of a script, and the chance of going from each to each.
//!
//! A decision has an edge for each option, whose chance is 1.

use alloc::vec::Vec;
use core::ops::Range;

use super::share::Share;
use crate::expression::script::machine::Code;
use crate::interner::Interner;

pub type State = u32;

/// Where the runs go that a `given` throws away.
pub const REJECTED: State = 0;
/// Where the runs go that are not followed: those in the tail of a die, or past a limit on values.
pub const CUT: State = 1;
pub const START: State = 2;

/// States are numbered as they are found. Those that have no edge are ends, or are not yet explored.
pub struct Graph<S> {
    /// For each state that has been found, its station and then its slots.
    pub rows: Interner<Code>,
    /// For each state that is explored, where its targets end.
    pub target_ends: Vec<u32>,
    /// For each state that is explored, where its chances start. States of one template share them.
    pub first_chances: Vec<u32>,
    pub targets: Vec<State>,
    pub chances: Vec<S>,
    /// For each tally, what it gains with each of the chances.
    pub gains: Vec<Vec<u32>>,
}

pub struct Edge<'a, S> {
    pub target: State,
    pub chance: &'a S,
    /// Of the tally that was asked for.
    pub gain: u32,
}

impl<S: Share> Graph<S> {
    pub fn explored(&self) -> usize {
        self.target_ends.len()
    }

    /// How many have been found, without the sinks.
    pub fn states(&self) -> u64 {
        (self.rows.len() - START as usize) as u64
    }

    pub fn bytes(&self) -> usize {
        let chance = size_of::<S>() + self.chances.last().map_or(0, S::heap_bytes);
        let numbers =
            2 * self.explored() + self.targets.len() + self.gains.len() * self.chances.len();
        self.rows.bytes() + numbers * size_of::<u32>() + self.chances.len() * chance
    }

    #[inline]
    pub fn targets_of(&self, state: State) -> &[State] {
        let Some(&end) = self.target_ends.get(state as usize) else { return &[] };
        let start = state.checked_sub(1).map_or(0, |before| self.target_ends[before as usize]);
        &self.targets[start as usize..end as usize]
    }

    /// The gain of a state's edge at this place among its edges.
    #[inline]
    pub fn gain(&self, state: State, place: usize, tally: Option<usize>) -> u32 {
        tally.map_or(0, |tally| {
            self.gains[tally][self.first_chances[state as usize] as usize + place]
        })
    }

    /// A state's edge at this place among its edges.
    #[inline]
    pub fn edge(&self, state: State, place: usize, tally: Option<usize>) -> Edge<'_, S> {
        let chance = &self.chances[self.first_chances[state as usize] as usize + place];
        Edge { target: self.targets_of(state)[place], chance, gain: self.gain(state, place, tally) }
    }

    #[inline]
    pub fn edges(&self, state: State, tally: Option<usize>) -> impl Iterator<Item = Edge<'_, S>> {
        let targets = self.targets_of(state);
        let first = self.first_chances.get(state as usize).map_or(0, |&first| first as usize);
        let places: Range<usize> = first..first + targets.len();
        let gains = tally.map_or(&[][..], |tally| &self.gains[tally][places.clone()]);
        targets.iter().zip(&self.chances[places]).enumerate().map(
            move |(place, (&target, chance))| Edge {
                target,
                chance,
                gain: gains.get(place).copied().unwrap_or(0),
            },
        )
    }
}
