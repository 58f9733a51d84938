//! The values of a variable, evenly spaced and numbered from 0, so that a search can halve them.

use oddsmith_domain::Fraction;
use oddsmith_domain::damage::StatKind;

use super::variable::Variable;
use crate::{Error, Result};

/// A declared minimum below this only guards against overflow, and is no place to start a search.
const LOWEST_USEFUL_MINIMUM: f64 = -1000.0;
/// A range of decimals no wider than this is a factor or a share, and moves by hundredths.
const NARROW: f64 = 5.0;
/// Where a variable has no maximum, its axis ends here: past the limit on hit points and on power.
const FARTHEST_PLACE: i64 = 1 << 40;

pub(super) struct Axis {
    low: Fraction,
    high: Option<Fraction>,
    step: Fraction,
}

impl Axis {
    /// The axis that the user gave, completed from what the rule declares and the value now.
    pub(super) fn new(variable: &Variable, current: Fraction) -> Result<Self> {
        let declared = &variable.declared;
        let (low, high) = match variable.range {
            Some((low, high)) => (low, Some(high)),
            None if declared.kind == StatKind::Flag => (Fraction::ZERO, Some(Fraction::ONE)),
            None => {
                let useful = declared.min.filter(|min| min.to_f64() >= LOWEST_USEFUL_MINIMUM);
                (useful.unwrap_or(current.min(Fraction::ZERO)), declared.max)
            }
        };
        let is_narrow = high.is_some_and(|high| high.to_f64() - low.to_f64() <= NARROW);
        let is_fine = declared.kind == StatKind::Number && (is_narrow || current.whole().is_none());
        let usual_step = if is_fine { Fraction::new(1, 100) } else { None };
        let step = variable.step.or(usual_step).unwrap_or(Fraction::ONE);
        if step <= Fraction::ZERO || high.is_some_and(|high| high < low) {
            return Err(Error::invalid("the step must be above 0, and the range must rise"));
        }
        Ok(Self { low, high, step })
    }

    pub(super) fn value(&self, place: i64) -> Result<Fraction> {
        let distance = self.step.checked_mul(place.into());
        let value = distance.and_then(|distance| self.low.checked_add(distance));
        value.ok_or_else(|| Error::invalid("the range overflows"))
    }

    /// The last place whose value is at most `value`. If that overflows, it is one very far away.
    pub(super) fn place_of(&self, value: Fraction) -> i64 {
        let steps = value.checked_sub(self.low).and_then(|span| span.checked_div(self.step));
        steps.map_or(i64::MAX / 2, Fraction::floor)
    }

    pub(super) fn last_place(&self) -> i64 {
        self.high.map_or(FARTHEST_PLACE, |high| self.place_of(high))
    }
}
