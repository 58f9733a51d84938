//! What a grid says about each item: its rank, and whether it stands out or is outclassed.

use super::balance::Distinct;
use super::{Cell, Grid};
use crate::parallel;

/// Means this close, relatively, are a tie and not a win.
const TIE: f64 = 1e-9;
/// Quartiles of fewer items say nothing about outliers.
const FEWEST_FOR_OUTLIERS: usize = 8;

/// How one weapon or armour does across its grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its position among the grid's weapons or armours.
    pub index: usize,
    /// The mean damage dealt or taken, over all match-ups.
    pub mean_damage: f64,
    /// The mean hits to kill, over the match-ups that can end.
    pub mean_hits: Option<f64>,
    /// The match-ups in which the weapon cannot kill.
    pub cannot_kill: usize,
    /// The nearest item in rank that is never worse in hits to kill, and sometimes better.
    pub beaten_by: Option<usize>,
    /// Whether it lies far from the rest.
    pub outlier: Option<Outlier>,
}

/// An item outside Tukey's fences, on a logarithmic scale: of mean damage for a weapon, and of
/// mean hits for an armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlier {
    /// Far better than the rest.
    Strong,
    /// Far worse than the rest.
    Weak,
}

impl Grid {
    /// The weapons, best first: the fewest match-ups that cannot kill, then the fewest hits.
    pub fn weapon_standings(&self) -> Vec<Standing> {
        let cell = |weapon, armor| self.distinct_cell(weapon, armor);
        standings(&self.rows, &self.columns, cell, 1.0, |standing| Some(standing.mean_damage))
    }

    /// The armours, best first: the most weapons that cannot kill, then the most hits.
    pub fn armor_standings(&self) -> Vec<Standing> {
        let cell = |armor, weapon| self.distinct_cell(weapon, armor);
        standings(&self.columns, &self.rows, cell, -1.0, |standing| standing.mean_hits)
    }
}

/// `sign` is 1 where fewer hits are better, and -1 where more are.
fn standings(
    items: &Distinct,
    opponents: &Distinct,
    cell: impl Fn(usize, usize) -> Cell + Sync,
    sign: f64,
    strength: fn(&Standing) -> Option<f64>,
) -> Vec<Standing> {
    if opponents.first.is_empty() {
        return Vec::new();
    }
    let mut copies = vec![0; opponents.first.len()];
    opponents.class_of.iter().for_each(|&class| copies[class] += 1);
    let mut classes: Vec<Standing> = parallel::map(items.first.len(), |class| {
        average(class, copies.iter().enumerate().map(|(o, &n)| (cell(class, o), n)))
    });
    let rank = |s: &Standing| {
        [s.cannot_kill as f64, s.mean_hits.unwrap_or(0.0), -s.mean_damage].map(|key| key * sign)
    };
    classes.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));

    let beats = |better: usize, worse: usize| {
        let mut wins = false;
        for opponent in 0..copies.len() {
            let (a, b) = (cell(better, opponent).hits, cell(worse, opponent).hits);
            if a == b || (a - b).abs() <= TIE * a.min(b) {
                continue;
            } else if sign * a > sign * b {
                return false;
            }
            wins = true;
        }
        wins
    };
    let beaten_by: Vec<Option<usize>> = parallel::map(classes.len(), |place| {
        let above = classes[..place].iter().rev().map(|standing| standing.index);
        above.into_iter().find(|&better| beats(better, classes[place].index))
    });

    let mut members = vec![Vec::new(); classes.len()];
    items.class_of.iter().enumerate().for_each(|(item, &class)| members[class].push(item));
    let mut ranked = Vec::with_capacity(items.class_of.len());
    for (class, beaten_by) in classes.into_iter().zip(beaten_by) {
        let beaten_by = beaten_by.map(|better| items.first[better]);
        let each = |&index| Standing { index, beaten_by, ..class.clone() };
        ranked.extend(members[class.index].iter().map(each));
    }
    mark_outliers(&mut ranked, strength);
    ranked
}

fn average(index: usize, cells: impl Iterator<Item = (Cell, usize)>) -> Standing {
    let (mut damage, mut hits, mut all, mut cannot_kill) = (0.0, 0.0, 0, 0);
    for (cell, copies) in cells {
        damage += cell.damage * copies as f64;
        all += copies;
        match cell.mean_hits() {
            Some(mean) => hits += mean * copies as f64,
            None => cannot_kill += copies,
        }
    }
    Standing {
        index,
        mean_damage: damage / all as f64,
        mean_hits: (cannot_kill < all).then(|| hits / (all - cannot_kill) as f64),
        cannot_kill,
        beaten_by: None,
        outlier: None,
    }
}

fn mark_outliers(standings: &mut [Standing], strength: fn(&Standing) -> Option<f64>) {
    let level = |standing: &Standing| strength(standing).filter(|&s| s > 0.0).map(f64::ln);
    let mut levels: Vec<f64> = standings.iter().filter_map(level).collect();
    if levels.len() < FEWEST_FOR_OUTLIERS {
        return;
    }
    levels.sort_by(f64::total_cmp);
    let (low, high) = (levels[levels.len() / 4], levels[levels.len() - 1 - levels.len() / 4]);
    // Among near-identical items, a few percent is not worth a designer's attention.
    let reach = (1.5 * (high - low)).max(1.25f64.ln());
    for standing in standings {
        standing.outlier = match level(standing) {
            Some(level) if level > high + reach => Some(Outlier::Strong),
            Some(level) if level < low - reach => Some(Outlier::Weak),
            _ => None,
        };
    }
}
