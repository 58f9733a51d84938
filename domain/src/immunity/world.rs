//! The component that a game loop embeds.

use super::timers::Timers;
use super::{
    Bypass, Cause, Cooldown, Hazard, Kind, LocalClock, Nature, Profile, Scope, Timer, Window,
};
use crate::damage::{Hit, RuleError};
use crate::{CritSource, DiceRoller};

/// The clock and the rules. Timers live in each [`Guard`] and [`Threat`], and go with them.
#[derive(Clone, Debug)]
pub struct Immunity {
    profile: Profile,
    multiplayer: bool,
    now: u64,
    guards: u64,
}

/// The timers of one target.
#[derive(Clone, Debug)]
pub struct Guard {
    id: u64,
    kind: Kind,
    timers: Timers<Timer>,
}

/// One live hazard: a projectile in flight, a creature, a pool of lava.
#[derive(Clone, Debug)]
pub struct Threat {
    nature: Nature,
    tag: u32,
    on_player: Timer,
    /// The entity's timer that stops it whatever its scope.
    shared: Timer,
    /// The entity's timer that its hits start.
    own: Timer,
    /// That timer's length, in updates.
    cooldown: u64,
    hits_left: Option<u32>,
    bypasses_last: bool,
    updates: u32,
    update: u32,
    local: Timers<u64>,
}

/// What came of a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// It hit.
    #[non_exhaustive]
    Landed {
        /// The hit points to take.
        damage: u64,
        /// The timer that it started.
        window: Option<Window>,
    },
    /// This timer stopped it.
    Blocked(Window),
    /// The threat has made all its hits.
    Spent,
}

impl Immunity {
    /// A single-player world at tick 0, in which every projectile is the player's.
    pub fn new(profile: Profile) -> Self {
        Self { profile, multiplayer: false, now: 0, guards: 0 }
    }

    /// A world in which each owner has timers of their own.
    pub fn multiplayer(profile: Profile) -> Self {
        Self { multiplayer: true, ..Self::new(profile) }
    }

    /// The present tick.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Lets so many ticks pass, at no cost.
    pub fn advance(&mut self, ticks: u64) {
        self.now = self.now.saturating_add(ticks);
    }

    /// The timers of a new target.
    pub fn guard(&mut self, kind: Kind) -> Guard {
        self.guards += 1;
        Guard { id: self.guards, kind, timers: Timers::new() }
    }

    /// A new threat. The timers that it starts carry `tag`.
    pub fn spawn(&self, hazard: Hazard, tag: u32) -> Threat {
        let (profile, hits_left) = (&self.profile, hazard.penetrate().map(u32::from));
        let mut threat = Threat {
            nature: hazard.nature,
            tag,
            on_player: self.player_timer(Some(hazard.group)),
            shared: Timer::Default,
            own: Timer::Default,
            cooldown: 0,
            hits_left,
            bypasses_last: false,
            updates: 1,
            update: 0,
            local: Timers::new(),
        };
        let Nature::Projectile(projectile) = hazard.nature else { return threat };
        let (scope, cooldown) = match projectile.scope {
            Scope::Static | Scope::Local if !profile.projectile_timers => {
                (Scope::Global, Cooldown::Usual)
            }
            scope => (scope, projectile.cooldown),
        };
        let owner = if self.multiplayer { projectile.owner } else { Some(0) };
        threat.shared = owner.map_or(Timer::Default, Timer::Global);
        threat.own = match scope {
            Scope::Global => threat.shared,
            Scope::Static => Timer::Static(projectile.type_id),
            Scope::Local => Timer::Local,
        };
        threat.cooldown = match cooldown {
            Cooldown::Usual => profile.cooldown.into(),
            Cooldown::Ticks(ticks) => ticks.into(),
            Cooldown::Forever => u64::MAX,
        };
        let updates = projectile.extra_updates.saturating_add(1);
        match (scope, profile.local_clock, u64::from(updates)) {
            (Scope::Local, LocalClock::Updates, _) => threat.updates = updates,
            (Scope::Local, LocalClock::Formula, each) if cooldown != Cooldown::Forever => {
                threat.cooldown = threat.cooldown / each + threat.cooldown % each;
            }
            _ => {}
        }
        threat.bypasses_last = match profile.bypass {
            Bypass::LastPenetration => true,
            Bypass::SingleHit => hits_left == Some(1) && scope == Scope::Global,
        };
        threat
    }

    /// Makes a player invincible, without shortening any timer. An entity gets nothing.
    pub fn grant(
        &self,
        guard: &mut Guard,
        cause: &Cause,
        tag: u32,
        dice: &mut impl DiceRoller,
    ) -> Option<Window> {
        let ticks = guard.kind.is_player().then(|| cause.draw(dice).of(guard.kind))?;
        self.protect(guard, self.player_timer(cause.group), ticks.into(), tag)
    }

    /// Touches a target. What passes its timers is rolled with `hit`, and starts new ones.
    pub fn touch<C: CritSource + DiceRoller>(
        &self,
        threat: &mut Threat,
        guard: &mut Guard,
        hit: &Hit,
        chance: &mut C,
    ) -> Result<Touch, RuleError> {
        if threat.is_spent() {
            return Ok(Touch::Spent);
        }
        if let Some(window) = self.blocking(threat, guard) {
            return Ok(Touch::Blocked(window));
        }
        let damage = hit.roll(chance)?;
        Ok(Touch::Landed { damage, window: self.land(threat, guard, damage) })
    }

    /// The timer that would stop this touch, if any would.
    #[inline]
    pub fn blocking(&self, threat: &Threat, guard: &Guard) -> Option<Window> {
        let running = |timer| {
            guard.timers.running(timer, self.now).map(|(until, tag)| Window { timer, until, tag })
        };
        if guard.kind.is_player() {
            return [threat.on_player, Timer::AllGroups]
                .into_iter()
                .filter_map(running)
                .max_by_key(|window| window.until);
        }
        if threat.bypasses() {
            return None;
        }
        let own = match threat.own {
            Timer::Local => {
                let running = threat.local.running(guard.id, threat.moment(self.now));
                running.map(|(until, tag)| threat.local_window(until, tag))
            }
            Timer::Static(_) => running(threat.own),
            _ => None,
        };
        own.or_else(|| running(threat.shared))
    }

    /// Spends a penetration, and starts the timer that a hit of this damage earns.
    pub(super) fn land(
        &self,
        threat: &mut Threat,
        guard: &mut Guard,
        damage: u64,
    ) -> Option<Window> {
        let bypassed = threat.bypasses();
        threat.hits_left = threat.hits_left.map(|left| left.saturating_sub(1));
        if guard.kind.is_player() {
            let ticks = self.player_ticks(threat.nature, guard.kind, damage);
            return self.protect(guard, threat.on_player, ticks.into(), threat.tag);
        }
        let ticks = match threat.nature {
            Nature::Projectile(_) if bypassed => 0,
            Nature::Projectile(_) => threat.cooldown,
            Nature::Lava => self.profile.lava.into(),
            _ if guard.kind == Kind::Crystal => self.profile.crystal_contact.into(),
            _ => self.profile.contact.into(),
        };
        if threat.own != Timer::Local || ticks == 0 {
            return self.protect(guard, threat.own, ticks, threat.tag);
        }
        let now = threat.moment(self.now);
        let until = now.saturating_add(ticks);
        threat.local.start(guard.id, now, until, threat.tag);
        Some(threat.local_window(until, threat.tag))
    }

    /// How long a hit of this damage protects a player.
    pub(super) fn player_ticks(&self, nature: Nature, kind: Kind, damage: u64) -> u32 {
        match damage {
            0 => 0,
            _ if nature == Nature::Pvp => self.profile.pvp.of(kind),
            1 => self.profile.light_hit.of(kind),
            _ => self.profile.hit.of(kind),
        }
    }

    pub(super) fn player_timer(&self, group: Option<u32>) -> Timer {
        group.filter(|_| self.profile.separate_groups).map_or(Timer::AllGroups, Timer::Group)
    }

    pub(super) fn protect(
        &self,
        guard: &mut Guard,
        timer: Timer,
        ticks: u64,
        tag: u32,
    ) -> Option<Window> {
        let until = self.now.saturating_add(ticks);
        (ticks > 0).then(|| {
            guard.timers.start(timer, self.now, until, tag);
            Window { timer, until, tag }
        })
    }
}

impl Threat {
    /// Whether it has made all its hits, and should be removed.
    pub fn is_spent(&self) -> bool {
        self.hits_left == Some(0)
    }

    /// How many times it touches in a tick. Only [`LocalClock::Updates`] makes that more than once.
    pub fn updates(&self) -> u32 {
        self.updates
    }

    /// Says which update of the tick, from 0, its next touches belong to.
    pub fn set_update(&mut self, update: u32) {
        self.update = update.min(self.updates - 1);
    }

    pub(super) fn is_local(&self) -> bool {
        self.own == Timer::Local
    }

    pub(super) fn bypasses(&self) -> bool {
        self.bypasses_last && self.hits_left == Some(1)
    }

    /// The present, counted in its own updates.
    fn moment(&self, tick: u64) -> u64 {
        tick.saturating_mul(self.updates.into()).saturating_add(self.update.into())
    }

    fn local_window(&self, until: u64, tag: u32) -> Window {
        let until = if self.updates == 1 || until == u64::MAX {
            until
        } else {
            until / u64::from(self.updates)
        };
        Window { timer: Timer::Local, until, tag }
    }
}
