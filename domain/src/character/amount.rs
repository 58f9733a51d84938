//! An expression over a character's own figures.

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use super::Ability;
use crate::expression::{Expression, ExpressionError};

/// A number or dice that may name an ability's modifier, `proficiency` or `level`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    text: String,
    dice: bool,
}

/// What the names of an [`Amount`] stand for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Values {
    pub(super) modifiers: [i64; 6],
    pub(super) proficiency: i64,
    pub(super) level: i64,
}

/// The values with which an amount is checked before any character has it. They divide evenly, so
/// that a count of dice such as `(level / 2)d6` is not refused for being a fraction.
const SAMPLE_VALUES: Values = Values { modifiers: [12; 6], proficiency: 6, level: 60 };

impl Values {
    fn parse(&self, text: &str) -> Result<Expression, ExpressionError> {
        let abilities = Ability::ALL.iter().map(|ability| ability.id()).zip(self.modifiers);
        let others = [("proficiency", self.proficiency), ("level", self.level)];
        Expression::parse_with(text, None, &abilities.chain(others).collect::<Vec<_>>())
    }
}

impl Amount {
    /// The amount as it is written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it has to be rolled.
    pub fn has_dice(&self) -> bool {
        self.dice
    }

    /// The amount for one character: a plain number if it has no dice.
    pub(super) fn given(&self, values: &Values) -> Result<Expression, ExpressionError> {
        let expression = values.parse(&self.text)?;
        Ok(expression.constant().map_or(expression, Expression::from))
    }
}

impl FromStr for Amount {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let sample = SAMPLE_VALUES.parse(text)?;
        Ok(Self { text: text.into(), dice: sample.constant().is_none() })
    }
}
