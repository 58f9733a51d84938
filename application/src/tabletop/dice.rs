//! Dice expressions, rolled or solved.

use std::fmt::Display;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::expression::{Expression, Term};
use oddsmith_domain::odds::{Budget, Weight};

use crate::odds::solve;
use crate::{Error, Odds, Result, Solver};

/// The most rolls of one request. Together they hold at most [`Expression::MAX_DICE`] dice.
const MAX_ROLLS: usize = 100_000;

/// One roll of an expression.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiceRoll<'a> {
    /// What was rolled.
    pub expression: &'a Expression,
    /// Its dice, groups and labelled values.
    pub terms: Vec<Term>,
    /// Its floored total.
    pub total: i64,
}

/// Parses `text`, with an error that points into it.
pub fn parse_expression(text: &str, explode_depth: Option<u32>) -> Result<Expression> {
    Expression::parse(text, explode_depth).map_err(|error| Error::in_expression(text, &error))
}

/// Rolls each expression `times` times, the first one first.
pub fn roll_dice<'a>(
    expressions: &'a [Expression],
    times: usize,
    dice: &mut impl DiceRoller,
) -> Result<Vec<DiceRoll<'a>>> {
    if expressions.len().saturating_mul(times) > MAX_ROLLS {
        return Err(Error::TooLarge(format!("past the limit of {MAX_ROLLS} rolls")));
    }
    let mut rolls = Vec::new();
    let mut dice_kept = 0;
    for expression in expressions {
        for _ in 0..times {
            let mut terms: Vec<Term> = Vec::new();
            let total = expression
                .explain(dice, &mut terms)
                .map_err(|error| Error::in_expression(expression.source(), &error))?;
            // A term with no dice takes memory too.
            dice_kept += terms.iter().map(|term| term.dice.len().max(1)).sum::<usize>();
            if dice_kept > Expression::MAX_DICE as usize {
                let limit = Expression::MAX_DICE;
                return Err(Error::TooLarge(format!("past the limit of {limit} dice in all")));
            }
            rolls.push(DiceRoll { expression, terms, total });
        }
    }
    Ok(rolls)
}

/// The odds of each expression's total. They share one budget.
pub fn solve_dice(expressions: &[Expression], solver: &Solver) -> Result<Vec<Odds>> {
    solve!(solver, odds(expressions))
}

fn odds<W: Weight + Display>(expressions: &[Expression], budget: &mut Budget) -> Result<Vec<Odds>> {
    let solve = |expression: &Expression| match expression.solve::<W>(budget) {
        Ok(odds) => Ok(Odds::from(&odds)),
        Err(error) => Err(Error::in_expression(expression.source(), &error)),
    };
    expressions.iter().map(solve).collect()
}
