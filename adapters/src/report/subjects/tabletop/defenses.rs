//! Resistance, vulnerability and immunity, and what they made of some damage.

use oddsmith_domain::check::{Adjusted, Defenses};
use serde_json::{Value, json};

use crate::report::model::{Json, Page, object};

/// `resists fire, cold; is immune to poison`.
pub(super) fn text(defenses: &Defenses) -> String {
    let lists = [
        ("resists", &defenses.resists),
        ("is vulnerable to", &defenses.vulnerable),
        ("is immune to", &defenses.immune),
    ];
    let given = lists.into_iter().filter(|(_, types)| !types.is_empty());
    given.map(|(verb, types)| format!("{verb} {}", types.join(", "))).collect::<Vec<_>>().join("; ")
}

pub(super) fn add_line(page: &mut Page, defenses: &Defenses) {
    if !defenses.is_empty() {
        page.text(format!("The target {}.", text(defenses)));
    }
}

pub(super) fn add_adjusted(page: &mut Page, all: &[Adjusted]) {
    for Adjusted { damage_type, before, after, .. } in all {
        let damage = format!("{damage_type} damage");
        page.text(format!("Of {before} {}, it takes {after}.", damage.trim_start()));
    }
}

pub(super) fn json<'a>(defenses: &Defenses) -> Json<'a> {
    object! {
        "resists": defenses.resists.clone(),
        "vulnerable": defenses.vulnerable.clone(),
        "immune": defenses.immune.clone(),
    }
}

pub(super) fn adjusted_json(all: &[Adjusted]) -> Value {
    all.iter()
        .map(|it| json!({"type": it.damage_type, "before": it.before, "after": it.after}))
        .collect()
}
