//! Tuning, against the arithmetic of hits that always deal the same.

use oddsmith_application::combat::{self, Tuning, Variable};
use oddsmith_application::{Error, Solver};
use oddsmith_domain::Fraction;
use oddsmith_domain::damage::Rule;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{NO_LUCK, fighter, sure_attack};

fn tune_hits(statistic: &str, power: i64, points: u64, hits: u32) -> Tuning {
    let rule = Rule::standard();
    let variable = Variable::of_attack(&rule, statistic).unwrap();
    let attack = sure_attack(power, points);
    combat::tune_hits(&rule, &attack, &variable, hits, 1.0, &Solver::default()).unwrap()
}

fn range(least: u64, greatest: u64) -> Vec<(Fraction, Fraction)> {
    let ends = (least.cast_signed().into(), greatest.cast_signed().into());
    if least <= greatest { vec![ends] } else { Vec::new() }
}

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    /// Large hit points make the range too long to try whole, so that it is halved.
    #[test]
    fn the_powers_that_kill_in_so_many_hits_are_those_that_division_gives(
        points in 10u64..200_000,
        hits in 2u32..8,
    ) {
        let least = points.div_ceil(hits.into());
        let greatest = points.div_ceil(u64::from(hits) - 1) - 1;
        let tuning = tune_hits("power", least.cast_signed(), points, hits);
        prop_assert_eq!(tuning.values(), range(least, greatest));
    }

    #[test]
    fn the_hit_points_that_take_so_many_hits_are_those_that_multiplying_gives(
        power in 1u64..5000,
        hits in 1u32..8,
    ) {
        let tuning = tune_hits("hp", power.cast_signed(), power, hits);
        let hits = u64::from(hits);
        prop_assert_eq!(tuning.values(), range(power * (hits - 1) + 1, power * hits));
    }
}

#[test]
fn a_statistic_of_gear_that_is_not_worn_can_be_tuned() {
    // Of 100 dealt, 50 to 66 absorbed leaves the 34 to 50 that take 101 HP in three hits.
    assert_eq!(tune_hits("resistance", 100, 101, 3).values(), range(50, 66));
}

#[test]
fn a_duel_varies_the_fighter_that_is_named() {
    let rule = Rule::standard();
    let fighters = [fighter(30, 10), fighter(50, 10)];
    let winning = |name| {
        let variable = Variable::of_duel(&rule, name).unwrap().over(range(1, 100).pop(), None);
        let tuning =
            combat::tune_win(&rule, &fighters, NO_LUCK, &variable, 1.0, &Solver::default());
        tuning.unwrap().values()
    };
    // The first needs five blows, and so must outlive four. With 30 HP, they get to strike three.
    assert_eq!(winning("hp"), range(41, 100));
    assert_eq!(winning("second.hp"), range(1, 30));
}

#[test]
fn a_variable_is_one_that_the_rule_reads() {
    let rule = Rule::standard();
    for (name, advice) in [("powre", "\"power\""), ("third.hp", "first, second")] {
        let Err(Error::NotFound(message)) = Variable::of_duel(&rule, name) else {
            panic!("{name} was found");
        };
        assert!(message.contains(advice), "{message}");
    }
}
