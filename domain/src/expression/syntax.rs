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
    /// Set where a formula that is being solved draws nothing.
    pub(super) sure: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(Fraction),
    Dice(Box<Dice>),
    Group(Vec<Node>, Vec<Keep>),
    Call(Function, Box<Node>),
    /// Operators applied from left to right. It is flat, so a long sum needs no deep recursion.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    /// A formula's input or earlier step, by its place.
    Variable(usize),
    /// A test, what it gives if that is not 0, and what if it is.
    If(Box<[Node; 3]>),
    /// A whole number from the first to the second, drawn as a critical factor.
    Crit(Box<[Node; 2]>),
    Let(Box<Binding>),
}

/// A step of a formula, with all that uses it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Binding {
    pub(super) variable: usize,
    pub(super) value: Node,
    pub(super) body: Node,
    /// The other variables that the two read.
    pub(super) free: Vec<usize>,
}

/// Calls `$visit` on each child of a kind, whether it is borrowed shared or with `mut`.
macro_rules! each_child {
    ($kind:expr, $visit:ident $(, $mutable:tt)?) => {
        match $kind {
            Kind::Number(_) | Kind::Variable(_) => {}
            Kind::Dice(dice) => {
                $visit(&$($mutable)? dice.count);
                if let Sides::Numbered(sides) = &$($mutable)? dice.sides {
                    $visit(sides);
                }
            }
            Kind::Group(members, _) => members.into_iter().for_each($visit),
            Kind::Call(_, argument) => $visit(argument),
            Kind::Chain(first, rest) => {
                $visit(first);
                rest.into_iter().for_each(|(_, operand)| $visit(operand));
            }
            Kind::If(parts) => (&$($mutable)? parts[..]).into_iter().for_each($visit),
            Kind::Crit(ends) => (&$($mutable)? ends[..]).into_iter().for_each($visit),
            Kind::Let(binding) => {
                $visit(&$($mutable)? binding.value);
                $visit(&$($mutable)? binding.body);
            }
        }
    };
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
        Self { kind, span, label: None, sure: false }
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
        if let Kind::Dice(_) = self.kind {
            let again = [(Operator::Add, self.clone())].into();
            *self = Self::new(Kind::Chain(Box::new(self.clone()), again), self.span.clone());
        } else {
            self.each_child_mut(&mut Self::double_dice);
        }
    }

    pub(super) fn depth(&self) -> usize {
        1 + self.children().into_iter().map(Self::depth).max().unwrap_or(0)
    }

    pub(super) fn children(&self) -> Vec<&Self> {
        let mut children = Vec::new();
        self.each_child(&mut |child| children.push(child));
        children
    }

    pub(super) fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        each_child!(&self.kind, visit);
    }

    pub(super) fn each_child_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        each_child!(&mut self.kind, visit, mut);
    }
}
