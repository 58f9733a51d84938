//! The odds of the tick on which each target dies.
//!
//! The timeline is played once without chance, each timer as short as any roll could make it. If no
//! touch lands where a longer timer would have stopped it, the hits come on the same ticks whatever
//! is rolled, and only their damage is left to sum.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec;
use alloc::vec::Vec;

use super::stage::{self, Contact, Director};
use super::{Immunity, Starter, Timeline, TimelineError, Timer, Window};
use crate::odds::{Bounds, Budget, Distribution, Probability, TooLarge, Weight};
use crate::{CritSource, DiceRoller};

/// Whether and when one target dies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeathOdds<W> {
    /// The chance that it dies within the timeline.
    pub dies: Probability<W>,
    /// The tick of its death, given that it dies.
    pub tick: Option<Distribution<W>>,
}

/// Why the ticks of the hits on a target depend on the rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The length of a timer that this starts is a matter of chance.
    Length(Starter),
    /// Whether the target at this place takes a hit decides how far a shared projectile gets.
    Shared(usize),
}

struct Course<W> {
    /// The damage of each source that has hit, and that source's place among them.
    damages: Vec<Distribution<W>>,
    places: BTreeMap<usize, usize>,
    /// Each hit's tick and place in `damages`.
    hits: Vec<(u64, usize)>,
    least: u64,
    most: u64,
    /// Timers that may or may not run, with their latest ends.
    maybe: Vec<(Timer, u64, Starter)>,
    doubt: Option<Doubt>,
}

struct Rehearsal<'a, W> {
    timeline: &'a Timeline,
    courses: Vec<Course<W>>,
    budget: Budget,
}

impl Timeline {
    /// For each target, the odds of its death, or why they cannot be solved.
    pub fn solve<W: Weight>(
        &self,
        budget: &mut Budget,
    ) -> Result<Vec<Result<DeathOdds<W>, Doubt>>, TimelineError> {
        self.check(budget)?;
        let courses = self.targets.iter().map(|_| Course::new()).collect();
        let mut rehearsal = Rehearsal { timeline: self, courses, budget: budget.clone() };
        stage::run(self, 0..self.sources.len(), self.ticks, &mut rehearsal, budget)?;
        let each = rehearsal.courses.iter().zip(&self.targets).map(|(course, target)| {
            let Some(hp) = target.hp else {
                return Ok(Ok(self.death_odds(Distribution::certain(self.ticks as i64))));
            };
            if let Some(doubt) = course.doubt {
                return Ok(Err(doubt));
            }
            let order: Vec<usize> = course.hits.iter().map(|&(_, damage)| damage).collect();
            let fatal = Distribution::fatal_hit(&course.damages, &order, hp.get(), budget)?;
            let tick = |hit: i64| {
                course.hits.get(hit as usize).map_or(self.ticks, |&(tick, _)| tick) as i64
            };
            let ticks = fatal.map(
                budget,
                |hit| Ok::<_, TooLarge>(tick(hit)),
                |cut| cut.rising(|hit| Some(tick(hit))),
            )?;
            Ok(Ok(self.death_odds(ticks)))
        });
        each.collect()
    }

    /// For each target, how often and when it died in so many plays.
    pub fn sample<C: CritSource + DiceRoller>(
        &self,
        runs: core::num::NonZeroU32,
        chance: &mut C,
        budget: &mut Budget,
    ) -> Result<Vec<DeathOdds<f64>>, TimelineError> {
        let mut counts = vec![BTreeMap::<i64, f64>::new(); self.targets.len()];
        for run in 0..runs.get() {
            let before = budget.left();
            let record = self.play(chance, budget, &mut ())?;
            for (counts, target) in counts.iter_mut().zip(record.targets) {
                *counts
                    .entry(target.death.map_or(self.ticks, |death| death.tick) as i64)
                    .or_default() += 1.0;
            }
            // The first run tells roughly what the rest will cost.
            let rest = (before - budget.left()).saturating_mul(u64::from(runs.get()) / 2);
            if run == 0 && budget.afford(rest).is_err() {
                return Err(TimelineError::TooManyTouches);
            }
        }
        let odds = |counts: BTreeMap<i64, f64>| {
            Distribution::from_weights(counts.into_iter().collect(), runs.get().into()).normalised()
        };
        Ok(counts.into_iter().map(|counts| self.death_odds(odds(counts))).collect())
    }

    /// Splits ticks in which the timeline's length stands for survival.
    fn death_odds<W: Weight>(&self, ticks: Distribution<W>) -> DeathOdds<W> {
        let dead = |&tick: &i64| (tick as u64) < self.ticks;
        let dies = ticks.probability(dead);
        let cut =
            ticks.cut_bounds().is_some_and(|Bounds { low, .. }| low.as_ref().is_none_or(dead));
        let given = ticks.given(dead, cut).filter(|(weight, _)| !weight.is_zero());
        DeathOdds { dies, tick: given.map(|(_, ticks)| ticks) }
    }
}

impl<W> Course<W> {
    fn new() -> Self {
        Self {
            damages: Vec::new(),
            places: BTreeMap::new(),
            hits: Vec::new(),
            least: 0,
            most: 0,
            maybe: Vec::new(),
            doubt: None,
        }
    }
}

impl<W: Weight> Rehearsal<'_, W> {
    fn surely_dead(&self, target: usize) -> bool {
        self.timeline.targets[target].hp.is_some_and(|hp| self.courses[target].least >= hp.get())
    }

    /// Casts doubt on a target, and on all that still share projectiles of finite penetration with it.
    fn doubt(&mut self, target: usize, doubt: Doubt, tick: u64) {
        let mut pending = vec![(target, doubt)];
        while let Some((target, doubt)) = pending.pop() {
            if self.courses[target].doubt.is_some() || self.surely_dead(target) {
                continue;
            }
            self.courses[target].doubt = Some(doubt);
            for source in &self.timeline.sources {
                let touched = || source.touches.iter().map(|(place, _)| *place);
                let finite =
                    source.hazard.penetrate().is_some() && tick < self.timeline.end(source);
                if finite && touched().any(|place| place == target) {
                    pending.extend(touched().map(|other| (other, Doubt::Shared(target))));
                }
            }
        }
    }
}

impl<W: Weight> Director for Rehearsal<'_, W> {
    fn grant(&mut self, world: &Immunity, place: usize) -> u32 {
        let grant = &self.timeline.grants[place];
        let lengths =
            grant.cause.lengths().map(|length| length.of(self.timeline.targets[grant.target].kind));
        let longest = world.now() + u64::from(lengths.clone().max().unwrap_or(0));
        self.courses[grant.target].maybe.push((
            world.player_timer(grant.cause.group),
            longest,
            Starter::Grant(place),
        ));
        lengths.min().unwrap_or(0)
    }

    fn damage(
        &mut self,
        &Contact { world, at, target, hit, .. }: &Contact<'_>,
    ) -> Result<Option<u64>, TimelineError> {
        let (source, own) = (&self.timeline.sources[at.source], self.timeline.targets[target]);
        let timer = world.player_timer(Some(source.hazard.group));
        let course = &mut self.courses[target];
        course.maybe.retain(|&(_, until, _)| at.tick < until);
        let unsure =
            course.maybe.iter().find(|(maybe, ..)| [timer, Timer::AllGroups].contains(maybe));
        let may_be_dead = own.hp.is_some_and(|hp| course.most >= hp.get());
        if let Some(&(_, _, starter)) = unsure {
            self.doubt(target, Doubt::Length(starter), at.tick);
        }
        if may_be_dead && source.hazard.penetrate().is_some() {
            for &(other, _) in source.touches.iter().filter(|(other, _)| *other != target) {
                self.doubt(other, Doubt::Shared(target), at.tick);
            }
        }
        if own.hp.is_none() && !own.kind.is_player() {
            return Ok(Some(0));
        }

        let course = &mut self.courses[target];
        let place = match course.places.entry(at.source) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                course.damages.push(hit.solve::<W>(&mut self.budget)?.odds().clone());
                *new.insert(course.damages.len() - 1)
            }
        };
        let odds = &course.damages[place];
        let most = odds.max().map_or(u64::MAX, |most| most as u64);
        if own.hp.is_some() && course.doubt.is_none() {
            self.budget.spend(crate::odds::SORTED)?;
            course.hits.push((at.tick, place));
            course.least = course.least.saturating_add(odds.min().unwrap_or(0) as u64);
            course.most = course.most.saturating_add(most);
        }
        // A player's timer tells apart only 0, 1 and more.
        let damages = odds.values.iter().take(2).map(|&damage| damage as u64).chain([most]);
        let ticks = |&damage: &u64| world.player_ticks(source.hazard.nature, own.kind, damage);
        if own.kind.is_player() {
            let longest = damages.clone().map(|damage| ticks(&damage)).max().unwrap_or(0);
            course.maybe.push((timer, at.tick + u64::from(longest), Starter::Source(at.source)));
        }
        Ok(damages.min_by_key(ticks))
    }

    fn landed(&mut self, contact: &Contact<'_>, _: u64, _: Option<Window>) -> bool {
        self.surely_dead(contact.target)
    }
}
