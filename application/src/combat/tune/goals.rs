//! The two goals: so many hits to kill, and a chance of winning a duel.

use std::ops::RangeInclusive;

use oddsmith_domain::Fraction;
use oddsmith_domain::damage::{Rule, Side};

use super::axis::Axis;
use super::search::{self, Point, Reading, SAMPLES};
use super::tuning::{Band, Goal, Tuning};
use super::variable::Variable;
use crate::combat::attack::AttackRequest;
use crate::combat::duel::bind_duel;
use crate::combat::gear::{Crits, Fighter};
use crate::{Error, Result, Solver};

const MOST_HITS: u32 = 1000;
/// The numbers of hits on each side of the goal that get a band of their own.
const HITS_AROUND: u32 = 3;
/// The chances of winning at which a band ends, besides the goal's.
const WIN_MARKS: [f64; 7] = [0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99];
/// Floats may fall this short of a chance that is met exactly.
const ROUNDING: f64 = 1e-12;

/// Finds the values with which an attack kills in so many hits, with this chance.
pub fn tune_hits(
    rule: &Rule,
    request: &AttackRequest,
    variable: &Variable,
    hits: u32,
    chance: f64,
    solver: &Solver,
) -> Result<Tuning> {
    if !(1..=MOST_HITS).contains(&hits) {
        return Err(Error::invalid(format!("the hits must be from 1 to the limit of {MOST_HITS}")));
    }
    let hp = request.hp.ok_or_else(|| Error::invalid("give the defender's hit points"))?;
    // A fighter has all that a variable can be part of, so one stands for both sides of the attack.
    let both_sides = Fighter::new("", hp, request.offense.clone(), request.defense.clone());
    let fewest = hits.saturating_sub(HITS_AROUND).max(1);
    let most = hits + HITS_AROUND;
    let too_many = most + 1;

    let mut budget = solver.budget.clone();
    let measure = |changed: &Fighter| {
        let hit = changed.offense.hit(&changed.defense, rule, request.crits)?;
        let kills = hit.solve::<f64>(&mut budget)?.kills_within(changed.hp, most, &mut budget)?;
        let within = |count: u32| kills[count as usize - 1].to_f64();
        let needed = (1..=most).find(|&count| reaches(within(count), chance)).unwrap_or(too_many);
        Ok(Reading { level: needed.max(fewest), chance: within(hits) })
    };
    let found = Readings::find(variable, both_sides, fewest..=too_many, measure)?;
    found.tuning(variable, Goal::Hits(hits, chance), |Reading { level, .. }| Verdict {
        hits: (level < too_many).then_some(level),
        meets: level == hits,
    })
}

/// Finds the values with which the first fighter wins with this chance or more.
pub fn tune_win(
    rule: &Rule,
    fighters: &[Fighter; 2],
    crits: Crits,
    variable: &Variable,
    chance: f64,
    solver: &Solver,
) -> Result<Tuning> {
    let [first, second] = fighters;
    let marks = || WIN_MARKS.into_iter().chain([chance]);
    let mut budget = solver.budget.clone();
    let measure = |changed: &Fighter| {
        let duel = match variable.side {
            Side::First => bind_duel(rule, changed, second, crits)?,
            Side::Second => bind_duel(rule, first, changed, crits)?,
        };
        let wins = duel.solve::<f64>(&mut budget)?.first_wins.to_f64();
        let marks_reached = marks().filter(|&mark| reaches(wins, mark)).count();
        Ok(Reading { level: marks_reached as u32, chance: wins })
    };
    let varied = fighters[variable.side as usize].clone();
    let found = Readings::find(variable, varied, 0..=marks().count() as u32, measure)?;
    found.tuning(variable, Goal::Win(chance), |reading| Verdict {
        hits: None,
        meets: reaches(reading.chance, chance),
    })
}

/// Certainty gets no allowance for rounding, as a solver gives 1 only where it is certain.
pub(in crate::combat) fn reaches(p: f64, chance: f64) -> bool {
    if chance < 1.0 { p >= chance - ROUNDING } else { p >= chance }
}

/// The readings along a variable's axis.
struct Readings {
    current: Fraction,
    axis: Axis,
    points: Vec<Point>,
    exhaustive: bool,
}

/// What a goal makes of a level.
struct Verdict {
    hits: Option<u32>,
    meets: bool,
}

impl Readings {
    /// Measures `fighter` with many values of the variable. `measure` gives one of `levels`.
    fn find(
        variable: &Variable,
        mut fighter: Fighter,
        levels: RangeInclusive<u32>,
        mut measure: impl FnMut(&Fighter) -> Result<Reading>,
    ) -> Result<Self> {
        let current = variable.get(&fighter);
        let axis = Axis::new(variable, current)?;
        let mut measure_at = |place| {
            variable.set(&mut fighter, axis.value(place)?)?;
            measure(&fighter)
        };
        let mut last = axis.last_place();
        if variable.range.is_none() && last > SAMPLES {
            last = search::useful_end(axis.place_of(current), last, levels, &mut measure_at)?;
        }
        let points = search::points(last, &mut measure_at)?;
        Ok(Self { current, axis, points, exhaustive: last <= SAMPLES })
    }

    /// Joins the neighbours that have the same level into bands.
    fn tuning(
        self,
        variable: &Variable,
        goal: Goal,
        judge: impl Fn(Reading) -> Verdict,
    ) -> Result<Tuning> {
        let mut bands = Vec::new();
        for run in self.points.chunk_by(|point, next| point.reading.level == next.reading.level) {
            let first = run[0];
            let last = run[run.len() - 1];
            let Verdict { hits, meets } = judge(first.reading);
            bands.push(Band {
                values: (self.axis.value(first.place)?, self.axis.value(last.place)?),
                hits,
                chances: (first.reading.chance, last.reading.chance),
                meets,
            });
        }
        let statistic = variable.name.clone();
        Ok(Tuning { statistic, current: self.current, goal, bands, exhaustive: self.exhaustive })
    }
}
