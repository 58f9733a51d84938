//! The use cases against mocks of the ports.

use mockall::predicate::eq;
use mockall::{Sequence, mock};
use oddsmith_adapters::SeededChance;
use oddsmith_application::combat::{
    self, AttackRequest, BalanceRequest, Defense, Fighter, Item, Offense,
};
use oddsmith_application::tabletop::{self, CheckRequest};
use oddsmith_application::{Progress, Solver};
use oddsmith_domain::check::{Check, Modifier};
use oddsmith_domain::damage::{HitPoints, Rule, Side, Stats};
use oddsmith_domain::expression::Expression;
use oddsmith_domain::{CritSource, DiceRoller};

mock! {
    pub Chance {}
    impl CritSource for Chance {
        fn crit(&mut self, low: i64, high: i64) -> i64;
    }
    impl DiceRoller for Chance {
        fn roll(&mut self, sides: u32) -> u32;
    }
}

mock! {
    Bar {}
    impl Progress for Bar {
        fn start(&self, total: u64);
        fn advance(&self, units: u64);
    }
}

/// Expects exactly these critical factors to be drawn, in order.
pub fn factors(factors: &[i64]) -> MockChance {
    let (mut chance, mut order) = (MockChance::new(), Sequence::new());
    for &factor in factors {
        chance
            .expect_crit()
            .with(eq(80), eq(120))
            .once()
            .in_sequence(&mut order)
            .return_const(factor);
    }
    chance
}

/// Expects exactly these dice to be rolled, in order: each is its sides and the face to show.
pub fn faces(dice: &[(u32, u32)]) -> MockChance {
    let (mut chance, mut order) = (MockChance::new(), Sequence::new());
    for &(sides, face) in dice {
        chance.expect_roll().with(eq(sides)).once().in_sequence(&mut order).return_const(face);
    }
    chance
}

fn weapon(power: i64, magic_power: i64) -> Item {
    Item::new("weapon", Stats::new().with("power", power).with("magic_power", magic_power))
}

fn hp(hp: u64) -> HitPoints {
    HitPoints::new(hp).unwrap()
}

#[test]
fn a_hybrid_attack_draws_physical_then_magic() {
    let request = AttackRequest::new(Offense::new(weapon(100, 1000)), Defense::default());
    let roll = combat::roll_attack(&Rule::standard(), &request, &mut factors(&[110, 95])).unwrap();
    assert_eq!(roll.damage, 110 + 950);
}

#[test]
fn a_fixed_factor_is_not_drawn() {
    let mut request = AttackRequest::new(Offense::new(weapon(100, 1000)), Defense::default());
    request.crits.magic = Some(80);
    let roll = combat::roll_attack(&Rule::standard(), &request, &mut factors(&[120])).unwrap();
    assert_eq!(roll.damage, 120 + 800);
}

#[test]
fn a_duel_alternates_and_stops_at_the_killing_blow() {
    let fighter =
        |life| Fighter::new("", hp(life), Offense::new(weapon(10, 0)), Defense::default());
    let mut chance = factors(&[80, 120, 100, 90]);
    let fighters = [fighter(20), fighter(19)];
    let record = combat::play_duel(
        &Rule::standard(),
        &fighters,
        Default::default(),
        &Solver::default(),
        &mut chance,
    )
    .unwrap();
    assert_eq!(record.turns.iter().map(|turn| turn.wound.left).collect::<Vec<_>>(), [11, 8, 1, 0]);
    assert_eq!(record.winner, Some(Side::Second));
}

#[test]
fn a_balance_reports_progress_over_its_distinct_pairs() {
    let weapons = [10, 20, 10].map(|power| weapon(power, 0).into()).to_vec();
    let armors = vec![Item::new("none", Stats::new()).into()];
    let mut bar = MockBar::new();
    bar.expect_start().with(eq(2)).once().return_const(());
    bar.expect_advance().with(eq(2)).once().return_const(());
    combat::balance(&Rule::standard(), &BalanceRequest::new(weapons, armors, hp(50)), &bar)
        .unwrap();
}

#[test]
fn a_check_rolls_its_d20s_and_then_its_modifiers() {
    let bless = Modifier::new("bless", "1d4".parse::<Expression>().unwrap());
    let request = CheckRequest::new(
        Check::default().with_modifier(bless).with_advantage("help"),
        Default::default(),
    );
    let roll = tabletop::roll_check(&request, &mut faces(&[(20, 3), (20, 11), (4, 2)])).unwrap();
    assert_eq!((roll.kept, roll.total), (11, 13));
}

#[test]
fn a_natural_is_read_from_the_kept_die_alone() {
    let plain = Check::default().with_modifier(Modifier::new("might", 12));
    let (lucky, unlucky) =
        (plain.clone().with_advantage("a"), plain.clone().with_disadvantage("d"));
    for (check, dice, natural) in [
        (&plain, &[(20, 20)][..], Some(20)),
        (&plain, &[(20, 1)], Some(1)),
        (&plain, &[(20, 8)], None),
        (&lucky, &[(20, 1), (20, 8)], None),
        (&lucky, &[(20, 1), (20, 20)], Some(20)),
        (&unlucky, &[(20, 20), (20, 8)], None),
    ] {
        assert_eq!(check.roll(&mut faces(dice)).unwrap().natural(), natural);
    }
    assert!(plain.roll(&mut faces(&[(20, 1)])).unwrap().succeeds(13));
    assert!(!plain.roll(&mut faces(&[(20, 20)])).unwrap().succeeds(33));
}

#[test]
fn a_thousand_rolls_of_each_stance_keep_the_right_die() {
    let mut chance = SeededChance::new(3);
    for _ in 0..1000 {
        let best = Check::default().with_advantage("a").roll(&mut chance).unwrap();
        let worst = Check::default().with_disadvantage("d").roll(&mut chance).unwrap();
        assert_eq!((best.dice.len(), best.dice.iter().max()), (2, Some(&best.kept)));
        assert_eq!((worst.dice.len(), worst.dice.iter().min()), (2, Some(&worst.kept)));
    }
}

#[test]
fn exploding_once_applies_to_each_die_and_not_to_the_new_ones() {
    let expression = ["2d6!o".parse().unwrap()];
    let rolls = tabletop::roll_dice(&expression, 1, &mut faces(&[(6, 6), (6, 6), (6, 6), (6, 1)]));
    assert_eq!(rolls.unwrap()[0].total, 19);
}
