//! The sum of a pool of dice, by the fastest method that its modifiers allow.
//!
//! Only a keep makes dice depend on one another. What comes after the last keep acts on each kept
//! die alone, and so is just what that die is worth. What comes up to it decides the method:
//!
//! - With no keep, the sum is one die's worth, repeated.
//! - With keeps in one run, as in `4d6ro1kh3`, it is a ranked sum of like dice.
//! - If an explosion adds dice before that run, as in `4d6!kh3`, their number varies. But given how
//!   many dice there are of each kind, they are independent again. So those numbers are solved
//!   first, and then there is a ranked sum for each.
//! - Anything else follows every set of values that the dice can show.

use alloc::vec;
use alloc::vec::Vec;

use super::die::{Odds, Pool};
use super::multiset;
use super::split::{Horizon, Split};
use crate::expression::dice::{self, Action, Explosion, Keep, Modifier};
use crate::odds::{Bounds, Budget, Distribution, Lot, Mixer, TooLarge, Weight, Worth, ranked_sum};

/// An explosion leaves dice of up to four kinds: first or extra rolls, that matched or did not.
const KINDS: usize = 4;
/// The kind of the extra rolls that match, if any can. Only they can be endlessly many.
const GOING_ON: usize = 0;
/// A pool is followed to one die's depth past so many times the rolls that it is expected to have.
/// Chosen by trial.
const EXPECTED_ROLLS_MARGIN: f64 = 2.0;

/// How many dice there are of each kind.
type Counts = [u64; KINDS];
/// `None` where the method does not apply.
type Attempt<W> = Result<Option<Distribution<W>>, TooLarge>;

/// The dice that an explosion leaves, by kind.
struct ExplodedDice<W> {
    /// One die of each kind. Kinds with the same odds are one.
    kinds: Vec<Distribution<W>>,
    /// Which kind a first roll is, and which an extra roll is, as a count of 1.
    first: Split<W, Counts>,
    extra: Split<W, Counts>,
    /// The most rolls that one die adds.
    depth: Option<u32>,
}

/// Where the count of the kind [`GOING_ON`] stops.
#[derive(Clone, Copy)]
enum Cap {
    /// It has an end of its own.
    Needless,
    /// Those dice are all alike and a keep takes only so many, so more would change nothing.
    Exact(u64),
    /// Reaching it is negligible, and becomes a tail. `kept_dice_limited` says that a keep takes
    /// no more dice than there are by then.
    Cut { at: u64, kept_dice_limited: bool },
}

pub(super) fn sum<W: Weight>(pool: &Pool<'_, W>, count: u64, budget: &mut Budget) -> Odds<W> {
    let modifiers = pool.rules.modifiers.as_slice();
    let Some(last_keep) = modifiers.iter().rposition(is_keep) else {
        return pool.worth(pool.fresh.clone(), modifiers, budget)?.repeated(count, budget);
    };
    let (up_to_last_keep, after) = modifiers.split_at(last_keep + 1);
    let worth: Worth<'_, W> = &|die, budget| pool.worth(die, after, budget);
    match by_ranks(pool, count, up_to_last_keep, worth, budget)? {
        Some(sum) => Ok(sum),
        None => multiset::sum(pool, count, up_to_last_keep, worth, budget),
    }
}

/// Solves one run of keeps, with at most one explosion before it that adds dice.
fn by_ranks<W: Weight>(
    pool: &Pool<'_, W>,
    count: u64,
    modifiers: &[Modifier],
    worth: Worth<'_, W>,
    budget: &mut Budget,
) -> Attempt<W> {
    let (before_keeps, from_first_keep) = split_before(modifiers, is_keep);
    let Some(keeps) = from_first_keep.iter().map(Modifier::keep).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let (before_explosion, from_explosion) = split_before(before_keeps, adds_dice);
    let die = pool.modified(pool.fresh.clone(), before_explosion, budget)?;
    match from_explosion {
        [] => {
            let window = dice::window(count, keeps);
            if window == (0..count) {
                return worth(die, budget)?.repeated(count, budget).map(Some);
            }
            ranked_sum(vec![Lot { die, count }], window, worth, budget)
        }
        [Modifier::Explode(explosion), later @ ..] if !later.iter().any(adds_dice) => {
            let exploded = ExplodedDice::new(pool, &die, *explosion, later, budget)?;
            let cap = exploded.cap(pool, count, &keeps);
            exploded.ranked_sum(count, cap, &keeps, worth, budget)
        }
        _ => Ok(None),
    }
}

impl<W: Weight> ExplodedDice<W> {
    /// The dice that `die` leaves, each changed by the `later` modifiers.
    fn new(
        pool: &Pool<'_, W>,
        die: &Distribution<W>,
        explosion: Explosion,
        later: &[Modifier],
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let mut modified = |die| pool.modified(die, later, budget);
        let first = pool.split(die, explosion).try_map(&mut modified)?;
        let extra = pool.extra_roll(explosion)?.try_map(&mut modified)?;

        let mut lots = Vec::new();
        let mut count_of_one = |die: Distribution<W>| {
            let mut counts = Counts::default();
            counts[Lot::add(&mut lots, die, 0)] = 1;
            Ok(Distribution::certain(counts))
        };
        // The extra rolls are counted first, which gives those that match the kind `GOING_ON`.
        let extra = extra.try_map(&mut count_of_one)?;
        let first = first.try_map(&mut count_of_one)?;
        let kinds = lots.into_iter().map(|lot| lot.die).collect();
        Ok(Self { kinds, first, extra, depth: explosion.depth })
    }

    fn is_endless(&self) -> bool {
        self.depth.is_none() && self.first.matching.is_some() && self.extra.matching.is_some()
    }

    fn cap(&self, pool: &Pool<'_, W>, count: u64, keeps: &[Keep]) -> Cap {
        let expected_rolls = count as f64 / (1.0 - pool.chance_to_go_on(&self.extra));
        let margin = (EXPECTED_ROLLS_MARGIN * expected_rolls) as u64;
        let negligible = pool.depth(&self.extra).saturating_add(margin);
        // Behind a keep, no more ranks can matter than the keeps and drops name between them.
        let ranks = keeps.iter().map(|keep| keep.count).fold(0, u64::saturating_add);
        let kept_dice_limited =
            keeps.iter().any(|keep| keep.action == Action::Keep) && ranks <= negligible;
        if kept_dice_limited && self.kinds[GOING_ON].only().is_some() {
            Cap::Exact(ranks)
        } else if self.is_endless() {
            Cap::Cut { at: negligible, kept_dice_limited }
        } else {
            Cap::Needless
        }
    }

    /// The odds of how many dice of each kind `count` dice leave.
    fn counts(
        &self,
        count: u64,
        cap: Cap,
        budget: &mut Budget,
    ) -> Result<Distribution<W, Counts>, TooLarge> {
        let most = match cap {
            Cap::Needless => u64::MAX,
            Cap::Exact(at) | Cap::Cut { at, .. } => at,
        };
        let add = |a: &Counts, b: &Counts| {
            let mut sum: Counts = core::array::from_fn(|kind| a[kind] + b[kind]);
            sum[GOING_ON] = sum[GOING_ON].min(most);
            Ok(sum)
        };
        let join =
            |a: &Distribution<W, Counts>, b: &Distribution<W, Counts>, budget: &mut Budget| {
                a.combine(b, budget, add, |_, _| Bounds::ENDLESS)
            };
        let no_dice = Distribution::certain(Counts::default());
        let horizon = match (self.depth, &self.extra.other) {
            // Rolls past the cap are not counted, but one that does not match still ends them.
            (None, Some((_, last))) => {
                Horizon { depth: if self.is_endless() { most } else { 0 }, beyond: last.clone() }
            }
            (depth, _) => Horizon { depth: depth.unwrap_or(0).into(), beyond: no_dice.clone() },
        };
        let extras = self.extra.extra_rolls(horizon, &join, budget)?;
        let exploded = self.first.matching_followed_by(&extras, &join, budget)?;
        let cases = exploded.into_iter().chain(self.first.other.clone());
        let of_one_die = Distribution::mixture(cases, budget)?;

        let mut counts = no_dice;
        for _ in 0..count {
            counts = join(&counts, &of_one_die, budget)?;
        }
        Ok(counts)
    }

    fn ranked_sum(
        &self,
        count: u64,
        cap: Cap,
        keeps: &[Keep],
        worth: Worth<'_, W>,
        budget: &mut Budget,
    ) -> Attempt<W> {
        let cases = self.counts(count, cap, budget)?;
        let mut mixer = Mixer::new();
        for (counts, weight) in cases.pairs() {
            let lot = |(die, &count): (&Distribution<W>, &u64)| Lot { die: die.clone(), count };
            let lots = self.kinds.iter().zip(counts).map(lot).collect();
            let window = dice::window(counts.iter().sum(), keeps.iter().copied());
            let Some(mut sum) = ranked_sum(lots, window, worth, budget)? else { return Ok(None) };
            // This case stands for every greater count too, so only its bounds are known.
            if let Cap::Cut { at, kept_dice_limited } = cap
                && counts[GOING_ON] == at
            {
                let one_more = worth(self.kinds[GOING_ON].clone(), budget)?.bounds();
                sum = Distribution::somewhere(if kept_dice_limited {
                    sum.bounds()
                } else {
                    sum.bounds().plus_any_number_of(one_more)
                });
            }
            mixer.add(weight, &sum, budget)?;
        }
        mixer.finish(&cases.total).map(Some)
    }
}

fn is_keep(modifier: &Modifier) -> bool {
    modifier.keep().is_some()
}

fn adds_dice(modifier: &Modifier) -> bool {
    modifier.adds_dice().is_some()
}

/// The modifiers before the first that passes `test`, and the rest.
fn split_before(modifiers: &[Modifier], test: fn(&Modifier) -> bool) -> (&[Modifier], &[Modifier]) {
    modifiers.split_at(modifiers.iter().position(test).unwrap_or(modifiers.len()))
}
