//! Formulas: named steps in the language of dice, over inputs that are known only later.

mod fold;
mod nest;

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cursor::Cursor;
use super::parse::{self, Parsed};
use super::roll::Roller;
use super::syntax::{Node, Span};
use super::{ExpressionError, Fault, parse_dice, solve, term};
use crate::odds::{Budget, Distribution, Weight};
use crate::{CritSource, DiceRoller, Fraction};

/// The step that is a formula's result.
const RESULT: &str = "hp_lost";
/// The most inputs and steps together, which lets a roll keep them on the stack.
const MOST_NAMES: usize = 100;
const FEW_NAMES: usize = 12;
const LONGEST: usize = 20_000;
/// Solving puts steps inside one another, so it is their depths together that count.
const DEEPEST: usize = 300;

/// A parsed formula. Its variables are its inputs and then its steps.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    text: String,
    names: Vec<String>,
    steps: Vec<(Node, Span)>,
}

/// A formula with its inputs worked in. Only the steps that chance can change are left.
#[derive(Clone, Debug)]
pub(crate) struct Bound {
    inputs: Vec<Fraction>,
    fixed_crit: Option<i64>,
    /// Its variables are its steps alone.
    steps: Vec<Node>,
}

impl Formula {
    /// Parses lines of `name = expression`. A line that does not start so goes on the one before.
    pub(crate) fn parse(text: &str, inputs: Vec<String>) -> Parsed<Self> {
        let whole = |fault: Fault| fault.at(&(0..0));
        if text.len() > LONGEST {
            return Err(whole(Fault::Expected("a formula within the limit of 20000 bytes")));
        }
        let uncommented = |line: &str| match line.split_once('#') {
            Some((code, comment)) => format!("{code}{}\n", " ".repeat(comment.len() + 1)),
            None => format!("{line}\n"),
        };
        let code: String = text.split('\n').map(uncommented).collect();
        let mut formula = Self { text: text.to_owned(), names: Vec::new(), steps: Vec::new() };
        inputs.into_iter().try_for_each(|name| formula.declare(name, &(0..0)))?;

        let starts = [0].into_iter().chain(code.match_indices('\n').map(|(at, _)| at + 1));
        let heads: Vec<(Span, usize)> =
            starts.filter_map(|at| head(Cursor { text: &code, at })).collect();
        let mut before = Cursor {
            text: &code[..heads.first().map_or(code.len(), |(name, _)| name.start)],
            at: 0,
        };
        if !before.skip_spaces().rest().is_empty() {
            return Err(before.expected("a step, as in name = expression"));
        }
        for (place, (name, start)) in heads.iter().enumerate() {
            let end = heads.get(place + 1).map_or(code.len(), |(next, _)| next.start);
            let own = code[..end].trim_end().len().max(*start);
            formula.steps.push((
                parse::step(Cursor { text: &code[..own], at: *start }, &formula.names)?,
                *start..own,
            ));
            formula.declare(code[name.clone()].to_owned(), name)?;
        }
        if formula.steps.iter().map(|(step, _)| step.depth()).sum::<usize>() > DEEPEST {
            return Err(whole(Fault::Expected(
                "steps whose nesting adds up to within the limit of 300 levels",
            )));
        }
        match heads.last() {
            Some((name, _)) if code[name.clone()].eq_ignore_ascii_case(RESULT) => Ok(formula),
            last => Err(Fault::Expected("hp_lost as the last step")
                .at(&last.map_or(0..0, |(name, _)| name.clone()))),
        }
    }

    fn declare(&mut self, name: String, span: &Span) -> Parsed<()> {
        let cursor = Cursor { text: &name, at: 0 };
        let fault = if !cursor.next_is(char::is_alphabetic) || !name.chars().all(parse::in_name) {
            "is not a name: a letter, then letters, digits or _"
        } else if parse_dice::starts_dice(cursor) {
            "reads as dice; choose another name"
        } else if parse::is_reserved(&name)
            || self.names.iter().any(|own| own.eq_ignore_ascii_case(&name))
        {
            "is already a function, a statistic or a step"
        } else if self.names.len() == MOST_NAMES {
            "is past the limit of 100 statistics and steps"
        } else {
            self.names.push(name);
            return Ok(());
        };
        Err(Fault::BadName(name, fault).at(span))
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn bind(&self, inputs: Vec<Fraction>, fixed_crit: Option<i64>) -> Bound {
        let steps = fold::steps(self.steps.iter().map(|(step, _)| step), &inputs, fixed_crit);
        Bound { inputs, fixed_crit, steps }
    }

    /// Rolls as [`Bound::roll`] does, and tells each step's name, arithmetic and value.
    pub(crate) fn explain<C: CritSource + DiceRoller>(
        &self,
        bound: &Bound,
        chance: &mut C,
        mut tell: impl FnMut(&str, String, Fraction),
    ) -> Parsed<i64> {
        let mut variables = bound.inputs.clone();
        for (step, span) in &self.steps {
            let mut terms = Vec::new();
            let value = Roller::new(&self.text, chance, Some(&mut terms))
                .in_formula(&mut variables, bound.fixed_crit, C::crit)
                .value(step)?;
            terms.iter_mut().for_each(|term| {
                term.span = term.span.start - span.start..term.span.end - span.start
            });
            let worked = term::substitute(&self.text[span.clone()], &terms);
            let words = worked
                .lines()
                .flat_map(|line| line.split('#').next().unwrap_or_default().split_whitespace());
            tell(&self.names[variables.len()], words.collect::<Vec<_>>().join(" "), value);
            variables.push(value);
        }
        Ok(variables.last().map_or(0, |result| result.floor()))
    }
}

/// The name that a line gives its step, and where its expression starts.
fn head(mut cursor: Cursor<'_>) -> Option<(Span, usize)> {
    cursor.take_while(|c| c == ' ' || c == '\t');
    let start = cursor.at;
    let name = start..start + cursor.take_while(parse::in_name).len();
    (!name.is_empty() && cursor.eat_spaced("=") && !cursor.next_is(|c| c == '='))
        .then_some((name, cursor.at))
}

impl Bound {
    /// Draws the steps in order, and floors the last.
    pub(crate) fn roll<C: CritSource + DiceRoller>(
        &self,
        chance: &mut C,
    ) -> Result<i64, ExpressionError> {
        if self.steps.len() <= FEW_NAMES {
            self.roll_in::<C, FEW_NAMES>(chance)
        } else {
            self.roll_in::<C, MOST_NAMES>(chance)
        }
    }

    fn roll_in<C: CritSource + DiceRoller, const N: usize>(&self, chance: &mut C) -> Parsed<i64> {
        let mut variables = [Fraction::ZERO; N];
        Roller::new("", chance, None)
            .in_formula(&mut variables, self.fixed_crit, C::crit)
            .steps(&self.steps)
            .map(Fraction::floor)
    }

    pub(crate) fn solve<W: Weight>(&self, budget: &mut Budget) -> Parsed<Distribution<W>> {
        solve::total_in(&nest::nested(&self.steps), self.steps.len(), self.fixed_crit, budget)
    }
}
