//! Which of a row of unlike hits reaches a total.

use alloc::vec;
use alloc::vec::Vec;

use super::hits_to_kill::UNDERFLOW;
use super::weight::sum_of;
use super::{Bounds, Budget, Distribution, TooLarge, Weight};

impl<W: Weight> Distribution<W> {
    /// The place in `order` of the hit that takes `hp`, or the length of `order` if none does.
    /// Each hit is the place of its damage in `damages`, and no damage is negative.
    pub(crate) fn fatal_hit(
        damages: &[Self],
        order: &[usize],
        hp: u64,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let damages: Vec<Self> =
            damages.iter().map(|damage| damage.clone().at_most(hp as i64)).collect();
        let (first, survived) = Self::safe_hits(&damages, order, hp);
        if first == order.len() {
            return Ok(Self::certain(first as i64));
        }
        let mut counts = vec![0; damages.len()];
        order[..survived].iter().for_each(|&hit| counts[hit] += 1);
        let prune = |dealt: &mut Self| dealt.keep_living(hp);
        let mut dealt = Self::certain(0);
        for (damage, count) in damages.iter().zip(counts).filter(|(_, count)| *count > 0) {
            dealt = dealt.plus(&damage.repeated_with(count, budget, prune)?, budget)?;
            prune(&mut dealt);
        }

        // The weight of dying on each later hit, over the total at that hit.
        let mut deaths: Vec<W> = Vec::new();
        for &hit in &order[survived..] {
            if dealt.values.is_empty() {
                break;
            }
            dealt = dealt.plus(&damages[hit], budget)?;
            deaths.push(sum_of(
                &dealt.weights[dealt.values.partition_point(|&value| value < hp as i64)..],
            ));
            prune(&mut dealt);
        }
        let mut later = W::count(1);
        for (weight, &hit) in deaths.iter_mut().zip(&order[survived..]).rev() {
            *weight = weight.times(&later);
            later = later.times(&damages[hit].total);
        }

        let mut least = 0;
        let surely_fatal = order.iter().position(|&hit| {
            least += damages[hit].min().unwrap_or(0) as u64;
            least >= hp
        });
        // A weight of 0 between others is impossible. At either end, a float has only underflowed.
        let likely = |weight: &W| !weight.is_zero();
        let middle = deaths.iter().position(likely).unwrap_or(0)
            ..=deaths.iter().rposition(likely).unwrap_or(0);
        let underflowed =
            |place: usize| !W::EXACT && (place < survived || !middle.contains(&(place - survived)));
        let mut outcomes = Vec::new();
        for place in first..surely_fatal.map_or(order.len(), |last| last + 1) {
            let weight = place
                .checked_sub(survived)
                .and_then(|later| deaths.get(later))
                .cloned()
                .unwrap_or(W::count(0));
            if likely(&weight) || (underflowed(place) && damages[order[place]].max() != Some(0)) {
                outcomes.push((place as i64, weight));
            }
        }
        if surely_fatal.is_none() {
            outcomes.push((order.len() as i64, sum_of(&dealt.weights)));
        }
        let (values, weights) = outcomes.into_iter().unzip();
        let mut solved = Self { values, weights, total: dealt.total, tail: None };
        if let Some(tail) = dealt.tail {
            let high = surely_fatal.unwrap_or(order.len()) as i64;
            solved.add_within(Bounds { low: Some(first as i64), high: Some(high) }, tail.weight);
        }
        Ok(solved)
    }

    /// How many hits cannot kill, and how many can be summed at once because a death among them is
    /// impossible or, for floats, underflows by Bernstein's inequality.
    fn safe_hits(damages: &[Self], order: &[usize], hp: u64) -> (usize, usize) {
        let figures: Vec<_> = damages
            .iter()
            .map(|one| (one.max().map_or(hp, |most| most as u64), one.mean(), one.variance()))
            .collect();
        let (mut most, mut mean, mut variance, mut reach) = (0, 0.0, 0.0, 0.0f64);
        let (mut harmless, mut safe) = (0, 0);
        for &hit in order {
            let (own_most, own_mean, own_variance) = figures[hit];
            (most, mean, variance) =
                (own_most.saturating_add(most), mean + own_mean, variance + own_variance);
            reach = reach.max(own_most as f64 - own_mean);
            let gap = hp as f64 - mean;
            let underflows = !W::EXACT
                && gap > 0.5
                && gap * gap >= 2.0 * UNDERFLOW * (variance + reach * gap / 3.0);
            if most >= hp && !underflows {
                break;
            }
            harmless += usize::from(most < hp);
            safe += 1;
        }
        (harmless, safe)
    }
}
