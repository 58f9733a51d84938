//! Seeds replay in every release. The sequences come from a separate implementation of ChaCha8.

use oddsmith_adapters::SeededChance;
use oddsmith_domain::CritSource;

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
