//! A d20 check, rolled or solved.

use std::fmt::Display;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::character::LeftOut;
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
    /// The features of a character that could have changed it, and did not.
    pub left_out: Vec<LeftOut>,
}

impl CheckRequest {
    /// A check with no threshold yet.
    pub fn new(check: Check, scale: DifficultyScale) -> Self {
        Self { title: "Check".to_owned(), check, dc: None, scale, left_out: Vec::new() }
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
    Ok(match request.dc {
        Some(dc) => request.check.roll_against(dc, dice)?,
        None => request.check.roll(dice)?,
    })
}

/// Solves the check.
pub fn solve_check(request: &CheckRequest, solver: &Solver) -> Result<CheckOdds> {
    solve!(solver, odds(request))
}

fn odds<W: Weight + Display>(request: &CheckRequest, budget: &mut Budget) -> Result<CheckOdds> {
    let check = &request.check;
    let total = match request.dc {
        Some(dc) => check.solve_against::<W>(dc, budget)?,
        None => check.solve::<W>(budget)?,
    };
    // What is done about a failure depends on the threshold, so each then has its own totals.
    let mut success = |dc: i64| -> Result<Chance> {
        Ok(match check.has_recourse() {
            true => check.solve_against::<W>(dc, budget)?.at_least(&dc).into(),
            false => total.at_least(&dc).into(),
        })
    };
    let mut tiers = Vec::new();
    for tier in request.scale.tiers() {
        tiers.push(TierOdds { tier: tier.clone(), success: success(tier.dc)? });
    }
    Ok(CheckOdds {
        success: request.dc.map(success).transpose()?,
        tiers,
        total: Odds::from(&total),
    })
}
