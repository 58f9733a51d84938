//! An amount that keeps its origin.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::DiceRoller;
use crate::expression::{Expression, ExpressionError, Term};
use crate::odds::{Bounds, Budget, Distribution, TooLarge, Weight};

/// A number or dice to add, and where it comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modifier {
    /// Where it comes from, such as `Dexterity`.
    pub origin: String,
    /// What it adds.
    pub amount: Expression,
}

/// A modifier as it was rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Applied {
    /// Where it comes from.
    pub origin: String,
    /// Its expression.
    pub amount: String,
    /// Its dice.
    pub terms: Vec<Term>,
    /// What it added.
    pub value: i64,
}

/// Why a check cannot be rolled or solved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CheckError {
    /// This modifier failed.
    Modifier(Box<Modifier>, ExpressionError),
    /// The whole is past a limit.
    TooLarge(TooLarge),
}

impl Modifier {
    /// A modifier of a number or an [`Expression`].
    pub fn new(origin: &str, amount: impl Into<Expression>) -> Self {
        Self { origin: origin.to_owned(), amount: amount.into() }
    }

    pub(crate) fn roll(&self, dice: &mut impl DiceRoller) -> Result<Applied, CheckError> {
        let mut terms = Vec::new();
        let value = self.amount.explain(dice, &mut terms).map_err(|error| self.failed(error))?;
        Ok(Applied {
            origin: self.origin.clone(),
            amount: self.amount.text().to_owned(),
            terms,
            value,
        })
    }

    fn failed(&self, error: ExpressionError) -> CheckError {
        CheckError::Modifier(Box::new(self.clone()), error)
    }
}

/// Rolls each modifier in turn, and adds them to `start`.
pub(super) fn roll_all(
    start: i64,
    modifiers: &[Modifier],
    dice: &mut impl DiceRoller,
) -> Result<(Vec<Applied>, i64), CheckError> {
    let applied =
        modifiers.iter().map(|modifier| modifier.roll(dice)).collect::<Result<Vec<_>, _>>()?;
    let sum = applied.iter().try_fold(start, |sum, modifier| sum.checked_add(modifier.value));
    Ok((applied, sum.ok_or(TooLarge::Overflow)?))
}

/// The odds of the modifiers' sum.
pub(super) fn solve_all<W: Weight>(
    modifiers: &[Modifier],
    budget: &mut Budget,
) -> Result<Distribution<W>, CheckError> {
    modifiers.iter().try_fold(Distribution::certain(0), |sum, modifier| {
        let amount = modifier.amount.solve_deep(budget).map_err(|error| modifier.failed(error))?;
        Ok(sum.plus(&amount, budget)?)
    })
}

/// Rolls damage, which is never below 0.
pub(super) fn roll_damage(
    parts: &[Modifier],
    dice: &mut impl DiceRoller,
) -> Result<(Vec<Applied>, i64), CheckError> {
    roll_all(0, parts, dice).map(|(applied, total)| (applied, total.max(0)))
}

/// The odds of [`roll_damage`].
pub(super) fn solve_damage<W: Weight>(
    parts: &[Modifier],
    budget: &mut Budget,
) -> Result<Distribution<W>, CheckError> {
    let cut = |Bounds { low, high }: Bounds<i64>| Bounds {
        low: Some(low.unwrap_or(0).max(0)),
        high: high.map(|high| high.max(0)),
    };
    solve_all(parts, budget)?.map(budget, |total| Ok(total.max(0)), cut)
}

/// The odds of 1 where `die` and the modifiers' `sum` reach `threshold`, and of 0 where not.
pub(super) fn reaches<W: Weight>(
    die: i64,
    sum: &Distribution<W>,
    threshold: i64,
    budget: &mut Budget,
) -> Result<Distribution<W>, TooLarge> {
    let test = |sum: i64| i64::from(i128::from(die) + i128::from(sum) >= threshold.into());
    let cut = |Bounds { low, high }| Bounds {
        low: Some(low.map_or(0, test)),
        high: Some(high.map_or(1, test)),
    };
    sum.clone().map(budget, |sum| Ok(test(sum)), cut)
}

/// Follows case 0, 1, 2… with the branch at that place.
pub(super) fn branch<W: Weight>(
    cases: &Distribution<W>,
    branches: &[Distribution<W>],
    budget: &mut Budget,
) -> Result<Distribution<W>, TooLarge> {
    let anywhere = branches.iter().map(Distribution::bounds).reduce(Bounds::hull);
    let taken = |&case: &i64, _: &mut Budget| Ok(branches[case as usize].clone());
    cases.then(budget, taken, |_| anywhere.unwrap_or(Bounds::ENDLESS))
}

impl From<TooLarge> for CheckError {
    fn from(error: TooLarge) -> Self {
        Self::TooLarge(error)
    }
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Modifier(modifier, error) => write!(f, "{}: {error}", modifier.origin),
            Self::TooLarge(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for CheckError {}
