//! A plain model of invincibility frames, which counts every timer down on every tick.

use oddsmith_domain::immunity::{
    Bypass, Cooldown, Kind, LocalClock, Nature, Projectile, Scope, Timeline,
};
use oddsmith_domain::{CritSource, DiceRoller};

struct Shot {
    age: u64,
    penetrate: i64,
    local: Vec<i64>,
}

/// Each hit as its tick, source, target and the hit points lost, and the touches blocked. Ids are below `ids`.
pub fn play(
    timeline: &Timeline,
    ids: usize,
    chance: &mut (impl CritSource + DiceRoller),
) -> (Vec<(u64, usize, usize, u64)>, u64) {
    let Timeline { profile, targets, sources, grants, .. } = timeline;
    let mut hp: Vec<_> =
        targets.iter().map(|target| target.hp.map_or(u64::MAX, |hp| hp.get())).collect();
    // A player's groups, or else an entity's owners and then the default source.
    let mut shared = vec![vec![0; ids + 1]; targets.len()];
    let mut by_type = shared.clone();
    let mut shots: Vec<Vec<Shot>> = sources.iter().map(|_| Vec::new()).collect();
    let (mut hits, mut blocked) = (Vec::new(), 0);
    let fall = |timer: &mut i64| *timer -= i64::from(*timer > 0);
    let group = |group: u32| if profile.separate_groups { group as usize } else { 0 };

    for tick in 0..timeline.ticks {
        shared.iter_mut().chain(&mut by_type).flatten().for_each(fall);
        for grant in grants.iter().filter(|grant| grant.tick == tick && hp[grant.target] > 0) {
            let length = grant.cause.draw(chance).of(targets[grant.target].kind);
            for (index, timer) in shared[grant.target].iter_mut().enumerate() {
                if grant.cause.group.is_none_or(|own| group(own) == index) {
                    *timer = (*timer).max(length.into());
                }
            }
        }
        for (s, source) in sources.iter().enumerate() {
            let mut shot_by = Projectile::default();
            shot_by.penetrate = None;
            let projectile =
                if let Nature::Projectile(own) = source.hazard.nature { own } else { shot_by };
            let at_spawn = projectile.penetrate.map_or(-1, |count| count.get().into());
            let (scope, cooldown) = match (projectile.scope, projectile.cooldown) {
                (Scope::Static | Scope::Local, _) if !profile.projectile_timers => {
                    (Scope::Global, profile.cooldown.into())
                }
                (scope, Cooldown::Ticks(ticks)) => (scope, ticks.into()),
                (scope, Cooldown::Forever) => (scope, -1),
                (scope, _) => (scope, i64::from(profile.cooldown)),
            };
            let each = i64::from(projectile.extra_updates) + 1;
            let by_update = scope == Scope::Local && profile.local_clock == LocalClock::Updates;

            let since = tick.wrapping_sub(source.from);
            if tick >= source.from
                && source.every.map_or(since == 0, |every| since % every.get() == 0)
            {
                let new = || Shot { age: 0, penetrate: at_spawn, local: vec![0; targets.len()] };
                shots[s].extend((0..source.count).map(|_| new()));
            }
            let ended = source.until.is_some_and(|until| tick >= until);
            shots[s].retain(|shot| {
                !ended
                    && shot.penetrate != 0
                    && source.lifetime.is_none_or(|life| shot.age < life.get())
            });
            for shot in &mut shots[s] {
                shot.age += 1;
                for _ in 0..if by_update { each } else { 1 } {
                    shot.local.iter_mut().for_each(fall);
                    for &(t, ref hit) in &source.touches {
                        if hp[t] == 0 || shot.penetrate == 0 {
                            continue;
                        }
                        let kind = targets[t].kind;
                        let owner = if timeline.multiplayer {
                            projectile.owner.map_or(ids, |id| id as usize)
                        } else {
                            0
                        };
                        let ignores = match profile.bypass {
                            Bypass::LastPenetration => shot.penetrate == 1,
                            _ => at_spawn == 1 && scope == Scope::Global,
                        };
                        let (timer, length) = match source.hazard.nature {
                            _ if kind.is_player() => {
                                (&mut shared[t][group(source.hazard.group)], 0)
                            }
                            Nature::Projectile(_) if ignores => (&mut 0, 0),
                            Nature::Projectile(_) if shared[t][owner] > 0 => {
                                (&mut shared[t][owner], 0)
                            }
                            Nature::Projectile(_) => match scope {
                                Scope::Global => (&mut shared[t][owner], cooldown),
                                Scope::Static => {
                                    (&mut by_type[t][projectile.type_id as usize], cooldown)
                                }
                                _ if by_update || cooldown < 0 => (&mut shot.local[t], cooldown),
                                _ => (&mut shot.local[t], cooldown / each + cooldown % each),
                            },
                            Nature::Lava => (&mut shared[t][ids], profile.lava.into()),
                            _ if kind == Kind::Crystal => {
                                (&mut shared[t][ids], profile.crystal_contact.into())
                            }
                            _ => (&mut shared[t][ids], profile.contact.into()),
                        };
                        if *timer != 0 {
                            blocked += 1;
                            continue;
                        }
                        let damage = hit.roll(chance).unwrap();
                        *timer = match damage {
                            _ if !kind.is_player() => length,
                            0 => 0,
                            _ if source.hazard.nature == Nature::Pvp => profile.pvp.of(kind).into(),
                            1 => profile.light_hit.of(kind).into(),
                            _ => profile.hit.of(kind).into(),
                        };
                        fall(&mut shot.penetrate);
                        hits.push((tick, s, t, damage.min(hp[t])));
                        hp[t] -= damage.min(hp[t]);
                    }
                }
            }
        }
    }
    (hits, blocked)
}
