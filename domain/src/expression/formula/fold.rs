//! Working a formula's inputs in, so that nothing that is known already is computed at each roll.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::super::arithmetic::Operator;
use super::super::parse_dice;
use super::super::roll::Roller;
use super::super::syntax::{Kind, Node};
use crate::Fraction;

/// The steps that are not constant, and always the last, with their variables numbered anew.
pub(super) fn steps<'a>(
    steps: impl ExactSizeIterator<Item = &'a Node>,
    inputs: &[Fraction],
    fixed_crit: Option<i64>,
) -> Vec<Node> {
    let mut meanings: Vec<Kind> = inputs.iter().map(|&input| Kind::Number(input)).collect();
    let (mut kept, count) = (Vec::new(), steps.len());
    for (place, step) in steps.enumerate() {
        let step = folded(step, &meanings, fixed_crit);
        if matches!(step.kind, Kind::Number(_) | Kind::Variable(_)) && place + 1 < count {
            meanings.push(step.kind);
        } else {
            meanings.push(Kind::Variable(kept.len()));
            kept.push(step);
        }
    }
    kept
}

fn folded(node: &Node, meanings: &[Kind], fixed_crit: Option<i64>) -> Node {
    let fold = |node| folded(node, meanings, fixed_crit);
    let kind = match &node.kind {
        Kind::Variable(place) => meanings[*place].clone(),
        Kind::If(parts) => match fold(&parts[0]) {
            Node { kind: Kind::Number(test), .. } => {
                fold(&parts[if test == Fraction::ZERO { 2 } else { 1 }]).kind
            }
            test => Kind::If(Box::new([test, fold(&parts[1]), fold(&parts[2])])),
        },
        Kind::Call(function, argument) => Kind::Call(*function, Box::new(fold(argument))),
        Kind::Chain(first, rest) => {
            chain(fold(first), rest.iter().map(|(operator, operand)| (*operator, fold(operand))))
        }
        other => {
            let mut node = Node::new(other.clone(), node.span.clone());
            node.each_child_mut(&mut |child| *child = folded(child, meanings, fixed_crit));
            if let Kind::Dice(dice) = &mut node.kind {
                dice.plain = parse_dice::plain(&dice.count, &dice.sides, &dice.rules);
            }
            node.kind
        }
    };
    let mut node = Node::new(kind, node.span.clone());
    let mut known = match node.kind {
        Kind::Call(..) | Kind::Group(..) => true,
        Kind::Crit(_) => fixed_crit.is_some(),
        _ => false,
    };
    node.each_child(&mut |child| known &= child.number().is_some());
    // What fails is left as it is, to fail only if it is reached.
    if let Some(Ok(value)) = known.then(|| Roller::sure(&node, &mut [], fixed_crit)) {
        node.kind = Kind::Number(value);
    }
    node
}

fn chain(mut first: Node, operations: impl Iterator<Item = (Operator, Node)>) -> Kind {
    let mut rest = Vec::new();
    for (operator, operand) in operations {
        let both = first.number().zip(operand.number()).filter(|_| rest.is_empty());
        match (both.and_then(|(a, b)| operator.apply(a, b)), operator, operand.number()) {
            (Some(value), ..) => first.kind = Kind::Number(value),
            (_, Operator::Add | Operator::Subtract, Some(Fraction::ZERO))
            | (_, Operator::Multiply | Operator::Divide, Some(Fraction::ONE)) => {}
            _ => rest.push((operator, operand)),
        }
    }
    if rest.is_empty() { first.kind } else { Kind::Chain(Box::new(first), rest) }
}
