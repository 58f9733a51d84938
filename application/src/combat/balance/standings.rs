//! What a grid says about each item: its rank, and whether it stands out or is outclassed.
//!
//! Items with the same statistics fare alike, so each class of them is averaged, ranked and
//! compared once, and its members then share the result.
//!
//! Weapons that have an interval are judged by time, and the others by hits. Neither measure says
//! anything about the other, so each kind of weapon is compared only with its own.

use std::cmp::Ordering;

use oddsmith_domain::odds::Budget;

use super::dominance;
use super::fences::Fences;
use super::grid::{Cell, Distinct, Grid, Standing};
use crate::{Error, Result, Solver, parallel};

/// Among near-identical items a few percent is not worth a designer's attention, so a fence is at
/// least this factor away from its quartile.
const NEAREST_FENCE: f64 = 1.25;

impl Grid {
    /// The weapons, best first: the fewest match-ups that cannot kill, then the fewest hits.
    pub fn weapon_standings(&self) -> Vec<Standing> {
        match &self.standings {
            Some([weapons, _]) => weapons.clone(),
            None => self.contest(Ranked::Weapons, &Budget::default()),
        }
    }

    /// The armours, best first: the most weapons that cannot kill, then the most hits.
    pub fn armor_standings(&self) -> Vec<Standing> {
        match &self.standings {
            Some([_, armors]) => armors.clone(),
            None => self.contest(Ranked::Armors, &Budget::default()),
        }
    }

    /// Works out both standings ahead, and keeps them. In a large grid that takes seconds, which
    /// are thus spent once, and where `solver` can cancel them.
    pub fn rank(&mut self, solver: &Solver) -> Result<()> {
        let standings =
            [Ranked::Weapons, Ranked::Armors].map(|ranked| self.contest(ranked, &solver.budget));
        if solver.budget.is_cancelled() {
            return Err(Error::Cancelled);
        }
        self.standings = Some(standings);
        Ok(())
    }

    fn contest(&self, ranked: Ranked, budget: &Budget) -> Vec<Standing> {
        Contest { grid: self, ranked, budget }.standings()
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
}

/// One side of a grid, whose opponents are the other side. Both are counted in classes.
struct Contest<'a> {
    grid: &'a Grid,
    ranked: Ranked,
    budget: &'a Budget,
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
        let items = self.items();
        let mut members = vec![Vec::new(); items.count()];
        for (item, &class) in items.class_of.iter().enumerate() {
            members[class].push(item);
        }
        let mut standings = Vec::with_capacity(items.class_of.len());
        for class in self.ranked_classes() {
            for &index in &members[class.index] {
                standings.push(Standing { index, ..class.clone() });
            }
        }

        let (mut by_time, by_hits): (Vec<&mut Standing>, Vec<&mut Standing>) =
            standings.iter_mut().partition(|standing| self.interval(standing).is_some());
        by_time.sort_by(|a, b| {
            let seconds = |of: &Standing| of.mean_hits.unwrap_or(0.0) * self.time_of_hit(of);
            a.cannot_kill.cmp(&b.cannot_kill).then(seconds(a).total_cmp(&seconds(b)))
        });
        for mut rivals in [by_time, by_hits] {
            self.mark_outclassed(&mut rivals);
            mark_outliers(&mut rivals, |standing| self.strength(standing));
        }
        standings
    }

    fn interval(&self, standing: &Standing) -> Option<f64> {
        match self.ranked {
            Ranked::Weapons => self.grid.intervals[standing.index],
            Ranked::Armors => None,
        }
    }

    /// What one hit counts for, in the measure by which this item is judged.
    fn time_of_hit(&self, standing: &Standing) -> f64 {
        self.interval(standing).unwrap_or(1.0)
    }

    /// The figure by which an item may be an outlier.
    fn strength(&self, standing: &Standing) -> Option<f64> {
        match self.ranked {
            Ranked::Weapons => Some(standing.mean_damage / self.time_of_hit(standing)),
            Ranked::Armors => standing.mean_hits,
        }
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
            is_undecided: false,
            outlier: None,
        }
    }

    /// Says what outclasses each of `rivals`, which are ranked by their measure from the best.
    fn mark_outclassed(&self, rivals: &mut [&mut Standing]) {
        // An armour is the better for taking more hits, so to it they are a gain and not a cost.
        let sign = match self.ranked {
            Ranked::Weapons => 1.0,
            Ranked::Armors => -1.0,
        };
        let profile = |rival: &Standing| Profile {
            class: self.items().class_of[rival.index],
            cost_of_hit: sign * self.time_of_hit(rival),
        };
        let alike = Distinct::new(rivals.iter().map(|rival| profile(rival).key()));
        let profiles: Vec<_> = alike.first.iter().map(|&first| profile(rivals[first])).collect();
        let verdicts = dominance::verdicts(
            profiles.len(),
            self.opponents().count(),
            self.budget,
            |place, opponent| {
                let Profile { class, cost_of_hit } = profiles[place];
                self.cell(class, opponent).hits * cost_of_hit
            },
        );
        for (rival, &place) in alike.class_of.iter().enumerate() {
            let verdict = verdicts[place];
            let beaten_by = verdict.beaten_by.map(|better| rivals[alike.first[better]].index);
            rivals[rival].beaten_by = beaten_by;
            rivals[rival].is_undecided = verdict.is_undecided;
        }
    }
}

/// All that decides how an item does against each opponent.
#[derive(Clone, Copy)]
struct Profile {
    class: usize,
    cost_of_hit: f64,
}

impl Profile {
    fn key(self) -> (usize, u64) {
        (self.class, self.cost_of_hit.to_bits())
    }
}

fn mark_outliers(standings: &mut [&mut Standing], strength: impl Fn(&Standing) -> Option<f64>) {
    let level_of =
        |standing: &Standing| strength(standing).filter(|&strength| strength > 0.0).map(f64::ln);
    let levels = standings.iter().filter_map(|standing| level_of(standing)).collect();
    let Some(fences) = Fences::around(levels, NEAREST_FENCE.ln()) else { return };
    for standing in standings {
        standing.outlier = level_of(standing).and_then(|level| fences.outlier(level));
    }
}
