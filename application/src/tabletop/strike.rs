//! Attack rolls and saving throws, rolled or solved.

use std::fmt::Display;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::check::{Round, SaveRoll, SavingThrow, Strike};
use oddsmith_domain::odds::{Budget, Weight};

use crate::odds::solve;
use crate::{Chance, Odds, Result, Solver};

/// A round of attacks and its target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StrikeRequest {
    /// What reports call it.
    pub title: String,
    /// The attacks.
    pub strike: Strike,
    /// The total that hits.
    pub armor_class: i64,
}

impl StrikeRequest {
    /// A round against this armour class.
    pub fn new(strike: Strike, armor_class: i64) -> Self {
        Self { title: "Strike".to_owned(), strike, armor_class }
    }
}

/// A solved round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StrikeOdds {
    /// The chance that one attack hits, critically or not.
    pub hit: Chance,
    /// The chance that one attack is a critical hit.
    pub critical: Chance,
    /// The damage of the round.
    pub damage: Odds,
}

/// A solved saving throw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SaveOdds {
    /// The chance to save.
    pub success: Chance,
    /// The damage taken.
    pub damage: Odds,
}

/// Rolls the round.
pub fn roll_strike(request: &StrikeRequest, dice: &mut impl DiceRoller) -> Result<Round> {
    Ok(request.strike.roll(request.armor_class, dice)?)
}

/// Solves the round.
pub fn solve_strike(request: &StrikeRequest, solver: &Solver) -> Result<StrikeOdds> {
    solve!(solver, strike_odds(request))
}

/// Rolls the saving throw.
pub fn roll_save(save: &SavingThrow, dice: &mut impl DiceRoller) -> Result<SaveRoll> {
    Ok(save.roll(dice)?)
}

/// Solves the saving throw.
pub fn solve_save(save: &SavingThrow, solver: &Solver) -> Result<SaveOdds> {
    solve!(solver, save_odds(save))
}

fn strike_odds<W: Weight + Display>(
    request: &StrikeRequest,
    budget: &mut Budget,
) -> Result<StrikeOdds> {
    let odds = request.strike.solve::<W>(request.armor_class, budget)?;
    Ok(StrikeOdds {
        damage: Odds::from(&odds.damage),
        hit: odds.hit.into(),
        critical: odds.critical.into(),
    })
}

fn save_odds<W: Weight + Display>(save: &SavingThrow, budget: &mut Budget) -> Result<SaveOdds> {
    let odds = save.solve::<W>(budget)?;
    Ok(SaveOdds { damage: Odds::from(&odds.damage), success: odds.success.into() })
}
