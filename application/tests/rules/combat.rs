//! What attacks and duels draw, and in which order.

use oddsmith_application::combat::{self, AttackRequest, Crits, Defense, Offense};
use oddsmith_application::{Error, Solver};
use oddsmith_domain::damage::{Rule, Side};
use oddsmith_domain::odds::Budget;

use crate::support::{factors, fighter, hp, weapon};

fn hybrid_attack() -> AttackRequest {
    AttackRequest::new(Offense::new(weapon(100, 1000)), Defense::default())
}

#[test]
fn a_hybrid_attack_draws_physical_then_magic() {
    let chance = &mut factors(&[110, 95]);
    let roll = combat::roll_attack(&Rule::standard(), &hybrid_attack(), chance).unwrap();
    assert_eq!(roll.damage, 110 + 950);
}

#[test]
fn a_fixed_factor_is_not_drawn() {
    let mut attack = hybrid_attack();
    attack.crits.magic = Some(80);
    let roll = combat::roll_attack(&Rule::standard(), &attack, &mut factors(&[120])).unwrap();
    assert_eq!(roll.damage, 120 + 800);
}

#[test]
fn a_duel_alternates_and_stops_at_the_killing_blow() {
    let fighters = [fighter(20, 10), fighter(19, 10)];
    let chance = &mut factors(&[80, 120, 100, 90]);
    let record = combat::play_duel(
        &Rule::standard(),
        &fighters,
        Crits::default(),
        &Solver::default(),
        chance,
    );
    let record = record.unwrap();
    assert_eq!(record.turns.iter().map(|turn| turn.wound.left).collect::<Vec<_>>(), [11, 8, 1, 0]);
    assert_eq!(record.winner, Some(Side::Second));
}

#[test]
fn a_question_is_held_to_its_solvers_budget() {
    let mut attack = hybrid_attack();
    attack.hp = Some(hp(10_000));
    let solve = |solver: Solver| combat::solve_attack(&Rule::standard(), &attack, &solver);
    assert!(solve(Solver::default()).is_ok());
    assert!(matches!(
        solve(Solver::default().with_budget(Budget::new(10))),
        Err(Error::TooLarge(_))
    ));
}
