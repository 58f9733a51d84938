//! The outcomes of a pool of like dice, face by face.
//!
//! From the highest face down, it is decided how many of the dice that are left show that face.
//! Pools that agree so far in every summary merge, and the first of them stands for all.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use super::share::Share;
use super::summary::Summary;
use super::weighed::Weighed;
use crate::odds::{Budget, Distribution, TooLarge, Weight};

/// The work of one way for a face to go, and for each number that tells pools apart. Chosen by
/// trial.
const CASE_WORK: u64 = 200;
const NUMBER_WORK: u64 = 20;
const MOST_BYTES: usize = 256 << 20;
/// The start of every chain of choices.
const NO_CHOICE: u32 = u32::MAX;

/// So many kept dice show a face, after an earlier choice.
#[derive(Clone, Copy)]
struct Choice {
    face: i64,
    kept: u32,
    after: u32,
}

/// Each row is the number of dice that are left, and then the numbers of each summary.
struct Pools<S> {
    pools: Weighed<i64, S>,
    /// For each row, the last choice of a pool that has it.
    last_choices: Vec<u32>,
}

struct Summariser<'a> {
    /// Each, with where its numbers are in a row.
    summaries: Vec<(Summary, Range<usize>)>,
    /// The ranks that are kept, from the lowest.
    window: &'a Range<u64>,
}

/// One pool for each different set of `summaries`, highest first, with the chance of that set.
pub fn outcomes<S: Share>(
    count: u32,
    die: &Distribution<S::Weight>,
    window: &Range<u64>,
    summaries: &[Summary],
    budget: &mut Budget,
) -> Result<Vec<(Vec<i64>, S)>, TooLarge> {
    let summariser = Summariser::new(summaries, window);
    let faces = distinct_faces(die, summaries);
    let width = summariser.summaries.last().map_or(1, |(_, numbers)| numbers.end);
    let case_work = CASE_WORK + NUMBER_WORK * width as u64;

    let mut row = vec![0; width];
    row[0] = count.into();
    let [mut open, mut complete] = [Pools::new(), Pools::new()];
    let mut choices = Vec::new();
    open.pools.add(&row, S::one());
    open.last_choices.push(NO_CHOICE);
    for (place, (face, weight, weight_below)) in faces.iter().enumerate().rev() {
        let follows =
            faces.get(place + 1).is_some_and(|above| above.0.checked_sub(1) == Some(*face));
        // The lowest face takes all the dice that are left.
        let binomials = if place == 0 {
            Vec::new()
        } else {
            binomials::<S>(count, weight, weight_below, budget)?
        };
        let mut next = Pools::new();
        for ((before, share), &after) in open.pools.iter().zip(&open.last_choices) {
            let left = before[0] as usize;
            let fewest = if place == 0 { left } else { 0 };
            budget.spend((left - fewest + 1) as u64 * (case_work + share.work()))?;
            for showing in fewest..=left {
                row.copy_from_slice(before);
                let kept = summariser
                    .add(&mut row, *face, showing as u64, follows)
                    .ok_or(TooLarge::Overflow)?;
                let share = binomials
                    .get(left)
                    .map_or_else(|| share.clone(), |it| share.times(&it[showing]));
                let pools = if showing == left { &mut complete } else { &mut next };
                if pools.pools.add(&row, share) {
                    pools.last_choices.push(if kept == 0 { after } else { choices.len() as u32 });
                    choices.extend((kept > 0).then_some(Choice { face: *face, kept, after }));
                }
            }
            let lists =
                complete.pools.len() * (window.end - window.start) as usize * size_of::<i128>();
            if next.pools.bytes() + complete.pools.bytes() + size_of_val(&choices[..]) + lists
                > budget.memory_up_to(MOST_BYTES)
            {
                return Err(TooLarge::Outcomes);
            }
        }
        open = next;
    }
    let pools = complete.last_choices.iter().map(|&last| chosen(&choices, last));
    Ok(pools.zip(complete.pools.shares.into_iter().map(S::reduced)).collect())
}

impl<S> Pools<S> {
    fn new() -> Self {
        Self { pools: Weighed::default(), last_choices: Vec::new() }
    }
}

/// The dice that a chain of choices keeps, highest first.
fn chosen(choices: &[Choice], last: u32) -> Vec<i64> {
    let chain = iter::successors(choices.get(last as usize), |it| choices.get(it.after as usize));
    let mut dice: Vec<i64> =
        chain.flat_map(|it| iter::repeat_n(it.face, it.kept as usize)).collect();
    dice.reverse();
    dice
}

/// Each face from the lowest, with its weight and that of all below it. Neighbours that no summary
/// tells apart are one face.
fn distinct_faces<W: Weight>(die: &Distribution<W>, summaries: &[Summary]) -> Vec<(i64, W, W)> {
    let are_alike = |a: i64, b: i64| {
        summaries.iter().all(|summary| match *summary {
            Summary::Count(sign, number) => {
                sign.holds(a.cmp(&number)) == sign.holds(b.cmp(&number))
            }
            _ => false,
        })
    };
    let mut faces: Vec<(i64, W, W)> = Vec::new();
    let mut below = W::count(0);
    for (&face, weight) in die.pairs() {
        match faces.last_mut() {
            Some((last, sum, _)) if are_alike(*last, face) => sum.add(weight),
            _ => faces.push((face, weight.clone(), below.clone())),
        }
        below.add(weight);
    }
    faces
}

/// For each number of dice that show this face or a lower one, the chance that so many show this.
fn binomials<S: Share>(
    count: u32,
    weight: &S::Weight,
    weight_below: &S::Weight,
    budget: &mut Budget,
) -> Result<Vec<Vec<S>>, TooLarge> {
    let mut total = weight.clone();
    total.add(weight_below);
    let (shows, is_lower) = (S::of(weight, &total), S::of(weight_below, &total));
    let mut rows = vec![vec![S::one()]];
    for dice in 1..=count as usize {
        let above = &rows[dice - 1];
        budget.spend(dice as u64 * (NUMBER_WORK + above[0].work()))?;
        if dice * dice / 2 * (size_of::<S>() + above[0].heap_bytes())
            > budget.memory_up_to(MOST_BYTES)
        {
            return Err(TooLarge::Outcomes);
        }
        let mut row: Vec<S> = above.iter().map(|share| share.times(&is_lower)).collect();
        row.push(S::zero());
        for (sum, share) in row[1..].iter_mut().zip(above) {
            sum.add(&share.times(&shows));
        }
        rows.push(row);
    }
    Ok(rows)
}

impl<'a> Summariser<'a> {
    fn new(summaries: &[Summary], window: &'a Range<u64>) -> Self {
        let kept = window.end - window.start;
        let mut end = 1;
        let placed = summaries.iter().map(|&summary| {
            let start = end;
            end += match summary {
                Summary::Sum | Summary::Count(..) => 1,
                // The run that ends at the last face, and the longest.
                Summary::Straight => 2,
                Summary::Highest(most) | Summary::Lowest(most) | Summary::Sets(most) => {
                    most.min(kept) as usize
                }
            };
            (summary, start..end)
        });
        Self { summaries: placed.collect(), window }
    }

    /// Changes a row for so many more dice `showing` a face, and returns how many of those are kept.
    /// The face `follows` the last if it is just one lower.
    #[inline]
    fn add(&self, row: &mut [i64], face: i64, showing: u64, follows: bool) -> Option<u32> {
        let left = row[0] as u64;
        row[0] -= showing as i64;
        let within = |ranks: Range<u64>| {
            let [start, end] =
                [left - showing, left].map(|rank| rank.clamp(ranks.start, ranks.end));
            (start - ranks.start) as usize..(end - ranks.start) as usize
        };
        let kept = within(self.window.clone()).len() as i64;
        for (summary, numbers) in &self.summaries {
            let numbers = &mut row[numbers.clone()];
            let size = numbers.len() as u64;
            match *summary {
                Summary::Sum => numbers[0] = numbers[0].checked_add(face.checked_mul(kept)?)?,
                Summary::Count(sign, number) => {
                    numbers[0] += kept * i64::from(sign.holds(face.cmp(&number)))
                }
                Summary::Highest(_) => {
                    numbers[within(self.window.end - size..self.window.end)].fill(face)
                }
                Summary::Lowest(_) => {
                    numbers[within(self.window.start..self.window.start + size)].fill(face)
                }
                Summary::Sets(_) => {
                    if let Some(place) = numbers.iter().position(|&set| set < kept) {
                        numbers[place..].rotate_right(1);
                        numbers[place] = kept;
                    }
                }
                Summary::Straight => {
                    let run = if kept == 0 { 0 } else { 1 + numbers[0] * i64::from(follows) };
                    numbers[1] = numbers[1].max(run);
                    numbers[0] = if showing == left { 0 } else { run };
                }
            }
        }
        Some(kept as u32)
    }
}
