//! Answering many variants of a script from one graph of states.
//!
//! Fights that start with other hit points soon come to the same states, and those that differ in a
//! unit's damage never do. So each varied input is tried on a few neighbouring values. Variants that
//! differ only in inputs which pass that trial are a group, and each group is solved together.

use oddsmith_domain::odds::Budget;
use oddsmith_domain::script::{Script, Solution, Solutions, Value};

use crate::parallel;

/// Variants that cost less than this in all are solved one by one, in well under a second.
const LEAST_WORK: u64 = 2_000_000_000;
/// The values of one trial. It passes if their graph is less than this part of their graphs apart.
const TRIED_VALUES: usize = 8;
const MOST_SHARE_OF_STATES: f64 = 0.7;
/// A trial may take so many times the work of solving its values one by one.
const TRIAL_TIMES: u64 = 2;
/// All groups together may take the work of so many questions, and keep so much.
const MOST_BUDGETS: u64 = 100;
const MOST_BYTES: usize = 400 << 20;

/// An input or a part of one, with its values.
pub(super) type Target = (String, Vec<Value>);

#[derive(Clone, Debug)]
pub(super) struct Shared {
    /// The targets within a group, and those that tell groups apart, each with its count of values.
    within: Vec<(usize, usize)>,
    apart: Vec<(usize, usize)>,
    /// A group that could not be solved together has nothing.
    groups: Vec<Option<Solutions>>,
}

impl Shared {
    /// `None` if no work can be saved. `script_at` gives the script with the values at some places,
    /// and `budget` is that of one question.
    pub(super) fn of(
        targets: &[Target],
        script_at: impl Fn(&[usize]) -> Option<Script> + Sync,
        budget: &Budget,
    ) -> Option<Self> {
        let counts: Vec<usize> = targets.iter().map(|(_, values)| values.len()).collect();
        let middle: Vec<usize> = counts.iter().map(|count| count / 2).collect();
        let may_share = |target: usize| {
            counts[target] > 2 && targets[target].1.iter().all(|value| value.number().is_some())
        };
        (0..targets.len()).find(|&target| may_share(target))?;
        let typical = script_at(&middle).filter(|script| !script.chooses())?;
        let mut left = budget.clone();
        let states = typical.solve::<f64>(&mut left).ok()?.states;
        let work = budget.left() - left.left();
        let all_work = counts.iter().fold(work, |all, &count| all.saturating_mul(count as u64));
        if all_work < LEAST_WORK {
            return None;
        }

        // Those that have passed are in each later trial, as one input may be made from another.
        let passes = |target: usize, passed: &[(usize, usize)]| {
            let (values, count) = (&targets[target].1, counts[target]);
            let others = passed.iter().map(|&(other, _)| other);
            let names: Vec<&str> =
                others.clone().chain([target]).map(|it| &*targets[it].0).collect();
            let held = others.map(|other| &targets[other].1[middle[other]]);
            let tried =
                &values[count.saturating_sub(TRIED_VALUES) / 2..][..count.min(TRIED_VALUES)];
            let starts: Vec<_> =
                tried.iter().map(|value| held.clone().chain([value]).cloned().collect()).collect();
            let budget = &mut budget.resized(work.saturating_mul(TRIAL_TIMES * tried.len() as u64));
            let most = MOST_SHARE_OF_STATES * (states * tried.len() as u64) as f64;
            let room = budget.memory_up_to(MOST_BYTES);
            let together = typical.solve_together(&names, &starts, room, budget);
            together.is_some_and(|together| (together.states() as f64) < most)
        };
        let (mut within, mut apart) = (Vec::new(), Vec::new());
        for (target, &count) in counts.iter().enumerate() {
            let shares = may_share(target) && passes(target, &within);
            if shares { &mut within } else { &mut apart }.push((target, count));
        }
        if within.is_empty() {
            return None;
        }

        let names: Vec<&str> = within.iter().map(|&(target, _)| &*targets[target].0).collect();
        let start = |number| {
            places(&within, number)
                .map(|(target, place)| targets[target].1[place].clone())
                .collect()
        };
        let starts: Vec<Vec<Value>> = (0..combinations(&within)).map(start).collect();
        let count = combinations(&apart);
        // An attempt that fails adds no more than half to the work of solving one by one.
        let allowed = (all_work / 2).min(budget.left().saturating_mul(MOST_BUDGETS)) / count as u64;
        let groups = parallel::map(count, |group| {
            let mut variant = middle.clone();
            places(&apart, group).for_each(|(target, place)| variant[target] = place);
            let budget = &mut budget.resized(allowed);
            let room = budget.memory_up_to(MOST_BYTES) / count;
            script_at(&variant)?.solve_together(&names, &starts, room, budget)
        });
        Some(Self { within, apart, groups })
    }

    /// The odds of the variant with the values at these places, unless it must be solved alone.
    pub(super) fn solution(&self, variant: &[usize]) -> Option<Solution<f64>> {
        let number = |targets: &[(usize, usize)]| {
            targets
                .iter()
                .rev()
                .fold(0, |number, &(target, count)| number * count + variant[target])
        };
        self.groups[number(&self.apart)].as_ref()?.get(number(&self.within))
    }
}

fn combinations(targets: &[(usize, usize)]) -> usize {
    targets.iter().map(|&(_, count)| count).product()
}

/// Each target with the place of its value, in the combination that has this number.
fn places(targets: &[(usize, usize)], mut number: usize) -> impl Iterator<Item = (usize, usize)> {
    targets.iter().map(move |&(target, count)| {
        let place = number % count;
        number /= count;
        (target, place)
    })
}
