//! A decision's positions as a few rules.
//!
//! The positions are split by one feature after another, as in a decision tree, until those of each
//! group have one choice. The groups that would mislead most often are split first.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use super::features::Feature;
use crate::expression::script::best_play::Rule;
use crate::expression::script::machine::{Heap, Word};
use crate::interner::Interner;
use crate::odds::{Budget, TooLarge};

const MOST_RULES: usize = 500;
/// The most positions times features that are sorted in all, and the work of each. Chosen by trial.
const MOST_SORTED: usize = 30_000_000;
const SORTING_WORK: u64 = 100;
/// A split is preferred to one by an earlier feature only if it is better by this part.
const CLEARLY: f64 = 1e-9;

pub struct Position {
    /// How often a run comes to it.
    pub times: f64,
    pub choice: Word,
    pub next_best: Word,
    pub cost: f64,
}

struct Group {
    members: Vec<u32>,
    /// The features that it was split by.
    settled_by: BTreeSet<usize>,
    /// How often its commonest choice is wrong, or `None` if it is not to be split.
    wrong: Option<f64>,
}

/// The positions whose feature has a rank up to this one, or just this one if it has no order.
#[derive(Clone, Copy)]
struct Split {
    feature: usize,
    rank: u32,
    purity: f64,
}

/// `times` is how often the decision is made, in these positions and any that are left out.
pub fn rules(
    positions: &[Position],
    times: f64,
    features: &[Feature],
    heap: &Heap,
    budget: &mut Budget,
) -> Result<Vec<Rule>, TooLarge> {
    let mut choices = Interner::default();
    let classes: Vec<u32> = positions.iter().map(|it| choices.intern(&[it.choice])).collect();
    let all = (0..positions.len() as u32).collect();
    let mut groups = vec![Group::of(all, BTreeSet::new(), positions)];
    groups.retain(|group| !group.members.is_empty());
    let mut sorted = 0;
    while groups.len() < MOST_RULES && sorted < MOST_SORTED {
        let open =
            groups.iter().enumerate().filter_map(|(place, group)| Some((place, group.wrong?)));
        let Some((place, _)) = open.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let size = groups[place].members.len() * features.len();
        sorted += size;
        budget.spend(SORTING_WORK * size as u64)?;
        let Some(split) = best_split(&groups[place].members, &classes, choices.len(), features)
        else {
            groups[place].wrong = None;
            continue;
        };
        let Group { members, mut settled_by, .. } = groups.remove(place);
        settled_by.insert(split.feature);
        let Feature { ranks, is_ordered, .. } = &features[split.feature];
        let (first, second) =
            members.into_iter().partition(|&member| match ranks[member as usize] {
                rank if *is_ordered => rank <= split.rank,
                rank => rank == split.rank,
            });
        let parts = [first, second].map(|part| Group::of(part, settled_by.clone(), positions));
        groups.splice(place..place, parts);
    }
    Ok(groups.iter().map(|group| group.rule(positions, times, features, heap)).collect())
}

impl Group {
    fn of(members: Vec<u32>, settled_by: BTreeSet<usize>, positions: &[Position]) -> Self {
        let each = || members.iter().map(|&member| &positions[member as usize]);
        let usual = commonest(each().map(|it| (it.choice, it.times)));
        let wrong = each().filter(|it| it.choice != usual).map(|it| it.times).reduce(|a, b| a + b);
        Self { members, settled_by, wrong }
    }

    fn rule(
        &self,
        positions: &[Position],
        all_times: f64,
        features: &[Feature],
        heap: &Heap,
    ) -> Rule {
        let each = || self.members.iter().map(|&member| &positions[member as usize]);
        let choice = commonest(each().map(|it| (it.choice, it.times)));
        let agreeing = || each().filter(|it| it.choice == choice);
        let times: f64 = each().map(|it| it.times).sum();
        let right: f64 = agreeing().map(|it| it.times).sum();
        let condition = |&feature: &usize| features[feature].condition(&self.members, heap);
        Rule {
            conditions: self.settled_by.iter().map(condition).collect(),
            choice: heap.value(choice),
            share: times / all_times,
            accuracy: if agreeing().count() == self.members.len() {
                1.0
            } else {
                (right / times).min(1f64.next_down())
            },
            next_best: heap.value(commonest(agreeing().map(|it| (it.next_best, it.times)))),
            cost: agreeing().map(|it| it.cost * it.times).sum::<f64>() / right,
            greatest_cost: agreeing().map(|it| it.cost).fold(0.0, f64::max),
        }
    }
}

fn commonest(weighed: impl Iterator<Item = (Word, f64)>) -> Word {
    let mut sums: BTreeMap<Word, f64> = BTreeMap::new();
    weighed.for_each(|(word, times)| *sums.entry(word).or_default() += times);
    sums.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Word::UNSET, |(word, _)| word)
}

/// The split that leaves the least Gini impurity. Every position counts alike, as that gives fewer
/// rules than weighing them does.
fn best_split(
    members: &[u32],
    classes: &[u32],
    class_count: usize,
    features: &[Feature],
) -> Option<Split> {
    let mut best: Option<Split> = None;
    let (mut first, mut second) = (Side::new(class_count), Side::new(class_count));
    members.iter().for_each(|&member| second.add(classes[member as usize]));
    for (feature, Feature { ranks, is_ordered, .. }) in features.iter().enumerate() {
        let mut sorted: Vec<(u32, u32)> =
            members.iter().map(|&it| (ranks[it as usize], classes[it as usize])).collect();
        sorted.sort_unstable();
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            second.give(alike, &mut first);
            let purity = first.purity() + second.purity();
            if second.size > 0 && best.is_none_or(|best| purity > best.purity * (1.0 + CLEARLY)) {
                best = Some(Split { feature, rank: alike[0].0, purity });
            }
            if !is_ordered {
                first.give(alike, &mut second);
            }
        }
        if *is_ordered {
            core::mem::swap(&mut first, &mut second);
        }
    }
    best
}

/// The positions on one side of a split.
struct Side {
    /// By choice.
    counts: Vec<u64>,
    sum_of_squares: u64,
    size: u64,
}

impl Side {
    fn new(classes: usize) -> Self {
        Self { counts: vec![0; classes], sum_of_squares: 0, size: 0 }
    }

    fn add(&mut self, class: u32) {
        self.sum_of_squares += 2 * self.counts[class as usize] + 1;
        self.counts[class as usize] += 1;
        self.size += 1;
    }

    /// Moves positions, each a rank and a choice, to the other side.
    fn give(&mut self, positions: &[(u32, u32)], other: &mut Self) {
        for &(_, class) in positions {
            self.counts[class as usize] -= 1;
            self.sum_of_squares -= 2 * self.counts[class as usize] + 1;
            self.size -= 1;
            other.add(class);
        }
    }

    fn purity(&self) -> f64 {
        self.sum_of_squares as f64 / self.size.max(1) as f64
    }
}
