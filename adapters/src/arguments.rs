//! Small values as people type them, on a command line or in a form.

use oddsmith_application::tabletop::parse_expression;
use oddsmith_application::{Error, Problems, Result, names};
use oddsmith_domain::check::{Check, Modifier};

/// Reads `dexterity=3`, `bless=1d4`, or an amount with no origin.
pub fn modifier(text: &str) -> Result<Modifier> {
    let bare = parse_expression(text, None);
    match text.split_once('=').filter(|_| bare.is_err()) {
        Some((origin, amount)) if !origin.trim().is_empty() => {
            let amount =
                parse_expression(amount, None).map_err(|error| error.in_field(origin.trim()))?;
            Ok(Modifier::new(origin.trim(), amount))
        }
        _ if bare.is_err() && !text.contains(|c: char| c.is_ascii_digit()) => {
            Err(Error::invalid(format!(
                "the modifier \"{}\" has no amount; write it as in dexterity=3 or bless=1d4",
                names::shortened(text)
            )))
        }
        _ => Ok(Modifier::new("modifier", bare?)),
    }
}

/// Adds typed modifiers and sources of advantage and disadvantage to `check`.
pub fn check(
    mut check: Check,
    modifiers: &[String],
    advantages: &[String],
    disadvantages: &[String],
) -> Result<Check> {
    let mut problems = Problems::default();
    check.modifiers.extend(modifiers.iter().filter_map(|text| problems.keep(modifier(text))));
    check.advantages.extend_from_slice(advantages);
    check.disadvantages.extend_from_slice(disadvantages);
    problems.check().map(|()| check)
}
