//! Earlier forms of the use cases, kept for the programs that call them.

#![allow(deprecated)]

use oddsmith_domain::Fraction;
use oddsmith_domain::damage::Rule;
use oddsmith_domain::odds::Budget;

use super::attack::AttackRequest;
use super::balance::{BalanceRequest, Grid, Highlight, solve_balance, solve_highlights};
use super::gear::{Crits, Fighter};
use super::tune::{Tuning, Variable, tune_hits, tune_win};
use crate::{Progress, Result, Solver};

/// A statistic to vary, by a name that is not yet checked.
#[deprecated(note = "use `Variable`")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dial {
    /// Its name, or `hp`. In a duel it is the first fighter's, unless it starts with `second.`.
    pub statistic: String,
    /// Its least and greatest values, if not those that matter.
    pub range: Option<(Fraction, Fraction)>,
    /// The distance between its values, if not 1 or, in a narrow range, 0.01.
    pub step: Option<Fraction>,
}

impl Dial {
    /// A statistic over the values that matter.
    pub fn new(statistic: &str) -> Self {
        Self { statistic: statistic.to_owned(), range: None, step: None }
    }
}

/// [`solve_balance`] with the request's own budget.
#[deprecated(note = "use `solve_balance`")]
pub fn balance(
    rule: &Rule,
    request: &BalanceRequest,
    progress: &dyn Progress,
) -> Result<Vec<Grid>> {
    solve_balance(rule, request, &Solver::default().with_budget(request.budget.clone()), progress)
}

/// [`solve_highlights`] with the default budget.
#[deprecated(note = "use `solve_highlights`")]
pub fn highlights(rule: &Rule, grid: &Grid) -> Vec<Highlight> {
    solve_highlights(rule, grid, &Solver::default())
}

/// [`tune_hits`] of a statistic that is found by its name.
#[deprecated(note = "use `tune_hits`")]
pub fn tune_attack(
    rule: &Rule,
    request: &AttackRequest,
    dial: &Dial,
    hits: u32,
    chance: f64,
    budget: Budget,
) -> Result<Tuning> {
    let variable = Variable::of_attack(rule, &dial.statistic)?.over(dial.range, dial.step);
    tune_hits(rule, request, &variable, hits, chance, &Solver::default().with_budget(budget))
}

/// [`tune_win`] of a statistic that is found by its name.
#[deprecated(note = "use `tune_win`")]
pub fn tune_duel(
    rule: &Rule,
    fighters: &[Fighter; 2],
    crits: Crits,
    dial: &Dial,
    chance: f64,
    budget: Budget,
) -> Result<Tuning> {
    let variable = Variable::of_duel(rule, &dial.statistic)?.over(dial.range, dial.step);
    tune_win(rule, fighters, crits, &variable, chance, &Solver::default().with_budget(budget))
}
