//! Mocks of the ports, and small items.

use mockall::predicate::eq;
use mockall::{Sequence, mock};
use oddsmith_application::Progress;
use oddsmith_application::combat::{AttackRequest, Crits, Defense, Fighter, Item, Offense};
use oddsmith_domain::damage::{HitPoints, Stats};
use oddsmith_domain::{CritSource, DiceRoller};

/// A critical factor of 100%, with which a weapon deals just its power.
pub const NO_LUCK: Crits = Crits::new(Some(100), None);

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
    pub Bar {}
    impl Progress for Bar {
        fn start(&self, total: u64);
        fn advance(&self, units: u64);
    }
}

/// Expects exactly these critical factors to be drawn, in order.
pub fn factors(factors: &[i64]) -> MockChance {
    let mut chance = MockChance::new();
    let mut order = Sequence::new();
    for &factor in factors {
        let draw = chance.expect_crit().with(eq(80), eq(120));
        draw.once().in_sequence(&mut order).return_const(factor);
    }
    chance
}

/// Expects exactly these dice to be rolled, in order: each is its sides and the face to show.
pub fn faces(dice: &[(u32, u32)]) -> MockChance {
    let mut chance = MockChance::new();
    let mut order = Sequence::new();
    for &(sides, face) in dice {
        chance.expect_roll().with(eq(sides)).once().in_sequence(&mut order).return_const(face);
    }
    chance
}

pub fn weapon(power: i64, magic_power: i64) -> Item {
    let stats = Stats::new().with("power", power).with("magic_power", magic_power);
    Item::new(&format!("power {power}"), stats)
}

pub fn armor(resistance: i64) -> Item {
    Item::new(&format!("resistance {resistance}"), Stats::new().with("resistance", resistance))
}

pub fn hp(points: u64) -> HitPoints {
    HitPoints::new(points).unwrap()
}

/// An unprotected fighter.
pub fn fighter(points: u64, power: i64) -> Fighter {
    Fighter::new("", hp(points), Offense::new(weapon(power, 0)), Defense::default())
}

/// An attack that deals just its power to an unprotected defender.
pub fn sure_attack(power: i64, points: u64) -> AttackRequest {
    let mut attack = AttackRequest::new(Offense::new(weapon(power, 0)), Defense::default());
    attack.hp = Some(hp(points));
    attack.crits = NO_LUCK;
    attack
}
