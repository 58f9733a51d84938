//! What has moved since an earlier balance run.

use std::collections::{HashMap, VecDeque};

use super::grid::Grid;
use crate::{Error, Result};

/// Means this close, relatively, differ only by rounding.
const NOISE: f64 = 1e-9;

/// A pair's tier, weapon and armour.
pub type PairName<'a> = (Option<&'a str>, &'a str, &'a str);
/// A pair's mean damage, mean hits, damage a second and time to kill.
pub type Figures = [Option<f64>; 4];

/// A pair whose figures have changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move<'a> {
    /// Which.
    pub pair: PairName<'a>,
    /// What they were.
    pub before: Figures,
    /// What they are.
    pub after: Figures,
    /// The greatest relative change, which is infinite if the pair has gained or lost its kill.
    pub change: f64,
}

/// How a run differs from its baseline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drift<'a> {
    /// The pairs that changed, the greatest change first.
    pub moved: Vec<Move<'a>>,
    /// The change that is allowed.
    pub tolerance: f64,
    /// How many of them changed by more.
    pub beyond: usize,
    /// How many pairs are only in the run, and how many only in the baseline.
    pub unmatched: (usize, usize),
}

/// Compares pairs by name. Those with the same names are taken in order.
pub fn compare_with_baseline<'a, 'b>(
    grids: &'a [Grid],
    baseline: impl Iterator<Item = (PairName<'b>, Figures)>,
    tolerance: f64,
) -> Result<Drift<'a>>
where
    'a: 'b,
{
    let mut earlier: HashMap<PairName<'b>, VecDeque<Figures>> = HashMap::new();
    for (pair, figures) in baseline {
        earlier.entry(pair).or_default().push_back(figures);
    }
    let mut moved = Vec::new();
    let mut added = 0;
    let mut matched = 0;
    for grid in grids {
        for (weapon, armor) in grid.pairs() {
            let pair = pair_name(grid, weapon, armor);
            let Some(before) = earlier.get_mut(&pair).and_then(VecDeque::pop_front) else {
                added += 1;
                continue;
            };
            matched += 1;
            let after = figures(grid, weapon, armor);
            let change = greatest_change(before, after);
            if change > NOISE {
                moved.push(Move { pair, before, after, change });
            }
        }
    }
    if matched == 0 {
        return Err(Error::invalid("the baseline has none of these pairs"));
    }
    moved.sort_by(|a, b| b.change.total_cmp(&a.change));
    let beyond = moved.partition_point(|pair| pair.change > tolerance + NOISE);
    let gone = earlier.values().map(VecDeque::len).sum();
    Ok(Drift { moved, tolerance, beyond, unmatched: (added, gone) })
}

fn pair_name(grid: &Grid, weapon: usize, armor: usize) -> PairName<'_> {
    let (armor, _) = &grid.armors()[armor];
    (grid.name(), &grid.weapons()[weapon].name, &armor.name)
}

fn figures(grid: &Grid, weapon: usize, armor: usize) -> Figures {
    let cell = grid.cell(weapon, armor);
    let (dps, time) = grid.pace(weapon, cell.mean_damage(), cell.mean_hits()).unzip();
    [Some(cell.mean_damage()), cell.mean_hits(), dps, time.flatten()]
}

/// Pace is compared only if the weapon had an interval in both runs.
fn greatest_change(before: Figures, after: Figures) -> f64 {
    let [old_damage, old_hits, old_dps, old_time] = before;
    let [damage, hits, dps, time] = after;
    let of_means = change(old_damage, damage).max(change(old_hits, hits));
    if old_dps.is_none() || dps.is_none() {
        return of_means;
    }
    of_means.max(change(old_dps, dps)).max(change(old_time, time))
}

fn change(before: Option<f64>, after: Option<f64>) -> f64 {
    match (before, after) {
        _ if before == after => 0.0,
        (Some(before), Some(after)) => (after - before).abs() / before,
        _ => f64::INFINITY,
    }
}
