//! Sums of the highest, lowest or middle of several independent outcomes.
//!
//! The method is icepool's: walk over values instead of dice, from one end, and weigh "k of the
//! dice left show this value" with binomials. A state is how many dice have been placed.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::budget::{ALLOCATED, SORTED, product_cost, room_for};
use super::tally::{Lattice, Tally};
use super::weight::power;
use super::{Bounds, Budget, Distribution, TooLarge, Weight};
use crate::fraction::gcd;

/// The most probability that may be moved into tails so that they rank above every listed value.
const SWALLOWED: f64 = 1e-6;

/// So many dice of one kind.
pub(crate) struct Lot<W> {
    pub(crate) die: Distribution<W>,
    pub(crate) count: u64,
}

impl<W: Weight> Lot<W> {
    /// Adds dice to the lot of their kind, which is made if need be, and gives its index.
    pub(crate) fn add(lots: &mut Vec<Self>, die: Distribution<W>, count: u64) -> usize {
        let index = lots.iter().position(|lot| lot.die == die).unwrap_or(lots.len());
        if index == lots.len() {
            lots.push(Self { die, count: 0 });
        }
        lots[index].count += count;
        index
    }
}

/// What a kept die adds to the sum, given its value.
pub(crate) type Worth<'a, W> =
    &'a dyn Fn(Distribution<W>, &mut Budget) -> Result<Distribution<W>, TooLarge>;

/// One value of one lot.
struct Step<W> {
    /// Tails rank above every value.
    rank: (bool, i64),
    lot: usize,
    weight: W,
    /// The weight of the lot's values that come later, if any do.
    later: Option<W>,
    worth: Distribution<W>,
}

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
    // Dice beyond the window need not be placed, so start from the end that is nearer to it.
    let dice: u64 = lots.iter().map(|lot| lot.count).sum();
    let downward = dice - window.start < window.end;
    let window = if downward { dice - window.end..dice - window.start } else { window };
    let mut steps = steps(&lots, downward, worth, budget)?;
    let kept = window.end - window.start;
    let Some(lattice) = lattice(&steps, kept) else { return Ok(None) };

    let mut worth_total = W::count(1);
    for total in steps.iter().map(|step| &step.worth.total).filter(|_| W::EXACT) {
        worth_total = worth_total.times(&total.over(&total.gcd(&worth_total)));
    }
    steps.iter_mut().for_each(|step| step.worth.rescale(&worth_total));
    let factors =
        || lots.iter().map(|lot| (&lot.die.total, lot.count)).chain([(&worth_total, kept)]);
    let bits = factors().map(|(total, count)| total.bits() * count).sum();
    room_for(lattice.slots(kept), bits)?;
    let total = factors().fold(W::count(1), |all, (total, count)| all.times(&power(total, count)));

    let product = product_cost::<W>(bits / 2, bits / 4) + 1;
    let reach = lattice.width.min(steps.len() as u64);
    let fewest_products =
        [kept - 1, kept, kept, reach].into_iter().fold(steps.len() as u64, u64::saturating_mul)
            / 16;
    budget.afford(fewest_products.saturating_mul(product))?;

    let mut walk = Walk::new(&lots, window, lattice, (bits, product))?;
    for step in &steps {
        walk.take(step, budget)?;
    }
    Ok(Some(walk.done.into_distribution(total)))
}

/// Cuts every die at the same value, if that leaves all but a sliver listed.
fn put_tails_on_top<W: Weight>(lots: &mut [Lot<W>]) -> bool {
    let Some(cut) = lots.iter().filter_map(|lot| lot.die.cut_bounds()).reduce(Bounds::hull) else {
        return true;
    };
    let Some(low) = cut.low else { return false };
    lots.iter_mut().all(|lot| {
        lot.die.cut_from(&low);
        lot.die.cut_off() < SWALLOWED
    })
}

fn steps<W: Weight>(
    lots: &[Lot<W>],
    downward: bool,
    worth: Worth<'_, W>,
    budget: &mut Budget,
) -> Result<Vec<Step<W>>, TooLarge> {
    let mut steps = Vec::new();
    for (lot, Lot { die, .. }) in lots.iter().enumerate() {
        budget.spend((die.len() + 1) * ALLOCATED)?;
        let listed =
            die.pairs().map(|(&value, w)| ((false, value), w, Distribution::certain(value)));
        let cut =
            die.tail.iter().map(|t| ((true, 0), &t.weight, Distribution::somewhere(t.bounds)));
        for (rank, weight, value) in listed.chain(cut) {
            steps.push(Step {
                rank,
                lot,
                weight: weight.clone(),
                later: None,
                worth: worth(value, budget)?,
            });
        }
    }
    steps.sort_by_key(|step| step.rank);
    if downward {
        steps.reverse();
    }
    let mut later: Vec<Option<W>> = vec![None; lots.len()];
    for step in steps.iter_mut().rev() {
        step.later = later[step.lot].clone();
        later[step.lot].get_or_insert(W::count(0)).add(&step.weight);
    }
    Ok(steps)
}

fn lattice<W: Weight>(steps: &[Step<W>], kept: u64) -> Option<Lattice> {
    let values = || steps.iter().flat_map(|step| &step.worth.values).copied();
    let (least, most) = (values().min()?, values().max()?);
    least.checked_mul(kept as i64).and(most.checked_mul(kept as i64))?;
    let stride = values().fold(0, |stride, value| gcd(value.abs_diff(least), stride)).max(1);
    let lattice = Lattice { least, stride, width: most.abs_diff(least) / stride };
    (lattice.slots(kept) <= Budget::MAX_OUTCOMES).then_some(lattice)
}

struct Walk<'a, W> {
    lots: &'a [Lot<W>],
    /// In the order of the walk.
    window: Range<u64>,
    lattice: Lattice,
    /// The size of a weight in bits, and the cost of a product.
    prices: (u64, u64),
    /// A state's key has a digit for each lot: how many of its dice are placed.
    digits: Vec<u64>,
    states: BTreeMap<u64, (u64, Tally<W>)>,
    slots_held: u64,
    /// The weight of each lot's values that are still to come.
    left: Vec<W>,
    done: Tally<W>,
}

impl<'a, W: Weight> Walk<'a, W> {
    fn new(
        lots: &'a [Lot<W>],
        window: Range<u64>,
        lattice: Lattice,
        prices: (u64, u64),
    ) -> Result<Self, TooLarge> {
        let mut digits = vec![1u64];
        for (index, lot) in lots.iter().enumerate() {
            digits.push(digits[index].checked_mul(lot.count + 1).ok_or(TooLarge::Work)?);
        }
        Ok(Self {
            lots,
            lattice,
            prices,
            digits,
            states: BTreeMap::from([(0, (0, Tally::start(lattice)))]),
            slots_held: 0,
            left: lots.iter().map(|lot| lot.die.total.clone()).collect(),
            done: Tally::empty(lattice, window.end - window.start),
            window,
        })
    }

    fn take(&mut self, step: &Step<W>, budget: &mut Budget) -> Result<(), TooLarge> {
        let (Range { start, end }, (bits, product)) = (self.window.clone(), self.prices);
        let kept = |placed: u64| placed.clamp(start, end) - start;
        let mut worths: Vec<Option<Distribution<W>>> = vec![None; (end - start) as usize + 1];
        let mut odds = Vec::new();
        // States only grow, so taking the fullest first lets them be changed in place.
        for key in self.states.keys().rev().copied().collect::<Vec<_>>() {
            let Some((placed, mut tally)) = self.states.remove(&key) else { continue };
            let (unplaced, needed) = (self.unplaced(key, step.lot), end - placed);
            budget.spend(if W::EXACT { needed * 4 * product } else { unplaced * 30 })?;
            let fewest = if step.later.is_some() { 1 } else { unplaced.min(needed) };
            binomials(&mut odds, unplaced, needed, step);
            for (shown, factor) in (0u64..).zip(&odds).skip(fewest.max(1) as usize) {
                let terms = kept(placed + shown) - kept(placed);
                let worth = match &mut worths[terms as usize] {
                    Some(worth) => worth,
                    unknown => {
                        let mut worth = step.worth.repeated(terms, budget)?;
                        worth.rescale(&power(&step.worth.total, terms));
                        unknown.insert(worth)
                    }
                };
                budget.spend(SORTED + (tally.len() + 1) * worth.len() * product)?;
                if shown == needed {
                    let factor = factor.times(&self.other_dice(key, step.lot));
                    self.done.add(&tally, worth, &factor);
                    continue;
                }
                let (key, terms) = (key + shown * self.digits[step.lot], kept(placed + shown));
                if !self.states.contains_key(&key) {
                    self.slots_held += self.lattice.slots(terms) + 16;
                    room_for(self.slots_held / 8, bits)?;
                }
                let empty = || (placed + shown, Tally::empty(self.lattice, terms));
                self.states.entry(key).or_insert_with(empty).1.add(&tally, worth, factor);
            }
            if step.later.is_some() || unplaced == 0 {
                if !W::EXACT {
                    tally.scale(&odds[0]);
                }
                self.states.insert(key, (placed, tally));
            }
        }
        self.left[step.lot] = step.later.clone().unwrap_or(W::count(0));
        Ok(())
    }

    fn unplaced(&self, key: u64, lot: usize) -> u64 {
        self.lots[lot].count - key % self.digits[lot + 1] / self.digits[lot]
    }

    /// The ways in which the unplaced dice of the other lots can fall.
    fn other_dice(&self, key: u64, lot: usize) -> W {
        let others = (0..self.lots.len()).filter(|&other| W::EXACT && other != lot);
        others.fold(W::count(1), |ways, other| {
            ways.times(&power(&self.left[other], self.unplaced(key, other)))
        })
    }
}

/// Sets `odds[k]` to the weight of `k` of the dice showing the step's value. `odds[needed]`, if
/// there are so many dice, is for that many or more.
///
/// Exact weights leave out the dice that stay unplaced, as later steps count them. Floats are
/// probabilities, so that they stay in range.
fn binomials<W: Weight>(odds: &mut Vec<W>, dice: u64, needed: u64, step: &Step<W>) {
    let (weight, later) = (&step.weight, step.later.clone().unwrap_or(W::count(0)));
    let mut either = later.clone();
    either.add(weight);
    odds.clear();
    if W::EXACT {
        let (mut ways, mut too_few) = (W::count(1), W::count(0));
        for k in 0..needed.min(dice + 1) {
            too_few = too_few.times(&later);
            too_few.add(&ways);
            let next = ways.times(&weight.times(&W::count(dice - k))).over(&W::count(k + 1));
            odds.push(core::mem::replace(&mut ways, next));
        }
        if needed <= dice {
            let mut enough = power(&either, dice);
            enough.subtract(&too_few.times(&power(&later, dice + 1 - needed)));
            odds.push(enough);
        }
        return;
    }
    // Going outward from the mode, every ratio is below 1 and nothing overflows.
    let share = if later.is_zero() { 1.0 } else { weight.ratio(&either) };
    let mode = (((dice + 1) as f64 * share) as u64).min(dice);
    odds.resize(dice as usize + 1, W::count(0));
    odds[mode as usize] = W::count(1);
    let ratio = |k: u64| (weight.times(&W::count(dice - k)), later.times(&W::count(k + 1)));
    for k in mode..dice {
        let (up, down) = ratio(k);
        odds[k as usize + 1] = odds[k as usize].times(&up.over(&down));
    }
    for k in (0..mode).rev().filter(|_| !later.is_zero()) {
        let (up, down) = ratio(k);
        odds[k as usize] = odds[k as usize + 1].times(&down.over(&up));
    }
    while odds.len() as u64 > needed + 1 {
        let last = odds.swap_remove(odds.len() - 1);
        odds[needed as usize].add(&last);
    }
    let all = super::weight::sum_of(odds.iter());
    odds.iter_mut().for_each(|weight| *weight = weight.over(&all));
}
