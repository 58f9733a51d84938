//! The parsed form of an expression.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::arithmetic::{Function, Operator};
use super::dice::{Keep, Rules};
use crate::Fraction;

/// Bytes of the expression's text.
pub(super) type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) span: Span,
    pub(super) label: Option<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(Fraction),
    Dice(Box<Dice>),
    Group(Vec<Node>, Vec<Keep>),
    Call(Function, Box<Node>),
    /// Operators applied from left to right. It is flat, so a long sum needs no deep recursion.
    Chain(Box<Node>, Vec<(Operator, Node)>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Dice {
    pub(super) count: Node,
    pub(super) sides: Sides,
    pub(super) rules: Rules,
    /// Set where the term is so simple that a roll needs no record of each die.
    pub(super) plain: Option<Plain>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sides {
    Numbered(Node),
    Listed(Vec<i64>),
}

/// Fixed, numbered dice that are at most kept or dropped.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plain {
    pub(super) count: u32,
    pub(super) sides: u32,
    /// The ranks that are kept, from the lowest.
    pub(super) window: Range<usize>,
}

impl Node {
    pub(super) fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, label: None }
    }

    pub(super) fn number(&self) -> Option<Fraction> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub(super) fn first_dice(&self) -> Option<&Dice> {
        match &self.kind {
            Kind::Dice(dice) => Some(dice),
            _ => self.children().into_iter().find_map(Self::first_dice),
        }
    }

    pub(super) fn double_dice(&mut self) {
        match &mut self.kind {
            Kind::Number(_) => {}
            Kind::Dice(_) => {
                let again = [(Operator::Add, self.clone())].into();
                *self = Self::new(Kind::Chain(Box::new(self.clone()), again), self.span.clone());
            }
            Kind::Group(members, _) => members.iter_mut().for_each(Self::double_dice),
            Kind::Call(_, argument) => argument.double_dice(),
            Kind::Chain(first, rest) => {
                first.double_dice();
                rest.iter_mut().for_each(|(_, node)| node.double_dice());
            }
        }
    }

    pub(super) fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Number(_) => Vec::new(),
            Kind::Dice(dice) => match &dice.sides {
                Sides::Numbered(sides) => [&dice.count, sides].into(),
                Sides::Listed(_) => [&dice.count].into(),
            },
            Kind::Group(members, _) => members.iter().collect(),
            Kind::Call(_, argument) => [&**argument].into(),
            Kind::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, node)| node)).collect()
            }
        }
    }
}
