//! Seeds replay in every release. The sequences come from a separate implementation of ChaCha8.

use oddsmith_adapters::SeededChance;
use oddsmith_domain::{CritSource, DiceRoller};

use crate::support::json;

#[test]
fn critical_factors_are_pinned() {
    for (seed, expected) in
        [(0, [87, 114, 117, 105, 111, 89, 101, 84]), (42, [84, 94, 83, 91, 96, 100, 104, 95])]
    {
        let mut chance = SeededChance::new(seed);
        assert_eq!(expected.map(|_| chance.crit(80, 120)), expected);
    }
}

#[test]
fn a_seeded_attack_is_pinned() {
    assert_eq!(json("attack excalibur --seed 42")["hp_lost"], 2 * 84 + 2 * 94);
}

#[test]
fn a_drawn_seed_is_reported_and_replays() {
    let first = json("duel archer guard");
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(json(&format!("duel archer guard --seed {}", first["seed"])), first);
}

#[test]
fn dice_are_pinned() {
    for (seed, d20, d6) in [
        (0, [4, 17, 19, 13, 16, 5, 11, 3], [2, 6, 6, 4, 5, 2, 4, 1, 3, 2, 3, 1]),
        (1, [13, 8, 19, 6, 8, 16, 19, 19], [4, 3, 6, 2, 3, 5, 6, 6, 6, 6, 2, 1]),
        (42, [2, 7, 2, 6, 8, 10, 12, 8], [1, 3, 1, 2, 3, 3, 4, 3, 4, 5, 1, 1]),
    ] {
        let (mut first, mut second) = (SeededChance::new(seed), SeededChance::new(seed));
        assert_eq!(d20.map(|_| first.roll(20)), d20);
        assert_eq!(d6.map(|_| second.roll(6)), d6);
    }
}

/// Seed 1 gives these d6: 4 3 6 2 3 5 6 6 6 6 2.
#[test]
fn the_order_of_draws_is_pinned() {
    for (expression, total) in [
        ("1d6*10+1d6", 43),
        ("(1d6)d6", 3 + 6 + 2 + 3),
        ("4d6!", 4 + 3 + 6 + 2 + 3),
        ("4d6ro<4!", 4 + 3 + 6 + 5 + (6 + 6 + 6 + 6 + 2)),
        ("{1d6,2d6}kl1+1d6", 4 + 2),
    ] {
        assert_eq!(json(&format!("roll {expression} --seed 1"))["total"], total, "{expression}");
    }
    assert_eq!(json("check --dc 1 --advantage --mod bless=1d6 --seed 1")["total"], 13 + 6);
}

/// The statistic must lie between its 0.1% and 99.9% points, for faces and for pairs of them.
#[test]
fn the_generator_passes_a_chi_square_test() {
    const DRAWS: usize = 200_000;
    let statistic = |cells: usize, draw: &dyn Fn(&mut SeededChance) -> u32| {
        let (mut chance, mut seen) = (SeededChance::new(7), vec![0.0; cells]);
        (0..DRAWS).for_each(|_| seen[draw(&mut chance) as usize] += 1.0);
        let expected = DRAWS as f64 / cells as f64;
        seen.iter().map(|count: &f64| (count - expected).powi(2) / expected).sum::<f64>()
    };
    assert!((5.41..43.82).contains(&statistic(20, &|chance| chance.roll(20) - 1)));
    assert!(
        (14.69..66.62).contains(&statistic(36, &|chance| 6 * chance.roll(6) + chance.roll(6) - 7))
    );
    // Without rejection, this size would favour every third face two to one.
    assert!((0.002..13.82).contains(&statistic(3, &|chance| chance.roll(3 << 30) % 3)));
}
