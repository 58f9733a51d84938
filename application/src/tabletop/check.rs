//! A d20 check, rolled or solved.

use std::fmt::Display;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::check::{Check, CheckRoll, DifficultyScale, Tier};
use oddsmith_domain::odds::{Budget, Weight};

use crate::odds::solve;
use crate::{Chance, Odds, Result, Solver};

/// A check and what it is up against.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckRequest {
    /// What reports call it.
    pub title: String,
    /// The die and its modifiers.
    pub check: Check,
    /// The threshold, if there is one.
    pub dc: Option<i64>,
    /// The named thresholds.
    pub scale: DifficultyScale,
}

impl CheckRequest {
    /// A check with no threshold yet.
    pub fn new(check: Check, scale: DifficultyScale) -> Self {
        Self { title: "Check".to_owned(), check, dc: None, scale }
    }
}

/// A solved check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOdds {
    /// The chance of reaching the threshold, if there is one.
    pub success: Option<Chance>,
    /// The chance of reaching each tier of the scale.
    pub tiers: Vec<TierOdds>,
    /// The total.
    pub total: Odds,
}

/// The chance of reaching one tier.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TierOdds {
    /// The tier.
    pub tier: Tier,
    /// The chance.
    pub success: Chance,
}

/// Rolls the check.
pub fn roll_check(request: &CheckRequest, dice: &mut impl DiceRoller) -> Result<CheckRoll> {
    Ok(request.check.roll(dice)?)
}

/// Solves the check.
pub fn solve_check(request: &CheckRequest, solver: &Solver) -> Result<CheckOdds> {
    solve!(solver, odds(request))
}

fn odds<W: Weight + Display>(request: &CheckRequest, budget: &mut Budget) -> Result<CheckOdds> {
    let total = request.check.solve::<W>(budget)?;
    let success = |dc: i64| Chance::from(total.at_least(&dc));
    let tier = |tier: &Tier| TierOdds { tier: tier.clone(), success: success(tier.dc) };
    Ok(CheckOdds {
        success: request.dc.map(success),
        tiers: request.scale.tiers().iter().map(tier).collect(),
        total: Odds::from(&total),
    })
}
