//! A duel, played or solved.

use std::fmt::Display;

use oddsmith_domain::damage::{Clock, Duel, Hit, Rule, Side, Turn};
use oddsmith_domain::odds::{Budget, Weight};
use oddsmith_domain::{CritSource, DiceRoller};

use super::gear::{Crits, Fighter};
use crate::odds::solve;
use crate::{Chance, Odds, Problem, Problems, Result, Solver, names};

/// A duel that was played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DuelRecord {
    /// Every attack, in order.
    pub turns: Vec<Turn>,
    /// Who won, or `None` for a draw.
    pub winner: Option<Side>,
    /// When each turn came, if the duel went by time.
    pub clock: Option<Clock>,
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
    /// When each turn comes, if the duel goes by time.
    pub clock: Option<Clock>,
}

/// Has each fighter strike at their weapon's interval, instead of in turn. Both need one.
pub fn fight_by_time(fighters: &mut [Fighter; 2]) -> Result<()> {
    let mut problems = Problems::default();
    for fighter in fighters.iter().filter(|fighter| fighter.offense.weapon.interval.is_none()) {
        let message = "a duel by time needs each weapon's interval, and this one has none; \
                       give it one in its file, or after the fighter, as in knight,interval=1.5";
        problems.error(Problem::new(message).in_entry(&names::shortened(&fighter.name)));
    }
    problems.check()?;
    for fighter in fighters {
        fighter.interval = fighter.offense.weapon.interval;
    }
    Ok(())
}

/// Plays the duel. The first fighter strikes first, or in a duel by time, whenever both are ready.
pub fn play_duel(
    rule: &Rule,
    fighters: &[Fighter; 2],
    crits: Crits,
    solver: &Solver,
    chance: &mut (impl CritSource + DiceRoller),
) -> Result<DuelRecord> {
    let [first, second] = fighters;
    // A fault that only some rolls would meet is refused whatever the seed.
    let first_hit = first.offense.hit(&second.defense, rule, crits)?;
    let second_hit = second.offense.hit(&first.defense, rule, crits)?;
    let duel = duel_of(rule, (first, first_hit), (second, second_hit))?;
    let mut turns = Vec::new();
    let winner = duel.play(chance, &mut solver.fresh_budget(), &mut turns)?;
    Ok(DuelRecord { turns, winner, clock: clock(first, second)? })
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
    solve!(solver, chances(&duel, clock(first, second)?))
}

/// Its hits are not vetted, as solving it meets any fault.
pub(super) fn bind_duel(
    rule: &Rule,
    first: &Fighter,
    second: &Fighter,
    crits: Crits,
) -> Result<Duel> {
    let first_hit = first.offense.unvetted_hit(&second.defense, rule, crits)?;
    let second_hit = second.offense.unvetted_hit(&first.defense, rule, crits)?;
    duel_of(rule, (first, first_hit), (second, second_hit))
}

/// Each fighter comes with its hit on the other.
fn duel_of(
    rule: &Rule,
    (first, first_hit): (&Fighter, Hit),
    (second, second_hit): (&Fighter, Hit),
) -> Result<Duel> {
    let duel = Duel::new((first_hit, first.hp), (second_hit, second.hp)).priced_for(rule);
    Ok(match clock(first, second)? {
        Some(clock) => duel.timed(clock),
        None => duel,
    })
}

fn clock(first: &Fighter, second: &Fighter) -> Result<Option<Clock>> {
    let Some((first, second)) = first.interval.zip(second.interval) else { return Ok(None) };
    Ok(Some(Clock::new(first, second)?))
}

fn chances<W: Weight + Display>(
    duel: &Duel,
    clock: Option<Clock>,
    budget: &mut Budget,
) -> Result<DuelChances> {
    let odds = duel.solve::<W>(budget)?;
    Ok(DuelChances {
        length: (&odds.length).into(),
        first_wins: odds.first_wins.into(),
        second_wins: odds.second_wins.into(),
        draw: odds.draw.into(),
        clock,
    })
}
