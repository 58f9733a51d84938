//! Modifiers added up, as players write them on a sheet.

use oddsmith_domain::check::Modifier;

/// The sum of the modifiers that are plain numbers.
pub(super) fn flat_sum(modifiers: &[Modifier]) -> i64 {
    modifiers.iter().filter_map(|modifier| modifier.amount.constant()).fold(0, i64::saturating_add)
}

/// A bonus to a roll: `+5+1d4`.
pub(super) fn bonus(modifiers: &[Modifier]) -> String {
    let flat = flat_sum(modifiers);
    let dice = signed_dice(modifiers);
    if flat == 0 && !dice.is_empty() { dice } else { format!("{flat:+}{dice}") }
}

/// Damage, whose dice come first: `1d8+3`.
pub(super) fn damage(modifiers: &[Modifier]) -> String {
    let flat = flat_sum(modifiers);
    let dice = signed_dice(modifiers);
    let signed = if flat == 0 && !dice.is_empty() { dice } else { format!("{dice}{flat:+}") };
    signed.trim_start_matches('+').to_owned()
}

/// The modifiers that are rolled, each with its sign: `+1d4-1d6`.
fn signed_dice(modifiers: &[Modifier]) -> String {
    let mut dice = String::new();
    for modifier in modifiers.iter().filter(|modifier| modifier.amount.constant().is_none()) {
        let text = modifier.amount.text();
        if !text.starts_with(['+', '-']) {
            dice.push('+');
        }
        dice += text;
    }
    dice
}
