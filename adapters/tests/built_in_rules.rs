//! The built-in formula of the standard rule, and the built-in causes of invincibility.

use oddsmith_adapters::SeededChance;
use oddsmith_adapters::content::Content;
use oddsmith_application::{Exact, Odds};
use oddsmith_domain::DiceRoller;
use oddsmith_domain::damage::{Hit, Matchup, Rule, Stats};
use oddsmith_domain::immunity::Kind;
use oddsmith_domain::odds::Budget;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

prop_compose! {
    /// A weapon that often lacks one kind of damage, or both.
    fn weapon()(
        power in prop_oneof![Just(0), 0..=100i64],
        magic_power in prop_oneof![Just(0), 0..=100i64],
        piercing in 0..=1i64,
    ) -> Stats {
        let powers = Stats::new().with("power", power).with("magic_power", magic_power);
        powers.with("piercing", piercing)
    }
}

prop_compose! {
    fn armor()(physical in 0..=100i64, magic in 0..=100i64, reinforced in 0..=1i64) -> Stats {
        let resistances = Stats::new().with("resistance", physical).with("magic_resistance", magic);
        resistances.with("reinforced", reinforced)
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_standard_formula_agrees_with_the_standard_rule(
        weapon in weapon(),
        armor in armor(),
        protection in 0..=25i64,
        rune in 0..=33i64,
        power_bonus in -50..=50i64,
        magic_bonus in -50..=50i64,
        seed in any::<u64>(),
    ) {
        let shield = Stats::new().with("protection", protection);
        let runes = vec![Stats::new().with("magic_resistance", rune); 2];
        let bonuses =
            Stats::new().with("power_bonus", power_bonus).with("magic_bonus", magic_bonus);
        let mut matchup = Matchup::new(&weapon).against(&armor);
        matchup.shield = &shield;
        matchup.runes = &runes;
        matchup.attacker = &bonuses;

        let built_in = Rule::standard().bind(&matchup).unwrap();
        let formula = Content::default().rule("standard-formula").unwrap().bind(&matchup).unwrap();
        let roll = |hit: &Hit| hit.roll(&mut SeededChance::new(seed));
        prop_assert_eq!(roll(&built_in), roll(&formula));
        let solve = |hit: &Hit| hit.solve::<Exact>(&mut Budget::default()).unwrap();
        let outcomes = |hit: &Hit| Odds::from(solve(hit).odds()).outcomes;
        prop_assert_eq!(outcomes(&built_in), outcomes(&formula));
    }
}

/// Shows this face on one d100, and allows no other roll.
struct D100(Option<u32>);

impl DiceRoller for D100 {
    fn roll(&mut self, sides: u32) -> u32 {
        assert_eq!(sides, 100);
        self.0.take().expect("no more dice should be rolled")
    }
}

#[test]
fn strange_brew_is_drawn_from_one_d100() {
    let rules = Content::default().immunity().unwrap();
    let brew = rules.causes().find("strange-brew").unwrap();
    for (face, ticks) in
        [(1, 240), (11, 240), (12, 120), (31, 120), (32, 60), (61, 60), (62, 0), (100, 0)]
    {
        assert_eq!(brew.draw(&mut D100(Some(face))).of(Kind::ShieldedPlayer), ticks);
    }
    assert_eq!(brew.group, None);

    let respawn = rules.causes().find("respawn").unwrap();
    assert_eq!(respawn.draw(&mut D100(None)).of(Kind::Player), 180);
}
