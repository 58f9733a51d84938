//! Solving a roll by cases: whether a d20 reaches its threshold, and what follows from that.

use crate::odds::{Bounds, Budget, Distribution, TooLarge, Weight};

/// The cases of a roll, from the worst to the best.
pub(super) trait Case: Ord + Copy {
    /// The case of a total below the threshold.
    const FAILURE: Self;
    /// The case of a total that reaches it.
    const SUCCESS: Self;
}

/// The odds of failure and of success, where the die shows `face`.
pub(super) fn against_threshold<W: Weight, C: Case>(
    face: i64,
    modifiers: &Distribution<W>,
    threshold: i64,
    budget: &mut Budget,
) -> Result<Distribution<W, C>, TooLarge> {
    let case = |modifiers: i64| {
        let total = i128::from(face) + i128::from(modifiers);
        if total >= threshold.into() { C::SUCCESS } else { C::FAILURE }
    };
    let cases_of_tail = |Bounds { low, high }| Bounds {
        low: Some(low.map_or(C::FAILURE, case)),
        high: Some(high.map_or(C::SUCCESS, case)),
    };
    modifiers.clone().map(budget, |modifiers| Ok(case(modifiers)), cases_of_tail)
}

/// Follows each case with its own odds. `branches` has them for every case, in order.
pub(super) fn follow<W: Weight, C: Case>(
    cases: &Distribution<W, C>,
    branches: &[(C, &Distribution<W>)],
    budget: &mut Budget,
) -> Result<Distribution<W>, TooLarge> {
    let branch = |case: &C, _: &mut Budget| {
        let (_, odds) = branches[branches.partition_point(|(other, _)| other < case)];
        Ok(odds.clone())
    };
    // A case that was cut off may take any branch.
    let anywhere = branches.iter().map(|(_, odds)| odds.bounds()).reduce(Bounds::hull);
    cases.then(budget, branch, |_| anywhere.unwrap_or(Bounds::ENDLESS))
}
