//! The outcomes of a pool whose dice explode, die by die.
//!
//! Such a pool has endless sets of dice. But its sum, its counts and its highest dice follow from
//! those of its parts, so parts that agree in them merge, and the first stands for all.

use alloc::vec;
use alloc::vec::Vec;

use super::share::Share;
use super::summary::Summary;
use super::weighed::Weighed;
use crate::odds::{Budget, Distribution, SORTED, TooLarge};

/// The work for each die of two parts that are put together. Chosen by trial.
const DIE_WORK: u64 = 60;
const MOST_BYTES: usize = 256 << 20;

/// Pools, each highest first, that differ in their summaries.
pub struct Pools<S> {
    summaries: Weighed<i64, S>,
    dice: Vec<Vec<i64>>,
    dice_bytes: usize,
    /// The chance of those that are not listed, if there are any.
    pub cut: Option<S>,
}

/// Whether these summaries of a pool follow from those of its parts.
pub fn can_merge(summaries: &[Summary]) -> bool {
    summaries.iter().all(|summary| !matches!(summary, Summary::Sets(_) | Summary::Straight))
}

/// `die` has the lists that one die can become.
pub fn outcomes<S: Share>(
    count: u32,
    die: &Distribution<S::Weight, Vec<i64>>,
    summaries: &[Summary],
    budget: &mut Budget,
) -> Result<Pools<S>, TooLarge> {
    let mut one = Pools::new(die.tail.as_ref().map(|tail| S::of(&tail.weight, &die.total)));
    for (dice, weight) in die.pairs() {
        one.add(dice.clone(), S::of(weight, &die.total), summaries, budget)?;
    }
    let mut all = Pools::new(None);
    all.add(Vec::new(), S::one(), summaries, budget)?;
    for _ in 0..count {
        let mut more = Pools::new(all.cut.clone());
        for (dice, share) in all.iter() {
            for (added, chance) in one.iter() {
                more.add([&dice[..], added].concat(), share.times(chance), summaries, budget)?;
            }
            if let Some(cut) = &one.cut {
                more.cut.get_or_insert_with(S::zero).add(&share.times(cut));
            }
        }
        all = more;
    }
    Ok(all)
}

impl<S: Share> Pools<S> {
    fn new(cut: Option<S>) -> Self {
        Self { summaries: Weighed::default(), dice: Vec::new(), dice_bytes: 0, cut }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Vec<i64>, &S)> {
        self.dice.iter().zip(&self.summaries.shares)
    }

    fn add(
        &mut self,
        mut dice: Vec<i64>,
        share: S,
        summaries: &[Summary],
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        budget.spend(3 * SORTED + DIE_WORK * dice.len() as u64 + share.work())?;
        dice.sort_by(|a, b| b.cmp(a));
        let mut row = vec![];
        for summary in summaries {
            let some = |most: u64| dice.len().min(most.try_into().unwrap_or(usize::MAX));
            let ranked = match *summary {
                Summary::Highest(most) => &dice[..some(most)],
                Summary::Lowest(most) => &dice[dice.len() - some(most)..],
                Summary::Count(sign, number) => {
                    &[dice.iter().filter(|die| sign.holds((*die).cmp(&number))).count() as i64]
                }
                _ => &[dice
                    .iter()
                    .try_fold(0i64, |sum, &die| sum.checked_add(die))
                    .ok_or(TooLarge::Overflow)?],
            };
            row.push(ranked.len() as i64);
            row.extend(ranked);
        }
        if self.summaries.add(&row, share) {
            self.dice_bytes += size_of_val(&dice[..]);
            self.dice.push(dice);
        }
        if self.dice_bytes + self.summaries.bytes() > budget.memory_up_to(MOST_BYTES) {
            Err(TooLarge::Outcomes)
        } else {
            Ok(())
        }
    }
}
