//! The parsed form of an expression.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use super::arithmetic::{Function, Operator};
use super::dice::{self, Faces, Keep, Modifier, Rules, Threshold};
use crate::{Comparison, Fraction};

/// Bytes of the expression's text.
pub(super) type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) span: Span,
    pub(super) label: Option<Span>,
    /// Set only in a formula that is being solved, where no part of the node asks for chance.
    pub(super) draws_nothing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(Fraction),
    Dice(Box<Dice>),
    Group(Box<Group>),
    Pooled(Box<Pooled>),
    Call(Function, Box<Node>),
    /// Operators applied from left to right. It is flat, so a long sum needs no deep recursion.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    /// A formula's input or earlier step, by its place.
    Variable(usize),
    If(Box<Branches>),
    Crit(Box<Crit>),
    Let(Box<Binding>),
    /// It is compiled, and so never reaches the roller or the solver of trees.
    Script(Box<Form>),
}

/// What only a script can write. A name is kept as its span.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Name(Span),
    /// The text between its quotes.
    Label(Span),
    List(Vec<Node>),
    Record(Vec<(Span, Node)>),
    Range(Node, Node),
    Power(Node, Node),
    Field(Node, Span),
    Index(Node, Node),
    Call(Span, Vec<Node>),
    /// A dice term or a group, with the numbers that its modifiers have in brackets.
    Thresholds(Node, Vec<(Threshold, Node)>),
}

/// Totals that are kept, dropped or counted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Group {
    pub(super) members: Vec<Node>,
    /// Its modifiers are all keeps.
    pub(super) rules: Rules,
}

/// A group of one member, whose dice are kept, dropped or counted together.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pooled {
    /// Each is a [`Kind::Dice`].
    pub(super) terms: Vec<Node>,
    /// What the member adds to its dice: to each before it is counted, or else to their sum.
    pub(super) bonus: Node,
    /// Its modifiers are all keeps.
    pub(super) rules: Rules,
}

/// A test, and what follows from it. Any value but 0 passes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Branches {
    pub(super) test: Node,
    pub(super) then: Node,
    pub(super) otherwise: Node,
}

/// A whole number from `low` to `high`, drawn as a critical factor.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Crit {
    pub(super) low: Node,
    pub(super) high: Node,
}

/// A step of a formula, with all that uses it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Binding {
    pub(super) variable: usize,
    pub(super) value: Node,
    pub(super) body: Node,
    /// The other variables that the value and the body read.
    pub(super) free: Vec<usize>,
    /// How many steps, from this one inward, are drawn alike and can be exchanged. At least 1.
    pub(super) exchangeable: usize,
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
        Self { kind, span, label: None, draws_nothing: false }
    }

    pub(super) fn number(&self) -> Option<Fraction> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub(super) fn plain(&self) -> Option<&Plain> {
        if let Kind::Dice(term) = &self.kind { term.plain.as_ref() } else { None }
    }

    pub(super) fn form(&self) -> Option<&Form> {
        if let Kind::Script(form) = &self.kind { Some(form) } else { None }
    }

    /// The name of the script's variable that this is, or is a part of.
    pub(super) fn root_name(&self) -> Option<&Span> {
        match self.form()? {
            Form::Name(name) => Some(name),
            Form::Field(outer, _) | Form::Index(outer, _) => outer.root_name(),
            _ => None,
        }
    }

    /// What `not`, `and` or `or` tests, and whether this node is true when that is.
    ///
    /// They are parsed as a comparison with a 0 that has the span of what it is compared with. Unlike
    /// a comparison that is written out, they take neither a label nor a list.
    pub(super) fn as_truth(&self) -> Option<(&Self, bool)> {
        let Kind::Chain(inner, rest) = &self.kind else { return None };
        let [(Operator::Compare(comparison), zero)] = &rest[..] else { return None };
        (zero.span == inner.span).then_some((inner, *comparison == Comparison::Unequal))
    }

    pub(super) fn first_dice(&self) -> Option<&Dice> {
        match &self.kind {
            Kind::Dice(dice) => Some(dice),
            _ => self.children().into_iter().find_map(Self::first_dice),
        }
    }

    /// Where each dice term stands, from left to right. One within another is a part of that.
    pub(super) fn spans_of_dice(&self) -> Vec<Span> {
        match &self.kind {
            Kind::Dice(_) | Kind::Pooled(_) => vec![self.span.clone()],
            _ => self.children().into_iter().flat_map(Self::spans_of_dice).collect(),
        }
    }

    /// Whether this node or any under it passes `test`.
    pub(super) fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        let mut found = test(self);
        self.each_child(&mut |child| found = found || child.any(test));
        found
    }

    pub(super) fn explodes(&self) -> bool {
        let is_explosion = |modifier: &Modifier| matches!(modifier, Modifier::Explode(_));
        self.any(&|node| {
            matches!(&node.kind, Kind::Dice(term) if term.rules.modifiers.iter().any(is_explosion))
        })
    }

    /// Whether a term whose faces are known would be rolled for ever.
    pub(super) fn has_endless_term(&self) -> bool {
        self.any(&|node| {
            let Kind::Dice(term) = &node.kind else { return false };
            let sides = term.sides.fixed();
            let is_known = sides.is_some() || matches!(term.sides, Sides::Listed(_));
            is_known && term.rules.check(term.faces(sides.unwrap_or_default())).is_err()
        })
    }

    /// Replaces each dice term by the sum of two like it. What a pool adds is not doubled.
    pub(super) fn double_dice(&mut self) {
        if !matches!(self.kind, Kind::Dice(_) | Kind::Pooled(_)) {
            return self.each_child_mut(&mut Self::double_dice);
        }
        let mut again = self.clone();
        if let Kind::Pooled(pooled) = &mut again.kind
            && pooled.rules.successes.is_none()
        {
            pooled.bonus.kind = Kind::Number(Fraction::ZERO);
        }
        let sum = Kind::Chain(Box::new(self.clone()), vec![(Operator::Add, again)]);
        *self = Self::new(sum, self.span.clone());
    }

    /// Moves a tree that was parsed from another text, so that all of it points at `span`.
    pub(super) fn place_at(&mut self, span: &Span) {
        self.each_child_mut(&mut |child| child.place_at(span));
        (self.span, self.label) = (span.clone(), None);
        // Else `as_truth` would take any comparison for one with 0.
        if let Kind::Chain(_, rest) = &mut self.kind
            && let [(Operator::Compare(_), operand)] = &mut rest[..]
        {
            operand.span.end = span.start;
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

    /// Visits the children in the order in which they are written, without allocating.
    pub(super) fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        match &self.kind {
            Kind::Number(_) | Kind::Variable(_) => {}
            Kind::Dice(dice) => {
                visit(&dice.count);
                if let Sides::Numbered(sides) = &dice.sides {
                    visit(sides);
                }
            }
            Kind::Group(group) => {
                for member in &group.members {
                    visit(member);
                }
            }
            Kind::Pooled(pooled) => {
                for term in &pooled.terms {
                    visit(term);
                }
                visit(&pooled.bonus);
            }
            Kind::Call(_, argument) => visit(argument),
            Kind::Chain(first, rest) => {
                visit(first);
                for (_, operand) in rest {
                    visit(operand);
                }
            }
            Kind::If(branches) => {
                visit(&branches.test);
                visit(&branches.then);
                visit(&branches.otherwise);
            }
            Kind::Crit(crit) => {
                visit(&crit.low);
                visit(&crit.high);
            }
            Kind::Let(binding) => {
                visit(&binding.value);
                visit(&binding.body);
            }
            Kind::Script(form) => form.each_child(visit),
        }
    }

    /// Like [`Self::each_child`], and `visit` may change them. A script's forms are left alone.
    pub(super) fn each_child_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        match &mut self.kind {
            Kind::Number(_) | Kind::Variable(_) | Kind::Script(_) => {}
            Kind::Dice(dice) => {
                visit(&mut dice.count);
                if let Sides::Numbered(sides) = &mut dice.sides {
                    visit(sides);
                }
            }
            Kind::Group(group) => {
                for member in &mut group.members {
                    visit(member);
                }
            }
            Kind::Pooled(pooled) => {
                for term in &mut pooled.terms {
                    visit(term);
                }
                visit(&mut pooled.bonus);
            }
            Kind::Call(_, argument) => visit(argument),
            Kind::Chain(first, rest) => {
                visit(first);
                for (_, operand) in rest {
                    visit(operand);
                }
            }
            Kind::If(branches) => {
                visit(&mut branches.test);
                visit(&mut branches.then);
                visit(&mut branches.otherwise);
            }
            Kind::Crit(crit) => {
                visit(&mut crit.low);
                visit(&mut crit.high);
            }
            Kind::Let(binding) => {
                visit(&mut binding.value);
                visit(&mut binding.body);
            }
        }
    }
}

impl Form {
    fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Node)) {
        match self {
            Self::Name(_) | Self::Label(_) => {}
            Self::List(nodes) | Self::Call(_, nodes) => nodes.iter().for_each(visit),
            Self::Record(fields) => fields.iter().for_each(|(_, value)| visit(value)),
            Self::Range(a, b) | Self::Power(a, b) | Self::Index(a, b) => {
                visit(a);
                visit(b);
            }
            Self::Field(record, _) => visit(record),
            Self::Thresholds(term, amounts) => {
                visit(term);
                amounts.iter().for_each(|(_, amount)| visit(amount));
            }
        }
    }
}

impl Binding {
    /// This step, and each that is all the body of the one before.
    pub(super) fn and_inner(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |step| match &step.body.kind {
            Kind::Let(inner) => Some(&**inner),
            _ => None,
        })
    }
}

impl Pooled {
    /// Each term, and its node.
    pub(super) fn dice(&self) -> impl Iterator<Item = (&Node, &Dice)> {
        self.terms.iter().filter_map(|node| match &node.kind {
            Kind::Dice(term) => Some((node, &**term)),
            _ => None,
        })
    }
}

impl Dice {
    /// Whether its count or its sides are more than a plain number.
    pub(super) fn children_vary(&self) -> bool {
        let sides_vary = matches!(&self.sides, Sides::Numbered(sides) if sides.number().is_none());
        sides_vary || self.count.number().is_none()
    }

    /// The number of dice, if it is a plain number that can be one.
    pub(super) fn fixed_count(&self) -> Option<u32> {
        dice::count(self.count.number()?).ok()
    }

    /// Its faces, once its number of `sides` is known.
    pub(super) fn faces(&self, sides: u32) -> Faces<'_> {
        match &self.sides {
            Sides::Numbered(_) => Faces::Numbered(sides),
            Sides::Listed(faces) => Faces::Listed(faces),
        }
    }
}

impl Sides {
    /// The number of sides of a numbered die, if it is a plain number that can be one.
    pub(super) fn fixed(&self) -> Option<u32> {
        let Self::Numbered(sides) = self else { return None };
        dice::sides(sides.number()?).ok()
    }

    pub(super) fn lowest(&self) -> i64 {
        match self {
            Self::Numbered(_) => 1,
            Self::Listed(faces) => faces.iter().copied().min().unwrap_or_default(),
        }
    }
}

impl Branches {
    /// The branch that is taken when the test has this value.
    #[inline]
    pub(super) fn taken(&self, test: Fraction) -> &Node {
        if test == Fraction::ZERO { &self.otherwise } else { &self.then }
    }
}

impl Plain {
    /// The most dice in a plain term that keeps or drops, so that they can be sorted on the stack.
    pub(super) const MOST_RANKED: usize = 16;

    /// The plain form of a term, if it has one.
    pub(super) fn of(count: &Node, sides: &Sides, rules: &Rules) -> Option<Self> {
        let count = dice::count(count.number()?).ok()?;
        let sides = sides.fixed()?;
        let keeps: Vec<Keep> = rules.modifiers.iter().map(Modifier::keep).collect::<Option<_>>()?;
        let too_many_to_rank = !keeps.is_empty() && count as usize > Self::MOST_RANKED;
        if rules.successes.is_some() || too_many_to_rank {
            return None;
        }
        let window = dice::window(count.into(), keeps);
        Some(Self { count, sides, window: window.start as usize..window.end as usize })
    }
}
