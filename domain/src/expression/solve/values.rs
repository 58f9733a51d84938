//! Arithmetic on distributions of exact values.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::arithmetic::{Function, Operator};
use super::{Values, multiset};
use crate::Fraction;
use crate::fraction::gcd;
use crate::odds::{Bounds, Budget, Distribution, Lot, TooLarge, Weight, ranked_sum};

/// Up to so many pairs of outcomes, trying each is as fast as anything.
const FEW_PAIRS: u64 = 64;

pub(super) fn call<W: Weight>(
    function: Function,
    argument: Values<W>,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    argument.map(
        budget,
        |value| function.apply(value).ok_or(TooLarge::Overflow),
        |cut| function.within(cut),
    )
}

pub(super) fn operate<W: Weight>(
    operator: Operator,
    a: Values<W>,
    b: Values<W>,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    let many = a.len().min(b.len()) > 1 && a.len() * b.len() > FEW_PAIRS;
    let pair = [a, b];
    match operator {
        Operator::Add if many && let Some((whole, scale)) = scaled(&pair) => {
            return Ok(unscaled(whole[0].plus(&whole[1], budget)?, scale));
        }
        Operator::Compare(_) if many => {
            let [a, b] = pair;
            let difference = operate(Operator::Add, a, call(Function::Negate, b, budget)?, budget)?;
            return operate(operator, difference, Distribution::certain(Fraction::ZERO), budget);
        }
        Operator::Least | Operator::Greatest
            if many && pair.iter().all(|odds| odds.tail.is_none()) =>
        {
            return ranked(&pair, if operator == Operator::Least { 0..1 } else { 1..2 }, budget);
        }
        _ => {}
    }
    let apply = |&a: &Fraction, &b: &Fraction| operator.apply(a, b).ok_or(TooLarge::Overflow);
    pair[0].combine(&pair[1], budget, apply, |a, b| operator.within(a, b))
}

/// The sum of the members whose ranks, from the lowest, are in `window`.
pub(super) fn ranked<W: Weight>(
    members: &[Values<W>],
    window: Range<u64>,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    let zero = Distribution::certain(Fraction::ZERO);
    if window == (0..members.len() as u64) {
        return members
            .iter()
            .try_fold(zero, |sum, member| operate(Operator::Add, sum, member.clone(), budget));
    }
    if let Some((whole, scale)) = scaled(members) {
        let mut lots: Vec<Lot<W>> = Vec::new();
        for die in whole {
            Lot::add(&mut lots, die, 1);
        }
        if let Some(sum) = ranked_sum(lots, window.clone(), &|value, _| Ok(value), budget)? {
            return Ok(unscaled(sum, scale));
        }
    }

    let window = window.start as usize..window.end as usize;
    let sum = |values: &[Fraction]| {
        values.iter().try_fold(Fraction::ZERO, |sum, &value| sum.checked_add(value))
    };
    // The sum is least when every member is, and greatest likewise.
    let extreme = |end: fn(&Values<W>) -> Option<Fraction>, endless_rank: i8| {
        let mut ends: Vec<_> = members
            .iter()
            .map(|m| end(m).map_or((endless_rank, None), |end| (0, Some(end))))
            .collect();
        ends.sort_unstable();
        sum(&ends[window.clone()].iter().map(|end| end.1).collect::<Option<Vec<_>>>()?)
    };
    let bounds = Bounds { low: extreme(Values::min, -1), high: extreme(Values::max, 1) };
    let mut pools = Distribution::certain(Vec::new());
    for member in members {
        pools = multiset::merged(&pools, &multiset::singles(member.clone(), budget)?, budget)?;
    }
    pools.map(budget, |pool| sum(&pool[window.clone()]).ok_or(TooLarge::Overflow), |_| bounds)
}

/// The distributions as whole numbers of one common unit, and how many units make 1.
fn scaled<W: Weight>(all: &[Values<W>]) -> Option<(Vec<Distribution<W>>, i64)> {
    let ends = |odds: &Values<W>| {
        odds.cut_bounds().into_iter().flat_map(|cut| [cut.low, cut.high]).flatten()
    };
    let values = || all.iter().flat_map(|odds| odds.values.iter().copied().chain(ends(odds)));
    let scale = values().map(Fraction::denominator).try_fold(1i64, |scale, denominator| {
        scale.checked_mul(denominator / gcd(scale as u64, denominator as u64) as i64)
    })?;
    let units = |value: Fraction| value.numerator().checked_mul(scale / value.denominator());
    values().try_for_each(|value| units(value).map(drop))?;
    let whole =
        all.iter().map(|odds| odds.clone().map_rising(|value| units(value).unwrap_or_default()));
    Some((whole.collect(), scale))
}

fn unscaled<W: Weight>(odds: Distribution<W>, scale: i64) -> Values<W> {
    odds.map_rising(|units| Fraction::new(units, scale).unwrap_or(Fraction::ZERO))
}
