//! The check behind every bounded value.

use core::fmt;
use core::ops::RangeInclusive;

/// A number lies outside what a rule allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutOfRange {
    what: &'static str,
    value: i128,
    allowed: RangeInclusive<i128>,
}

/// Passes `value` through if it is `allowed`.
pub(crate) fn within<T>(
    what: &'static str,
    value: T,
    allowed: RangeInclusive<T>,
) -> Result<T, OutOfRange>
where
    T: Copy + PartialOrd + Into<i128>,
{
    if allowed.contains(&value) {
        return Ok(value);
    }
    let allowed = (*allowed.start()).into()..=(*allowed.end()).into();
    Err(OutOfRange { what, value: value.into(), allowed })
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, value, allowed } = self;
        write!(f, "{what} must be from {} to {}, not {value}", allowed.start(), allowed.end())
    }
}

impl core::error::Error for OutOfRange {}
