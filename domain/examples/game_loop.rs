//! A game loop with invincibility frames: a zombie and a bat share the hero's one timer.

use std::ops::Range;

use oddsmith_domain::damage::{Hit, Matchup, Rule, RuleError, Stats};
use oddsmith_domain::immunity::{Hazard, Immunity, Kind, Length, Nature, Profile, Threat, Touch};
use oddsmith_domain::{CritSource, DiceRoller};

/// A game without luck.
struct Average;

impl CritSource for Average {
    fn crit(&mut self, low: i64, high: i64) -> i64 {
        low.midpoint(high)
    }
}

impl DiceRoller for Average {
    fn roll(&mut self, sides: u32) -> u32 {
        sides.div_ceil(2)
    }
}

struct Enemy {
    name: &'static str,
    /// The ticks in which it touches the hero.
    touching: Range<u64>,
    threat: Threat,
    hit: Hit,
}

fn hit_of(power: i64) -> Result<Hit, RuleError> {
    Rule::standard().bind(&Matchup::new(&Stats::new().with("power", power)))
}

fn main() -> Result<(), RuleError> {
    // A hit protects a player for 40 ticks, or for 80 with an accessory.
    let mut profile = Profile::default();
    profile.hit = Length::new(40, 80);
    let mut world = Immunity::new(profile);
    let mut hero = world.guard(Kind::Player);
    let mut hp: u64 = 100;

    // Both are in group 0, so they meet the same timer. A tag says which of them started it.
    let contact = Hazard::new(Nature::Contact, 0);
    let mut enemies = [
        Enemy {
            name: "zombie",
            touching: 0..100,
            threat: world.spawn(contact, 0),
            hit: hit_of(25)?,
        },
        Enemy { name: "bat", touching: 30..200, threat: world.spawn(contact, 1), hit: hit_of(10)? },
    ];

    for tick in 0..200 {
        for enemy in enemies.iter_mut().filter(|enemy| enemy.touching.contains(&tick)) {
            let touch = world.touch(&mut enemy.threat, &mut hero, &enemy.hit, &mut Average)?;
            if let Touch::Landed { damage, .. } = touch {
                hp = hp.saturating_sub(damage);
                println!("Tick {tick}: the {} deals {damage}, leaving {hp} HP.", enemy.name);
            }
        }
        world.advance(1);
    }
    // The zombie hits on ticks 0, 40 and 80. The bat gets through only once it has gone.
    assert_eq!(hp, 100 - 3 * 25 - 2 * 10);
    Ok(())
}
