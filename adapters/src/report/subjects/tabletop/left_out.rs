//! The features that a character's roll has left out.

use oddsmith_application::Hint;
use oddsmith_domain::character::{LeftOut, Reason};
use serde_json::{Value, json};

use crate::report::model::{Line, Table, row};

pub(super) fn table(all: &[LeftOut]) -> Table {
    let mut table = Table::new(&["Not applied", "Why"]);
    for one in all {
        let why = match (one.reason, &one.switch) {
            (Reason::SwitchedOff, Some(switch)) => {
                Line::phrase("switched off", Hint::Use(switch.clone()))
            }
            _ => why(one).into(),
        };
        row!(table, &one.name, why);
    }
    table
}

pub(super) fn why(one: &LeftOut) -> String {
    match one.reason {
        Reason::SwitchedOff => "switched off".to_owned(),
        Reason::NoBearing => "switched on, but it does not bear on this roll".to_owned(),
        Reason::Equipment => "not with what is worn".to_owned(),
        Reason::NotChosen => "its choice is still open".to_owned(),
        _ => format!("it needs {}", one.lacking.join(", ")),
    }
}

pub(super) fn json(all: &[LeftOut]) -> Value {
    let json = |one: &LeftOut| {
        json!({
            "name": one.name,
            "reason": one.reason.id(),
            "switch": one.switch,
            "lacking": one.lacking,
        })
    };
    all.iter().map(json).collect()
}
