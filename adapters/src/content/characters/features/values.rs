//! Values that several keys of a feature hold.

use oddsmith_application::Error;
use oddsmith_domain::character::{Amount, Effect};

use crate::files::fields::Field;

/// The effect, if its key is true.
pub(super) fn flagged(fields: &Field<'_>, key: &str, effect: Effect) -> Option<Effect> {
    (fields.optional_flag(key) == Some(true)).then_some(effect)
}

pub(super) fn amount(field: &Field<'_>) -> Option<Amount> {
    field.parse(|text| text.parse().map_err(|error| Error::in_expression(text, &error)))
}

/// An amount without dice.
pub(in crate::content::characters) fn fixed_amount(field: &Field<'_>) -> Option<Amount> {
    let amount = amount(field)?;
    if amount.has_dice() {
        return field.fail("this is a fixed number, so it cannot hold dice");
    }
    Some(amount)
}
