//! A strategy as the fields of its forms.

use maud::{Markup, html};
use oddsmith_application::{Error, Result};
use oddsmith_domain::strategy::{Combo, Ratios, Role, Strategy};

use crate::web::designer::choices::number;
use crate::web::designer::effects::Effects;
use crate::web::designer::seen::{Control, Merged, merge};
use crate::web::fields::Fields;

/// In the order of the roles.
const SHARES: [&str; 3] = ["Starters, %", "Extenders, %", "Hand traps, %"];

pub(super) fn controls(fields: &Fields, effects: &Effects) -> Markup {
    html! {
        (fields.input("name", "Name", ""))
        @for (role, label) in Role::ALL.iter().zip(SHARES) { (fields.figure(role.id(), label, "0")) }
        (fields.ticks("effect", "Effects", &effects.options))
    }
}

/// A strategy as its [`controls`] show it.
pub(super) fn as_fields(strategy: &Strategy) -> Fields {
    let mut fields = Fields::default();
    fields.set("name", strategy.name.clone());
    for (role, percent) in Role::ALL.iter().zip(strategy.ratios.get()) {
        fields.set(role.id(), percent.to_string());
    }
    for effect in strategy.effects() {
        fields.pairs.push(("effect".to_owned(), effect.clone()));
    }
    fields
}

/// The strategy with what was changed in its [`controls`].
pub(super) fn merged(stored: &Strategy, form: &Fields) -> Merged {
    let mut controls = vec![Control::Value("name", "Name"), Control::Ticks("effect")];
    controls
        .extend(Role::ALL.iter().zip(SHARES).map(|(role, label)| Control::Value(role.id(), label)));
    merge(&as_fields(stored), form, &controls)
}

/// The ratios, if any of their fields was sent. One that is blank is 0.
pub(super) fn ratios(fields: &Fields) -> Result<Option<Ratios>> {
    if Role::ALL.iter().all(|role| fields.raw(role.id()).is_none()) {
        return Ok(None);
    }
    let mut percents = [0; SHARES.len()];
    for ((percent, role), label) in percents.iter_mut().zip(Role::ALL).zip(SHARES) {
        *percent = number(fields, role.id(), label)?.unwrap_or_default();
    }
    Ratios::new(percents).map(Some).map_err(Error::invalid)
}

/// The weight of each combo, by its [`pair`].
pub(super) fn weights(combos: &[Combo]) -> Fields {
    let weight = |combo: &Combo| (pair(&combo.parent, &combo.child), combo.weight.to_string());
    Fields { pairs: combos.iter().map(weight).collect(), ..Fields::default() }
}

/// What a combo is known by. The id of an effect has no full stop.
pub(super) fn pair(parent: &str, child: &str) -> String {
    format!("{parent}.{child}")
}
