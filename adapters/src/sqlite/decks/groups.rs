//! A deck's groups, as the JSON in the column `groups` has them.

use oddsmith_application::library::decks::DeckRecord;
use oddsmith_application::library::hands::Selection;
use oddsmith_domain::card::Passcode;
use serde::{Deserialize, Serialize};

use crate::sqlite::sql::{from_json, store_error, to_json};

/// A name and passcodes, and then any queries and archetypes.
#[derive(Deserialize, Serialize)]
struct StoredGroup(
    String,
    Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")] Vec<StoredSelection>,
);

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum StoredSelection {
    Query { text: String, named: Vec<String> },
    Archetype(String),
}

pub(super) fn write(record: &DeckRecord) -> rusqlite::Result<String> {
    let mut groups = Vec::new();
    for (name, cards) in &record.groups {
        let selections = record.selections_of(name).iter().map(StoredSelection::of);
        let passcodes = cards.iter().map(|card| card.0).collect();
        groups.push(StoredGroup(name.clone(), passcodes, selections.collect::<Result<_, _>>()?));
    }
    Ok(to_json(&groups))
}

pub(super) fn read(json: &str, record: &mut DeckRecord) -> rusqlite::Result<()> {
    for StoredGroup(name, passcodes, selections) in from_json::<Vec<StoredGroup>>(json)? {
        let selections = selections.into_iter().map(StoredSelection::into_selection).collect();
        record.restore_group(&name, passcodes.into_iter().map(Passcode).collect(), selections);
    }
    Ok(())
}

impl StoredSelection {
    pub(super) fn of(selection: &Selection) -> rusqlite::Result<Self> {
        match selection.clone() {
            Selection::Query { text, named } => Ok(Self::Query { text, named }),
            Selection::Archetype(name) => Ok(Self::Archetype(name)),
            other => Err(store_error(format!("{other:?} cannot be stored"))),
        }
    }

    pub(super) fn into_selection(self) -> Selection {
        match self {
            Self::Query { text, named } => Selection::Query { text, named },
            Self::Archetype(name) => Selection::Archetype(name),
        }
    }
}
