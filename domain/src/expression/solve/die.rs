//! What modifiers do to the odds of one die.

use super::super::arithmetic::truth;
use super::super::dice::{Condition, Explosion, Faces, Modifier, Rules};
use crate::odds::{Bounds, Budget, Distribution, Part, SORTED, TooLarge, Weight, room_for};

/// One die's explosions are followed until going on is this unlikely.
const DIE_TAIL: f64 = 1e-24;

pub(super) type Odds<W> = Result<Distribution<W>, TooLarge>;
/// The case in which a die matches a condition, and the case in which it does not.
pub(super) type Split<W, V = i64> = [Option<Part<W, V>>; 2];

/// Dice of one kind, with their rules.
pub(super) struct Pool<'a, W> {
    pub(super) faces: Faces<'a>,
    pub(super) rules: &'a Rules,
    /// A die as it is first rolled.
    pub(super) fresh: Distribution<W>,
    reach: u64,
}

impl<'a, W: Weight> Pool<'a, W> {
    pub(super) fn new(
        faces: Faces<'a>,
        rules: &'a Rules,
        reach: u64,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let fresh = match faces {
            Faces::Numbered(sides) => {
                room_for(sides.into(), 0)?;
                budget.spend(u64::from(sides) * SORTED)?;
                Distribution::uniform(1..=i64::from(sides))
            }
            Faces::Listed(faces) => Distribution::uniform(faces.iter().copied()),
        };
        Ok(Self { faces, rules, fresh, reach })
    }

    /// What a die adds to the term, with any dice that it brings. No modifier is a keep.
    pub(super) fn worth(
        &self,
        die: Distribution<W>,
        modifiers: &[Modifier],
        budget: &mut Budget,
    ) -> Odds<W> {
        let Some((modifier, later)) = modifiers.split_first() else {
            return self.scored(die, budget);
        };
        match modifier.adds_dice() {
            Some(explosion) => self.exploded(
                &die,
                explosion,
                &|die, budget| self.worth(die, later, budget),
                budget,
            ),
            None => self.worth(self.changed(die, &[*modifier], budget)?, later, budget),
        }
    }

    /// A die after modifiers that leave it one die.
    pub(super) fn changed(
        &self,
        die: Distribution<W>,
        modifiers: &[Modifier],
        budget: &mut Budget,
    ) -> Odds<W> {
        modifiers.iter().try_fold(die, |die, modifier| match *modifier {
            Modifier::Keep(_) => Ok(die),
            Modifier::AtMost(most) => Ok(die.at_most(most)),
            Modifier::AtLeast(least) => {
                let cut = |cut: Bounds<i64>| Bounds {
                    low: cut.low.max(Some(least)),
                    high: cut.high.map(|high| high.max(least)),
                };
                die.map(budget, |value| Ok(value.max(least)), cut)
            }
            Modifier::Explode(explosion) => {
                self.exploded(&die, explosion, &|die, _| Ok(die), budget)
            }
            Modifier::Reroll { when, once } => {
                let [matching, other] = split(&die, when);
                let settled = self.fresh.given(|&face| once || !when.holds(face), false);
                let rerolled = matching.zip(settled).map(|((weight, _), (_, die))| (weight, die));
                Distribution::mixture(rerolled.into_iter().chain(other), budget)
            }
        })
    }

    fn scored(&self, die: Distribution<W>, budget: &mut Budget) -> Odds<W> {
        let Some(successes) = self.rules.successes else { return Ok(die) };
        let cut = |cut| {
            let failed =
                truth(self.rules.failures.map_or(Some(false), |when| when.holds_within(cut)));
            truth(successes.holds_within(cut))
                .plus(Bounds { low: failed.high, high: failed.low }.rising(|end| Some(-end)))
        };
        die.map(budget, |value| Ok(self.rules.score(value)), cut)
    }

    /// The sum of `worth` over a die and the rolls that it brings.
    fn exploded(
        &self,
        die: &Distribution<W>,
        explosion: Explosion,
        worth: crate::odds::Worth<'_, W>,
        budget: &mut Budget,
    ) -> Odds<W> {
        let [matching, other] =
            each(split(die, explosion.condition(self.faces)), |die| worth(die, budget))?;
        let Some((weight, first)) = matching else { return Distribution::mixture(other, budget) };
        let extra = each(self.extra_rolls(explosion), |die| worth(die, budget))?;
        let (depth, beyond) = match (explosion.depth, &extra) {
            (Some(depth), _) => (depth.into(), Distribution::certain(0)),
            (None, [Some((_, again)), Some((_, stop))]) if again.only() != Some(&0) => {
                let (again, stop) = (again.bounds(), stop.bounds());
                let low = stop.low.filter(|_| again.low.is_some_and(|low| low >= 0));
                let high = stop.high.filter(|_| again.high.is_some_and(|high| high <= 0));
                (self.depth(&extra), Distribution::somewhere(Bounds { low, high }))
            }
            // The rolls before the last add nothing.
            (None, [_, stop]) => {
                (0, stop.clone().map_or(Distribution::certain(0), |(_, stop)| stop))
            }
        };
        let growth = extra[0].as_ref().map_or(0, |(_, again)| again.len());
        budget.afford([depth, depth / 2, growth].into_iter().fold(SORTED, u64::saturating_mul))?;
        let extras = chain(&extra, depth, beyond, &Distribution::plus, budget)?;
        let exploded = (weight, first.plus(&extras, budget)?);
        Distribution::mixture(other.into_iter().chain([exploded]), budget)
    }

    /// The values of an extra roll that explodes again, and of one that does not.
    pub(super) fn extra_rolls(&self, explosion: Explosion) -> Split<W> {
        let parts = split(&self.fresh, explosion.condition(self.faces));
        parts.map(|part| {
            part.map(|(weight, die)| (weight, die.map_rising(|face| face - explosion.penalty())))
        })
    }

    /// The chance that an extra roll explodes again.
    pub(super) fn again<V>(&self, extra: &Split<W, V>) -> f64 {
        extra[0].as_ref().map_or(0.0, |(weight, _)| weight.ratio(&self.fresh.total))
    }

    /// How many extra rolls to follow, where there is no limit to them.
    pub(super) fn depth<V>(&self, extra: &Split<W, V>) -> u64 {
        let again = self.again(extra);
        let still_going = core::iter::successors(Some(1.0), |chance| Some(chance * again));
        still_going.take_while(|&chance| chance > DIE_TAIL).take(1 << 20).count() as u64
            * self.reach
    }
}

/// How two outcomes of a chain add up.
pub(super) type Join<'a, W, V> = &'a dyn Fn(
    &Distribution<W, V>,
    &Distribution<W, V>,
    &mut Budget,
) -> Result<Distribution<W, V>, TooLarge>;

/// The extra rolls of one explosion: up to `depth` of them, and then `beyond` if all exploded.
pub(super) fn chain<W: Weight, V: Ord + Clone>(
    [again, stop]: &Split<W, V>,
    depth: u64,
    beyond: Distribution<W, V>,
    join: Join<'_, W, V>,
    budget: &mut Budget,
) -> Result<Distribution<W, V>, TooLarge> {
    (0..depth).try_fold(beyond, |later, _| {
        let going_on = again
            .as_ref()
            .map(|(weight, again)| Ok((weight.clone(), join(again, &later, budget)?)));
        Distribution::mixture(going_on.transpose()?.into_iter().chain(stop.clone()), budget)
    })
}

/// A tail that may or may not match is put with the rest, and could then end up anywhere.
pub(super) fn split<W: Weight>(die: &Distribution<W>, when: Condition) -> Split<W> {
    let cut = die.cut_bounds().map_or(Some(false), |cut| when.holds_within(cut));
    let mut other = die.given(|&value| !when.holds(value), cut != Some(true));
    if let Some(tail) =
        other.as_mut().and_then(|(_, die)| die.tail.as_mut()).filter(|_| cut.is_none())
    {
        tail.bounds = Bounds::ENDLESS;
    }
    [die.given(|&value| when.holds(value), cut == Some(true)), other]
}

/// Changes the distribution of each case.
pub(super) fn each<W, V>(
    [matching, other]: Split<W>,
    mut change: impl FnMut(Distribution<W>) -> Result<Distribution<W, V>, TooLarge>,
) -> Result<Split<W, V>, TooLarge> {
    let mut change =
        |part: Option<Part<W>>| part.map(|(weight, die)| Ok((weight, change(die)?))).transpose();
    Ok([change(matching)?, change(other)?])
}
