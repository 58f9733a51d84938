//! Arithmetic on distributions of exact values.
//!
//! Any operator can be solved by trying every pair of outcomes. Where there are many pairs, sums,
//! comparisons, `min` and `max` go instead to the fast solvers of [`crate::odds`]. Those work on
//! whole numbers, so fractions are first counted in a common unit.

use alloc::vec::Vec;
use core::ops::Range;
use core::slice;

use super::multiset;
use crate::Fraction;
use crate::expression::arithmetic::{Function, Operator};
use crate::expression::dice::{self, Rules};
use crate::fraction::gcd;
use crate::odds::{Bounds, Budget, Distribution, Lot, SORTED, TooLarge, Weight, ranked_sum};

/// Up to so many pairs of outcomes, trying each is as fast as anything. Chosen by trial.
const FEW_PAIRS: u64 = 64;

/// The arithmetic that the price of a pair of outcomes allows for.
const USUAL_OPERATION: u64 = 3 * SORTED;

/// The windows of ranks that keep the lesser and the greater of two.
const LESSER: Range<u64> = 0..1;
const GREATER: Range<u64> = 1..2;

pub(super) type Values<W> = Distribution<W, Fraction>;

/// Distributions as whole numbers of one unit.
struct InUnits<W> {
    odds: Vec<Distribution<W>>,
    units_in_one: i64,
}

/// The memory that a distribution takes, in outcomes with one word of weight.
pub(super) fn size<W: Weight>(odds: &Values<W>) -> u64 {
    odds.len() * (1 + odds.total.bits() / u64::from(u64::BITS))
}

/// The sum of `count` independent values like this one.
pub(super) fn repeated<W: Weight>(
    term: Values<W>,
    count: u64,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    if count == 1 {
        return Ok(term);
    }
    if let Some(whole) = in_units(slice::from_ref(&term), budget)? {
        return from_units(whole.odds[0].repeated(count, budget)?, whole.units_in_one, budget);
    }
    let mut sum = term.clone();
    for _ in 1..count {
        sum = operate(Operator::Add, sum, term.clone(), budget)?;
    }
    Ok(sum)
}

pub(super) fn call<W: Weight>(
    function: Function,
    argument: Values<W>,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    let apply = |value| function.apply(value).ok_or(TooLarge::Overflow);
    argument.map(budget, apply, |cut| function.within(cut))
}

pub(super) fn operate<W: Weight>(
    operator: Operator,
    left: Values<W>,
    right: Values<W>,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    let many_pairs = left.len().min(right.len()) > 1 && left.len() * right.len() > FEW_PAIRS;
    let all_listed = left.tail.is_none() && right.tail.is_none();
    let operands = [left, right];
    match operator {
        Operator::Add if many_pairs && let Some(whole) = in_units(&operands, budget)? => {
            let sum = whole.odds[0].plus(&whole.odds[1], budget)?;
            from_units(sum, whole.units_in_one, budget)
        }
        // Comparing two values is comparing their difference with 0.
        Operator::Compare(_) if many_pairs => {
            let [left, right] = operands;
            let opposite = call(Function::Negate, right, budget)?;
            let difference = operate(Operator::Add, left, opposite, budget)?;
            operate(operator, difference, Distribution::certain(Fraction::ZERO), budget)
        }
        Operator::Least if many_pairs && all_listed => ranked(&operands, LESSER, budget),
        Operator::Greatest if many_pairs && all_listed => ranked(&operands, GREATER, budget),
        _ => {
            let [left, right] = &operands;
            let work = operator.work(most_intricate(left), most_intricate(right));
            budget.spend(
                (left.len() * right.len()).saturating_mul(work.saturating_sub(USUAL_OPERATION)),
            )?;
            let apply =
                |&a: &Fraction, &b: &Fraction| operator.apply(a, b).ok_or(TooLarge::Overflow);
            left.combine(right, budget, apply, |a, b| operator.within(a, b))
        }
    }
}

/// The odds of a group of totals.
pub(super) fn group<W: Weight>(
    members: &[Values<W>],
    rules: &Rules,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    let window = dice::window(members.len() as u64, rules.keeps());
    if rules.successes.is_none() {
        return ranked(members, window, budget);
    }
    let kept = (window.end - window.start) as i64;
    let scores_within = |members: i64| Bounds {
        low: Some(if rules.failures.is_some() { -members } else { 0 }.into()),
        high: Some(members.into()),
    };
    if kept == members.len() as i64 {
        let mut scores = Vec::new();
        for member in members {
            let score = |value| Ok::<_, TooLarge>(rules.score_of_member(value));
            scores.push(member.clone().map(budget, score, |_| scores_within(1))?);
        }
        return ranked(&scores, window, budget);
    }
    let count = |pool: Vec<Fraction>| {
        let kept = &pool[window.start as usize..window.end as usize];
        sum_of(kept.iter().map(|&value| Some(rules.score_of_member(value))))
            .ok_or(TooLarge::Overflow)
    };
    as_lists(members, budget)?.map(budget, count, |_| scores_within(kept))
}

/// The sum of the members whose ranks, from the lowest, are in `window`.
fn ranked<W: Weight>(
    members: &[Values<W>],
    window: Range<u64>,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    if window == (0..members.len() as u64) {
        let mut sum = Distribution::certain(Fraction::ZERO);
        for member in members {
            sum = operate(Operator::Add, sum, member.clone(), budget)?;
        }
        return Ok(sum);
    }
    if let Some(whole) = in_units(members, budget)? {
        let mut lots = Vec::new();
        for member in whole.odds {
            if Lot::add(&mut lots, member, 1) == Lot::<W>::MOST {
                return Err(TooLarge::Work);
            }
        }
        if let Some(sum) = ranked_sum(lots, window.clone(), &|value, _| Ok(value), budget)? {
            return from_units(sum, whole.units_in_one, budget);
        }
    }
    ranked_by_multisets(members, window.start as usize..window.end as usize, budget)
}

fn ranked_by_multisets<W: Weight>(
    members: &[Values<W>],
    window: Range<usize>,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    let pools = as_lists(members, budget)?;
    let kept_sum = |pool: Vec<Fraction>| {
        sum_of(pool[window.clone()].iter().copied().map(Some)).ok_or(TooLarge::Overflow)
    };
    pools.map(budget, kept_sum, |_| bounds_of_ranked(members, window.clone()))
}

/// The odds of each sorted list of the members' values.
fn as_lists<W: Weight>(
    members: &[Values<W>],
    budget: &mut Budget,
) -> Result<Distribution<W, Vec<Fraction>>, TooLarge> {
    let mut lists = Distribution::certain(Vec::new());
    for member in members {
        lists = multiset::merged(&lists, &multiset::singles(member.clone(), budget)?, budget)?;
    }
    Ok(lists)
}

/// A ranked sum is least when every member is, and greatest likewise.
fn bounds_of_ranked<W: Weight>(members: &[Values<W>], window: Range<usize>) -> Bounds<Fraction> {
    // An endless end is `None`, which ranks first among the lows and last among the highs.
    let mut lows: Vec<Option<Fraction>> = members.iter().map(Values::min).collect();
    lows.sort_unstable();
    let mut highs: Vec<Option<Fraction>> = members.iter().map(Values::max).collect();
    highs.sort_unstable_by_key(|&high| (high.is_none(), high));
    Bounds { low: sum_of(lows.drain(window.clone())), high: sum_of(highs.drain(window)) }
}

/// `None` if any term is, or on overflow.
fn sum_of(mut terms: impl Iterator<Item = Option<Fraction>>) -> Option<Fraction> {
    terms.try_fold(Fraction::ZERO, |sum, term| sum.checked_add(term?))
}

/// The value on which arithmetic is slowest.
fn most_intricate<W: Weight>(odds: &Values<W>) -> Fraction {
    let length = |value: &Fraction| (value.denominator(), value.numerator().unsigned_abs());
    odds.values.iter().copied().max_by_key(length).unwrap_or(Fraction::ZERO)
}

/// `None` if the common unit is so small that a value overflows.
fn in_units<W: Weight>(
    all: &[Values<W>],
    budget: &mut Budget,
) -> Result<Option<InUnits<W>>, TooLarge> {
    budget.spend(all.iter().map(|odds| (odds.len() + size(odds)) * SORTED).sum())?;
    Ok(counted_in_units(all))
}

fn counted_in_units<W: Weight>(all: &[Values<W>]) -> Option<InUnits<W>> {
    let mut units_in_one = 1i64;
    for value in all.iter().flat_map(values_and_tail_ends) {
        let shared = gcd(units_in_one as u64, value.denominator() as u64) as i64;
        units_in_one = units_in_one.checked_mul(value.denominator() / shared)?;
    }
    let units = |value: Fraction| value.numerator().checked_mul(units_in_one / value.denominator());
    if all.iter().flat_map(values_and_tail_ends).any(|value| units(value).is_none()) {
        return None;
    }
    let whole =
        |odds: &Values<W>| odds.clone().map_rising(|value| units(value).unwrap_or_default());
    Some(InUnits { odds: all.iter().map(whole).collect(), units_in_one })
}

fn values_and_tail_ends<W: Weight>(odds: &Values<W>) -> impl Iterator<Item = Fraction> {
    let Bounds { low, high } = odds.cut_bounds().unwrap_or(Bounds::ENDLESS);
    odds.values.iter().copied().chain(low).chain(high)
}

fn from_units<W: Weight>(
    odds: Distribution<W>,
    units_in_one: i64,
    budget: &mut Budget,
) -> Result<Values<W>, TooLarge> {
    let reducing = Operator::Divide.work(Fraction::ONE, units_in_one.into());
    budget.spend(odds.len() * reducing)?;
    // The denominator is positive, so there is always a fraction.
    Ok(odds.map_rising(|units| Fraction::new(units, units_in_one).unwrap_or(Fraction::ZERO)))
}
