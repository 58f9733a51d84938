//! The loop over a timeline's touches, which rolling and solving share.
//!
//! The loop is a game's: in each tick it applies grants, sends out volleys, and has each live
//! threat touch its targets through [`Immunity`]. What chance would decide it leaves to a
//! [`Resolver`], so that rolling and solving follow the same rules by construction.
//!
//! A timeline may be long and have thousands of threats, most of whose touches are blocked. Three
//! shortcuts keep the work down, and none changes what the resolver is told in total:
//!
//! - While no threat lives, time jumps to the next grant or volley.
//! - A threat that its local timers keep off every target is not tried until the first one ends.
//! - When a threat with no local timers is blocked on every target, the next threats of its source
//!   are blocked in the same way, and are counted without being tried.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter;
use core::ops::Range;

use super::timeline::TOUCHES_FOR_A_TURN;
use super::{Grant, Guard, Immunity, Starter, Threat, Timeline, TimelineError, Timer, Window};
use crate::damage::Hit;
use crate::odds::Budget;

/// Rolling a hit takes about as long as this many touches, and so does setting up a volley.
const TOUCHES_FOR_A_HIT: u64 = 3;
const TOUCHES_FOR_A_VOLLEY: u64 = 3;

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
    pub(super) is_threats_first_hit: bool,
}

/// What a hit leaves of its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Alive,
    Dead,
}

/// Decides what chance would, and is told what happens.
pub(super) trait Resolver {
    /// The ticks that the grant at this place gives.
    fn grant_ticks(&mut self, world: &Immunity, place: usize) -> u32;
    /// The damage of a contact, or `None` if the target turns out to be dead already.
    fn damage(&mut self, contact: &Contact<'_>) -> Result<Option<u64>, TimelineError>;
    /// A contact dealt this damage, and started this timer.
    fn on_hit(&mut self, contact: &Contact<'_>, damage: u64, window: Option<Window>) -> Fate;
    fn on_grant(&mut self, _place: usize, _window: Option<Window>) {}
    fn on_volley(&mut self, _source: usize, _threats: u32) {}
    fn on_blocked(&mut self, _tick: u64, _source: usize, _window: Window, _touches: u64) {}
}

/// A grant or a volley that is still to come. Those of one tick come in the order of their places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Due {
    tick: u64,
    place: usize,
}

/// What is still to come, the soonest first.
struct Queue(BinaryHeap<Reverse<Due>>);

struct LiveThreat {
    threat: Threat,
    /// Its number within its source.
    number: u64,
    /// The first tick on which it no longer touches.
    ends: u64,
    has_hit: bool,
    /// Before this tick its local timers stop all its touches.
    blocked_until: u64,
}

/// One source, once it has begun.
struct SourceState<'a> {
    /// Its live threats, the oldest first.
    threats: Vec<LiveThreat>,
    /// How many it has sent out.
    fired: u64,
    /// Its targets, less those that were dead when it last looked.
    targets: Vec<Touched<'a>>,
    /// How many targets of the timeline were dead when it last looked.
    deaths_seen: usize,
}

/// A target of a source, and the hit that it takes.
#[derive(Clone, Copy)]
struct Touched<'a> {
    target: usize,
    hit: &'a Hit,
}

struct TickLoop<'a, R> {
    timeline: &'a Timeline,
    resolver: &'a mut R,
    budget: &'a mut Budget,
    world: Immunity,
    /// Each target's timers, or `None` once it is dead.
    guards: Vec<Option<Guard>>,
    deaths: usize,
    /// The pairs of a live threat and a target, which [`Timeline::MAX_LIVE`] limits.
    live_pairs: u64,
    /// What stopped the touches of the threat that was tried last.
    last_blocks: Vec<Window>,
}

/// Plays the sources at these places, with every grant, for so many ticks.
pub(super) fn run(
    timeline: &Timeline,
    sources: Range<usize>,
    ticks: u64,
    resolver: &mut impl Resolver,
    budget: &mut Budget,
) -> Result<(), TimelineError> {
    let mut tick_loop = TickLoop::new(timeline, resolver, budget);
    tick_loop.spend((timeline.targets.len() + timeline.grants.len()) as u64)?;

    let mut grants = Queue::new(0..timeline.grants.len(), |place| timeline.grants[place].tick);
    let mut volleys = Queue::new(sources, |place| timeline.sources[place].from);
    // Sources that have live threats, and those that have had some and may fire again.
    let mut active: BTreeMap<usize, SourceState<'_>> = BTreeMap::new();
    let mut idle: BTreeMap<usize, SourceState<'_>> = BTreeMap::new();
    loop {
        let next_touch = (!active.is_empty()).then(|| tick_loop.world.now() + 1);
        let soonest = [grants.next_tick(), volleys.next_tick(), next_touch].into_iter().flatten();
        let tick = match soonest.min() {
            Some(tick) if tick < ticks => tick,
            _ => return Ok(()),
        };
        tick_loop.world.advance(tick - tick_loop.world.now());

        while let Some(place) = grants.pop_due(tick) {
            tick_loop.apply_grant(place);
        }
        while let Some(place) = volleys.pop_due(tick) {
            let state = active.entry(place).or_insert_with(|| {
                idle.remove(&place).unwrap_or_else(|| SourceState::new(timeline, place))
            });
            if let Some(next_volley) = tick_loop.fire(place, state)? {
                volleys.push(Due { tick: next_volley, place });
            }
        }
        for (&place, state) in &mut active {
            tick_loop.take_turn(place, state)?;
        }
        idle.extend(active.extract_if(.., |_, state| state.threats.is_empty()));
    }
}

impl Queue {
    fn new(places: Range<usize>, tick_of: impl Fn(usize) -> u64) -> Self {
        Self(places.map(|place| Reverse(Due { tick: tick_of(place), place })).collect())
    }

    #[inline]
    fn push(&mut self, due: Due) {
        self.0.push(Reverse(due));
    }

    #[inline]
    fn next_tick(&self) -> Option<u64> {
        self.0.peek().map(|Reverse(due)| due.tick)
    }

    /// Takes out the next place that is due on this tick.
    #[inline]
    fn pop_due(&mut self, tick: u64) -> Option<usize> {
        if self.next_tick() != Some(tick) {
            return None;
        }
        self.0.pop().map(|Reverse(due)| due.place)
    }
}

impl<'a> SourceState<'a> {
    fn new(timeline: &'a Timeline, place: usize) -> Self {
        let touches = &timeline.sources[place].touches;
        let targets =
            touches.iter().map(|(target, hit)| Touched { target: *target, hit }).collect();
        Self { threats: Vec::new(), fired: 0, targets, deaths_seen: 0 }
    }
}

impl<'a, R: Resolver> TickLoop<'a, R> {
    fn new(timeline: &'a Timeline, resolver: &'a mut R, budget: &'a mut Budget) -> Self {
        let profile = timeline.profile.clone();
        let mut world = if timeline.multiplayer {
            Immunity::multiplayer(profile)
        } else {
            Immunity::new(profile)
        };
        let guards = timeline.targets.iter().map(|target| Some(world.guard(target.kind))).collect();
        Self {
            timeline,
            resolver,
            budget,
            world,
            guards,
            deaths: 0,
            live_pairs: 0,
            last_blocks: Vec::new(),
        }
    }

    fn spend(&mut self, touches: u64) -> Result<(), TimelineError> {
        let units = touches.saturating_mul(Timeline::TOUCH_COST);
        self.budget.spend(units).map_err(|_| TimelineError::TooManyTouches)
    }

    /// A grant does nothing for an entity, or for the dead.
    fn apply_grant(&mut self, place: usize) {
        let Grant { target, cause, .. } = &self.timeline.grants[place];
        if self.timeline.targets[*target].kind.is_player()
            && let Some(guard) = &mut self.guards[*target]
        {
            let ticks = self.resolver.grant_ticks(&self.world, place);
            let timer = self.world.player_timer(cause.group);
            let tag = self.timeline.tag_of(Starter::Grant(place));
            let window = self.world.protect(guard, timer, ticks.into(), tag);
            self.resolver.on_grant(place, window);
        }
    }

    fn drop_dead_targets(&self, state: &mut SourceState<'_>) {
        if state.deaths_seen != self.deaths {
            state.targets.retain(|touched| self.guards[touched.target].is_some());
            state.deaths_seen = self.deaths;
        }
    }

    /// Sends out a volley, and returns the tick of the next.
    fn fire(
        &mut self,
        place: usize,
        state: &mut SourceState<'_>,
    ) -> Result<Option<u64>, TimelineError> {
        let source = &self.timeline.sources[place];
        let now = self.world.now();
        let source_ends = self.timeline.end(source);
        self.drop_dead_targets(state);
        if now >= source_ends || state.targets.is_empty() {
            return Ok(None);
        }
        let count = u64::from(source.count);
        self.live_pairs += count * source.touches.len() as u64;
        if self.live_pairs > Timeline::MAX_LIVE {
            return Err(TimelineError::TooManyThreats);
        }
        self.spend(count + TOUCHES_FOR_A_VOLLEY)?;

        let threat = self.world.spawn(source.hazard, self.timeline.tag_of(Starter::Source(place)));
        let ends = match source.lifetime {
            Some(lifetime) => source_ends.min(now.saturating_add(lifetime.get())),
            None => source_ends,
        };
        let volley = iter::repeat_n(threat, source.count as usize).zip(state.fired..);
        state.threats.extend(volley.map(|(threat, number)| LiveThreat {
            threat,
            number,
            ends,
            has_hit: false,
            blocked_until: 0,
        }));
        state.fired += count;
        self.resolver.on_volley(place, source.count);
        Ok(source.every.map(|every| now.saturating_add(every.get())))
    }

    /// Makes one source's touches of this tick, and removes the threats that are over.
    fn take_turn(
        &mut self,
        source: usize,
        state: &mut SourceState<'_>,
    ) -> Result<(), TimelineError> {
        self.drop_dead_targets(state);
        let untried_touches = self.touch_with_each_threat(source, state)?;
        self.remove_finished_threats(source, state);
        // Touches that a shortcut counted are paid for like the rest.
        self.spend(untried_touches + TOUCHES_FOR_A_TURN)
    }

    /// Returns how many touches were counted as blocked without being tried.
    fn touch_with_each_threat(
        &mut self,
        source: usize,
        state: &mut SourceState<'_>,
    ) -> Result<u64, TimelineError> {
        let tick = self.world.now();
        let targets = state.targets.len() as u64;
        let mut blocked_locally = 0;
        let mut blocked_alike = 0;
        let mut later_threats = state.threats.as_mut_slice();
        while let Some(live) = later_threats.split_off_first_mut() {
            // After a death in this very turn, `targets` is one too many to count by.
            if tick < live.blocked_until && state.deaths_seen == self.deaths {
                blocked_locally += targets;
                continue;
            }
            let mut landed = false;
            for update in 0..live.threat.updates() {
                live.threat.set_update(update);
                let at = Moment { tick, source, threat: live.number, update };
                landed |= self.touch_each_target(at, live, &state.targets)?;
            }
            // With no local timers, what stops one threat stops the next, unless that bypasses.
            if !landed && !live.threat.is_local() {
                let alike = later_threats.iter().take_while(|next| !next.threat.bypasses()).count();
                later_threats = &mut later_threats[alike..];
                blocked_alike += alike as u64 * targets;
                for &window in &self.last_blocks {
                    self.resolver.on_blocked(tick, source, window, alike as u64);
                }
            }
        }
        if blocked_locally > 0 {
            // Their timers end on different ticks, so this window says only that they run now.
            let tag = self.timeline.tag_of(Starter::Source(source));
            let window = Window { timer: Timer::Local, until: tick + 1, tag };
            self.resolver.on_blocked(tick, source, window, blocked_locally);
        }
        Ok(blocked_locally + blocked_alike)
    }

    fn remove_finished_threats(&mut self, source: usize, state: &mut SourceState<'_>) {
        let next_tick = self.world.now() + 1;
        let before = state.threats.len();
        if state.targets.is_empty() {
            state.threats.clear();
        }
        state.threats.retain(|live| !live.threat.is_spent() && next_tick < live.ends);
        let removed = before - state.threats.len();
        self.live_pairs -= (removed * self.timeline.sources[source].touches.len()) as u64;
    }

    /// Touches each target with one threat, and returns whether any touch got past the timers.
    fn touch_each_target(
        &mut self,
        at: Moment,
        live: &mut LiveThreat,
        targets: &[Touched<'_>],
    ) -> Result<bool, TimelineError> {
        let mut touches = 0;
        let mut contacts = 0;
        let mut blocked_until = u64::MAX;
        self.last_blocks.clear();
        for &touched in targets {
            if live.threat.is_spent() {
                break;
            }
            touches += 1;
            let Some(guard) = &self.guards[touched.target] else { continue };
            let window = match self.world.blocking(&live.threat, guard) {
                Some(window) => {
                    self.resolver.on_blocked(at.tick, at.source, window, 1);
                    self.last_blocks.push(window);
                    Some(window)
                }
                None => {
                    contacts += 1;
                    self.land(at, live, touched)?
                }
            };
            blocked_until = match window {
                Some(Window { timer: Timer::Local, until, .. }) => blocked_until.min(until),
                _ => 0,
            };
        }
        // With several updates a tick, a timer may end within one. A bypass ignores timers.
        let can_be_skipped = live.threat.updates() == 1 && !live.threat.bypasses();
        live.blocked_until = if can_be_skipped { blocked_until } else { 0 };
        self.spend(touches + contacts * TOUCHES_FOR_A_HIT)?;
        Ok(contacts > 0)
    }

    /// Resolves a touch that no timer stops, and returns the timer that it starts.
    #[inline]
    fn land(
        &mut self,
        at: Moment,
        live: &mut LiveThreat,
        Touched { target, hit }: Touched<'_>,
    ) -> Result<Option<Window>, TimelineError> {
        let is_threats_first_hit = !live.has_hit;
        let contact = Contact { world: &self.world, at, target, hit, is_threats_first_hit };
        let mut window = None;
        let mut fate = Fate::Dead;
        if let Some(guard) = &mut self.guards[target]
            && let Some(damage) = self.resolver.damage(&contact)?
        {
            live.has_hit = true;
            window = self.world.land(&mut live.threat, guard, damage);
            fate = self.resolver.on_hit(&contact, damage, window);
        }
        if fate == Fate::Dead {
            self.guards[target] = None;
            self.deaths += 1;
        }
        Ok(window)
    }
}
