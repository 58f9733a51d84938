//! One attack, rolled or solved.

use std::fmt::Display;

use oddsmith_domain::damage::{Hit, HitPoints, Rule, Step, Wound};
use oddsmith_domain::odds::{Budget, Weight};
use oddsmith_domain::{CritSource, DiceRoller};

use super::gear::{Crits, Defense, Offense};
use crate::odds::solve;
use crate::{Odds, Result, Solver};

/// Who attacks whom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttackRequest {
    /// The attacker.
    pub offense: Offense,
    /// The defender's protection.
    pub defense: Defense,
    /// The defender's hit points, if they matter.
    pub hp: Option<HitPoints>,
    /// The factors that are fixed.
    pub crits: Crits,
    /// Where the attacker's bonuses come from, for reports.
    pub origins: Vec<String>,
}

impl AttackRequest {
    /// An attack whose factors are drawn, on a defender whose hit points do not matter.
    pub fn new(offense: Offense, defense: Defense) -> Self {
        Self { offense, defense, hp: None, crits: Crits::default(), origins: Vec::new() }
    }
}

/// A rolled attack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttackRoll {
    /// How the damage came about.
    pub steps: Vec<Step>,
    /// The damage that got through.
    pub damage: u64,
    /// What it did to the defender's hit points, if they were given.
    pub wound: Option<Wound>,
}

/// A solved attack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttackOdds {
    /// The damage that gets through.
    pub damage: Odds,
    /// The hits that take the defender's hit points, if they were given and the weapon can kill.
    pub hits_to_kill: Option<Odds>,
}

/// Rolls the attack and explains it.
pub fn roll_attack(
    rule: &Rule,
    request: &AttackRequest,
    chance: &mut (impl CritSource + DiceRoller),
) -> Result<AttackRoll> {
    let mut steps = Vec::new();
    let hit = request.offense.hit(&request.defense, rule, request.crits)?;
    let damage = hit.explain(chance, &mut steps)?;
    Ok(AttackRoll { steps, damage, wound: request.hp.map(|hp| hp.lose(damage)) })
}

/// Solves the attack.
pub fn solve_attack(rule: &Rule, request: &AttackRequest, solver: &Solver) -> Result<AttackOdds> {
    let hit = request.offense.hit(&request.defense, rule, request.crits)?;
    solve!(solver, odds(&hit, request.hp))
}

fn odds<W: Weight + Display>(
    hit: &Hit,
    hp: Option<HitPoints>,
    budget: &mut Budget,
) -> Result<AttackOdds> {
    let damage = hit.solve::<W>(budget)?;
    let hits = match hp {
        Some(hp) => damage.hits_to_kill(hp, budget)?,
        None => None,
    };
    Ok(AttackOdds { damage: damage.odds().into(), hits_to_kill: hits.as_ref().map(Odds::from) })
}
