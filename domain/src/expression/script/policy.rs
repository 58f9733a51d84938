//! The best choice in each position, for a run or the solver to look up.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::best_play::BestPlay;
use super::machine::{Heap, Machine, Register, Word};
use crate::expression::error::Fault;
use crate::interner::Interner;

/// Options are given by their places in the list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Advice {
    pub best: u32,
    /// With what it costs.
    pub next_best: Option<(u32, f64)>,
}

/// It holds the positions that best play reaches, and serves only the program that it was found for.
#[derive(Debug)]
pub struct Policy {
    pub best_play: BestPlay,
    /// How many states were gone through to find it.
    pub states: u64,
    /// For the place of each decision in the program, the registers that make a position.
    known: BTreeMap<usize, Vec<Register>>,
    /// The place of a decision, and what each of those registers holds.
    positions: Interner<Word>,
    advice: Vec<Advice>,
    heap: Heap,
}

impl Policy {
    /// One with no position yet. `heap` is that of the program.
    pub fn new(best_play: BestPlay, known: BTreeMap<usize, Vec<Register>>, heap: Heap) -> Self {
        let (positions, advice) = Default::default();
        Self { best_play, states: 0, known, positions, advice, heap }
    }

    /// Every register that some decision is looked up by.
    pub fn registers(&self) -> Vec<Register> {
        self.known.values().flatten().copied().collect()
    }

    /// Adds the position in which the machine is.
    pub fn add(&mut self, machine: &Machine<'_>, advice: Advice) -> Result<(), Fault> {
        let mut row = Vec::from([machine.at.into()]);
        for &register in &self.known[&machine.at] {
            row.push(self.heap.adopt(machine.get(register), &machine.heap)?);
        }
        if self.positions.intern(&row) as usize == self.advice.len() {
            self.advice.push(advice);
        }
        Ok(())
    }

    /// For the decision at which the machine is. `row` is room to work in.
    pub fn advice(&self, machine: &Machine<'_>, row: &mut Vec<Word>) -> Option<Advice> {
        row.clear();
        row.push(machine.at.into());
        for &register in self.known.get(&machine.at)? {
            row.push(self.heap.find(machine.get(register), &machine.heap)?);
        }
        Some(self.advice[self.positions.find(row)? as usize])
    }
}
