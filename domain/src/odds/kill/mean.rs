//! The mean number of hits to kill, without the rest of its distribution.
//!
//! If every hit hurts, the damage dealt so far only grows, and each total below the hit points
//! that it visits costs one more hit. So the mean is the sum of the chances of visiting those
//! totals, and each chance is a weighted average of the ones a hit's damage before it.
//!
//! That is one pass over the hit points, where the distribution takes a pass for every hit. The
//! chances also level out, and once they have, the rest of the pass is one multiplication.

use alloc::vec;
use alloc::vec::Vec;

use crate::fraction::gcd;
use crate::odds::kernel::{Tap, accumulate};
use crate::odds::{Budget, Distribution, TooLarge};

/// Past this damage, a slot for every hit point costs more than the whole distribution. Chosen by
/// trial, as are the next four.
const DENSE_DAMAGE: u64 = 1 << 16;
/// The fewest totals worked through between two looks at whether the chances have levelled out.
const SHORTEST_ROUND: usize = 1024;
/// A look reads as many totals as the hardest hit deals, so a round is at least so many times that.
const HITS_IN_A_ROUND: usize = 4;
/// The cost of storing and summing one chance, beside its products.
const UPKEEP: usize = 2;
/// How many times dearer the work is when it is not vectorised.
const SCALAR_SLOWDOWN: usize = 8;
/// Chances this close together, relatively, have levelled out. It bounds the error of the mean.
const LEVEL: f64 = 1e-12;

impl Distribution<f64> {
    /// The expected number of hits, each dealing this damage, that take `hp`; `None` if none can.
    pub(crate) fn mean_hits(&self, hp: u64, budget: &mut Budget) -> Result<Option<f64>, TooLarge> {
        // Harmless hits only stretch the fight, so solve without them and scale.
        let harmless = self.values.partition_point(|&value| value <= 0);
        let damages = &self.values[harmless..];
        let weights = &self.weights[harmless..];
        let (Some(&softest), Some(&hardest)) = (damages.first(), damages.last()) else {
            return Ok(None);
        };
        let hits_per_wound = 1.0 / weights.iter().sum::<f64>();
        // With no harmless hit that is 1 but for rounding, which would spoil a whole answer.
        let stretch = if harmless == 0 { 1.0 } else { hits_per_wound };
        let fewest = hp.div_ceil(hardest as u64);
        if fewest == hp.div_ceil(softest as u64) {
            return Ok(Some(fewest as f64 * stretch));
        }

        // Only multiples of the unit are ever visited, so count in units.
        let unit = common_divisor(damages);
        if (hardest as u64).min(hp) / unit > DENSE_DAMAGE {
            return Ok(self.hits_to_kill(hp, None, budget)?.map(|hits| hits.mean()));
        }
        let tap = |(&damage, weight): (&i64, &f64)| {
            // Division is slow, and the unit is nearly always 1.
            let units = if unit == 1 { damage as u64 } else { damage as u64 / unit };
            Tap { back: units as usize, weight: weight * hits_per_wound }
        };
        let survivable = damages.partition_point(|&damage| (damage as u64) < hp);
        let taps: Vec<Tap> = damages[..survivable].iter().zip(weights).map(tap).collect();
        let hp = hp.div_ceil(unit);
        // The widest vector that the softest hit allows.
        let visits = match taps[0].back {
            16.. => visits_below::<16>(hp, &taps, budget),
            8.. => visits_below::<8>(hp, &taps, budget),
            4.. => visits_below::<4>(hp, &taps, budget),
            _ => visits_below::<1>(hp, &taps, budget),
        };
        Ok(Some(visits? * stretch))
    }
}

fn common_divisor(damages: &[i64]) -> u64 {
    let mut divisor = 0;
    for &damage in damages {
        divisor = gcd(damage as u64, divisor);
        if divisor == 1 {
            break;
        }
    }
    divisor
}

/// The sum of the chances of visiting each total below `hp`. Each tap is a damage and its chance.
///
/// No hit deals less than `LANES`, so that many neighbouring totals do not depend on one another,
/// and are computed as one vector.
fn visits_below<const LANES: usize>(
    hp: u64,
    taps: &[Tap],
    budget: &mut Budget,
) -> Result<f64, TooLarge> {
    let softest = taps[0].back;
    let hardest = taps[taps.len() - 1].back;
    let round = (hp as usize).min(SHORTEST_ROUND.max(HITS_IN_A_ROUND * hardest));
    let cost_per_total = (taps.len() + UPKEEP) * if LANES == 1 { SCALAR_SLOWDOWN } else { 1 };

    // The chances of the `hardest` totals before this round, then those of the round. The fight
    // starts at 0 for certain, and the next total that it can visit is `softest`.
    let mut chances = vec![0.0; hardest + round + LANES];
    chances[hardest - softest] = 1.0;
    let mut visits = 1.0;
    let mut next_total = softest as u64;
    while next_total < hp {
        let count = (hp - next_total).min(round as u64) as usize;
        budget.spend((count * cost_per_total) as u64)?;
        visits += visit_round::<LANES>(&mut chances, taps, next_total as usize, count);
        next_total += count as u64;
        if next_total < hp {
            chances.copy_within(count..count + hardest, 0);
            if let Some(level) = level_of(&chances[..hardest]) {
                return Ok(visits + (hp - next_total) as f64 * level);
            }
        }
    }
    Ok(visits)
}

/// Fills in the chances of `count` totals from `first_total` on, and returns their sum.
#[inline]
fn visit_round<const LANES: usize>(
    chances: &mut [f64],
    taps: &[Tap],
    first_total: usize,
    count: usize,
) -> f64 {
    let hardest = taps[taps.len() - 1].back;
    let mut sums = [0.0; LANES];
    // A hit that deals more than a total cannot have led to it, so its tap is left out.
    let mut usable = 0;
    for start in (0..count).step_by(LANES) {
        while taps.get(usable).is_some_and(|tap| tap.back < first_total + start + LANES) {
            usable += 1;
        }
        let mut block = [0.0; LANES];
        accumulate(&mut block, &taps[..usable], chances, hardest + start);
        chances[hardest + start..][..LANES].copy_from_slice(&block);
        if start + LANES > count {
            block[count - start..].fill(0.0);
        }
        sums = core::array::from_fn(|lane| sums[lane] + block[lane]);
    }
    sums.iter().sum()
}

/// The value at which the chances have levelled out, if they have. Every later chance is an
/// average of these, so it stays between their extremes.
fn level_of(chances: &[f64]) -> Option<f64> {
    let mut low = f64::MAX;
    let mut high = 0.0f64;
    for &chance in chances {
        low = low.min(chance);
        high = high.max(chance);
    }
    (high - low <= LEVEL * high).then(|| low.midpoint(high))
}
