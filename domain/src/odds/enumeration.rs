//! Solving a rule by handing it every outcome in turn.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::budget::{SORTED, room_for};
use super::weight::common_multiple;
use super::{Budget, Distribution, TooLarge, Weight};
use crate::{CritSource, DiceRoller};

/// A run costs one sorted outcome for each draw, and so many more for recording its result.
const RECORDING: u64 = 2;

/// The chance that [`enumerate`] gives a rule: each run takes the next path through its draws.
#[derive(Debug)]
pub struct EveryOutcome {
    path: Vec<Draw>,
    /// How many draws of the path this run has made.
    drawn: usize,
}

#[derive(Debug)]
struct Draw {
    /// The choice taken, from 0.
    choice: u64,
    choices: u64,
}

/// Runs `rule` once for every sequence of draws that it can make, and weighs the results.
///
/// This is the plain method, exponential in the number of draws, to which the fast solvers are
/// held. The rule must always stop drawing.
///
/// ```
/// use oddsmith_domain::DiceRoller;
/// use oddsmith_domain::odds::{Budget, Distribution, enumerate};
///
/// let best: Distribution<f64, u32> =
///     enumerate(&mut Budget::default(), |dice| dice.roll(2).max(dice.roll(2)))?;
/// assert_eq!(best.probability(|&face| face == 2).to_f64(), 0.75);
/// # Ok::<(), oddsmith_domain::odds::TooLarge>(())
/// ```
pub fn enumerate<W: Weight, V: Ord + Clone>(
    budget: &mut Budget,
    mut rule: impl FnMut(&mut EveryOutcome) -> V,
) -> Result<Distribution<W, V>, TooLarge> {
    let mut chance = EveryOutcome { path: Vec::new(), drawn: 0 };
    // How many paths give each outcome, by the number of equally likely paths of their shape.
    let mut paths: BTreeMap<(u64, V), u64> = BTreeMap::new();
    loop {
        let outcome = rule(&mut chance);
        budget.spend(SORTED * (chance.path.len() as u64 + RECORDING))?;
        let one_in = chance.path.iter().try_fold(1u64, |n, draw| n.checked_mul(draw.choices));
        *paths.entry((one_in.ok_or(TooLarge::Work)?, outcome)).or_default() += 1;
        room_for(paths.len() as u64, 0)?;
        if !chance.advance() {
            break;
        }
    }
    let mut total = W::count(1);
    if W::EXACT {
        for &(one_in, _) in paths.keys() {
            total = common_multiple(&total, &W::count(one_in));
        }
    }
    let weighed = paths.into_iter().map(|((one_in, outcome), count)| {
        (outcome, W::count(count).times(&total).over(&W::count(one_in)))
    });
    Ok(Distribution::from_weights(weighed.collect(), total))
}

impl EveryOutcome {
    fn choose(&mut self, choices: u64) -> u64 {
        if self.drawn == self.path.len() {
            self.path.push(Draw { choice: 0, choices });
        }
        self.drawn += 1;
        self.path[self.drawn - 1].choice
    }

    /// Moves to the next path, as an odometer does, and returns whether there is one.
    fn advance(&mut self) -> bool {
        self.drawn = 0;
        while let Some(Draw { choice, choices }) = self.path.pop() {
            if choice + 1 < choices {
                self.path.push(Draw { choice: choice + 1, choices });
                return true;
            }
        }
        false
    }
}

impl CritSource for EveryOutcome {
    fn crit(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.choose(high.abs_diff(low).saturating_add(1)))
    }
}

impl DiceRoller for EveryOutcome {
    fn roll(&mut self, sides: u32) -> u32 {
        self.choose(sides.into()) as u32 + 1
    }
}
