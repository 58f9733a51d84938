//! Rolling an expression.
//!
//! The order of draws is promised: terms from left to right; within one, its count, its sides and
//! its dice, and then each modifier in turn over the dice in order.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::ops::Range;

use super::arithmetic::{Function, Operator};
use super::dice::{self, Explosion, Faces, Keep, Modifier, Style};
use super::syntax::{Dice, Kind, Node, Plain, Sides, Span};
use super::{Die, Expression, ExpressionError, Fate, Fault, Member, Term};
use crate::{DiceRoller, Fraction};

/// The most dice that a [`Plain`] term ranks, on the stack.
pub(super) const MOST_PLAIN_RANKED: usize = 16;

type Rolled<T = Fraction> = Result<T, ExpressionError>;

pub(super) struct Roller<'a, R> {
    text: &'a str,
    dice: &'a mut R,
    terms: Option<&'a mut Vec<Term>>,
    draws_left: u32,
    variables: &'a mut [Fraction],
    fixed_crit: Option<i64>,
    crit: fn(&mut R, i64, i64) -> i64,
}

/// Stands in for chance where nothing is drawn.
pub(super) struct NoDice;

impl DiceRoller for NoDice {
    fn roll(&mut self, _sides: u32) -> u32 {
        1
    }
}

impl Roller<'_, NoDice> {
    /// The value of a node that draws nothing.
    pub(super) fn sure(node: &Node, variables: &mut [Fraction], fixed_crit: Option<i64>) -> Rolled {
        Roller::new("", &mut NoDice, None)
            .in_formula(variables, fixed_crit, |_, low, _| low)
            .value(node)
    }
}

impl<'a, R: DiceRoller> Roller<'a, R> {
    #[inline]
    pub(super) fn new(text: &'a str, dice: &'a mut R, terms: Option<&'a mut Vec<Term>>) -> Self {
        Self {
            text,
            dice,
            terms,
            draws_left: Expression::MAX_DICE,
            variables: &mut [],
            fixed_crit: None,
            crit: |_, low, _| low,
        }
    }

    #[inline]
    pub(super) fn in_formula(
        self,
        variables: &'a mut [Fraction],
        fixed_crit: Option<i64>,
        crit: fn(&mut R, i64, i64) -> i64,
    ) -> Self {
        Self { variables, fixed_crit, crit, ..self }
    }

    /// Works out each step into the variable at its place, and returns the last.
    #[inline]
    pub(super) fn steps(&mut self, steps: &[Node]) -> Rolled {
        let mut last = Fraction::ZERO;
        for (place, step) in steps.iter().enumerate() {
            last = self.value(step)?;
            self.variables[place] = last;
        }
        Ok(last)
    }

    /// Leaves are rolled here, in line, and only branches cost a call.
    #[inline(always)]
    pub(super) fn value(&mut self, node: &Node) -> Rolled {
        match &node.kind {
            Kind::Number(number) if self.terms.is_none() => Ok(*number),
            Kind::Variable(place) if self.terms.is_none() => Ok(self.variables[*place]),
            Kind::Dice(dice)
                if self.terms.is_none()
                    && let Some(plain) = &dice.plain =>
            {
                self.reserve(plain.count).map_err(|fault| fault.at(&node.span))?;
                Ok(self.plain(plain).into())
            }
            _ => self.branch(node),
        }
    }

    fn branch(&mut self, node: &Node) -> Rolled {
        let value = match &node.kind {
            Kind::Number(number) => *number,
            Kind::Dice(dice) => return self.pool(node, dice),
            Kind::Group(members, keeps) => return self.group(node, members, keeps),
            Kind::Variable(place) => return Ok(self.shown(node, self.variables[*place])),
            Kind::Crit(ends) => {
                let ends =
                    dice::factors(self.value(&ends[0])?, self.value(&ends[1])?, self.fixed_crit);
                let (low, high) = ends.map_err(|fault| fault.at(&node.span))?;
                let factor = if low == high { low } else { (self.crit)(self.dice, low, high) };
                return Ok(self.shown(node, factor.into()));
            }
            Kind::If(parts) => {
                let taken = if self.value(&parts[0])? == Fraction::ZERO { 2 } else { 1 };
                self.value(&parts[taken])?
            }
            Kind::Let(binding) => {
                self.variables[binding.variable] = self.value(&binding.value)?;
                self.value(&binding.body)?
            }
            Kind::Call(Function::Floor, argument)
                if let Some(floored) = self.floored_quotient(argument) =>
            {
                floored.into()
            }
            Kind::Call(function, argument) => function
                .apply(self.value(argument)?)
                .ok_or_else(|| Fault::Overflow.at(&node.span))?,
            Kind::Chain(first, rest) => {
                let mut left = self.value(first)?;
                for (operator, operand) in rest {
                    let right = self.value(operand)?;
                    left = operator
                        .apply(left, right)
                        .ok_or_else(|| operator.fault(right).at(&operand.span))?;
                }
                left
            }
        };
        if node.label.is_some() {
            self.record(node, value, Vec::new(), Vec::new());
        }
        Ok(value)
    }

    /// `floor(a * b / c)` of whole numbers at hand, which most formulas are made of, without reducing a fraction.
    #[inline]
    fn floored_quotient(&self, node: &Node) -> Option<i64> {
        let whole = |node: &Node| match node.kind {
            Kind::Number(number) => number.whole(),
            Kind::Variable(place) => self.variables[place].whole(),
            _ => None,
        };
        let (Kind::Chain(first, rest), None) = (&node.kind, &self.terms) else { return None };
        let (dividend, divisor) = match &rest[..] {
            [(Operator::Divide, divisor)] => (whole(first)?, divisor),
            [(Operator::Multiply, factor), (Operator::Divide, divisor)] => {
                (whole(first)?.checked_mul(whole(factor)?)?, divisor)
            }
            _ => return None,
        };
        whole(divisor).filter(|&divisor| divisor > 0).map(|divisor| dividend.div_euclid(divisor))
    }

    /// Records a value that the arithmetic shows in the place of its text.
    #[inline]
    fn shown(&mut self, node: &Node, value: Fraction) -> Fraction {
        if self.terms.is_some() {
            self.record(node, value, Vec::new(), [Member { value, kept: true }].into());
        }
        value
    }

    fn plain(&mut self, &Plain { count, sides, ref window }: &Plain) -> i64 {
        let mut draw = || self.dice.roll(sides);
        let count = count as usize;
        if window.len() + 1 < count {
            let mut faces = [0; MOST_PLAIN_RANKED];
            faces[..count].fill_with(draw);
            faces[..count].sort_unstable();
            return faces[window.clone()].iter().map(|&face| i64::from(face)).sum();
        }
        // At most one die is dropped, which takes no sorting.
        let (mut sum, mut lowest, mut highest) = (0, u32::MAX, 0);
        for _ in 0..count {
            let face = draw();
            (sum, lowest, highest) = (sum + i64::from(face), lowest.min(face), highest.max(face));
        }
        sum - i64::from(lowest * window.start as u32 + highest * (count - window.end) as u32)
    }

    #[inline(never)]
    fn group(&mut self, node: &Node, members: &[Node], keeps: &[Keep]) -> Rolled {
        let values = members.iter().map(|member| self.value(member)).collect::<Rolled<Vec<_>>>()?;
        let mut members: Vec<Member> =
            values.iter().map(|&value| Member { value, kept: true }).collect();
        let window = dice::window(values.len() as u64, keeps.iter().copied());
        for index in outside(values.into_iter().enumerate(), window) {
            members[index].kept = false;
        }
        let mut kept = members.iter().filter(|member| member.kept);
        let sum = kept.try_fold(Fraction::ZERO, |sum, member| sum.checked_add(member.value));
        let sum = sum.ok_or_else(|| Fault::Overflow.at(&node.span))?;
        self.record(node, sum, Vec::new(), members);
        Ok(sum)
    }

    #[inline(never)]
    fn pool(&mut self, node: &Node, term: &Dice) -> Rolled {
        let count =
            dice::count(self.value(&term.count)?).map_err(|fault| fault.at(&term.count.span))?;
        let faces = match &term.sides {
            Sides::Numbered(sides) => Faces::Numbered(
                dice::sides(self.value(sides)?).map_err(|fault| fault.at(&sides.span))?,
            ),
            Sides::Listed(faces) => Faces::Listed(faces),
        };
        let (sum, pool) =
            self.modified(count, faces, term).map_err(|fault| fault.at(&node.span))?;
        self.record(node, sum.into(), pool, Vec::new());
        Ok(sum.into())
    }

    fn modified(
        &mut self,
        count: u32,
        faces: Faces<'_>,
        term: &Dice,
    ) -> Result<(i64, Vec<Die>), Fault> {
        term.rules.check(faces)?;
        self.reserve(count)?;
        let mut pool: Vec<Die> = (0..count).map(|_| Die::showing(faces.roll(self.dice))).collect();
        for modifier in &term.rules.modifiers {
            match *modifier {
                Modifier::Keep(keep) => {
                    let ranked = pool.iter().enumerate().filter(|(_, die)| die.fate == Fate::Kept);
                    let window = dice::window(ranked.clone().count() as u64, [keep]);
                    for index in outside(ranked.map(|(index, die)| (index, die.value)), window) {
                        pool[index].fate = Fate::Dropped;
                    }
                }
                Modifier::AtLeast(least) => {
                    kept(&mut pool).for_each(|die| die.value = die.value.max(least))
                }
                Modifier::AtMost(most) => {
                    kept(&mut pool).for_each(|die| die.value = die.value.min(most))
                }
                Modifier::Reroll { when, once } => {
                    for mut die in core::mem::take(&mut pool) {
                        let mut again = die.fate == Fate::Kept && when.holds(die.value);
                        while again {
                            pool.push(Die { fate: Fate::Rerolled, ..die });
                            die = self.draw(faces)?;
                            again = !once && when.holds(die.value);
                        }
                        pool.push(die);
                    }
                }
                Modifier::Explode(explosion) => {
                    for die in core::mem::take(&mut pool) {
                        self.explode(die, explosion, faces, &mut pool)?;
                    }
                }
            }
        }
        let mut sum = 0i64;
        for die in kept(&mut pool) {
            let score = term.rules.score(die.value);
            die.score = term.rules.successes.map(|_| score as i8);
            sum = sum.checked_add(score).ok_or(Fault::Overflow)?;
        }
        Ok((sum, pool))
    }

    /// Adds `die` to `pool`, with every roll that it brings.
    fn explode(
        &mut self,
        die: Die,
        explosion: Explosion,
        faces: Faces<'_>,
        pool: &mut Vec<Die>,
    ) -> Result<(), Fault> {
        let (first, when) = (pool.len(), explosion.condition(faces));
        pool.push(die);
        let mut again = die.fate == Fate::Kept && when.holds(die.value);
        for added in 0..explosion.depth.unwrap_or(u32::MAX) as usize {
            if !again {
                break;
            }
            pool[first + added].exploded = true;
            let mut extra = self.draw(faces)?;
            again = when.holds(extra.face);
            extra.value -= explosion.penalty();
            if explosion.style == Style::Compound {
                extra.fate = Fate::Compounded;
                pool[first].value =
                    pool[first].value.checked_add(extra.face).ok_or(Fault::Overflow)?;
            }
            pool.push(extra);
        }
        Ok(())
    }

    fn draw(&mut self, faces: Faces<'_>) -> Result<Die, Fault> {
        self.reserve(1).map(|()| Die::showing(faces.roll(self.dice)))
    }

    #[inline]
    fn reserve(&mut self, draws: u32) -> Result<(), Fault> {
        let Some(left) = self.draws_left.checked_sub(draws) else { return Err(Fault::TooManyDice) };
        self.draws_left = left;
        Ok(())
    }

    #[inline(never)]
    fn record(&mut self, node: &Node, value: Fraction, dice: Vec<Die>, members: Vec<Member>) {
        if let Some(terms) = &mut self.terms {
            let text = |span: &Span| self.text[span.clone()].trim().to_owned();
            let label = node.label.as_ref().map(text);
            terms.push(Term {
                text: text(&node.span),
                span: node.span.clone(),
                label,
                dice,
                members,
                value,
            });
        }
    }
}

fn kept(pool: &mut [Die]) -> impl Iterator<Item = &mut Die> {
    pool.iter_mut().filter(|die| die.fate == Fate::Kept)
}

/// The indices of the values whose ranks are not in `window`. Of equals, the earlier ranks lower.
fn outside<V: Ord>(values: impl Iterator<Item = (usize, V)>, window: Range<u64>) -> Vec<usize> {
    let mut ranked: Vec<(V, usize)> = values.map(|(index, value)| (value, index)).collect();
    ranked.sort_unstable();
    ranked.drain(window.start as usize..window.end as usize);
    ranked.into_iter().map(|(_, index)| index).collect()
}
