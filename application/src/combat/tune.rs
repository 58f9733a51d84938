//! The inverse question: which values of a statistic reach a goal.

use oddsmith_domain::Fraction;
use oddsmith_domain::damage::{Duel, HitPoints, Rule, Slot, StatKind, Statistic, Stats};
use oddsmith_domain::odds::Budget;

use super::{AttackRequest, Crits, Defense, Fighter, Item, Offense};
use crate::{Error, Result, names};

/// Up to so many values, each is tried. Among more, each change between these many is found by halving.
const SAMPLES: i64 = 600;
/// The break points shown on each side of the goal.
const AROUND: u32 = 3;
const MOST_HITS: u32 = 1000;
/// Floats may fall this short of a chance that is met exactly.
const SLACK: f64 = 1e-12;

/// A statistic to vary.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dial {
    /// Its name, or `hp`. In a duel it is the first fighter's, unless it starts with `second.`.
    pub statistic: String,
    /// Its least and greatest values, if not those that matter.
    pub range: Option<(Fraction, Fraction)>,
    /// The distance between its values, if not 1 or, in a narrow range, 0.01.
    pub step: Option<Fraction>,
}

/// What the values should reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// It takes just so many hits to kill with this chance.
    Hits(u32, f64),
    /// The first fighter wins with this chance or more.
    Win(f64),
}

/// Neighbouring values between two break points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Band {
    /// The least and the greatest.
    pub values: (Fraction, Fraction),
    /// The hits that kill with the goal's chance, if they are near enough to the goal's to be counted.
    pub hits: Option<u32>,
    /// At each end, the chance of killing within the goal's hits, or of winning.
    pub chances: (f64, f64),
    /// Whether they reach the goal.
    pub meets: bool,
}

/// The break points of a statistic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The statistic.
    pub statistic: String,
    /// Its value now.
    pub current: Fraction,
    /// The goal.
    pub goal: Goal,
    /// All the values searched, in order.
    pub bands: Vec<Band>,
    /// Whether every value was tried. If not, a narrow band between two alike could be missed.
    pub exhaustive: bool,
}

impl Dial {
    /// A statistic over the values that matter.
    pub fn new(statistic: &str) -> Self {
        Self { statistic: statistic.to_owned(), range: None, step: None }
    }
}

impl Tuning {
    /// The ranges of values that reach the goal.
    pub fn values(&self) -> Vec<(Fraction, Fraction)> {
        let runs = self.bands.chunk_by(|a, b| a.meets == b.meets).filter(|run| run[0].meets);
        runs.map(|run| (run[0].values.0, run[run.len() - 1].values.1)).collect()
    }
}

/// Finds the values with which an attack kills in so many hits, with this chance.
pub fn tune_attack(
    rule: &Rule,
    request: &AttackRequest,
    dial: &Dial,
    hits: u32,
    chance: f64,
    mut budget: Budget,
) -> Result<Tuning> {
    if !(1..=MOST_HITS).contains(&hits) {
        return Err(Error::invalid(format!("the hits must be from 1 to the limit of {MOST_HITS}")));
    }
    let hp = request.hp.ok_or_else(|| Error::invalid("give the defender's hit points"))?;
    let both = Fighter::new("", hp, request.offense.clone(), request.defense.clone());
    let (fewest, most) = (hits.saturating_sub(AROUND).max(1), hits + AROUND);
    let measure = |both: &Fighter| {
        let damage =
            both.offense.hit(&both.defense, rule, request.crits)?.solve::<f64>(&mut budget)?;
        let within: Vec<f64> = damage
            .kills_within(both.hp, most, &mut budget)?
            .iter()
            .map(|chance| chance.to_f64())
            .collect();
        let needed = (1..)
            .zip(&within)
            .find(|&(_, &p)| reaches(p, chance))
            .map_or(most + 1, |(hits, _)| hits);
        Ok((needed.max(fewest), within[hits as usize - 1]))
    };
    let mut tuning = search(
        rule,
        both,
        &dial.statistic,
        dial,
        Goal::Hits(hits, chance),
        [fewest, most + 1],
        measure,
    )?;
    for band in &mut tuning.bands {
        (band.meets, band.hits) = (band.hits == Some(hits), band.hits.filter(|&hits| hits <= most));
    }
    Ok(tuning)
}

/// Finds the values with which the first fighter wins with this chance or more.
pub fn tune_duel(
    rule: &Rule,
    fighters: &[Fighter; 2],
    crits: Crits,
    dial: &Dial,
    chance: f64,
    mut budget: Budget,
) -> Result<Tuning> {
    let (side, name) = match dial.statistic.split_once('.') {
        Some((side, name)) => {
            (names::choose("fighter", side, &[0, 1], |side| ["first", "second"][side])?, name)
        }
        None => (0, dial.statistic.as_str()),
    };
    let marks = [0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, chance];
    let measure = |changed: &Fighter| {
        let [first, second] =
            if side == 0 { [changed, &fighters[1]] } else { [&fighters[0], changed] };
        let strikes = |one: &Fighter, other: &Fighter| {
            Ok::<_, Error>((one.offense.hit(&other.defense, rule, crits)?, one.hp))
        };
        let wins = Duel::new(strikes(first, second)?, strikes(second, first)?)
            .solve::<f64>(&mut budget)?
            .first_wins
            .to_f64();
        Ok((marks.iter().filter(|&&mark| reaches(wins, mark)).count() as u32, wins))
    };
    let mut tuning = search(
        rule,
        fighters[side].clone(),
        name,
        dial,
        Goal::Win(chance),
        [0, marks.len() as u32],
        measure,
    )?;
    tuning
        .bands
        .iter_mut()
        .for_each(|band| (band.meets, band.hits) = (reaches(band.chances.0, chance), None));
    Ok(tuning)
}

fn reaches(p: f64, chance: f64) -> bool {
    p >= if chance < 1.0 { chance - SLACK } else { chance }
}

fn statistic(rule: &Rule, name: &str) -> Result<Statistic> {
    let hp = Statistic::new(Slot::Rune, "hp", StatKind::Whole)
        .ranging(Some(Fraction::ONE), Some((HitPoints::MAX as i64).into()));
    let all: Vec<&Statistic> = [Slot::Weapon, Slot::Attacker, Slot::Armor, Slot::Shield]
        .into_iter()
        .flat_map(|slot| rule.statistics(slot))
        .chain([&hp])
        .collect();
    let found =
        all.iter().find(|own| names::key(&own.name) == names::key(name)).map(|&own| own.clone());
    found.ok_or_else(|| {
        Error::NotFound(names::unknown("statistic", name, all.iter().map(|own| own.name.as_str())))
    })
}

/// The item that carries a slot's statistics, unless it is the hit points.
fn carrier<'a>(
    offense: &'a mut Offense,
    defense: &'a mut Defense,
    slot: Slot,
) -> Option<&'a mut Stats> {
    let worn = |piece: &'a mut Option<Item>| {
        &mut piece.get_or_insert_with(|| Item::new("", Stats::new())).stats
    };
    match slot {
        Slot::Weapon => Some(&mut offense.weapon.stats),
        Slot::Attacker => Some(&mut offense.bonuses),
        Slot::Armor => Some(worn(&mut defense.armor)),
        Slot::Shield => Some(worn(&mut defense.shield)),
        _ => None,
    }
}

/// Splits a statistic's values into bands of one level, which `measure` gives with a chance. Each
/// band holds its level in `hits`. Past the `extremes`, levels no longer change.
fn search(
    rule: &Rule,
    mut fighter: Fighter,
    name: &str,
    dial: &Dial,
    goal: Goal,
    extremes: [u32; 2],
    mut measure: impl FnMut(&Fighter) -> Result<(u32, f64)>,
) -> Result<Tuning> {
    let own = statistic(rule, name)?;
    let carried = carrier(&mut fighter.offense, &mut fighter.defense, own.slot)
        .map(|stats| stats.get(&own.name).unwrap_or(own.default));
    let current = carried.unwrap_or((fighter.hp.get() as i64).into());
    let declared = if own.kind == StatKind::Flag {
        (Some(Fraction::ZERO), Some(Fraction::ONE))
    } else {
        (own.min, own.max)
    };
    let natural_low =
        declared.0.filter(|low| low.to_f64() >= -1000.0).unwrap_or(current.min(Fraction::ZERO));
    let (low, high) = dial.range.map_or((natural_low, declared.1), |(low, high)| (low, Some(high)));
    let narrow = own.kind == StatKind::Number
        && (current.whole().is_none()
            || high.is_some_and(|high| high.to_f64() - low.to_f64() <= 5.0));
    let step = dial.step.or(Fraction::new(1, 100).filter(|_| narrow)).unwrap_or(Fraction::ONE);
    if step <= Fraction::ZERO || high.is_some_and(|high| high < low) {
        return Err(Error::invalid("the step must be above 0, and the range must rise"));
    }
    let value = |place: i64| {
        step.checked_mul(place.into())
            .and_then(|far| low.checked_add(far))
            .ok_or_else(|| Error::invalid("the range overflows"))
    };
    let mut at = |place: i64| {
        let value = own.check(value(place)?).map_err(Error::invalid)?;
        match carrier(&mut fighter.offense, &mut fighter.defense, own.slot) {
            Some(stats) => *stats = std::mem::take(stats).with(&own.name, value),
            None => fighter.hp = HitPoints::new(value.floor() as u64)?,
        }
        measure(&fighter).map(|(level, chance)| (place, level, chance))
    };

    let place_of = |value: Fraction| {
        value
            .checked_sub(low)
            .and_then(|span| span.checked_div(step))
            .map_or(i64::MAX / 2, Fraction::floor)
    };
    let mut last = high.map_or(1 << 40, place_of);
    if dial.range.is_none() && last > SAMPLES {
        let (start, mut reach) = (at(0)?.1, place_of(current).clamp(16, last));
        let mut changed = reach;
        while let Some((_, level, _)) =
            Some(reach).filter(|&reach| reach <= last).and_then(|reach| at(reach).ok())
        {
            changed = if level == at(changed)?.1 { changed } else { reach };
            if level != start && extremes.contains(&level) {
                break;
            }
            reach *= 2;
        }
        last = changed.saturating_mul(2).min(last);
    }

    let samples = last.clamp(1, SAMPLES);
    let mut points = vec![at(0)?];
    for sample in 1..=samples {
        let mut pending =
            vec![at((i128::from(last) * i128::from(sample) / i128::from(samples)) as i64)?];
        while let Some((&next, &known)) = pending.last().zip(points.last()) {
            if next.1 == known.1 || next.0 - known.0 <= 1 {
                points.extend(pending.pop());
            } else {
                pending.push(at(known.0.midpoint(next.0))?);
            }
        }
    }
    let band = |run: &[(i64, u32, f64)]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        Ok(Band {
            values: (value(first.0)?, value(last.0)?),
            hits: Some(first.1),
            chances: (first.2, last.2),
            meets: false,
        })
    };
    let bands = points.chunk_by(|a, b| a.1 == b.1).map(band).collect::<Result<_>>()?;
    Ok(Tuning {
        statistic: dial.statistic.clone(),
        current,
        goal,
        bands,
        exhaustive: last <= SAMPLES,
    })
}
