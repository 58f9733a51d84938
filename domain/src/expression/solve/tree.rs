//! Solving a tree from its leaves up.
//!
//! The children of a node draw apart from one another, so each is solved once, and their odds are
//! combined as independent.
//!
//! Only a step of a formula breaks that, since every use of it must see the same draw. So the part
//! of the tree under a step is solved once for each value of the step, with its variable fixed,
//! and the results are mixed. Nested steps would multiply that work, so the odds under each step
//! are remembered by the values that they read from outside it.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::die::Pool;
use super::extent::Extent;
use super::long_sum::LongSum;
use super::pooled::{self, FixedTerm};
use super::values::{self, Values};
use super::{multiset, pool};
use crate::Fraction;
use crate::expression::arithmetic::{Function, Operator};
use crate::expression::dice;
use crate::expression::error::{ExpressionError, Fault, NOT_COMPILED};
use crate::expression::roll::value_without_chance;
use crate::expression::syntax::{Binding, Branches, Crit, Dice, Group, Kind, Node, Pooled, Sides};
use crate::odds::{Bounds, Budget, Distribution, Mixer, SORTED, TooLarge, Weight, room_for};

/// The cost of writing one outcome that is in order already. Chosen by trial, as is the next.
const COPIED: u64 = SORTED / 10;
/// The memory that remembering a distribution takes beside its outcomes, in outcomes.
const REMEMBERING: u64 = 8;
/// The cost of coming to a node, and of the smallest distribution.
const NODE: u64 = 3 * SORTED;
/// From so many terms, a sum is not added from left to right.
const LONG_SUM: usize = 8;
/// Steps with more values than this gain too little from being exchangeable.
const MOST_EXCHANGED_VALUES: u64 = 40;
/// The outcomes that may wait, all the way up the tree, for others to be solved.
const MOST_WAITING: u64 = 4 * Budget::MAX_OUTCOMES;

pub(super) type Solved<T> = Result<T, ExpressionError>;

/// What a formula's tree needs beside itself. The default is for an expression, which needs none.
#[derive(Clone, Copy, Default)]
pub(in crate::expression) struct Scope {
    /// How many variables it has.
    pub(in crate::expression) variables: usize,
    pub(in crate::expression) fixed_crit: Option<i64>,
}

pub(in crate::expression) struct Solver<'a, W> {
    pub(in crate::expression) budget: &'a mut Budget,
    /// How many times the usual depth to follow explosions.
    depth_factor: u64,
    /// The steps of a formula, as they are fixed at this point.
    pub(super) variables: Vec<Fraction>,
    fixed_crit: Option<i64>,
    remembered: BTreeMap<StepInputs, Values<W>>,
    /// The size of all that has been offered to `remembered`, in outcomes.
    remembered_size: u64,
    /// The size of the odds that the nodes above this one hold, in outcomes.
    waiting: u64,
}

/// The odds of a dice term's count and of its sides.
pub(in crate::expression) struct Shape<W> {
    counts: Distribution<W, u32>,
    sides: Distribution<W, u32>,
}

/// All that the odds under a step depend on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StepInputs {
    variable: usize,
    free_values: Vec<Fraction>,
}

impl<'a, W: Weight> Solver<'a, W> {
    /// A solver for an expression, which follows explosions to the usual depth.
    pub(in crate::expression) fn new(budget: &'a mut Budget) -> Self {
        Self::in_scope(Scope::default(), 1, budget)
    }

    pub(super) fn in_scope(scope: Scope, depth_factor: u64, budget: &'a mut Budget) -> Self {
        Self {
            budget,
            depth_factor,
            variables: vec![Fraction::ZERO; scope.variables],
            fixed_crit: scope.fixed_crit,
            remembered: BTreeMap::new(),
            remembered_size: 0,
            waiting: 0,
        }
    }

    /// The odds of a node's exact value.
    pub(super) fn values(&mut self, node: &Node) -> Solved<Values<W>> {
        self.budget.spend(NODE)?;
        match &node.kind {
            Kind::Number(number) => Ok(Distribution::certain(*number)),
            Kind::Variable(place) => Ok(Distribution::certain(self.variables[*place])),
            _ if node.draws_nothing => self.certain_value(node).map(Distribution::certain),
            Kind::Let(binding) => self.step(binding),
            Kind::If(branches) => self.branches(branches),
            Kind::Crit(crit) => self.crit(node, crit),
            Kind::Dice(term) => Ok(self.dice(node, term)?.map_rising(Fraction::from)),
            Kind::Group(group) => self.group(group),
            Kind::Pooled(pooled) => self.pooled(node, pooled),
            Kind::Call(function, argument) => {
                let argument = self.values(argument)?;
                Ok(values::call(*function, argument, self.budget)?)
            }
            Kind::Chain(first, rest) => self.chain(first, rest),
            Kind::Script(_) => Err(NOT_COMPILED.at(&node.span)),
        }
    }

    /// Like [`Self::values`], and fails if 0 is among the listed values.
    pub(in crate::expression) fn divisor(&mut self, node: &Node) -> Solved<Values<W>> {
        let divisor = self.values(node)?;
        if divisor.values.binary_search(&Fraction::ZERO).is_ok() {
            return Err(Fault::ZeroDivisor.at(&node.span));
        }
        Ok(divisor)
    }

    /// Solves a term's count and sides, and fails if any that it can have cannot be rolled.
    pub(in crate::expression) fn shape(&mut self, node: &Node, term: &Dice) -> Solved<Shape<W>> {
        let counts = self.checked(&term.count, dice::count)?;
        let sides = match &term.sides {
            Sides::Numbered(sides) => self.checked(sides, dice::sides)?,
            Sides::Listed(faces) => Distribution::certain(faces.len() as u32),
        };
        if let Sides::Listed(faces) = &term.sides {
            self.budget.spend(faces.len() as u64 * SORTED)?;
        }
        for &sides in &sides.values {
            term.rules.check(term.faces(sides)).map_err(|fault| fault.at(&node.span))?;
        }
        Ok(Shape { counts, sides })
    }

    /// The odds of a number of dice or of sides.
    fn checked(
        &mut self,
        node: &Node,
        check: fn(Fraction) -> Result<u32, Fault>,
    ) -> Solved<Distribution<W, u32>> {
        let checked = |amount| check(amount).map_err(|fault| fault.at(&node.span));
        self.values(node)?.map(self.budget, checked, |_| Bounds::ENDLESS)
    }

    fn dice(&mut self, node: &Node, term: &Dice) -> Solved<Distribution<W>> {
        let Shape { counts, sides } = self.shape(node, term)?;
        let depth_factor = self.depth_factor;
        let anywhere = |_| Bounds::ENDLESS;
        let given_sides = |&sides: &u32, budget: &mut Budget| {
            let pool = Pool::new(term.faces(sides), &term.rules, depth_factor, budget)?;
            counts.then(budget, |&count, budget| pool::sum(&pool, count.into(), budget), anywhere)
        };
        let mut odds = sides.then(self.budget, given_sides, anywhere)?;
        Extent::of(term, &counts, &sides).bound(&mut odds);
        Ok(odds)
    }

    fn group(&mut self, Group { members, rules }: &Group) -> Solved<Values<W>> {
        let count = members.len() as u64;
        let window = dice::window(count, rules.keeps());
        self.budget.spend(rules.modifiers.len() as u64 * COPIED)?;
        if members.len() >= LONG_SUM && rules.successes.is_none() {
            let between = |operator| members[1..].iter().map(move |member| (operator, member));
            if window == (0..count) {
                return self.long_sum(&members[0], between(Operator::Add));
            } else if window == (0..1) {
                return self.left_to_right(&members[0], between(Operator::Least));
            } else if window == (count - 1..count) {
                return self.left_to_right(&members[0], between(Operator::Greatest));
            }
        }
        let mut solved = Vec::new();
        let mut size = 0;
        for member in members {
            let odds = self.holding(size, |solver| solver.values(member))?;
            size += values::size(&odds);
            solved.push(odds);
        }
        Ok(values::group(&solved, rules, self.budget)?)
    }

    fn pooled(&mut self, node: &Node, pooled: &Pooled) -> Solved<Values<W>> {
        // Each case is a count and a number of sides for every term.
        let mut shapes = Distribution::certain(Vec::new());
        let mut extents = Vec::new();
        for (node, term) in pooled.dice() {
            let Shape { counts, sides } = self.shape(node, term)?;
            extents.push(Extent::of(term, &counts, &sides));
            let pair = |&count: &u32, &sides: &u32| Solved::Ok((count, sides));
            let shape = counts.combine(&sides, self.budget, pair, |_, _| Bounds::ENDLESS)?;
            shapes = multiset::followed_by(shapes, &shape, self.budget)?;
        }
        let bonuses = self.values(&pooled.bonus)?;
        let solve_with = |solver: &mut Self, bonus| {
            let rules = pooled.rules.before_adding(bonus).map_err(|fault| fault.at(&node.span))?;
            let depth_factor = solver.depth_factor;
            let given_shapes = |shapes: &Vec<(u32, u32)>, budget: &mut Budget| {
                let mut terms = Vec::new();
                for ((_, term), &(count, sides)) in pooled.dice().zip(shapes) {
                    let faces = term.faces(sides);
                    terms.push(FixedTerm { count: count.into(), faces, rules: &term.rules });
                }
                pooled::sum(&terms, &rules, depth_factor, budget)
            };
            let mut odds = shapes.then(solver.budget, given_shapes, |_| Bounds::ENDLESS)?;
            if let Some(all) = extents.iter().copied().reduce(Extent::with) {
                all.after(&rules, Bounds::ENDLESS).bound(&mut odds);
            }
            Ok(odds.map_rising(Fraction::from))
        };
        if pooled.rules.successes.is_some() {
            return self.by_cases(&bonuses, |solver, &bonus| solve_with(solver, bonus));
        }
        let dice = solve_with(self, Fraction::ZERO)?;
        Ok(values::operate(Operator::Add, dice, bonuses, self.budget)?)
    }

    fn chain(&mut self, first: &Node, rest: &[(Operator, Node)]) -> Solved<Values<W>> {
        let operations = rest.iter().map(|(operator, operand)| (*operator, operand));
        let is_sum = |(operator, _)| matches!(operator, Operator::Add | Operator::Subtract);
        if rest.len() >= LONG_SUM && operations.clone().all(is_sum) {
            self.long_sum(first, operations)
        } else {
            self.left_to_right(first, operations)
        }
    }

    fn long_sum<'n>(
        &mut self,
        first: &'n Node,
        rest: impl Iterator<Item = (Operator, &'n Node)>,
    ) -> Solved<Values<W>> {
        let mut sum = LongSum::new();
        for (operator, operand) in [(Operator::Add, first)].into_iter().chain(rest) {
            let mut term = self.holding(sum.size(), |solver| solver.values(operand))?;
            if operator == Operator::Subtract {
                term = values::call(Function::Negate, term, self.budget)?;
            }
            sum.add(term, self.budget)?;
        }
        Ok(sum.finish(self.budget)?)
    }

    fn left_to_right<'n>(
        &mut self,
        first: &Node,
        rest: impl Iterator<Item = (Operator, &'n Node)>,
    ) -> Solved<Values<W>> {
        let mut left = self.values(first)?;
        for (operator, operand) in rest {
            let right = self.holding(values::size(&left), |solver| {
                if operator.divides() { solver.divisor(operand) } else { solver.values(operand) }
            })?;
            left = if operator == Operator::Subtract {
                // Only addition has a fast method.
                let opposite = values::call(Function::Negate, right, self.budget)?;
                values::operate(Operator::Add, left, opposite, self.budget)?
            } else {
                values::operate(operator, left, right, self.budget)?
            };
        }
        Ok(left)
    }

    /// Solves something while so many outcomes wait for it.
    fn holding<T>(&mut self, size: u64, solve: impl FnOnce(&mut Self) -> Solved<T>) -> Solved<T> {
        if self.waiting + size > MOST_WAITING {
            return Err(TooLarge::Outcomes.into());
        }
        self.waiting += size;
        let solved = solve(self);
        self.waiting -= size;
        solved
    }

    /// The value of a node that draws nothing, which is far cheaper to roll than to solve.
    fn certain_value(&mut self, node: &Node) -> Solved<Fraction> {
        let (value, work) = value_without_chance(node, &mut self.variables, self.fixed_crit);
        self.budget.spend(SORTED + work)?;
        value
    }

    /// The odds under a step, from memory if they have been solved with the same inputs.
    fn step(&mut self, binding: &Binding) -> Solved<Values<W>> {
        self.budget.spend(NODE + binding.free.len() as u64 * SORTED)?;
        let free_values = binding.free.iter().map(|&place| self.variables[place]).collect();
        let inputs = StepInputs { variable: binding.variable, free_values };
        if let Some(odds) = self.remembered.get(&inputs) {
            self.budget.spend(values::size(odds) * COPIED)?;
            return Ok(odds.clone());
        }
        let odds = self.solve_step(binding)?;
        self.remembered_size += odds.len() + REMEMBERING + binding.free.len() as u64;
        if room_for(self.remembered_size, odds.total.bits()).is_ok() {
            self.remembered.insert(inputs, odds.clone());
        }
        Ok(odds)
    }

    fn solve_step(&mut self, binding: &Binding) -> Solved<Values<W>> {
        let step = self.values(&binding.value)?;
        if binding.exchangeable == 1 || step.len() > MOST_EXCHANGED_VALUES {
            let fix = |variables: &mut [Fraction], value: &Fraction| {
                variables[binding.variable] = *value;
            };
            return self.under(step, fix, &binding.body);
        }
        let steps: Vec<&Binding> = binding.and_inner().take(binding.exchangeable).collect();
        let one = multiset::singles(step, self.budget)?;
        let mut lists = one.clone();
        for _ in 1..steps.len() {
            lists = multiset::merged(&lists, &one, self.budget)?;
        }
        let fix = |variables: &mut [Fraction], values: &Vec<Fraction>| {
            for (step, &value) in steps.iter().zip(values) {
                variables[step.variable] = value;
            }
        };
        self.under(lists, fix, &steps[steps.len() - 1].body)
    }

    /// The odds of `body`, where each of the `cases` fixes some variables.
    fn under<V: Ord + Clone>(
        &mut self,
        cases: Distribution<W, V>,
        fix: impl Fn(&mut [Fraction], &V),
        body: &Node,
    ) -> Solved<Values<W>> {
        if !body.draws_nothing || cases.tail.is_some() {
            return self.by_cases(&cases, |solver, case| {
                fix(&mut solver.variables, case);
                solver.values(body)
            });
        }
        // Each case has one result, so there is nothing to mix.
        let mut outcomes = Vec::with_capacity(cases.values.len());
        for (case, weight) in cases.values.iter().zip(cases.weights) {
            fix(&mut self.variables, case);
            outcomes.push((self.certain_value(body)?, weight));
        }
        Ok(Distribution::from_weights(outcomes, cases.total))
    }

    fn branches(&mut self, branches: &Branches) -> Solved<Values<W>> {
        // The test is brought down to 0 or 1 first, so that each branch is solved at most once.
        let truth = |value| Solved::Ok(Fraction::from(i64::from(value != Fraction::ZERO)));
        let truth_of_tail = |cut: Bounds<Fraction>| {
            let low = if cut.contains(&Fraction::ZERO) { Fraction::ZERO } else { Fraction::ONE };
            Bounds { low: Some(low), high: Some(Fraction::ONE) }
        };
        let test = self.values(&branches.test)?.map(self.budget, truth, truth_of_tail)?;
        self.by_cases(&test, |solver, &test| solver.values(branches.taken(test)))
    }

    fn crit(&mut self, node: &Node, crit: &Crit) -> Solved<Values<W>> {
        let lows = self.values(&crit.low)?;
        let highs = self.holding(values::size(&lows), |solver| solver.values(&crit.high))?;
        self.by_cases(&lows, |solver, &low| {
            solver.by_cases(&highs, |solver, &high| solver.crit_between(node, low, high))
        })
    }

    fn crit_between(&mut self, node: &Node, low: Fraction, high: Fraction) -> Solved<Values<W>> {
        let (low, high) =
            dice::crit_factors(low, high, self.fixed_crit).map_err(|fault| fault.at(&node.span))?;
        self.budget.make_room(high.abs_diff(low), 0)?;
        self.budget.spend((high.abs_diff(low) + 1) * COPIED)?;
        Ok(Distribution::<W>::uniform(low..=high).map_rising(Fraction::from))
    }

    /// Follows each case with odds of its own, and mixes them.
    ///
    /// The cases that were cut off cannot be followed, so they may end anywhere. Their range is
    /// found at the root, for the whole tree.
    fn by_cases<V: Ord + Clone>(
        &mut self,
        cases: &Distribution<W, V>,
        mut follow: impl FnMut(&mut Self, &V) -> Solved<Values<W>>,
    ) -> Solved<Values<W>> {
        if let Some(case) = cases.only() {
            return follow(self, case);
        }
        let mut mixer = Mixer::new();
        for (case, weight) in cases.pairs() {
            let odds = self.holding(cases.len() + mixer.len(), |solver| follow(solver, case))?;
            mixer.add(weight, &odds, self.budget)?;
        }
        if let Some(tail) = &cases.tail {
            mixer.add(&tail.weight, &Distribution::somewhere(Bounds::ENDLESS), self.budget)?;
        }
        Ok(mixer.finish(&cases.total)?)
    }
}
