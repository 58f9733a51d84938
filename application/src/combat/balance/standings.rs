//! What a grid says about each item: its rank, and whether it stands out or is outclassed.
//!
//! Items with the same statistics fare alike, so each class of them is averaged, ranked and
//! compared once, and its members then share the result. An item can only be outclassed by one that
//! ranks above it, so only those are tried, the nearest first.

use std::cmp::Ordering;

use super::grid::{Cell, Distinct, Grid};
use crate::parallel;

/// Means this close, relatively, are a tie and not a win.
const TIE: f64 = 1e-9;
/// Quartiles of fewer items say nothing about outliers.
const FEWEST_FOR_OUTLIERS: usize = 8;
/// Tukey's fences lie this many interquartile ranges beyond the quartiles.
const FENCE: f64 = 1.5;
/// Among near-identical items a few percent is not worth a designer's attention, so a fence is at
/// least this factor away from its quartile.
const NEAREST_FENCE: f64 = 1.25;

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
        Contest { grid: self, ranked: Ranked::Weapons }.standings()
    }

    /// The armours, best first: the most weapons that cannot kill, then the most hits.
    pub fn armor_standings(&self) -> Vec<Standing> {
        Contest { grid: self, ranked: Ranked::Armors }.standings()
    }
}

#[derive(Clone, Copy)]
enum Ranked {
    Weapons,
    Armors,
}

impl Ranked {
    /// Turns the order in which a weapon is better into the one in which this side is.
    fn orient(self, for_a_weapon: Ordering) -> Ordering {
        match self {
            Self::Weapons => for_a_weapon,
            Self::Armors => for_a_weapon.reverse(),
        }
    }

    /// The figure by which an item may be an outlier.
    fn strength(self, standing: &Standing) -> Option<f64> {
        match self {
            Self::Weapons => Some(standing.mean_damage),
            Self::Armors => standing.mean_hits,
        }
    }
}

/// One side of a grid, whose opponents are the other side. Both are counted in classes.
struct Contest<'a> {
    grid: &'a Grid,
    ranked: Ranked,
}

impl Contest<'_> {
    fn items(&self) -> &Distinct {
        match self.ranked {
            Ranked::Weapons => &self.grid.rows,
            Ranked::Armors => &self.grid.columns,
        }
    }

    fn opponents(&self) -> &Distinct {
        match self.ranked {
            Ranked::Weapons => &self.grid.columns,
            Ranked::Armors => &self.grid.rows,
        }
    }

    fn cell(&self, class: usize, opponent: usize) -> Cell {
        match self.ranked {
            Ranked::Weapons => self.grid.distinct_cell(class, opponent),
            Ranked::Armors => self.grid.distinct_cell(opponent, class),
        }
    }

    fn standings(&self) -> Vec<Standing> {
        if self.opponents().count() == 0 {
            return Vec::new();
        }
        let classes = self.ranked_classes();
        let beaten_by = parallel::map(classes.len(), |place| {
            let mut above = classes[..place].iter().rev().map(|standing| standing.index);
            above.find(|&better| self.outclasses(better, classes[place].index))
        });

        let items = self.items();
        let mut members = vec![Vec::new(); items.count()];
        for (item, &class) in items.class_of.iter().enumerate() {
            members[class].push(item);
        }
        let mut standings = Vec::with_capacity(items.class_of.len());
        for (class, beaten_by) in classes.into_iter().zip(beaten_by) {
            let beaten_by = beaten_by.map(|better| items.first[better]);
            for &index in &members[class.index] {
                standings.push(Standing { index, beaten_by, ..class.clone() });
            }
        }
        mark_outliers(&mut standings, self.ranked);
        standings
    }

    /// The standing of each class, best first. Its `index` is that of the class.
    fn ranked_classes(&self) -> Vec<Standing> {
        let mut copies = vec![0; self.opponents().count()];
        for &opponent in &self.opponents().class_of {
            copies[opponent] += 1;
        }
        let mut classes = parallel::map(self.items().count(), |class| self.average(class, &copies));
        let weakness = |standing: &Standing| {
            (standing.cannot_kill, standing.mean_hits.unwrap_or(0.0), -standing.mean_damage)
        };
        classes.sort_by(|a, b| {
            self.ranked.orient(weakness(a).partial_cmp(&weakness(b)).unwrap_or(Ordering::Equal))
        });
        classes
    }

    /// The means of a class over all opponents, each class of which has so many `copies`.
    fn average(&self, class: usize, copies: &[usize]) -> Standing {
        let mut damage = 0.0;
        let mut hits = 0.0;
        let mut cannot_kill = 0;
        for (opponent, &count) in copies.iter().enumerate() {
            let cell = self.cell(class, opponent);
            damage += cell.damage * count as f64;
            match cell.mean_hits() {
                Some(mean) => hits += mean * count as f64,
                None => cannot_kill += count,
            }
        }
        let matchups = self.opponents().class_of.len();
        let can_kill = matchups - cannot_kill;
        Standing {
            index: class,
            mean_damage: damage / matchups as f64,
            mean_hits: (can_kill > 0).then(|| hits / can_kill as f64),
            cannot_kill,
            beaten_by: None,
            outlier: None,
        }
    }

    /// Whether the class `better` is never worse than the class `worse`, and sometimes better.
    fn outclasses(&self, better: usize, worse: usize) -> bool {
        let mut wins_once = false;
        for opponent in 0..self.opponents().count() {
            let a = self.cell(better, opponent).hits;
            let b = self.cell(worse, opponent).hits;
            // Two that can never kill are equal, and their difference is not a number.
            if a == b || (a - b).abs() <= TIE * a.min(b) {
                continue;
            }
            if self.ranked.orient(a.total_cmp(&b)).is_gt() {
                return false;
            }
            wins_once = true;
        }
        wins_once
    }
}

fn mark_outliers(standings: &mut [Standing], ranked: Ranked) {
    let level_of = |standing: &Standing| {
        ranked.strength(standing).filter(|&strength| strength > 0.0).map(f64::ln)
    };
    let mut levels: Vec<f64> = standings.iter().filter_map(level_of).collect();
    if levels.len() < FEWEST_FOR_OUTLIERS {
        return;
    }
    levels.sort_by(f64::total_cmp);
    let lower_quartile = levels[levels.len() / 4];
    let upper_quartile = levels[levels.len() - 1 - levels.len() / 4];
    let to_fence = (FENCE * (upper_quartile - lower_quartile)).max(NEAREST_FENCE.ln());
    for standing in standings {
        standing.outlier = match level_of(standing) {
            Some(level) if level > upper_quartile + to_fence => Some(Outlier::Strong),
            Some(level) if level < lower_quartile - to_fence => Some(Outlier::Weak),
            _ => None,
        };
    }
}
