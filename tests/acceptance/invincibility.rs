//! The built-in causes of invincibility, and the memory that a timeline takes.

use std::num::NonZeroU64;

use oddsmith_adapters::SeededChance;
use oddsmith_adapters::content::Content;
use oddsmith_domain::damage::{Matchup, Rule, Stats};
use oddsmith_domain::immunity::*;
use oddsmith_domain::odds::Budget;

use crate::ports::faces;

#[test]
fn strange_brew_is_drawn_from_one_d100() {
    let rules = Content::default().immunity().unwrap();
    let brew = rules.causes().find("strange-brew").unwrap();
    for (face, ticks) in
        [(1, 240), (11, 240), (12, 120), (31, 120), (32, 60), (61, 60), (62, 0), (100, 0)]
    {
        assert_eq!(brew.draw(&mut faces(&[(100, face)])).of(Kind::ShieldedPlayer), ticks);
    }
    assert_eq!(brew.group, None);

    let respawn = rules.causes().find("respawn").unwrap();
    assert_eq!(respawn.draw(&mut faces(&[])).of(Kind::Player), 180);
}

/// The most bytes held while a projectile is fired on each tick, and hits once in its 10 ticks.
fn peak_memory(ticks: u64) -> u64 {
    let mut projectile = Projectile::default();
    projectile.penetrate = None;
    projectile.scope = Scope::Local;
    projectile.cooldown = Cooldown::Forever;
    let hit = Rule::standard().bind(&Matchup::new(&Stats::new().with("power", 5))).unwrap();
    let mut source = Source::new(Hazard::new(Nature::Projectile(projectile), 0), vec![(0, hit)]);
    source.every = NonZeroU64::new(1);
    source.lifetime = NonZeroU64::new(10);
    let mut timeline = Timeline::new(ticks, Profile::default());
    timeline.targets.push(Target::new(Kind::Entity, None));
    timeline.sources.push(source);

    let mut chance = SeededChance::new(0);
    let counted = allocation_counter::measure(|| {
        let record = timeline.play(&mut chance, &mut Budget::default(), &mut ()).unwrap();
        assert_eq!(record.sources[0].hits, ticks);
    });
    counted.bytes_max
}

#[test]
fn memory_does_not_grow_with_projectiles_that_are_gone() {
    assert_eq!(peak_memory(100_000), peak_memory(100));
}
