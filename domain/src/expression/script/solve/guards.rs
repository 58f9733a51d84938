//! Finding the template that holds for a state: a tree that tests one slot at each node.
//!
//! The ranges of a node may overlap. Any way down ends at a template that is right for the state,
//! or else at a place where one can be added.

use alloc::vec::Vec;

use crate::expression::script::machine::{Code, Symbol};
use crate::interner::Interner;

/// A node's first branches are searched in turn. Its later ones are looked up if they are for one
/// code, and it takes no more than the second number of those that are for more.
const FEW_BRANCHES: usize = 8;
const MOST_BRANCHES: usize = 128;

#[derive(Clone, Copy)]
enum Next {
    Node(u32),
    Template(u32),
}

struct Node {
    slot: usize,
    branches: Vec<(Code, Code, Next)>,
}

#[derive(Default)]
pub struct Guards {
    /// By station.
    roots: Vec<Option<Next>>,
    nodes: Vec<Node>,
    /// A node and a code.
    single_codes: Interner<Code>,
    after_single_codes: Vec<Next>,
}

impl Guards {
    pub fn bytes(&self) -> usize {
        let node = size_of::<Node>() + 4 * size_of::<(Code, Code, Next)>();
        self.nodes.len() * node + 2 * self.single_codes.bytes()
    }

    #[inline]
    pub fn find(&self, station: Code, slots: &[Code]) -> Option<u32> {
        let mut next = (*self.roots.get(station as usize)?)?;
        loop {
            match next {
                Next::Template(template) => return Some(template),
                Next::Node(node) => {
                    next = self.branch(node, slots[self.nodes[node as usize].slot])?.2
                }
            }
        }
    }

    #[inline]
    fn branch(&self, node: u32, code: Code) -> Option<(Code, Code, Next)> {
        let mut branches = self.nodes[node as usize].branches.iter();
        branches.find(|&&(low, high, _)| (low..=high).contains(&code)).copied().or_else(|| {
            let place = self.single_codes.find(&[node as Code, code])?;
            Some((code, code, self.after_single_codes[place as usize]))
        })
    }

    /// Adds a template that holds within the ranges of `symbols`, and was not found for their codes.
    pub fn add(&mut self, station: Code, symbols: &[Symbol], template: u32) {
        let station = station as usize;
        self.roots.resize(self.roots.len().max(station + 1), None);
        let mut untested: Vec<bool> =
            symbols.iter().map(|it| (it.low, it.high) != (Code::MIN, Code::MAX)).collect();
        let mut last = None;
        let mut next = self.roots[station];
        while let Some(Next::Node(node)) = next {
            let slot = self.nodes[node as usize].slot;
            let Symbol { code, low, high, .. } = symbols[slot];
            let branch = self.branch(node, code);
            // The branch that is about to be added tests its slot too.
            untested[slot] &= branch.is_some_and(|(from, to, _)| from < low || to > high);
            (last, next) = (Some(node), branch.map(|branch| branch.2));
        }

        let mut chain = Next::Template(template);
        for (slot, symbol) in symbols.iter().enumerate().rev().filter(|&(slot, _)| untested[slot]) {
            self.nodes.push(Node { slot, branches: alloc::vec![(symbol.low, symbol.high, chain)] });
            chain = Next::Node(self.nodes.len() as u32 - 1);
        }
        let Some(last) = last else {
            self.roots[station] = Some(chain);
            return;
        };
        let Node { slot, branches } = &mut self.nodes[last as usize];
        let Symbol { code, low, high, .. } = symbols[*slot];
        if branches.len() < if low == high { FEW_BRANCHES } else { MOST_BRANCHES } {
            branches.push((low, high, chain));
        } else {
            self.single_codes.intern(&[last as Code, code]);
            self.after_single_codes.push(chain);
        }
    }
}
