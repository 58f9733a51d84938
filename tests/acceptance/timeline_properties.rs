//! The timeline against a plain model, and its odds against enumeration.

use std::num::{NonZeroU32, NonZeroU64};

use oddsmith_adapters::SeededChance;
use oddsmith_adapters::content::Content;
use oddsmith_application::Exact;
use oddsmith_domain::damage::{HitPoints, Matchup, Rule, Stats};
use oddsmith_domain::immunity::*;
use oddsmith_domain::odds::{Budget, EveryOutcome, enumerate};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::plain_timeline;
use crate::ports::faces;
use crate::support::seeded;

fn hazard() -> impl Strategy<Value = Hazard> {
    let cooldown = select(vec![
        Cooldown::Usual,
        Cooldown::Forever,
        Cooldown::Ticks(0),
        Cooldown::Ticks(3),
        Cooldown::Ticks(14),
    ]);
    let projectile =
        (0..4u32, select(Scope::ALL), cooldown, 0..4u32, proptest::option::of(0..2u32), 0..2u32);
    let projectile = projectile.prop_map(|(penetrate, scope, cooldown, extra, owner, type_id)| {
        let mut own = Projectile::default();
        (own.penetrate, own.scope, own.cooldown) = (NonZeroU32::new(penetrate), scope, cooldown);
        (own.extra_updates, own.owner, own.type_id) = (extra, owner, type_id);
        if cooldown == Cooldown::Forever {
            own.scope = Scope::Local;
        }
        Nature::Projectile(own)
    });
    let nature =
        prop_oneof![3 => projectile, 1 => select(vec![Nature::Contact, Nature::Lava, Nature::Pvp])];
    (nature, 0..3u32).prop_map(|(nature, group)| Hazard::new(nature, group))
}

fn timeline(ticks: u64, most_hp: u64, most_sources: usize) -> impl Strategy<Value = Timeline> {
    let rules = Content::default().immunity().unwrap();
    let profiles: Vec<Profile> =
        rules.profiles().iter().map(|(_, profile)| profile.profile.clone()).collect();
    let causes = ["black-belt", "strange-brew", "golf-cart"]
        .map(|name| rules.causes().find(name).unwrap().clone());
    let kinds =
        select(vec![Kind::Player, Kind::ShieldedPlayer, Kind::Entity, Kind::Entity, Kind::Crystal]);
    let schedule = (0..20u64, 0..ticks * 2, 0..25u64, 1..3u32, 0..30u64);
    let source = (hazard(), select(vec![1, 2, 3, 4]), schedule, 1..8usize);
    let grant = (0..ticks, 0..3usize, select(causes.to_vec()));
    let parts = (
        select(profiles),
        any::<bool>(),
        vec((kinds, 0..most_hp), 1..4),
        vec(source, 1..=most_sources),
        vec(grant, 0..3),
    );
    parts.prop_map(move |(profile, multiplayer, targets, sources, grants)| {
        let mut timeline = Timeline::new(ticks, profile);
        timeline.multiplayer = multiplayer;
        timeline.targets =
            targets.iter().map(|&(kind, hp)| Target::new(kind, HitPoints::new(hp).ok())).collect();
        for (hazard, power, (from, until, every, count, lifetime), mask) in sources {
            let hit =
                Rule::standard().bind(&Matchup::new(&Stats::new().with("power", power))).unwrap();
            let touched = (0..targets.len()).filter(|target| mask >> target & 1 == 1);
            let mut source =
                Source::new(hazard, touched.map(|target| (target, hit.clone())).collect());
            (source.from, source.until, source.count) =
                (from, Some(until).filter(|&until| until < ticks), count);
            (source.every, source.lifetime) = (NonZeroU64::new(every), NonZeroU64::new(lifetime));
            timeline.sources.push(source);
        }
        let on_players = grants
            .into_iter()
            .filter(|grant| targets.get(grant.1).is_some_and(|target| target.0.is_player()));
        timeline.grants =
            on_players.map(|(tick, target, cause)| Grant::new(tick, target, cause)).collect();
        timeline
    })
}

/// Draws only 80 or 120, which give every damage that a power of up to 4 can deal.
struct Extremes<'a>(&'a mut EveryOutcome);

impl oddsmith_domain::CritSource for Extremes<'_> {
    fn crit(&mut self, low: i64, high: i64) -> i64 {
        [low, high][self.0.crit(0, 1) as usize]
    }
}

impl oddsmith_domain::DiceRoller for Extremes<'_> {
    fn roll(&mut self, _sides: u32) -> u32 {
        [1, 12, 32, 100][self.0.roll(4) as usize - 1]
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_engine_agrees_with_counting_every_timer_down(timeline in timeline(150, 60, 5), seed: u64) {
        let mut events = Vec::new();
        let record = timeline.play(&mut SeededChance::new(seed), &mut Budget::default(), &mut events).unwrap();
        let hits = events.iter().filter_map(|event| match *event {
            Event::Hit(hit) => Some((hit.tick, hit.source, hit.target, hit.hp_lost)),
            _ => None,
        });
        let blocked = record.sources.iter().map(SourceRecord::blocked_touches).sum();
        prop_assert_eq!((hits.collect(), blocked), plain_timeline::play(&timeline, 4, &mut SeededChance::new(seed)));
    }

    #[test]
    fn odds_called_exact_list_the_ticks_that_some_rolls_give(timeline in timeline(45, 6, 2)) {
        let every = enumerate::<f64, _>(&mut Budget::new(3_000_000), |chance| {
            let record = timeline.play(&mut Extremes(chance), &mut Budget::default(), &mut ()).unwrap();
            record.targets.iter().map(|target| target.death.map(|death| death.tick)).collect::<Vec<_>>()
        });
        let solved = timeline.solve::<Exact>(&mut Budget::default()).unwrap();
        for (target, (death, every)) in solved.iter().zip(every.iter().cycle()).enumerate() {
            let Ok(death) = death else { continue };
            let mut expected: Vec<_> = every.outcomes().map(|(ticks, _)| ticks[target]).collect();
            expected.sort_unstable();
            expected.dedup();
            let ticks = death.tick.iter().flat_map(|ticks| ticks.outcomes().map(|(&tick, _)| Some(tick as u64)));
            let survives = (death.dies.to_f64() < 1.0).then_some(None);
            prop_assert_eq!(survives.into_iter().chain(ticks).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn mixed_hits_are_solved_as_enumeration_finds() {
    let mut profile = Profile::default();
    profile.lava = 7;
    profile.cooldown = 5;
    let mut timeline = Timeline::new(8, profile);
    timeline.targets.push(Target::new(Kind::Entity, HitPoints::new(70).ok()));
    for (nature, power) in [(Nature::Lava, 30), (Nature::Projectile(Projectile::default()), 13)] {
        let hit = Rule::standard().bind(&Matchup::new(&Stats::new().with("power", power))).unwrap();
        timeline.sources.push(Source::new(Hazard::new(nature, 0), vec![(0, hit)]));
    }
    let every = enumerate::<Exact, _>(&mut Budget::default(), |chance| {
        timeline.play(chance, &mut Budget::default(), &mut ()).unwrap().targets[0].death.is_some()
    });
    let solved = timeline.solve::<Exact>(&mut Budget::default()).unwrap().remove(0).unwrap();
    assert_eq!(solved.dies.fraction(), every.unwrap().probability(|&dead| dead).fraction());
}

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
    rules.causes().find("respawn").unwrap().draw(&mut faces(&[]));
}

#[test]
fn memory_does_not_grow_with_projectiles_that_are_gone() {
    let peak = |ticks| {
        let mut timeline = Timeline::new(ticks, Profile::default());
        timeline.targets.push(Target::new(Kind::Entity, None));
        let mut projectile = Projectile::default();
        (projectile.penetrate, projectile.scope, projectile.cooldown) =
            (None, Scope::Local, Cooldown::Forever);
        let hit = Rule::standard().bind(&Matchup::new(&Stats::new().with("power", 5))).unwrap();
        let mut source =
            Source::new(Hazard::new(Nature::Projectile(projectile), 0), vec![(0, hit)]);
        (source.every, source.lifetime) = (NonZeroU64::new(1), NonZeroU64::new(10));
        timeline.sources.push(source);
        let mut chance = SeededChance::new(0);
        allocation_counter::measure(|| {
            drop(timeline.play(&mut chance, &mut Budget::default(), &mut ()))
        })
        .bytes_max
    };
    assert_eq!(peak(100_000), peak(100));
}
