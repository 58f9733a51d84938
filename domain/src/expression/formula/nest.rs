//! A formula's steps as one tree, in which each is drawn as far down as its uses allow.
//!
//! Parts that share no step are then solved apart, and a step that is finished with is summed out
//! at once, so that equal states merge.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::super::syntax::{Binding, Kind, Node};
use crate::Fraction;

pub(super) fn nested(steps: &[Node]) -> Node {
    let Some((result, earlier)) = steps.split_last() else { return placeholder() };
    let mut root = result.clone();
    for (variable, step) in earlier.iter().enumerate().rev() {
        match uses(&root, variable) {
            // A roll works out every step, so one that can fail has to be solved on every path.
            _ if can_fail(step) => bind(&mut root, variable, step),
            0 => {}
            count => place(&mut root, variable, step, count),
        }
    }
    survey(&mut root, &mut Vec::new());
    root
}

fn placeholder() -> Node {
    Node::new(Kind::Number(Fraction::ZERO), 0..0)
}

fn uses(node: &Node, variable: usize) -> usize {
    let mut count = usize::from(node.kind == Kind::Variable(variable));
    node.each_child(&mut |child| count += uses(child, variable));
    count
}

fn can_fail(node: &Node) -> bool {
    let mut fails = match &node.kind {
        Kind::Chain(_, rest) => rest.iter().any(|(operator, by)| {
            operator.divides() && by.number().is_none_or(|by| by == Fraction::ZERO)
        }),
        Kind::Dice(dice) => {
            dice.plain.is_none()
                && (dice.count.number().is_none()
                    || node.children().iter().any(|part| part.number().is_none()))
        }
        Kind::Crit(ends) => ends.iter().any(|end| end.number().is_none()),
        _ => false,
    };
    node.each_child(&mut |child| fails |= can_fail(child));
    fails
}

fn bind(node: &mut Node, variable: usize, step: &Node) {
    let (span, body) = (node.span.clone(), core::mem::replace(node, placeholder()));
    *node = Node::new(
        Kind::Let(Box::new(Binding { variable, value: step.clone(), body, free: Vec::new() })),
        span,
    );
}

/// Puts a step at the lowest node that holds all its `count` uses.
fn place(node: &mut Node, variable: usize, step: &Node, count: usize) {
    if node.kind == Kind::Variable(variable) {
        node.kind = step.kind.clone();
        return;
    }
    let mut placed = false;
    node.each_child_mut(&mut |child| {
        if !placed && uses(child, variable) == count {
            place(child, variable, step, count);
            placed = true;
        }
    });
    match &mut node.kind {
        _ if placed => {}
        // What follows the last use in a chain does not depend on it.
        Kind::Chain(first, rest) => {
            let used = rest
                .iter()
                .rposition(|(_, operand)| uses(operand, variable) > 0)
                .map_or(0, |last| last + 1);
            let head = Kind::Chain(
                Box::new(core::mem::replace(first, placeholder())),
                rest.drain(..used).collect(),
            );
            **first = Node::new(head, node.span.clone());
            bind(first, variable, step);
        }
        _ => bind(node, variable, step),
    }
}

/// Marks what draws nothing, and adds to `free` the variables that a node takes from outside it.
fn survey(node: &mut Node, free: &mut Vec<usize>) {
    let (start, mut sure) = (free.len(), !matches!(node.kind, Kind::Dice(_) | Kind::Crit(_)));
    node.each_child_mut(&mut |child| {
        survey(child, free);
        sure &= child.sure;
    });
    node.sure = sure;
    match &mut node.kind {
        Kind::Variable(variable) => free.push(*variable),
        Kind::Let(binding) => {
            binding.free = free.drain(start..).filter(|&own| own != binding.variable).collect();
            binding.free.sort_unstable();
            binding.free.dedup();
            free.extend(&binding.free);
        }
        _ => {}
    }
}
