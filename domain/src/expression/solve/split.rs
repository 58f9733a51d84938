//! A die parted by whether it matches a condition, which is how rerolls and explosions see it.

use crate::expression::dice::Condition;
use crate::odds::{Bounds, Budget, Distribution, Part, TooLarge, Weight};

/// Each of the two cases that can happen, with its weight and the odds in that case.
pub(super) struct Split<W, V = i64> {
    pub(super) matching: Option<Part<W, V>>,
    pub(super) other: Option<Part<W, V>>,
}

/// How the outcomes of two rolls add up.
pub(super) type Join<'a, W, V> = &'a dyn Fn(
    &Distribution<W, V>,
    &Distribution<W, V>,
    &mut Budget,
) -> Result<Distribution<W, V>, TooLarge>;

/// How far the extra rolls of an explosion are followed.
pub(super) struct Horizon<W, V> {
    /// The most extra rolls to follow.
    pub(super) depth: u64,
    /// What stands for the rest, if all of those explode.
    pub(super) beyond: Distribution<W, V>,
}

impl<W: Weight> Split<W> {
    pub(super) fn of(die: &Distribution<W>, when: Condition) -> Self {
        let tail_matches = die.cut_bounds().map_or(Some(false), |cut| when.holds_within(cut));
        let matching = die.given(|&value| when.holds(value), tail_matches == Some(true));
        let mut other = die.given(|&value| !when.holds(value), tail_matches != Some(true));
        // A tail that may or may not match is put with the rest, and could then end up anywhere.
        if tail_matches.is_none()
            && let Some((_, die)) = &mut other
            && let Some(tail) = &mut die.tail
        {
            tail.bounds = Bounds::ENDLESS;
        }
        Self { matching, other }
    }

    /// Changes the odds in each case, the matching one first.
    pub(super) fn try_map<V>(
        self,
        mut change: impl FnMut(Distribution<W>) -> Result<Distribution<W, V>, TooLarge>,
    ) -> Result<Split<W, V>, TooLarge> {
        let mut change_part = |part: Option<Part<W>>| match part {
            Some((weight, die)) => Ok(Some((weight, change(die)?))),
            None => Ok(None),
        };
        Ok(Split { matching: change_part(self.matching)?, other: change_part(self.other)? })
    }
}

impl<W: Weight, V: Ord + Clone> Split<W, V> {
    /// All the extra rolls of one explosion, where `self` is one of them.
    ///
    /// They are built from the last back to the first: each either matches, and is joined to those
    /// after it, or does not, and is the last.
    pub(super) fn extra_rolls(
        &self,
        horizon: Horizon<W, V>,
        join: Join<'_, W, V>,
        budget: &mut Budget,
    ) -> Result<Distribution<W, V>, TooLarge> {
        let mut rolls = horizon.beyond;
        for _ in 0..horizon.depth {
            let going_on = self.matching_followed_by(&rolls, join, budget)?;
            rolls = Distribution::mixture(going_on.into_iter().chain(self.other.clone()), budget)?;
        }
        Ok(rolls)
    }

    /// The matching case, joined to the rolls that it brings.
    pub(super) fn matching_followed_by(
        &self,
        rolls: &Distribution<W, V>,
        join: Join<'_, W, V>,
        budget: &mut Budget,
    ) -> Result<Option<Part<W, V>>, TooLarge> {
        let Some((weight, die)) = &self.matching else { return Ok(None) };
        Ok(Some((weight.clone(), join(die, rolls, budget)?)))
    }
}
