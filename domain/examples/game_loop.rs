//! A game loop with invincibility frames: a zombie and a bat share the hero's one timer.

use oddsmith_domain::damage::{Matchup, Rule, RuleError, Stats};
use oddsmith_domain::immunity::{Hazard, Immunity, Kind, Length, Nature, Profile, Touch};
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

fn main() -> Result<(), RuleError> {
    let mut profile = Profile::default();
    profile.hit = Length::new(40, 80);
    let mut world = Immunity::new(profile);
    let (mut hero, mut hp) = (world.guard(Kind::Player), 100_u64);

    // Each enemy has a name, the ticks in which it touches the hero, a threat and a hit.
    let mut enemies = Vec::new();
    for (tag, (name, touching, power)) in (0..).zip([("zombie", 0..100, 25), ("bat", 30..200, 10)])
    {
        let hit = Rule::standard().bind(&Matchup::new(&Stats::new().with("power", power)))?;
        enemies.push((name, touching, world.spawn(Hazard::new(Nature::Contact, 0), tag), hit));
    }

    for tick in 0..200 {
        for (name, _, threat, hit) in
            enemies.iter_mut().filter(|(_, touching, ..)| touching.contains(&tick))
        {
            if let Touch::Landed { damage, .. } =
                world.touch(threat, &mut hero, hit, &mut Average)?
            {
                hp = hp.saturating_sub(damage);
                println!("Tick {tick}: the {name} deals {damage}, leaving {hp} HP.");
            }
        }
        world.advance(1);
    }
    assert_eq!(hp, 100 - 3 * 25 - 2 * 10);
    Ok(())
}
