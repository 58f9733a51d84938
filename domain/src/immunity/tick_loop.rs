//! The loop over a timeline's touches, which rolling and solving share.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Grant, Guard, Immunity, Threat, Timeline, TimelineError, Timer, Window};
use crate::damage::Hit;
use crate::odds::Budget;

/// A rolled hit costs about as much as so many touches.
const HIT_COST: u64 = 3;
/// A source's turn in one tick takes as long as this many touches.
pub(super) const TURN_COST: u64 = 8;

/// When a touch happens. Later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment {
    pub(super) tick: u64,
    pub(super) source: usize,
    /// The threat's number within its source.
    pub(super) threat: u64,
    pub(super) update: u32,
}

/// A touch that no timer stops.
pub(super) struct Contact<'a> {
    pub(super) world: &'a Immunity,
    pub(super) at: Moment,
    pub(super) target: usize,
    pub(super) hit: &'a Hit,
    /// Whether it is its threat's first.
    pub(super) first: bool,
}

/// Decides what chance would, and hears what happens.
pub(super) trait Director {
    /// The ticks that the grant at this place gives.
    fn grant(&mut self, world: &Immunity, place: usize) -> u32;
    /// The damage, or `None` if the target is gone after all.
    fn damage(&mut self, contact: &Contact<'_>) -> Result<Option<u64>, TimelineError>;
    /// Returns whether the target is now dead.
    fn landed(&mut self, contact: &Contact<'_>, damage: u64, window: Option<Window>) -> bool;
    fn granted(&mut self, _place: usize, _window: Option<Window>) {}
    fn fired(&mut self, _source: usize, _count: u32) {}
    fn blocked(&mut self, _tick: u64, _source: usize, _window: Window, _touches: u64) {}
}

struct Live {
    threat: Threat,
    number: u64,
    ends: u64,
    has_hit: bool,
    /// Before this tick its own local timers stop all its touches.
    wakes: u64,
}

/// What a source has on the stage.
#[derive(Default)]
struct Actor<'a> {
    live: Vec<Live>,
    fired: u64,
    touches: Vec<(usize, &'a Hit)>,
    /// How many targets had died when `touches` was last cleared of them.
    deaths_seen: usize,
}

struct Stage<'a, D> {
    timeline: &'a Timeline,
    director: &'a mut D,
    budget: &'a mut Budget,
    world: Immunity,
    /// `None` for the dead.
    guards: Vec<Option<Guard>>,
    deaths: usize,
    live_pairs: u64,
    /// What stopped the touches of the last sweep.
    blocks: Vec<Window>,
}

/// Plays the sources at these places for so many ticks, and skips every tick on which nothing touches.
pub(super) fn run(
    timeline: &Timeline,
    sources: impl Iterator<Item = usize>,
    ticks: u64,
    director: &mut impl Director,
    budget: &mut Budget,
) -> Result<(), TimelineError> {
    let new = if timeline.multiplayer { Immunity::multiplayer } else { Immunity::new };
    let mut world = new(timeline.profile.clone());
    let guards = timeline.targets.iter().map(|target| Some(world.guard(target.kind))).collect();
    let mut stage = Stage {
        timeline,
        director,
        budget,
        world,
        guards,
        deaths: 0,
        live_pairs: 0,
        blocks: Vec::new(),
    };
    stage.spend((timeline.targets.len() + timeline.grants.len()) as u64)?;

    let mut grants: Vec<usize> = (0..timeline.grants.len()).collect();
    grants.sort_by_key(|&place| Reverse((timeline.grants[place].tick, place)));
    let mut volleys: BinaryHeap<_> =
        sources.map(|place| Reverse((timeline.sources[place].from, place))).collect();
    let (mut waiting, mut acting) = (BTreeMap::<usize, Actor<'_>>::new(), BTreeMap::new());
    loop {
        let soonest = [
            grants.last().map(|&place| timeline.grants[place].tick),
            volleys.peek().map(|&Reverse((tick, _))| tick),
            (!acting.is_empty()).then(|| stage.world.now() + 1),
        ];
        let Some(tick) = soonest.into_iter().flatten().min().filter(|&tick| tick < ticks) else {
            return Ok(());
        };
        stage.world.advance(tick - stage.world.now());
        while let Some(place) = grants.pop_if(|&mut place| timeline.grants[place].tick == tick) {
            stage.grant(place);
        }
        while let Some(&Reverse((_, place))) =
            volleys.peek().filter(|Reverse((due, _))| *due == tick)
        {
            volleys.pop();
            let actor = acting.entry(place).or_insert_with(|| {
                waiting.remove(&place).unwrap_or_else(|| Actor::new(timeline, place))
            });
            volleys.extend(stage.fire(place, actor)?.map(|next| Reverse((next, place))));
        }
        for (&place, actor) in &mut acting {
            stage.act(place, actor)?;
        }
        waiting.extend(acting.extract_if(.., |_, actor| actor.live.is_empty()));
    }
}

impl<'a> Actor<'a> {
    fn new(timeline: &'a Timeline, place: usize) -> Self {
        let touches = timeline.sources[place].touches.iter().map(|(target, hit)| (*target, hit));
        Self { touches: touches.collect(), ..Self::default() }
    }
}

impl<D: Director> Stage<'_, D> {
    fn spend(&mut self, touches: u64) -> Result<(), TimelineError> {
        self.budget
            .spend(touches.saturating_mul(Timeline::TOUCH_COST))
            .map_err(|_| TimelineError::TooManyTouches)
    }

    fn grant(&mut self, place: usize) {
        let Grant { target, cause, .. } = &self.timeline.grants[place];
        let is_player = self.timeline.targets[*target].kind.is_player();
        if let Some(guard) = self.guards[*target].as_mut().filter(|_| is_player) {
            let (ticks, tag) =
                (self.director.grant(&self.world, place), self.timeline.sources.len() + place);
            let window = self.world.protect(
                guard,
                self.world.player_timer(cause.group),
                ticks.into(),
                tag as u32,
            );
            self.director.granted(place, window);
        }
    }

    fn forget_the_dead(&self, actor: &mut Actor<'_>) {
        if actor.deaths_seen != self.deaths {
            actor.touches.retain(|&(target, _)| self.guards[target].is_some());
            actor.deaths_seen = self.deaths;
        }
    }

    /// Sends out a volley, and returns the tick of the next.
    fn fire(&mut self, place: usize, actor: &mut Actor<'_>) -> Result<Option<u64>, TimelineError> {
        let (source, now) = (&self.timeline.sources[place], self.world.now());
        let end = self.timeline.end(source);
        self.forget_the_dead(actor);
        if now >= end || actor.touches.is_empty() {
            return Ok(None);
        }
        self.live_pairs += u64::from(source.count) * source.touches.len() as u64;
        if self.live_pairs > Timeline::MAX_LIVE {
            return Err(TimelineError::TooManyThreats);
        }
        self.spend(u64::from(source.count) + HIT_COST)?;
        let ends = source.lifetime.map_or(end, |life| end.min(now.saturating_add(life.get())));
        let volley = core::iter::repeat_n(
            self.world.spawn(source.hazard, place as u32),
            source.count as usize,
        );
        actor.live.extend((actor.fired..).zip(volley).map(|(number, threat)| Live {
            threat,
            number,
            ends,
            has_hit: false,
            wakes: 0,
        }));
        actor.fired += u64::from(source.count);
        self.director.fired(place, source.count);
        Ok(source.every.map(|every| now.saturating_add(every.get())))
    }

    /// Makes one source's touches of this tick, and removes the threats that are over.
    fn act(&mut self, source: usize, actor: &mut Actor<'_>) -> Result<(), TimelineError> {
        self.forget_the_dead(actor);
        let (tick, reach) = (self.world.now(), actor.touches.len() as u64);
        let (mut rest, mut asleep, mut cost) = (actor.live.as_mut_slice(), 0, 0);
        while let Some(live) = rest.split_off_first_mut() {
            if tick < live.wakes && actor.deaths_seen == self.deaths {
                asleep += reach;
                continue;
            }
            let mut landed = false;
            for update in 0..live.threat.updates() {
                live.threat.set_update(update);
                landed |= self.sweep(
                    Moment { tick, source, threat: live.number, update },
                    live,
                    &actor.touches,
                )?;
            }
            // What stops one threat that has no timer of its own stops the next in the same way.
            if !landed && !live.threat.is_local() {
                let alike = rest.iter().take_while(|next| !next.threat.bypasses()).count();
                rest = &mut core::mem::take(&mut rest)[alike..];
                cost += alike as u64 * reach;
                self.blocks
                    .iter()
                    .for_each(|&window| self.director.blocked(tick, source, window, alike as u64));
            }
        }
        if asleep > 0 {
            let window = Window { timer: Timer::Local, until: tick + 1, tag: source as u32 };
            self.director.blocked(tick, source, window, asleep);
        }
        let before = actor.live.len();
        actor.live.retain(|live| reach > 0 && !live.threat.is_spent() && tick + 1 < live.ends);
        self.live_pairs -=
            ((before - actor.live.len()) * self.timeline.sources[source].touches.len()) as u64;
        self.spend(cost + asleep + TURN_COST)
    }

    /// Touches each target with one threat, and returns whether any touch landed.
    fn sweep(
        &mut self,
        at: Moment,
        live: &mut Live,
        touches: &[(usize, &Hit)],
    ) -> Result<bool, TimelineError> {
        let (mut cost, mut landed, mut wakes) = (0, false, u64::MAX);
        self.blocks.clear();
        for &(target, hit) in touches {
            if live.threat.is_spent() {
                break;
            }
            cost += 1;
            let Some(guard) = &mut self.guards[target] else { continue };
            let mut window = self.world.blocking(&live.threat, guard);
            if let Some(window) = window {
                self.director.blocked(at.tick, at.source, window, 1);
                self.blocks.push(window);
            } else {
                (cost, landed) = (cost + HIT_COST, true);
                let contact = Contact { world: &self.world, at, target, hit, first: !live.has_hit };
                let dead = self.director.damage(&contact)?.is_none_or(|damage| {
                    live.has_hit = true;
                    window = self.world.land(&mut live.threat, guard, damage);
                    self.director.landed(&contact, damage, window)
                });
                if dead {
                    self.guards[target] = None;
                    self.deaths += 1;
                }
            }
            wakes = wakes.min(
                window
                    .filter(|window| window.timer == Timer::Local)
                    .map_or(0, |window| window.until),
            );
        }
        live.wakes = if live.threat.updates() == 1 && !live.threat.bypasses() { wakes } else { 0 };
        self.spend(cost).map(|()| landed)
    }
}

impl Timeline {
    /// Checks that it names only targets that it has, and can be afforded.
    pub(super) fn check(&self, budget: &Budget) -> Result<(), TimelineError> {
        let touched =
            self.sources.iter().flat_map(|source| &source.touches).map(|(place, _)| *place);
        let mut places = touched.chain(self.grants.iter().map(|grant| grant.target));
        if let Some(place) = places.find(|&place| place >= self.targets.len()) {
            return Err(TimelineError::NoTarget(place));
        }
        budget
            .afford(self.sure_touches().saturating_mul(Self::TOUCH_COST))
            .map_err(|_| TimelineError::TooManyTouches)
    }
}
