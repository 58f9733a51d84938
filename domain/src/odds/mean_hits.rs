//! The mean number of hits to kill, without the rest of its distribution.

use alloc::vec;
use alloc::vec::Vec;

use super::kernel::accumulate;
use super::{Budget, Distribution, TooLarge};
use crate::fraction::gcd;

/// Past this damage, a slot for every hit point costs more than the whole distribution.
const DENSE_DAMAGE: u64 = 1 << 16;
/// The fewest hit points worked through between two looks for convergence.
const ROUND: usize = 1024;
/// Visits this close together, relatively, have converged.
const SETTLED: f64 = 1e-12;

impl Distribution<f64> {
    /// The expected number of hits, each dealing this damage, that take `hp`; `None` if none can.
    /// Damage is never negative.
    pub(crate) fn mean_hits(&self, hp: u64, budget: &mut Budget) -> Result<Option<f64>, TooLarge> {
        // Harmless hits only stretch the fight, so solve without them and scale.
        let harmless = self.values.partition_point(|&value| value <= 0);
        let (values, weights) = (&self.values[harmless..], &self.weights[harmless..]);
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else {
            return Ok(None);
        };
        let harmful: f64 = weights.iter().sum();
        let stretch = if harmless == 0 { 1.0 } else { 1.0 / harmful };
        let fewest = hp.div_ceil(most as u64);
        if fewest == hp.div_ceil(least as u64) {
            return Ok(Some(fewest as f64 * stretch));
        }

        let unit = values.iter().try_fold(0, |unit, &value| match gcd(value as u64, unit) {
            1 => None,
            unit => Some(unit),
        });
        let unit = unit.unwrap_or(1);
        if (most as u64).min(hp) / unit > DENSE_DAMAGE {
            return Ok(self.hits_to_kill(hp, None, budget)?.map(|hits| hits.mean()));
        }
        let survivable = values.iter().zip(weights).take_while(|&(&value, _)| (value as u64) < hp);
        let scale = 1.0 / harmful;
        let taps: Vec<(usize, f64)> = match unit {
            1 => survivable.map(|(&value, p)| (value as usize, p * scale)).collect(),
            _ => survivable.map(|(&v, p)| ((v as u64 / unit) as usize, p * scale)).collect(),
        };
        let hp = hp.div_ceil(unit);
        let visits = match taps[0].0 {
            16.. => visits_below::<16>(hp, &taps, budget),
            8.. => visits_below::<8>(hp, &taps, budget),
            4.. => visits_below::<4>(hp, &taps, budget),
            _ => visits_below::<1>(hp, &taps, budget),
        };
        Ok(Some(visits? * stretch))
    }
}

/// Each running total below `hp` that the fight passes through costs one more hit, so the answer
/// is the sum of the chances of visiting them. No hit deals less than `N`, which makes `N`
/// neighbouring totals independent and lets them be computed as one vector.
fn visits_below<const N: usize>(
    hp: u64,
    taps: &[(usize, f64)],
    budget: &mut Budget,
) -> Result<f64, TooLarge> {
    let (least, reach) = (taps[0].0, taps[taps.len() - 1].0);
    let round = (hp as usize).min(ROUND.max(4 * reach));
    // The chances of the `reach` totals before this round, then those of the round.
    let mut visits = vec![0.0; reach + round + N];
    visits[reach - least] = 1.0;
    let (mut sum, mut done) = (1.0, least as u64);
    let mut in_reach = 0;
    while done < hp {
        let count = (hp - done).min(round as u64) as usize;
        budget.spend((count * (taps.len() + 2) * if N == 1 { 8 } else { 1 }) as u64)?;
        let mut sums = [0.0; N];
        for start in (0..count).step_by(N) {
            while taps.get(in_reach).is_some_and(|tap| tap.0 < done as usize + start + N) {
                in_reach += 1;
            }
            let mut block = [0.0; N];
            accumulate(&mut block, &taps[..in_reach], &visits, reach + start);
            visits[reach + start..][..N].copy_from_slice(&block);
            if start + N > count {
                block[count - start..].fill(0.0);
            }
            sums = core::array::from_fn(|lane| sums[lane] + block[lane]);
        }
        sum += sums.iter().sum::<f64>();
        done += count as u64;
        if done < hp {
            // Every later chance is an average of these, so it stays between their extremes.
            visits.copy_within(count..count + reach, 0);
            let extremes = |(low, high): (f64, f64), &p: &f64| (low.min(p), high.max(p));
            let (low, high) = visits[..reach].iter().fold((f64::MAX, 0.0), extremes);
            if high - low <= SETTLED * high {
                return Ok(sum + (hp - done) as f64 * low.midpoint(high));
            }
        }
    }
    Ok(sum)
}
