//! How many of a lot's unplaced dice show the value that the walk has come to.

use alloc::vec::Vec;

use super::steps::Step;
use crate::odds::Weight;
use crate::odds::weight::{power, sum_of};

/// Sets `odds[k]` to the weight of `k` of the `dice` showing the step's value, and the rest a later
/// one. `odds[needed]`, if there are so many dice, is for that many or more: they fill the window.
pub(super) fn binomials<W: Weight>(odds: &mut Vec<W>, dice: u64, needed: u64, step: &Step<W>) {
    let later = step.later.clone().unwrap_or(W::count(0));
    odds.clear();
    if W::EXACT {
        as_counts(odds, dice, needed, &step.weight, &later);
    } else {
        as_probabilities(odds, dice, needed, &step.weight, &later);
    }
}

/// `C(dice, k) × weight^k`. This leaves out the dice that stay unplaced, as later steps count them.
/// No step follows a full window, so its count does take in every die.
fn as_counts<W: Weight>(odds: &mut Vec<W>, dice: u64, needed: u64, weight: &W, later: &W) {
    let mut ways = W::count(1);
    // The ways for too few to show it, by Horner's rule, but for a last power of `later`.
    let mut too_few = W::count(0);
    for k in 0..needed.min(dice + 1) {
        too_few = too_few.times(later);
        too_few.add(&ways);
        let next = ways.times(&weight.times(&W::count(dice - k))).over(&W::count(k + 1));
        odds.push(ways);
        ways = next;
    }
    if needed <= dice {
        let mut enough = power(&sum_of([later, weight]), dice);
        enough.subtract(&too_few.times(&power(later, dice + 1 - needed)));
        odds.push(enough);
    }
}

/// Counts would overflow a float, so these are probabilities. Each comes from its neighbour, going
/// outward from the likeliest, so that every ratio is below 1.
fn as_probabilities<W: Weight>(odds: &mut Vec<W>, dice: u64, needed: u64, weight: &W, later: &W) {
    let share = if later.is_zero() { 1.0 } else { weight.ratio(&sum_of([later, weight])) };
    let likeliest = (((dice + 1) as f64 * share) as u64).min(dice);
    odds.resize(dice as usize + 1, W::count(0));
    odds[likeliest as usize] = W::count(1);

    // `odds[k + 1] / odds[k]` is `numerator(k) / denominator(k)`.
    let numerator = |k: u64| weight.times(&W::count(dice - k));
    let denominator = |k: u64| later.times(&W::count(k + 1));
    for k in likeliest..dice {
        odds[k as usize + 1] = odds[k as usize].times(&numerator(k).over(&denominator(k)));
    }
    if !later.is_zero() {
        for k in (0..likeliest).rev() {
            odds[k as usize] = odds[k as usize + 1].times(&denominator(k).over(&numerator(k)));
        }
    }

    while odds.len() as u64 > needed + 1
        && let Some(more_than_needed) = odds.pop()
    {
        odds[needed as usize].add(&more_than_needed);
    }
    let all = sum_of(odds.iter());
    for weight in odds {
        *weight = weight.over(&all);
    }
}
