//! A duel, played or solved.

use std::fmt::Display;

use oddsmith_domain::damage::{Duel, Rule, Side, Turn};
use oddsmith_domain::odds::{Budget, Weight};
use oddsmith_domain::{CritSource, DiceRoller};

use super::gear::{Crits, Fighter};
use crate::odds::solve;
use crate::{Chance, Odds, Result, Solver};

/// A duel that was played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DuelRecord {
    /// Every attack, in order.
    pub turns: Vec<Turn>,
    /// Who won, or `None` for a draw.
    pub winner: Option<Side>,
}

/// A duel that was solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DuelChances {
    /// The first fighter wins.
    pub first_wins: Chance,
    /// The second fighter wins.
    pub second_wins: Chance,
    /// Neither can hurt the other.
    pub draw: Chance,
    /// The number of turns, each of which is one attack.
    pub length: Odds,
}

/// Plays the duel. The first fighter strikes first.
pub fn play_duel(
    rule: &Rule,
    fighters: &[Fighter; 2],
    crits: Crits,
    solver: &Solver,
    chance: &mut (impl CritSource + DiceRoller),
) -> Result<DuelRecord> {
    let [first, second] = fighters;
    let duel = bind_duel(rule, first, second, crits)?;
    let mut turns = Vec::new();
    let winner = duel.play(chance, &mut solver.budget.clone(), &mut turns)?;
    Ok(DuelRecord { turns, winner })
}

/// Solves the duel.
pub fn solve_duel(
    rule: &Rule,
    fighters: &[Fighter; 2],
    crits: Crits,
    solver: &Solver,
) -> Result<DuelChances> {
    let [first, second] = fighters;
    let duel = bind_duel(rule, first, second, crits)?;
    solve!(solver, chances(&duel))
}

pub(super) fn bind_duel(
    rule: &Rule,
    first: &Fighter,
    second: &Fighter,
    crits: Crits,
) -> Result<Duel> {
    Ok(Duel::new(
        (first.offense.hit(&second.defense, rule, crits)?, first.hp),
        (second.offense.hit(&first.defense, rule, crits)?, second.hp),
    ))
}

fn chances<W: Weight + Display>(duel: &Duel, budget: &mut Budget) -> Result<DuelChances> {
    let odds = duel.solve::<W>(budget)?;
    Ok(DuelChances {
        length: (&odds.length).into(),
        first_wins: odds.first_wins.into(),
        second_wins: odds.second_wins.into(),
        draw: odds.draw.into(),
    })
}
