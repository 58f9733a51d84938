//! What has moved since an earlier balance run.

use std::collections::{HashMap, VecDeque};

use super::Grid;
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
    let mut old: HashMap<PairName<'b>, VecDeque<Figures>> = HashMap::new();
    baseline.for_each(|(pair, figures)| old.entry(pair).or_default().push_back(figures));
    let (mut moved, mut added, mut matched) = (Vec::new(), 0, 0);
    for (grid, (weapon, armor)) in
        grids.iter().flat_map(|grid| grid.pairs().map(move |pair| (grid, pair)))
    {
        let pair = (
            grid.name(),
            grid.weapons()[weapon].name.as_str(),
            grid.armors()[armor].0.name.as_str(),
        );
        let Some(before) = old.get_mut(&pair).and_then(VecDeque::pop_front) else {
            added += 1;
            continue;
        };
        matched += 1;
        let cell = grid.cell(weapon, armor);
        let (dps, time) = grid.pace(weapon, cell.mean_damage(), cell.mean_hits()).unzip();
        let after = [Some(cell.mean_damage()), cell.mean_hits(), dps, time.flatten()];
        let timed = before[2].and(after[2]).is_some();
        let changes =
            before.iter().zip(after).take(if timed { 4 } else { 2 }).map(|pair| match pair {
                (&Some(before), Some(after)) if before != after => (after - before).abs() / before,
                (before, after) if before.is_some() != after.is_some() => f64::INFINITY,
                _ => 0.0,
            });
        let change = changes.fold(0.0, f64::max);
        moved.extend((change > NOISE).then_some(Move { pair, before, after, change }));
    }
    if matched == 0 {
        return Err(Error::invalid("the baseline has none of these pairs"));
    }
    moved.sort_by(|a, b| b.change.total_cmp(&a.change));
    let beyond = moved.partition_point(|own| own.change > tolerance + NOISE);
    Ok(Drift {
        moved,
        tolerance,
        beyond,
        unmatched: (added, old.values().map(VecDeque::len).sum()),
    })
}
