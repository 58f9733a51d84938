//! Filling the cells of the grids.
//!
//! A cell needs only two means, so it solves the damage of one hit and then the mean hits to kill,
//! which costs far less than their distribution. Items with the same statistics are solved once.
//! A run can be millions of cells, so a few are solved first to price it, and one that would take
//! too long is refused before it starts.

use oddsmith_domain::damage::{HitPoints, Matchup, Rule, RuleError};
use oddsmith_domain::odds::Budget;

use super::grid::{Cell, Grid};
use super::request::BalanceRequest;
use super::tiers;
use crate::combat::gear::Item;
use crate::{Error, Progress, Result, Solver, parallel};

/// A whole run may take this many times the budget of one question.
const RUN_BUDGETS: f64 = 50.0;
/// The pairs that are solved ahead to price a grid.
const SAMPLES: usize = 16;
/// The samples go down the rows in order, and across the columns in steps of this many. It shares
/// no factor with [`SAMPLES`], so they meet every part of both tables without following the
/// diagonal, where sorted tables would pair like with like.
const SAMPLE_STRIDE: usize = 7;
/// The cells that a thread takes at once: enough that handing them out costs little.
const BATCH: usize = 64;

/// Solves one grid for each tier, on every core. The answer does not depend on their number.
///
/// Each pair may take the solver's whole budget. The means are floats whatever its precision. A
/// tier that has only weapons or only armours gives an empty grid.
pub fn solve_balance(
    rule: &Rule,
    request: &BalanceRequest,
    solver: &Solver,
    progress: &dyn Progress,
) -> Result<Vec<Grid>> {
    let mut grids = tiers::lay_out(request)?;
    let mut work = 0.0;
    for grid in &grids {
        work += price(rule, grid, solver)?;
    }
    if work > RUN_BUDGETS * solver.budget.left() as f64 {
        let advice = "compare fewer items at once, or lower the hit points";
        return Err(Error::TooLarge(format!("this grid is past the limit on work; {advice}")));
    }
    progress.start(grids.iter().map(|grid| grid.distinct_pairs() as u64).sum());
    for grid in &mut grids {
        grid.cells = solve_cells(rule, grid, solver, progress)?;
    }
    Ok(grids)
}

/// The work that the whole grid is likely to take. A grid no larger than the sample counts as free.
fn price(rule: &Rule, grid: &Grid, solver: &Solver) -> Result<f64> {
    if grid.distinct_pairs() <= SAMPLES {
        return Ok(0.0);
    }
    let mut spent = 0.0;
    for sample in 0..SAMPLES {
        let row = sample * grid.rows.count() / SAMPLES;
        let column = (sample * SAMPLE_STRIDE % SAMPLES) * grid.columns.count() / SAMPLES;
        let mut budget = solver.budget.clone();
        solve_cell(rule, grid, row, column, &mut budget)?;
        spent += (solver.budget.left() - budget.left()) as f64;
    }
    Ok(spent / SAMPLES as f64 * grid.distinct_pairs() as f64)
}

fn solve_cells(
    rule: &Rule,
    grid: &Grid,
    solver: &Solver,
    progress: &dyn Progress,
) -> Result<Vec<Cell>> {
    let width = grid.columns.count();
    let mut cells = vec![Cell::default(); grid.distinct_pairs()];
    parallel::try_each_chunk(&mut cells, BATCH, |first, batch| {
        for (index, cell) in (first..).zip(batch.iter_mut()) {
            let mut budget = solver.budget.clone();
            *cell = solve_cell(rule, grid, index / width, index % width, &mut budget)?;
        }
        progress.advance(batch.len() as u64);
        Ok(())
    })?;
    Ok(cells)
}

/// The cell of a class of weapons and a class of armours. A fault names their first members.
fn solve_cell(
    rule: &Rule,
    grid: &Grid,
    row: usize,
    column: usize,
    budget: &mut Budget,
) -> Result<Cell> {
    let weapon = &grid.weapons()[grid.rows.first[row]];
    let (armor, hp) = &grid.armors()[grid.columns.first[column]];
    means(rule, weapon, armor, *hp, budget).map_err(|error| {
        let pair = format!("{} against {}", weapon.name, armor.name);
        let problems = Error::from(error).into_problems();
        Error::Invalid(problems.into_iter().map(|problem| problem.in_entry(&pair)).collect())
    })
}

fn means(
    rule: &Rule,
    weapon: &Item,
    armor: &Item,
    hp: HitPoints,
    budget: &mut Budget,
) -> Result<Cell, RuleError> {
    let hit = rule.bind(&Matchup::new(&weapon.stats).against(&armor.stats))?;
    let damage = hit.solve::<f64>(budget)?;
    let hits = damage.mean_hits(hp, budget)?.unwrap_or(f64::INFINITY);
    Ok(Cell { damage: damage.odds().mean(), hits })
}
