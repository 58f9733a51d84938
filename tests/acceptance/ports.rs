//! The use cases against mocks of the ports.

use mockall::predicate::eq;
use mockall::{Sequence, mock};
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
