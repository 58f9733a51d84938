//! Exact numbers, as every report shows them.

use oddsmith_domain::Fraction;
use serde_json::Value;

/// A whole number stays one, and any other becomes a decimal.
pub(super) fn number(fraction: Fraction) -> Value {
    match fraction.whole() {
        Some(whole) => whole.into(),
        None => fraction.to_f64().into(),
    }
}

/// `3 to 5`, or `3` where both ends are the same.
pub(super) fn span((low, high): (Fraction, Fraction)) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}
