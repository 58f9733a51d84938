//! Operators and functions: on exact values, and on the range in which a cut tail lies.

use core::cmp::Ordering;

use super::Fault;
use crate::Fraction;
use crate::odds::Bounds;

type Range = Bounds<Fraction>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Least,
    Greatest,
    Compare(Comparison),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    Negate,
    Floor,
    Ceil,
    Round,
    RoundEven,
    Abs,
}

impl Operator {
    pub(super) fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }

    /// `None` on overflow, or where the divisor is 0.
    #[inline]
    pub(super) fn apply(self, a: Fraction, b: Fraction) -> Option<Fraction> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Least => Some(a.min(b)),
            Self::Greatest => Some(a.max(b)),
            Self::Compare(comparison) => Some(i64::from(comparison.holds(a.cmp(&b))).into()),
        }
    }

    /// Why [`Self::apply`] gave nothing.
    #[cold]
    pub(super) fn fault(self, b: Fraction) -> Fault {
        if self.divides() && b == Fraction::ZERO { Fault::ZeroDivisor } else { Fault::Overflow }
    }

    /// A range that holds every result. A divisor's range does not hold 0.
    pub(super) fn within(self, a: Range, b: Range) -> Range {
        let both = |a: Option<Fraction>, b: Option<Fraction>| self.apply(a?, b?);
        let either = |a: Option<Fraction>, b| both(a, b).or(a).or(b);
        match self {
            Self::Add => Bounds { low: both(a.low, b.low), high: both(a.high, b.high) },
            Self::Subtract => Self::Add.within(a, Function::Negate.within(b)),
            Self::Multiply => product(a, b),
            Self::Divide => {
                let inverse = |end: Option<Fraction>| {
                    end.map_or(Some(Fraction::ZERO), |end| Fraction::ONE.checked_div(end))
                };
                product(a, Bounds { low: inverse(b.high), high: inverse(b.low) })
            }
            Self::Remainder => b.hull(Bounds::point(Fraction::ZERO)),
            Self::Least => Bounds { low: both(a.low, b.low), high: either(a.high, b.high) },
            Self::Greatest => Bounds { low: either(a.low, b.low), high: both(a.high, b.high) },
            Self::Compare(comparison) => {
                let answer = comparison.holds_within(Self::Subtract.within(a, b), Fraction::ZERO);
                truth(answer).rising(|end| Some(end.into()))
            }
        }
    }
}

/// The range of a test that gives 0 or 1, whose answer may be unknown.
pub(super) fn truth(answer: Option<bool>) -> Bounds<i64> {
    Bounds { low: Some(answer.unwrap_or(false).into()), high: Some(answer.unwrap_or(true).into()) }
}

fn product(a: Range, b: Range) -> Range {
    // An end is a sign of infinity, or else 0 and a value, so that ends compare as tuples.
    let ends = |range: Range| {
        [(-1, range.low), (1, range.high)]
            .map(|(side, end)| end.map_or((side, Fraction::ZERO), |end| (0, end)))
    };
    let sign = |(side, value): (i64, Fraction)| side + value.numerator().signum();
    let times = |a: (i64, Fraction), b: (i64, Fraction)| {
        let finite = a.1.checked_mul(b.1).filter(|_| a.0 == 0 && b.0 == 0);
        finite.map_or((sign(a) * sign(b), Fraction::ZERO), |product| (0, product))
    };
    let corners = ends(a).map(|a| ends(b).map(|b| times(a, b)));
    let corners = corners.as_flattened().iter();
    let finite = |end: Option<&(i64, Fraction)>| end.filter(|end| end.0 == 0).map(|end| end.1);
    Bounds { low: finite(corners.clone().min()), high: finite(corners.max()) }
}

impl Comparison {
    #[inline]
    pub(super) fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }

    /// The answer, if every value within `bounds` compares alike with `other`.
    pub(super) fn holds_within<V: Ord + Copy>(self, bounds: Bounds<V>, other: V) -> Option<bool> {
        let low = self.holds(bounds.low.map_or(Ordering::Less, |low| low.cmp(&other)));
        let high = self.holds(bounds.high.map_or(Ordering::Greater, |high| high.cmp(&other)));
        let between = if bounds.contains(&other) { self.holds(Ordering::Equal) } else { low };
        (low == high && low == between).then_some(low)
    }
}

impl Function {
    /// `None` on overflow.
    #[inline]
    pub(super) fn apply(self, value: Fraction) -> Option<Fraction> {
        match self {
            Self::Negate => value.checked_neg(),
            Self::Floor => Some(value.floor().into()),
            Self::Ceil => Some(value.ceil().into()),
            Self::Round => Some(value.round().into()),
            Self::RoundEven if value.denominator() == 2 => {
                Some((value.floor() + (value.floor() & 1)).into())
            }
            Self::RoundEven => Some(value.round().into()),
            Self::Abs => value.checked_neg().map(|opposite| opposite.max(value)),
        }
    }

    pub(super) fn within(self, range: Range) -> Range {
        match self {
            Self::Negate => {
                Bounds { low: range.high, high: range.low }.rising(Fraction::checked_neg)
            }
            Self::Abs => {
                let greater = Operator::Greatest.within(range, Self::Negate.within(range));
                Operator::Greatest.within(greater, Bounds::point(Fraction::ZERO))
            }
            _ => range.rising(|end| self.apply(end)),
        }
    }
}
