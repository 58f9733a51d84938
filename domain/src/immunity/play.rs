//! A timeline, rolled.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::stage::{self, Contact, Director, Moment};
use super::{Immunity, Starter, Timeline, TimelineError, Timer, Window};
use crate::odds::Budget;
use crate::{CritSource, DiceRoller, Trace};

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A touch landed.
    Hit(Landed),
    /// The grant at this place applied, and started this timer.
    Grant(usize, Option<Window>),
    /// On this tick, one or more touches of the source at this place were stopped.
    Blocked(u64, usize),
}

/// A touch that landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landed {
    /// When.
    pub tick: u64,
    /// The place of its source.
    pub source: usize,
    /// The place of its target.
    pub target: usize,
    /// The hit points taken, never more than the target had.
    pub hp_lost: u64,
    /// The timer that it started.
    pub window: Option<Window>,
}

/// The totals of a played timeline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The ticks that it lasted: all of them, unless every target died.
    pub ticks: u64,
    /// For each source.
    pub sources: Vec<SourceRecord>,
    /// For each target.
    pub targets: Vec<TargetRecord>,
    /// The ticks that each grant gave.
    pub grants: Vec<u32>,
}

/// What one source did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceRecord {
    /// The threats that it sent out.
    pub fired: u64,
    /// Those of them that hit at least once.
    pub effective: u64,
    /// Its hits.
    pub hits: u64,
    /// Their damage, overkill included.
    pub damage: u64,
    /// What stopped its other touches, the commonest first.
    pub blocked: Vec<Blocked>,
}

/// Touches that one timer stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocked {
    /// Which timer.
    pub timer: Timer,
    /// What started it.
    pub starter: Starter,
    /// How many: one for each tick, threat and target.
    pub touches: u64,
}

/// What one target went through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetRecord {
    /// The hits that it took.
    pub hits: u64,
    /// The hit points that it lost.
    pub hp_lost: u64,
    /// Its death.
    pub death: Option<Death>,
}

/// A target's death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    /// When.
    pub tick: u64,
    /// The place of the source that killed it.
    pub source: usize,
    moment: Moment,
}

struct Play<'a, C, T> {
    timeline: &'a Timeline,
    chance: &'a mut C,
    trace: &'a mut T,
    record: Record,
    blocked: BTreeMap<(usize, Timer, u32), u64>,
    /// The same timer mostly stops many of a source's touches in a row, and they are counted here first.
    streaks: Vec<((Timer, u32), u64)>,
    last_blocked: Option<(u64, usize)>,
}

/// One source by itself, with the grants and the deaths of the whole.
struct Alone<'a, C> {
    whole: &'a Record,
    chance: &'a mut C,
    record: SourceRecord,
}

impl Timeline {
    /// Plays it. Chance is drawn only for a touch that lands, and for a grant that needs it.
    pub fn play<C: CritSource + DiceRoller>(
        &self,
        chance: &mut C,
        budget: &mut Budget,
        trace: &mut impl Trace<Event>,
    ) -> Result<Record, TimelineError> {
        self.check(budget)?;
        let record = Record {
            ticks: self.ticks,
            sources: vec![SourceRecord::default(); self.sources.len()],
            targets: vec![TargetRecord::default(); self.targets.len()],
            grants: vec![0; self.grants.len()],
        };
        let streaks = vec![((Timer::Local, 0), 0); self.sources.len()];
        let mut play = Play {
            timeline: self,
            chance,
            trace,
            record,
            blocked: BTreeMap::new(),
            streaks,
            last_blocked: None,
        };
        stage::run(self, 0..self.sources.len(), self.ticks, &mut play, budget)?;
        (0..self.sources.len()).for_each(|source| play.end_streak(source));

        let mut record = play.record;
        for ((source, timer, tag), touches) in play.blocked {
            record.sources[source].blocked.push(Blocked {
                timer,
                starter: self.starter(tag),
                touches,
            });
        }
        record
            .sources
            .iter_mut()
            .for_each(|source| source.blocked.sort_by_key(|blocked| Reverse(blocked.touches)));
        let ends = record
            .targets
            .iter()
            .map(|target| target.death.map_or(self.ticks, |death| death.tick + 1));
        record.ticks = ends.max().unwrap_or(self.ticks);
        Ok(record)
    }

    /// What each source does with no other in its way, while each target lives as long as in `whole`.
    pub fn play_each_alone<C: CritSource + DiceRoller>(
        &self,
        whole: &Record,
        mut chance: impl FnMut() -> C,
        budget: &mut Budget,
    ) -> Result<Vec<SourceRecord>, TimelineError> {
        self.check(budget)?;
        let each = (0..self.sources.len()).map(|source| {
            let mut alone = Alone { whole, chance: &mut chance(), record: SourceRecord::default() };
            stage::run(self, [source].into_iter(), whole.ticks, &mut alone, budget)
                .map(|()| alone.record)
        });
        each.collect()
    }
}

impl SourceRecord {
    /// All its touches that were stopped.
    pub fn blocked_touches(&self) -> u64 {
        self.blocked.iter().map(|blocked| blocked.touches).sum()
    }

    fn add_hit(&mut self, contact: &Contact<'_>, damage: u64) {
        self.hits += 1;
        self.effective += u64::from(contact.first);
        self.damage = self.damage.saturating_add(damage);
    }
}

impl<C, T> Play<'_, C, T> {
    fn end_streak(&mut self, source: usize) {
        if let ((timer, tag), touches @ 1..) = self.streaks[source] {
            *self.blocked.entry((source, timer, tag)).or_default() += touches;
        }
    }
}

impl<C: CritSource + DiceRoller, T: Trace<Event>> Director for Play<'_, C, T> {
    fn grant(&mut self, _: &Immunity, place: usize) -> u32 {
        let grant = &self.timeline.grants[place];
        self.record.grants[place] =
            grant.cause.draw(self.chance).of(self.timeline.targets[grant.target].kind);
        self.record.grants[place]
    }

    fn damage(&mut self, contact: &Contact<'_>) -> Result<Option<u64>, TimelineError> {
        Ok(Some(contact.hit.roll(self.chance)?))
    }

    fn landed(&mut self, contact: &Contact<'_>, damage: u64, window: Option<Window>) -> bool {
        let &Contact { at: moment @ Moment { tick, source, .. }, target, .. } = contact;
        self.record.sources[source].add_hit(contact, damage);
        let record = &mut self.record.targets[target];
        let left = self.timeline.targets[target].hp.map(|hp| hp.get() - record.hp_lost);
        let hp_lost = left.map_or(damage, |left| damage.min(left));
        record.hits += 1;
        record.hp_lost = record.hp_lost.saturating_add(hp_lost);
        record.death = (left == Some(hp_lost)).then_some(Death { tick, source, moment });
        self.trace.record(|| Event::Hit(Landed { tick, source, target, hp_lost, window }));
        record.death.is_some()
    }

    fn granted(&mut self, place: usize, window: Option<Window>) {
        self.trace.record(|| Event::Grant(place, window));
    }

    fn fired(&mut self, source: usize, count: u32) {
        self.record.sources[source].fired += u64::from(count);
    }

    #[inline]
    fn blocked(&mut self, tick: u64, source: usize, window: Window, touches: u64) {
        let key = (window.timer, window.tag);
        if self.streaks[source].0 != key {
            self.end_streak(source);
            self.streaks[source] = (key, 0);
        }
        self.streaks[source].1 += touches;
        if self.last_blocked.replace((tick, source)) != Some((tick, source)) {
            self.trace.record(|| Event::Blocked(tick, source));
        }
    }
}

impl<C: CritSource + DiceRoller> Director for Alone<'_, C> {
    fn grant(&mut self, _: &Immunity, place: usize) -> u32 {
        self.whole.grants.get(place).copied().unwrap_or(0)
    }

    fn damage(&mut self, contact: &Contact<'_>) -> Result<Option<u64>, TimelineError> {
        let death = self.whole.targets.get(contact.target).and_then(|target| target.death);
        let lives = death.is_none_or(|death| contact.at <= death.moment);
        Ok(lives.then(|| contact.hit.roll(self.chance)).transpose()?)
    }

    fn landed(&mut self, contact: &Contact<'_>, damage: u64, _: Option<Window>) -> bool {
        self.record.add_hit(contact, damage);
        false
    }

    fn fired(&mut self, _: usize, count: u32) {
        self.record.fired += u64::from(count);
    }
}
