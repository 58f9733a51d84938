//! Solving an expression from its leaves up. Its parts are independent, so each is solved once.

mod die;
mod multiset;
mod pool;
mod steps;
mod values;

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::arithmetic::{Function, Operator};
use super::dice::{self, Faces, Modifier};
use super::syntax::{Dice, Kind, Node, Sides};
use super::{ExpressionError, Fault};
use crate::Fraction;
use crate::odds::{Bounds, Budget, Distribution, Weight};
use die::Pool;

/// Explosions are followed deeper until the whole tail is below this.
const THIN_TAIL: f64 = 1e-20;
/// The work spent on trying to be rid of a tail that is thin already.
const SPARE_WORK: u64 = 2_000_000_000;

type Values<W> = Distribution<W, Fraction>;
type Solved<T> = Result<T, ExpressionError>;

/// The floored total. Explosions are followed deeper while that may thin the tail, or tell where
/// a bounded tail ends up, as in `1d6!!cs>=200`.
pub(super) fn total_in<W: Weight>(
    root: &Node,
    variables: usize,
    fixed_crit: Option<i64>,
    budget: &mut Budget,
) -> Solved<Distribution<W>> {
    let solve = |budget: &mut Budget, reach| {
        let mut solver = Solver {
            variables: vec![Fraction::ZERO; variables],
            fixed_crit,
            ..Solver::<W>::new(budget, reach)
        };
        solver.values(root).map(|odds| odds.map_rising(Fraction::floor))
    };
    let (mut reach, mut odds) = (1, solve(budget, 1)?);
    while odds.cut_off() > THIN_TAIL {
        reach *= 2;
        odds = solve(budget, reach)?;
    }
    if odds.cut_bounds().is_some_and(|cut| cut.low.and(cut.high).is_some()) {
        let mut spare = Budget::new(budget.left().min(SPARE_WORK));
        let mut deeper =
            [2, 4, 8].into_iter().map_while(|times| solve(&mut spare, reach * times).ok());
        odds = deeper.find(|odds| odds.tail.is_none()).unwrap_or(odds);
    }
    Ok(odds)
}

pub(super) struct Solver<'a, W> {
    budget: &'a mut Budget,
    /// How many times the usual depth to follow explosions.
    reach: u64,
    /// The steps of a formula that are fixed at this point.
    variables: Vec<Fraction>,
    fixed_crit: Option<i64>,
    /// The odds under each step, by the values that it takes from outside, and their size in all.
    known: BTreeMap<(usize, Vec<Fraction>), Values<W>>,
    remembered: u64,
}

impl<'a, W: Weight> Solver<'a, W> {
    pub(super) fn new(budget: &'a mut Budget, reach: u64) -> Self {
        Self {
            budget,
            reach,
            variables: Vec::new(),
            fixed_crit: None,
            known: BTreeMap::new(),
            remembered: 0,
        }
    }

    fn values(&mut self, node: &Node) -> Solved<Values<W>> {
        match &node.kind {
            Kind::Number(number) => Ok(Distribution::certain(*number)),
            Kind::Variable(place) => Ok(Distribution::certain(self.variables[*place])),
            _ if node.sure => self.sure(node).map(Distribution::certain),
            Kind::Let(binding) => self.binding(binding),
            Kind::If(parts) => self.branches(parts),
            Kind::Crit(ends) => self.crit(node, ends),
            Kind::Dice(term) => Ok(self.dice(node, term)?.map_rising(Fraction::from)),
            Kind::Group(members, keeps) => {
                let members: Vec<_> =
                    members.iter().map(|member| self.values(member)).collect::<Solved<_>>()?;
                let window = dice::window(members.len() as u64, keeps.iter().copied());
                Ok(values::ranked(&members, window, self.budget)?)
            }
            Kind::Call(function, argument) => {
                let argument = self.values(argument)?;
                Ok(values::call(*function, argument, self.budget)?)
            }
            Kind::Chain(first, rest) => {
                rest.iter().try_fold(self.values(first)?, |left, (operator, operand)| {
                    let right = if operator.divides() {
                        self.divisor(operand)
                    } else {
                        self.values(operand)
                    }?;
                    Ok(match operator {
                        Operator::Subtract => {
                            let opposite = values::call(Function::Negate, right, self.budget)?;
                            values::operate(Operator::Add, left, opposite, self.budget)?
                        }
                        _ => values::operate(*operator, left, right, self.budget)?,
                    })
                })
            }
        }
    }

    pub(super) fn divisor(&mut self, node: &Node) -> Solved<Values<W>> {
        let divisor = self.values(node)?;
        let cut = divisor.cut_bounds().is_some_and(|cut| cut.contains(&Fraction::ZERO));
        if cut || divisor.values.binary_search(&Fraction::ZERO).is_ok() {
            return Err(Fault::ZeroDivisor.at(&node.span));
        }
        Ok(divisor)
    }

    /// The odds of a term's count and of its sides, each checked.
    pub(super) fn shapes(&mut self, node: &Node, term: &Dice) -> Solved<[Distribution<W, u32>; 2]> {
        let counts = self.amounts(&term.count, dice::count)?;
        let sides = match &term.sides {
            Sides::Numbered(sides) => self.amounts(sides, dice::sides)?,
            Sides::Listed(faces) => Distribution::certain(faces.len() as u32),
        };
        for &sides in &sides.values {
            term.rules.check(faces(term, sides)).map_err(|fault| fault.at(&node.span))?;
        }
        Ok([counts, sides])
    }

    fn amounts(
        &mut self,
        node: &Node,
        check: fn(Fraction) -> Result<u32, Fault>,
    ) -> Solved<Distribution<W, u32>> {
        let checked = |amount| check(amount).map_err(|fault| fault.at(&node.span));
        self.values(node)?.map(self.budget, checked, |_| Bounds::ENDLESS)
    }

    fn dice(&mut self, node: &Node, term: &Dice) -> Solved<Distribution<W>> {
        let ([counts, sides], reach) = (self.shapes(node, term)?, self.reach);
        let unknown = |_| Bounds::ENDLESS;
        let solve = |&sides: &u32, budget: &mut Budget| {
            let pool = Pool::new(faces(term, sides), &term.rules, reach, budget)?;
            counts.then(budget, |&count, budget| pool.sum(count.into(), budget), unknown)
        };
        let mut odds = sides.then(self.budget, solve, unknown)?;
        // More dice or more sides than were listed cannot go lower, unless a die can be negative.
        let lowers = term.rules.failures.is_some()
            || term
                .rules
                .modifiers
                .iter()
                .any(|modifier| matches!(modifier, Modifier::AtMost(..0)))
            || matches!(&term.sides, Sides::Listed(faces) if faces.iter().any(|&face| face < 1));
        if let Some(tail) = odds.tail.as_mut().filter(|tail| !lowers && tail.bounds.low.is_none()) {
            tail.bounds.low = odds.values.first().copied();
        }
        Ok(odds)
    }
}

fn faces(term: &Dice, sides: u32) -> Faces<'_> {
    match &term.sides {
        Sides::Numbered(_) => Faces::Numbered(sides),
        Sides::Listed(faces) => Faces::Listed(faces),
    }
}
