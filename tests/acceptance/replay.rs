//! Commands replay their seeds in every release. The draws come from a separate implementation of
//! ChaCha8, and the adapters' own tests hold the generator to them.

use crate::support::json;

/// Seed 42 gives the critical factors 84 and 94, and both of the weapon's powers are 200.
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

/// Seed 1 gives these d6: 4 3 6 2 3 5 6 6 6 6 2. Its first d20 are 13 and 8.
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
