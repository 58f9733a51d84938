//! Every weapon against every armour.

use std::collections::HashMap;
use std::hash::Hash;

use oddsmith_domain::damage::{HitPoints, Matchup, Rule, RuleError};
use oddsmith_domain::odds::Budget;

use super::Item;
use crate::{Error, Problem, Progress, Result, names, parallel};

/// The most pairs in one run.
pub const MAX_PAIRS: usize = 25_000_000;
/// A whole run may take this many times the budget of one question.
const RUN_BUDGETS: f64 = 50.0;
/// The pairs solved ahead to estimate the work of the run.
const SAMPLE: usize = 16;

/// A row of a weapon or armour table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// The item.
    pub item: Item,
    /// Its tier. It meets only those of the same tier, and those of none.
    pub group: Option<String>,
    /// An armour's own hit points, over those of the request.
    pub hp: Option<HitPoints>,
    /// The seconds from one of a weapon's attacks to the next.
    pub interval: Option<f64>,
}

impl From<Item> for Entrant {
    fn from(item: Item) -> Self {
        Self { item, group: None, hp: None, interval: None }
    }
}

/// The tables to compare.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BalanceRequest {
    /// The weapons.
    pub weapons: Vec<Entrant>,
    /// The armours.
    pub armors: Vec<Entrant>,
    /// The hit points of a target that has none of its own.
    pub hp: HitPoints,
    /// The work that one pair may take.
    pub budget: Budget,
}

impl BalanceRequest {
    /// A request with the default budget.
    pub fn new(weapons: Vec<Entrant>, armors: Vec<Entrant>, hp: HitPoints) -> Self {
        Self { weapons, armors, hp, budget: Budget::default() }
    }
}

/// One weapon against one armour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub(super) damage: f64,
    /// Infinite if the weapon cannot kill, which makes cells easy to compare.
    pub(super) hits: f64,
}

impl Cell {
    /// The mean damage of a hit.
    pub fn mean_damage(self) -> f64 {
        self.damage
    }

    /// The mean number of hits to kill, or `None` if the weapon cannot.
    pub fn mean_hits(self) -> Option<f64> {
        self.hits.is_finite().then_some(self.hits)
    }
}

/// The weapons of one tier against its armours. Items with equal statistics share their cells.
#[derive(Clone, Debug)]
pub struct Grid {
    name: Option<String>,
    weapons: Vec<Item>,
    intervals: Vec<Option<f64>>,
    armors: Vec<(Item, HitPoints)>,
    pub(super) rows: Distinct,
    pub(super) columns: Distinct,
    pub(super) cells: Vec<Cell>,
}

/// Sorts items into classes of equals.
#[derive(Clone, Debug, Default)]
pub(super) struct Distinct {
    /// The class of each item.
    pub(super) class_of: Vec<usize>,
    /// The first item of each class.
    pub(super) first: Vec<usize>,
}

impl Distinct {
    fn new(items: impl Iterator<Item = impl Hash + Eq>) -> Self {
        let (mut distinct, mut classes) = (Self::default(), HashMap::new());
        for (index, item) in items.enumerate() {
            let class = *classes.entry(item).or_insert_with(|| {
                distinct.first.push(index);
                distinct.first.len() - 1
            });
            distinct.class_of.push(class);
        }
        distinct
    }
}

/// Solves one grid for each tier, on every core. The answer does not depend on their number.
///
/// A tier that has only weapons or only armours gives an empty grid.
pub fn balance(
    rule: &Rule,
    request: &BalanceRequest,
    progress: &dyn Progress,
) -> Result<Vec<Grid>> {
    let mut grids = lay_out(request)?;
    let work: Result<f64> = grids.iter().map(|grid| grid.estimate(rule, &request.budget)).sum();
    if work? > RUN_BUDGETS * request.budget.left() as f64 {
        let advice = "compare fewer items at once, or lower the hit points";
        return Err(Error::TooLarge(format!("this grid is past the limit on work; {advice}")));
    }
    progress.start(grids.iter().map(|grid| grid.distinct_pairs() as u64).sum());
    for grid in &mut grids {
        grid.cells = grid.solve(rule, &request.budget, progress)?;
    }
    Ok(grids)
}

fn lay_out(request: &BalanceRequest) -> Result<Vec<Grid>> {
    let sides = [&request.weapons, &request.armors];
    let mut tiers: Vec<(Option<&str>, [Vec<&Entrant>; 2])> = Vec::new();
    let mut untiered = [Vec::new(), Vec::new()];
    let mut positions = HashMap::new();
    for (side, entrants) in sides.into_iter().enumerate() {
        for entrant in entrants {
            let Some(group) = entrant.group.as_deref() else {
                untiered[side].push(entrant);
                continue;
            };
            // A leading minus sign is no separator: tier -1 is not tier 1.
            let key = (group.starts_with('-'), names::key(group));
            let position = *positions.entry(key).or_insert_with(|| {
                tiers.push((Some(group), Default::default()));
                tiers.len() - 1
            });
            tiers[position].1[side].push(entrant);
        }
    }
    let number = |tier: Option<&str>| tier.and_then(|tier| tier.parse().ok()).unwrap_or(f64::MAX);
    tiers.sort_by(|a, b| number(a.0).total_cmp(&number(b.0)));
    if tiers.is_empty() {
        tiers.push((None, Default::default()));
    }

    let count = |own: &[Vec<_>; 2], side: usize| own[side].len() + untiered[side].len();
    let pairs: usize = tiers.iter().map(|(_, own)| count(own, 0) * count(own, 1)).sum();
    if pairs > MAX_PAIRS {
        return Err(Error::TooLarge(format!("{pairs} pairs are past the limit of {MAX_PAIRS}")));
    }
    if pairs == 0 {
        return Err(Error::invalid("no weapon meets an armor, so there is nothing to compare"));
    }
    let grids = tiers.iter().map(|(name, own)| {
        let members = |side: usize| own[side].iter().chain(&untiered[side]);
        let weapons: Vec<Item> = members(0).map(|weapon| weapon.item.clone()).collect();
        let armors: Vec<_> =
            members(1).map(|armor| (armor.item.clone(), armor.hp.unwrap_or(request.hp))).collect();
        Grid {
            name: name.map(str::to_owned),
            rows: Distinct::new(weapons.iter().map(|weapon| &weapon.stats)),
            columns: Distinct::new(armors.iter().map(|(armor, hp)| (&armor.stats, *hp))),
            intervals: members(0).map(|weapon| weapon.interval).collect(),
            weapons,
            armors,
            cells: Vec::new(),
        }
    });
    Ok(grids.collect())
}

impl Grid {
    /// The tier, if the tables were grouped.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The weapons, in the order of their table.
    pub fn weapons(&self) -> &[Item] {
        &self.weapons
    }

    /// The armours, each with its wearer's hit points, in the order of their table.
    pub fn armors(&self) -> &[(Item, HitPoints)] {
        &self.armors
    }

    /// The cell of a weapon and an armour, by their positions.
    pub fn cell(&self, weapon: usize, armor: usize) -> Cell {
        self.distinct_cell(self.rows.class_of[weapon], self.columns.class_of[armor])
    }

    /// The damage a second and the seconds to kill, at one interval a hit, of a weapon that has an interval.
    pub fn pace(
        &self,
        weapon: usize,
        mean_damage: f64,
        mean_hits: Option<f64>,
    ) -> Option<(f64, Option<f64>)> {
        self.intervals[weapon]
            .map(|interval| (mean_damage / interval, mean_hits.map(|hits| hits * interval)))
    }

    /// Every weapon's position and armour's position, row by row.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let armors = self.armors.len();
        (0..self.weapons.len()).flat_map(move |weapon| (0..armors).map(move |a| (weapon, a)))
    }

    pub(super) fn distinct_cell(&self, row: usize, column: usize) -> Cell {
        self.cells[row * self.columns.first.len() + column]
    }

    fn distinct_pairs(&self) -> usize {
        self.rows.first.len() * self.columns.first.len()
    }

    fn estimate(&self, rule: &Rule, budget: &Budget) -> Result<f64> {
        let (rows, columns) = (self.rows.first.len(), self.columns.first.len());
        if rows * columns <= SAMPLE {
            return Ok(0.0);
        }
        let mut spent = 0.0;
        for sample in 0..SAMPLE {
            let mut left = budget.clone();
            let (row, column) = (sample * rows / SAMPLE, sample * 7 % SAMPLE * columns / SAMPLE);
            self.solve_cell(rule, row, column, &mut left)?;
            spent += (budget.left() - left.left()) as f64;
        }
        Ok(spent / SAMPLE as f64 * self.distinct_pairs() as f64)
    }

    fn solve(&self, rule: &Rule, budget: &Budget, progress: &dyn Progress) -> Result<Vec<Cell>> {
        const BATCH: usize = 64;
        let width = self.columns.first.len();
        let mut cells = vec![Cell::default(); self.distinct_pairs()];
        parallel::try_each_chunk(&mut cells, BATCH, |first, batch| {
            for (index, cell) in (first..).zip(batch.iter_mut()) {
                *cell = self.solve_cell(rule, index / width, index % width, &mut budget.clone())?;
            }
            progress.advance(batch.len() as u64);
            Ok(())
        })?;
        Ok(cells)
    }

    fn solve_cell(
        &self,
        rule: &Rule,
        row: usize,
        column: usize,
        budget: &mut Budget,
    ) -> Result<Cell> {
        let weapon = &self.weapons[self.rows.first[row]];
        let (armor, hp) = &self.armors[self.columns.first[column]];
        let mut solve = || -> Result<Cell, RuleError> {
            let hit = rule.bind(&Matchup::new(&weapon.stats).against(&armor.stats))?;
            let damage = hit.solve::<f64>(budget)?;
            let hits = damage.mean_hits(*hp, budget)?.unwrap_or(f64::INFINITY);
            Ok(Cell { damage: damage.odds().mean(), hits })
        };
        solve().map_err(|error| {
            let pair = format!("{} against {}", weapon.name, armor.name);
            let placed = |problem: Problem| problem.in_entry(&pair);
            Error::Invalid(Error::from(error).into_problems().into_iter().map(placed).collect())
        })
    }
}
