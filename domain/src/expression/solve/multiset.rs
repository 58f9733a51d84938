//! The general method for pools: follow every set of values that the dice can show.
//!
//! It is slow, and serves what the others cannot, such as a reroll between two keeps.

use alloc::vec;
use alloc::vec::Vec;

use super::super::dice::{self, Modifier};
use super::die::{Odds, Pool, chain, each, split};
use crate::odds::{Bounds, Budget, Distribution, SORTED, TooLarge, Weight, Worth};

/// The odds of each sorted list of values.
type Pools<W, V = i64> = Distribution<W, Vec<V>>;

pub(super) fn singles<W: Weight, V: Ord + Clone>(
    die: Distribution<W, V>,
    budget: &mut Budget,
) -> Result<Pools<W, V>, TooLarge> {
    die.map(budget, |value| Ok(vec![value]), |_| Bounds::ENDLESS)
}

pub(super) fn merged<W: Weight, V: Ord + Clone>(
    a: &Pools<W, V>,
    b: &Pools<W, V>,
    budget: &mut Budget,
) -> Result<Pools<W, V>, TooLarge> {
    let longest = |pools: &Pools<W, V>| pools.values.iter().map(Vec::len).max().unwrap_or(0) as u64;
    budget.spend((a.len() * b.len()).saturating_mul((longest(a) + longest(b) + 8) * SORTED))?;
    let merge = |a: &Vec<V>, b: &Vec<V>| {
        let mut both = [a.as_slice(), b].concat();
        both.sort();
        Ok(both)
    };
    a.combine(b, budget, merge, |_, _| Bounds::ENDLESS)
}

impl<W: Weight> Pool<'_, W> {
    pub(super) fn by_multisets(
        &self,
        count: u64,
        modifiers: &[Modifier],
        worth: Worth<'_, W>,
        budget: &mut Budget,
    ) -> Odds<W> {
        let mut pools = Distribution::certain(Vec::new());
        let mut runs = modifiers.split_inclusive(|modifier| modifier.keep().is_some());
        if let Some((last, first)) = runs.next().and_then(<[_]>::split_last) {
            let die = self.spread(self.fresh.clone(), first, budget)?;
            pools = gathered((0..count).map(|_| &die), last, budget)?;
        }
        for (last, first) in runs.filter_map(<[_]>::split_last) {
            let next = |pool: &Vec<i64>, budget: &mut Budget| {
                let spread = pool
                    .iter()
                    .map(|&value| self.spread(Distribution::certain(value), first, budget));
                gathered(spread.collect::<Result<Vec<_>, _>>()?.iter(), last, budget)
            };
            pools = pools.then(budget, next, |_| Bounds::ENDLESS)?;
        }
        let sum = |pool: &Vec<i64>, budget: &mut Budget| {
            pool.iter().try_fold(Distribution::certain(0), |sum, &value| {
                sum.plus(&worth(Distribution::certain(value), budget)?, budget)
            })
        };
        pools.then(budget, sum, |_| Bounds::ENDLESS)
    }

    /// The dice that one die becomes. No modifier is a keep.
    fn spread(
        &self,
        die: Distribution<W>,
        modifiers: &[Modifier],
        budget: &mut Budget,
    ) -> Result<Pools<W>, TooLarge> {
        let Some((modifier, later)) = modifiers.split_first() else { return singles(die, budget) };
        let Some(explosion) = modifier.adds_dice() else {
            return self.spread(self.changed(die, &[*modifier], budget)?, later, budget);
        };
        let mut spread = |parts| each(parts, |die| self.spread(die, later, budget));
        let [matching, other] = spread(split(&die, explosion.condition(self.faces)))?;
        let Some((weight, first)) = matching else { return Distribution::mixture(other, budget) };
        let extra = spread(self.extra_rolls(explosion))?;
        let (depth, beyond) = match explosion.depth {
            Some(depth) => (depth.into(), Distribution::certain(Vec::new())),
            None => (self.depth(&extra), Distribution::somewhere(Bounds::ENDLESS)),
        };
        let extras = chain(&extra, depth, beyond, &merged, budget)?;
        let exploded = (weight, merged(&first, &extras, budget)?);
        Distribution::mixture(other.into_iter().chain([exploded]), budget)
    }
}

/// The pool of all these dice after a keep. One that keeps can act early, which leaves far fewer
/// pools on the way.
fn gathered<'a, W: Weight + 'a>(
    mut dice: impl Iterator<Item = &'a Pools<W>>,
    keep: &Modifier,
    budget: &mut Budget,
) -> Result<Pools<W>, TooLarge> {
    let apply = |pools: Pools<W>, budget: &mut Budget| {
        let kept = |pool: Vec<i64>| {
            let window = dice::window(pool.len() as u64, keep.keep());
            Ok(pool[window.start as usize..window.end as usize].to_vec())
        };
        pools.map(budget, kept, |_| Bounds::ENDLESS)
    };
    if keep.keep().is_some_and(|keep| keep.drop) {
        let all =
            dice.try_fold(Distribution::certain(Vec::new()), |all, die| merged(&all, die, budget))?;
        return apply(all, budget);
    }
    dice.try_fold(Distribution::certain(Vec::new()), |all, die| {
        let die = apply(die.clone(), budget)?;
        apply(merged(&all, &die, budget)?, budget)
    })
}
