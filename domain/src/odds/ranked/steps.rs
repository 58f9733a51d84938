//! The dice of a ranked sum, and their values in the order in which they are walked.

use alloc::vec;
use alloc::vec::Vec;

use crate::odds::budget::ALLOCATED;
use crate::odds::{Budget, Distribution, TooLarge, Weight};

/// So many dice of one kind.
pub(crate) struct Lot<W> {
    pub(crate) die: Distribution<W>,
    pub(crate) count: u64,
}

/// What a kept die adds to the sum, given its value.
pub(crate) type Worth<'a, W> =
    &'a dyn Fn(Distribution<W>, &mut Budget) -> Result<Distribution<W>, TooLarge>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Upward,
    Downward,
}

/// One value of one lot.
pub(super) struct Step<W> {
    rank: Rank,
    pub(super) lot: usize,
    pub(super) weight: W,
    /// The weight of the lot's values that come later in the walk, if any do.
    pub(super) later: Option<W>,
    /// What a kept die of this value adds to the sum.
    pub(super) worth: Distribution<W>,
}

/// A cut tail ranks above every listed value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Listed(i64),
    Tail,
}

impl<W: Weight> Lot<W> {
    /// The most lots that a ranked sum can tell apart.
    pub(crate) const MOST: usize = 64;

    /// Adds dice to the lot of their kind, which is made if need be, and gives its index.
    pub(crate) fn add(lots: &mut Vec<Self>, die: Distribution<W>, count: u64) -> usize {
        if let Some(index) = lots.iter().position(|lot| lot.die == die) {
            lots[index].count += count;
            return index;
        }
        lots.push(Self { die, count });
        lots.len() - 1
    }
}

/// Every value of every lot, in order.
pub(super) fn steps<W: Weight>(
    lots: &[Lot<W>],
    direction: Direction,
    worth: Worth<'_, W>,
    budget: &mut Budget,
) -> Result<Vec<Step<W>>, TooLarge> {
    let mut steps = Vec::new();
    for (lot, Lot { die, .. }) in lots.iter().enumerate() {
        budget.spend((die.len() + 1) * ALLOCATED)?;
        let step = |rank, weight: &W, worth| Step {
            rank,
            lot,
            weight: weight.clone(),
            later: None,
            worth,
        };
        for (&value, weight) in die.pairs() {
            let worth = worth(Distribution::certain(value), budget)?;
            steps.push(step(Rank::Listed(value), weight, worth));
        }
        if let Some(tail) = &die.tail {
            let worth = worth(Distribution::somewhere(tail.bounds), budget)?;
            steps.push(step(Rank::Tail, &tail.weight, worth));
        }
    }
    steps.sort_by_key(|step| step.rank);
    if direction == Direction::Downward {
        steps.reverse();
    }
    let mut later: Vec<Option<W>> = vec![None; lots.len()];
    for step in steps.iter_mut().rev() {
        step.later = later[step.lot].clone();
        later[step.lot].get_or_insert(W::count(0)).add(&step.weight);
    }
    Ok(steps)
}
