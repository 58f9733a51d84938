//! An amount that keeps its origin.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::DiceRoller;
use crate::expression::{Expression, ExpressionError, Term};
use crate::odds::{Budget, Distribution, TooLarge, Weight};

/// A number or dice to add, and where it comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modifier {
    /// Where it comes from, such as `Dexterity`.
    pub origin: String,
    /// What it adds.
    pub amount: Expression,
    /// Its type, if it is damage that has one of its own. Else it has that of the first part.
    pub damage_type: Option<String>,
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
    /// The modifiers and the damage together roll more than [`Expression::MAX_DICE`] dice.
    TooManyDice,
}

/// The dice that one check, save or round may still roll. Each is kept to be shown, so a limit on
/// each modifier alone would not bound their memory.
pub(super) struct DiceLeft(usize);

impl DiceLeft {
    pub(super) const fn new() -> Self {
        Self(Expression::MAX_DICE as usize)
    }

    fn take(&mut self, applied: &Applied) -> Result<(), CheckError> {
        let dice: usize = applied.terms.iter().map(|term| term.dice.len()).sum();
        self.0 = self.0.checked_sub(dice).ok_or(CheckError::TooManyDice)?;
        Ok(())
    }
}

impl Modifier {
    /// A modifier of a number or an [`Expression`].
    pub fn new(origin: &str, amount: impl Into<Expression>) -> Self {
        Self { origin: origin.to_owned(), amount: amount.into(), damage_type: None }
    }

    /// Gives it a type of damage.
    #[must_use]
    pub fn of_type(self, damage_type: Option<&str>) -> Self {
        Self { damage_type: damage_type.map(str::to_owned), ..self }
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
    dice_left: &mut DiceLeft,
) -> Result<(Vec<Applied>, i64), CheckError> {
    let mut applied = Vec::with_capacity(modifiers.len());
    for modifier in modifiers {
        let rolled = modifier.roll(dice)?;
        dice_left.take(&rolled)?;
        applied.push(rolled);
    }
    let sum = applied.iter().try_fold(start, |sum, modifier| sum.checked_add(modifier.value));
    Ok((applied, sum.ok_or(TooLarge::Overflow)?))
}

/// The odds of the modifiers' sum.
pub(super) fn solve_all<'a, W: Weight>(
    modifiers: impl IntoIterator<Item = &'a Modifier>,
    budget: &mut Budget,
) -> Result<Distribution<W>, CheckError> {
    let mut sum = Distribution::certain(0);
    for modifier in modifiers {
        let amount = modifier.amount.solve_deep(budget).map_err(|error| modifier.failed(error))?;
        sum = sum.plus(&amount, budget)?;
    }
    Ok(sum)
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
            Self::TooManyDice => {
                write!(f, "past the limit of {} dice in all", Expression::MAX_DICE)
            }
        }
    }
}

impl core::error::Error for CheckError {}
