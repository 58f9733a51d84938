//! What can be wrong with an expression, and where.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::limits::{
    MAX_DICE, MAX_ENTRIES, MAX_MODIFIERS, MAX_NESTING, MAX_SIDES, MAX_STEPS, MAX_VALUE_DEPTH,
};
use crate::Fraction;
use crate::odds::TooLarge;

/// What a text would do, and that text.
pub(super) type Rewrite = (&'static str, String);

/// What the roller and the solver of trees would say to a form that only scripts have.
pub(super) const NOT_COMPILED: Fault = Fault::Expected("dice or arithmetic");

/// A fault, and its place in the expression's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExpressionError(Box<Located>);

/// Boxed, so that the result of a roll stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Located {
    fault: Fault,
    span: Option<Range<usize>>,
}

/// Why an expression cannot be parsed, rolled or solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The grammar wants this here.
    Expected(&'static str),
    /// A name means nothing.
    UnknownName {
        /// The name.
        name: String,
        /// The names that would do.
        known: Vec<String>,
    },
    /// A formula cannot use this name, for this reason.
    BadName(String, &'static str),
    /// `crit` is given these ends, which are not whole and in order.
    Factors(Fraction, Fraction),
    /// The fixed factor is the first of these, and `crit` draws from the second to the third.
    FixedFactor(i64, i64, i64),
    /// A function is given other than this many arguments.
    Arguments(usize),
    /// Dice rollers disagree on this spelling. Here is each meaning, with the text rewritten
    /// for it.
    Ambiguous([(&'static str, String); 2]),
    /// This is how another tool writes it. Here is each meaning that can be written in our
    /// notation, with the text rewritten for it.
    Foreign(Vec<(&'static str, String)>),
    /// The text asks for several rolls, as `6x4d6` does.
    Repeated {
        /// How many rolls.
        times: u32,
        /// The dice of one roll, for each meaning that they may have.
        dice: Vec<String>,
    },
    /// Past [`Expression::MAX_NESTING`](super::Expression::MAX_NESTING).
    TooDeep,
    /// Past [`Expression::MAX_MODIFIERS`](super::Expression::MAX_MODIFIERS).
    TooManyModifiers,
    /// Past [`Expression::MAX_DICE`](super::Expression::MAX_DICE).
    TooManyDice,
    /// The number of dice can be this.
    Count(Fraction),
    /// The number of sides can be this.
    Sides(Fraction),
    /// A reroll or an explosion matches every face.
    Endless,
    /// A divisor can be 0.
    ZeroDivisor,
    /// A value does not fit in 64 bits.
    Overflow,
    /// Solving is past a limit.
    TooLarge(TooLarge),
    /// A script breaks this rule of the language, or is past this limit.
    Script(&'static str),
    /// A `%` may be a percentage or a remainder. Here is the text rewritten for each, in that order.
    Percent([String; 2]),
    /// This variable can be read before it has a value.
    Unset(String),
    /// A value is not of the kind that is needed.
    WrongKind {
        /// What is needed, as in "a list".
        wanted: &'static str,
        /// The value, as a script would write it.
        found: String,
    },
    /// A list is asked for an entry that it does not have.
    NoEntry {
        /// The place asked for, counted from 1.
        index: i64,
        /// How many entries there are.
        entries: usize,
    },
    /// A record is asked for a field that it does not have.
    UnknownField {
        /// The field.
        name: String,
        /// The fields that it has.
        known: Vec<String>,
    },
    /// A formula's table is asked for a row or a column that it does not have.
    UnknownKey {
        /// The key, unless it is left to chance.
        key: Option<String>,
        /// The keys that the table has there.
        known: Vec<String>,
    },
    /// A list or a record grows past the limit on entries, or on nesting.
    TooManyEntries,
    /// One run of a script is past the limit on steps.
    TooManySteps,
    /// A `given` never holds: in any run, or in so many that were tried.
    NeverGiven(Option<u64>),
    /// A script is too large to solve, and may still be sampled. These variables make it so, each
    /// with the number of values that it was seen to take, or 0 if they were not counted.
    TooManyStates(Vec<(String, u64)>),
}

impl Fault {
    /// Whether a smaller question, or a larger budget, might not have had it.
    #[doc(hidden)]
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::TooLarge(TooLarge::Work | TooLarge::Outcomes) | Self::TooManyStates(_))
    }

    #[cold]
    pub(super) fn at(self, span: &Range<usize>) -> ExpressionError {
        ExpressionError(Box::new(Located { fault: self, span: Some(span.clone()) }))
    }
}

impl From<Fault> for ExpressionError {
    /// A fault of the whole text.
    fn from(fault: Fault) -> Self {
        Self(Box::new(Located { fault, span: None }))
    }
}

impl ExpressionError {
    /// What is wrong.
    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }

    /// The bytes at fault, unless it is the whole.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }
}

impl From<TooLarge> for ExpressionError {
    fn from(error: TooLarge) -> Self {
        Fault::TooLarge(error).into()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = |number: &Fraction| {
            if number.whole().is_some() { "" } else { "; round it with floor( )" }
        };
        match self {
            Self::Expected(what) => write!(f, "expected {what}"),
            Self::UnknownName { name, .. } => write!(f, "unknown name \"{name}\""),
            Self::BadName(name, why) => write!(f, "\"{name}\" {why}"),
            Self::Factors(low, high) => {
                write!(f, "crit takes two whole numbers in order, not {low} and {high}")
            }
            Self::FixedFactor(fixed, low, high) => write!(
                f,
                "the critical factor is fixed at {fixed}, but this draws from {low} to {high}"
            ),
            Self::Arguments(1) => f.write_str("this function takes 1 argument"),
            Self::Arguments(count) => write!(f, "this function takes {count} arguments"),
            Self::Ambiguous([(meaning, text), (other_meaning, other_text)]) => write!(
                f,
                "dice rollers read this in two ways: \
                 write `{text}` to {meaning}, or `{other_text}` to {other_meaning}"
            ),
            Self::Foreign(rewrites) => {
                f.write_str("this is not our notation")?;
                for (place, (meaning, text)) in rewrites.iter().enumerate() {
                    let lead = if place == 0 { ": write" } else { ", or" };
                    write!(f, "{lead} `{text}` to {meaning}")?;
                }
                Ok(())
            }
            Self::Repeated { times, dice } => write!(
                f,
                "an expression is one roll: write `{}`, and ask for {times} rolls",
                dice.join("` or `")
            ),
            Self::TooDeep => write!(f, "nested past the limit of {MAX_NESTING} levels"),
            Self::TooManyModifiers => write!(f, "past the limit of {MAX_MODIFIERS} modifiers"),
            Self::TooManyDice => write!(f, "past the limit of {MAX_DICE} dice a roll"),
            Self::Count(count) => write!(
                f,
                "the number of dice must be whole and not negative, but can be {count}{}",
                advice(count)
            ),
            Self::Sides(sides) => write!(
                f,
                "a die has from 1 side to the limit of {MAX_SIDES} sides, \
                 but this can have {sides}{}",
                advice(sides)
            ),
            Self::Endless => f.write_str("every face is rolled again, so this would never end"),
            Self::ZeroDivisor => f.write_str("this divisor can be 0"),
            Self::Overflow => TooLarge::Overflow.fmt(f),
            Self::TooLarge(error) => error.fmt(f),
            Self::Script(rule) => f.write_str(rule),
            Self::Percent([percentage, remainder]) => write!(
                f,
                "this % can be read in two ways: \
                 write `{percentage}` for a percentage, or `{remainder}` for a remainder"
            ),
            Self::Unset(name) => write!(f, "\"{name}\" can be read here before it has a value"),
            Self::WrongKind { wanted, found } => {
                write!(f, "expected {wanted}, but this can be {found}")
            }
            Self::NoEntry { index, entries: 0 } => {
                write!(f, "this can ask for entry {index} of an empty list")
            }
            Self::NoEntry { index, entries } => {
                write!(f, "this can ask for entry {index} of a list with entries 1 to {entries}")
            }
            Self::UnknownField { name, .. } => write!(f, "the record has no field \"{name}\""),
            Self::UnknownKey { key: Some(key), .. } => write!(f, "the table has no \"{key}\""),
            Self::UnknownKey { key: None, .. } => {
                f.write_str("this can be a number that the table does not have")
            }
            Self::TooManyEntries => write!(
                f,
                "this grows past the limit of {MAX_ENTRIES} entries in a value, \
                 or of {MAX_VALUE_DEPTH} levels"
            ),
            Self::TooManySteps => {
                write!(f, "this is still going at the limit of {MAX_STEPS} steps a run")
            }
            Self::NeverGiven(None) => f.write_str("no run gets past this: its chance is 0"),
            Self::NeverGiven(Some(tries)) => write!(f, "none of {tries} runs got past this"),
            Self::TooManyStates(variables) => {
                f.write_str("this script is too large to solve")?;
                for (place, (name, values)) in variables.iter().enumerate() {
                    write!(f, "{} `{name}` takes ", if place == 0 { ":" } else { "," })?;
                    match values {
                        0 => f.write_str("too many values")?,
                        _ => write!(f, "at least {values} values")?,
                    }
                }
                Ok(())
            }
        }
    }
}

impl fmt::Display for ExpressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault().fmt(f)
    }
}

impl core::error::Error for ExpressionError {}
