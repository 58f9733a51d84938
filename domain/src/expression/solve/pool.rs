//! The sum of a pool of dice, by the fastest method that its modifiers allow.

use alloc::vec;
use alloc::vec::Vec;

use super::super::dice::{self, Explosion, Keep, Modifier};
use super::die::{Odds, Pool, Split, chain, each, split};
use crate::odds::{Bounds, Budget, Distribution, Lot, Mixer, TooLarge, Weight, Worth, ranked_sum};

/// How many dice an explosion leaves of each kind: first or extra rolls, matching or not.
type Counts = [u64; 4];
type Ranked<W> = Result<Option<Distribution<W>>, TooLarge>;

impl<W: Weight> Pool<'_, W> {
    pub(super) fn sum(&self, count: u64, budget: &mut Budget) -> Odds<W> {
        let all = self.rules.modifiers.as_slice();
        let Some(last_keep) = all.iter().rposition(|modifier| modifier.keep().is_some()) else {
            return self.worth(self.fresh.clone(), all, budget)?.repeated(count, budget);
        };
        let (ranking, after) = all.split_at(last_keep + 1);
        let worth: Worth<'_, W> = &|die, budget| self.worth(die, after, budget);
        match self.ranked(count, ranking, worth, budget)? {
            Some(sum) => Ok(sum),
            None => self.by_multisets(count, ranking, worth, budget),
        }
    }

    /// Solves one run of keeps, with at most one explosion before it that adds dice.
    fn ranked(
        &self,
        count: u64,
        modifiers: &[Modifier],
        worth: Worth<'_, W>,
        budget: &mut Budget,
    ) -> Ranked<W> {
        let (before, keeps) =
            modifiers.split_at(modifiers.iter().take_while(|m| m.keep().is_none()).count());
        let Some(keeps) = keeps.iter().map(Modifier::keep).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let (early, late) =
            before.split_at(before.iter().take_while(|m| m.adds_dice().is_none()).count());
        let die = self.changed(self.fresh.clone(), early, budget)?;
        match late {
            [] => {
                let window = dice::window(count, keeps);
                if window == (0..count) {
                    return worth(die, budget)?.repeated(count, budget).map(Some);
                }
                ranked_sum(vec![Lot { die, count }], window, worth, budget)
            }
            [Modifier::Explode(explosion), late @ ..]
                if late.iter().all(|m| m.adds_dice().is_none()) =>
            {
                let mut change = |parts| each(parts, |die| self.changed(die, late, budget));
                let first = change(split(&die, explosion.condition(self.faces)))?;
                let extra = change(self.extra_rolls(*explosion))?;
                self.exploded_and_ranked(count, (*explosion, first, extra), &keeps, worth, budget)
            }
            _ => Ok(None),
        }
    }

    /// Given how many dice there are of each kind, they are independent. So this solves those
    /// numbers first, and then ranks the dice for each.
    fn exploded_and_ranked(
        &self,
        count: u64,
        (explosion, first, extra): (Explosion, Split<W>, Split<W>),
        keeps: &[Keep],
        worth: Worth<'_, W>,
        budget: &mut Budget,
    ) -> Ranked<W> {
        let mut kinds: Vec<Lot<W>> = Vec::new();
        let mut one_of = |die: Distribution<W>| {
            let mut counts = Counts::default();
            counts[Lot::add(&mut kinds, die, 0)] = 1;
            Ok(Distribution::<W, Counts>::certain(counts))
        };
        // The kind that can be endlessly many comes first.
        let (extra, [matching, other]) = (each(extra, &mut one_of)?, each(first, &mut one_of)?);

        // Behind a keep, only so many dice can matter. If those that explode are all alike, more
        // of them change nothing, and the answer is exact.
        let ranks = keeps.iter().fold(0u64, |ranks, keep| ranks.saturating_add(keep.count));
        let expected = count as f64 / (1.0 - self.again(&extra));
        let deep = self.depth(&extra).saturating_add((2.0 * expected) as u64);
        let limited = keeps.iter().any(|keep| !keep.drop) && ranks <= deep;
        let exact = limited && kinds[0].die.only().is_some();
        let endless = explosion.depth.is_none() && extra[0].is_some() && matching.is_some();
        let most = match (exact, endless) {
            (true, _) => ranks,
            (false, true) => deep,
            (false, false) => u64::MAX,
        };

        let add = |a: &Counts, b: &Counts| {
            Ok([(a[0] + b[0]).min(most), a[1] + b[1], a[2] + b[2], a[3] + b[3]])
        };
        let join =
            |a: &Distribution<W, Counts>, b: &Distribution<W, Counts>, budget: &mut Budget| {
                a.combine(b, budget, add, |_, _| Bounds::ENDLESS)
            };
        let none = Distribution::certain(Counts::default());
        let (depth, beyond) = match (explosion.depth, &extra[1]) {
            (None, Some((_, stop))) => (if endless { most } else { 0 }, stop.clone()),
            (depth, _) => (depth.unwrap_or_default().into(), none.clone()),
        };
        let extras = chain(&extra, depth, beyond, &join, budget)?;
        let exploded = matching
            .map(|(weight, first)| Ok((weight, join(&first, &extras, budget)?)))
            .transpose()?;
        let one_die = Distribution::mixture(exploded.into_iter().chain(other), budget)?;
        let pools = (0..count).try_fold(none, |pools, _| join(&pools, &one_die, budget))?;

        let mut mixer = Mixer::new();
        for (counts, weight) in pools.pairs() {
            let lots =
                kinds.iter().zip(counts).map(|(kind, &count)| Lot { die: kind.die.clone(), count });
            let window = dice::window(counts.iter().sum(), keeps.iter().copied());
            let Some(mut sum) = ranked_sum(lots.collect(), window, worth, budget)? else {
                return Ok(None);
            };
            if endless && !exact && counts[0] == most {
                let (mut bounds, more) =
                    (sum.bounds(), worth(kinds[0].die.clone(), budget)?.bounds());
                bounds.low = bounds.low.filter(|_| limited || more.low.is_some_and(|low| low >= 0));
                bounds.high =
                    bounds.high.filter(|_| limited || more.high.is_some_and(|high| high <= 0));
                sum = Distribution::somewhere(bounds);
            }
            mixer.add(weight, &sum, budget)?;
        }
        mixer.finish(&pools.total).map(Some)
    }
}
