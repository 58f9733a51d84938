//! Faults that only some rolls would meet, found before any roll.

use super::solve::Solver;
use super::syntax::{Kind, Node};
use super::{Expression, ExpressionError, Fault, dice};
use crate::odds::Budget;

/// A fraction of a second. A part that is too large to solve within it is checked as it is rolled.
const WORK: u64 = 200_000_000;

pub(super) fn vet(root: &Node) -> Result<(), ExpressionError> {
    let (mut budget, mut fixed_dice) = (Budget::new(WORK), 0);
    visit(root, &mut Solver::new(&mut budget, 1), &mut fixed_dice)
}

fn visit(
    node: &Node,
    solver: &mut Solver<'_, f64>,
    fixed_dice: &mut u32,
) -> Result<(), ExpressionError> {
    node.children().into_iter().try_for_each(|child| visit(child, solver, fixed_dice))?;
    let unless_too_large = |result: Result<(), ExpressionError>| match result {
        Err(error) if matches!(error.fault(), Fault::TooLarge(_)) => Ok(()),
        other => other,
    };
    match &node.kind {
        Kind::Dice(term) => {
            if let Some(count) = term.count.number() {
                *fixed_dice += dice::count(count).map_err(|fault| fault.at(&term.count.span))?;
            }
            if *fixed_dice > Expression::MAX_DICE {
                return Err(Fault::TooManyDice.at(&node.span));
            }
            unless_too_large(solver.shapes(node, term).map(drop))
        }
        Kind::Chain(_, rest) => {
            let mut divisors = rest.iter().filter(|(operator, _)| operator.divides());
            divisors
                .try_for_each(|(_, divisor)| unless_too_large(solver.divisor(divisor).map(drop)))
        }
        _ => Ok(()),
    }
}
