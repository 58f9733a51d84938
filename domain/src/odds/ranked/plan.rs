//! Preparing a ranked sum: whether the method applies, which way to walk, and what it will cost.

use alloc::vec::Vec;
use core::ops::Range;

use super::steps::{Direction, Lot, Step, Worth, steps};
use super::tally::Lattice;
use super::walk::{Prices, Walk};
use crate::fraction::gcd;
use crate::odds::weight::{common_multiple, power};
use crate::odds::{Bounds, Budget, Distribution, TooLarge, Weight};

/// The most probability that may be moved into tails so that they rank above every listed value.
/// Chosen by trial.
const MOST_MOVED_TO_TAIL: f64 = 1e-6;
/// What [`fewest_products`] divides its bound by, since most states, moves and tallies are far
/// from the largest. Chosen by trial.
const ESTIMATE_DIVISOR: u64 = 16;

/// The total worth of the dice whose ranks, counted from the lowest, are in `window`.
///
/// `None` where the method does not apply: values are too far apart for arrays, or a tail cannot
/// be ranked.
pub(crate) fn ranked_sum<W: Weight>(
    mut lots: Vec<Lot<W>>,
    window: Range<u64>,
    worth: Worth<'_, W>,
    budget: &mut Budget,
) -> Result<Option<Distribution<W>>, TooLarge> {
    if window.is_empty() {
        return Ok(Some(Distribution::certain(0)));
    }
    lots.retain(|lot| lot.count > 0);
    if !put_tails_on_top(&mut lots) {
        return Ok(None);
    }
    let kept = window.end - window.start;
    let (direction, window) = shorter_walk(&lots, window);
    let mut steps = steps(&lots, direction, worth, budget)?;
    let Some(lattice) = lattice(&steps, kept) else { return Ok(None) };
    let worth_total = share_one_total(&mut steps);

    // The total weight has a factor for each die, and one for the worth of each that is kept.
    let dice_bits: u64 = lots.iter().map(|lot| lot.die.total.bits() * lot.count).sum();
    let prices = Prices::of::<W>(dice_bits + worth_total.bits() * kept);
    budget.make_room(lattice.slots(kept), prices.bits)?;
    budget.afford(fewest_products(&steps, lattice, kept).saturating_mul(prices.product))?;
    let mut total = W::count(1);
    for lot in &lots {
        total = total.times(&power(&lot.die.total, lot.count));
    }
    total = total.times(&power(&worth_total, kept));

    let mut walk = Walk::new(&lots, window, lattice, prices)?;
    for step in &steps {
        walk.take(step, budget)?;
    }
    Ok(Some(walk.finish(total)))
}

/// Cuts every die where the lowest tail starts, so that no listed value is above any tail. Returns
/// whether that can be done and still leaves nearly everything listed.
fn put_tails_on_top<W: Weight>(lots: &mut [Lot<W>]) -> bool {
    let tails = lots.iter().filter_map(|lot| lot.die.cut_bounds());
    let Some(tails) = tails.reduce(Bounds::hull) else { return true };
    let Some(low) = tails.low else { return false };
    for lot in lots.iter_mut() {
        lot.die.cut_from(&low);
    }
    lots.iter().all(|lot| lot.die.cut_off() < MOST_MOVED_TO_TAIL)
}

/// Dice beyond the window need not be placed, so the walk starts from the end that is nearer to
/// it. Returns that direction, and the window as counted from that end.
fn shorter_walk<W>(lots: &[Lot<W>], window: Range<u64>) -> (Direction, Range<u64>) {
    let dice: u64 = lots.iter().map(|lot| lot.count).sum();
    let from_the_top = dice - window.end..dice - window.start;
    if from_the_top.end < window.end {
        (Direction::Downward, from_the_top)
    } else {
        (Direction::Upward, window)
    }
}

/// Where the sums of `kept` worths lie, if they fit in 64 bits and in an array.
fn lattice<W: Weight>(steps: &[Step<W>], kept: u64) -> Option<Lattice> {
    let values = || steps.iter().flat_map(|step| &step.worth.values).copied();
    let least = values().min()?;
    let most = values().max()?;
    least.checked_mul(kept as i64)?;
    most.checked_mul(kept as i64)?;
    let stride = values().fold(0, |stride, value| gcd(value.abs_diff(least), stride)).max(1);
    let lattice = Lattice { least, stride, width: most.abs_diff(least) / stride };
    (lattice.slots(kept) <= Budget::MAX_OUTCOMES).then_some(lattice)
}

/// Puts every worth over one total, so that their weights can be added, and returns it.
fn share_one_total<W: Weight>(steps: &mut [Step<W>]) -> W {
    let mut total = W::count(1);
    if W::EXACT {
        for step in steps.iter() {
            total = common_multiple(&total, &step.worth.total);
        }
        for step in steps {
            step.worth.rescale(&total);
        }
    }
    total
}

/// A low estimate of the walk's products. At each step, each state moves to each fuller one, and a
/// move takes a product for every sum in the state's tally.
fn fewest_products<W>(steps: &[Step<W>], lattice: Lattice, kept: u64) -> u64 {
    let steps = steps.len() as u64;
    let moves = (kept - 1).saturating_mul(kept);
    let sums = kept.saturating_mul(lattice.width.min(steps));
    steps.saturating_mul(moves).saturating_mul(sums) / ESTIMATE_DIVISOR
}
