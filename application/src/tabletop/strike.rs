//! Attack rolls and saving throws, rolled or solved.

use std::fmt::Display;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::character::LeftOut;
use oddsmith_domain::check::{Defenses, Round, Routine, SaveRoll, SavingThrow, Strike};
use oddsmith_domain::damage::HitPoints;
use oddsmith_domain::odds::{Budget, Weight};

use crate::odds::solve;
use crate::paid::Paid;
use crate::{Chance, Odds, Result, Solver};

/// The most rounds that are rolled against a target that does not fall.
const MOST_ROLLED_ROUNDS: usize = 1000;
/// The work of rolling one byte of dice as they were typed, beside that of each die.
const BYTE_COST: u64 = 200;

/// A round of attacks and its target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StrikeRequest {
    /// What reports call it.
    pub title: String,
    /// The attacks, or the first of them if they are not all alike.
    pub strike: Strike,
    /// The total that hits.
    pub armor_class: i64,
    /// The round's other attacks, in order.
    pub later_strikes: Vec<Strike>,
    /// The types of damage that the target takes less or more of.
    pub defenses: Defenses,
    /// The target's hit points, to count the rounds that bring it down.
    pub hp: Option<HitPoints>,
    /// The features of a character that could have changed it, and did not.
    pub left_out: Vec<LeftOut>,
}

impl StrikeRequest {
    /// A round against this armour class.
    pub fn new(strike: Strike, armor_class: i64) -> Self {
        Self {
            title: "Strike".to_owned(),
            strike,
            armor_class,
            later_strikes: Vec::new(),
            defenses: Defenses::default(),
            hp: None,
            left_out: Vec::new(),
        }
    }

    /// All the attacks, in order.
    pub fn strikes(&self) -> impl Iterator<Item = &Strike> + Clone {
        [&self.strike].into_iter().chain(&self.later_strikes)
    }

    fn routine(&self) -> Routine {
        let mut routine = Routine::new(self.strikes().cloned().collect());
        routine.defenses.clone_from(&self.defenses);
        routine
    }
}

/// A solved round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StrikeOdds {
    /// The chance that the first attack hits, critically or not.
    pub hit: Chance,
    /// The chance that it is a critical hit.
    pub critical: Chance,
    /// The damage of the round.
    pub damage: Odds,
    /// The chance to hit, and that of a critical hit, for an attack of each strike.
    pub strikes: Vec<(Chance, Chance)>,
    /// The rounds that bring the target down, if it has hit points and any can.
    pub rounds: Option<Odds>,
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
    Ok(request.routine().roll(request.armor_class, dice)?)
}

/// Rolls on after the `first` round until the target is down, or for 1000 rounds, and gives the
/// damage of each. A target without hit points gets only the first.
pub fn roll_until_down(
    request: &StrikeRequest,
    first: &Round,
    dice: &mut impl DiceRoller,
    solver: &Solver,
) -> Result<Vec<i64>> {
    let routine = request.routine();
    let mut dice = Paid::new(dice, solver.budget.clone());
    let text = request.strikes().map(bytes_of_dice).sum::<u64>();
    let mut damages = vec![first.damage];
    let mut left = request.hp.map_or(0, HitPoints::get).saturating_sub(first.damage.unsigned_abs());
    while left > 0 && damages.len() < MOST_ROLLED_ROUNDS {
        dice.pay(text * BYTE_COST)?;
        let damage = routine.roll(request.armor_class, &mut dice)?.damage;
        left = left.saturating_sub(damage.unsigned_abs());
        damages.push(damage);
    }
    Ok(damages)
}

/// The length of all the dice that some attacks may roll, as they were typed.
fn bytes_of_dice(strike: &Strike) -> u64 {
    let lists = [&strike.check.modifiers, &strike.damage, &strike.first_hit, &strike.on_critical];
    let bytes: usize = lists.into_iter().flatten().map(|part| part.amount.text().len()).sum();
    bytes as u64 * u64::from(strike.attacks())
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
    let odds = request.routine().solve::<W>(request.armor_class, budget)?;
    let rounds = match request.hp {
        Some(hp) => odds.rounds_to_deal(hp, budget)?,
        None => None,
    };
    Ok(StrikeOdds {
        rounds: rounds.as_ref().map(Odds::from),
        strikes: odds.strikes.into_iter().map(|it| (it.hit.into(), it.critical.into())).collect(),
        damage: Odds::from(&odds.damage),
        hit: odds.hit.into(),
        critical: odds.critical.into(),
    })
}

fn save_odds<W: Weight + Display>(save: &SavingThrow, budget: &mut Budget) -> Result<SaveOdds> {
    let odds = save.solve::<W>(budget)?;
    Ok(SaveOdds { damage: Odds::from(&odds.damage), success: odds.success.into() })
}
