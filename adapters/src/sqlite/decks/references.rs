//! What the names of a deck's conditions call, as the JSON in the column `meanings` has it.

use oddsmith_application::library::decks::DeckRecord;
use oddsmith_application::library::hands::Reference;
use oddsmith_domain::card::{CardKind, Passcode};
use oddsmith_domain::strategy::Role;
use serde::{Deserialize, Serialize};

use super::groups::StoredSelection;
use crate::sqlite::sql::{from_json, store_error, term, to_json};

/// For each condition in its order, the references of its names, if it has them.
type Meanings = Vec<Option<Vec<Stored>>>;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Stored {
    Card { passcodes: Vec<u32>, name: String },
    Effect(String),
    Group(String),
    Condition(String),
    Role(String),
    Kind(String),
    Lost,
    Selection(StoredSelection),
}

pub(super) fn write(record: &DeckRecord) -> rusqlite::Result<String> {
    let mut meanings = Meanings::new();
    for condition in &record.conditions {
        let references = record.references.get(condition);
        meanings.push(references.map(|all| all.iter().map(stored).collect()).transpose()?);
    }
    Ok(to_json(&meanings))
}

/// Gives a record, whose conditions are already read, their references.
pub(super) fn read(json: &str, record: &mut DeckRecord) -> rusqlite::Result<()> {
    for (condition, meaning) in record.conditions.iter().zip(from_json::<Meanings>(json)?) {
        if let Some(all) = meaning {
            let references = all.into_iter().map(reference).collect::<rusqlite::Result<_>>()?;
            record.references.insert(condition.clone(), references);
        }
    }
    Ok(())
}

fn stored(reference: &Reference) -> rusqlite::Result<Stored> {
    Ok(match reference.clone() {
        Reference::Card { passcodes, name } => {
            Stored::Card { passcodes: passcodes.iter().map(|passcode| passcode.0).collect(), name }
        }
        Reference::Effect(id) => Stored::Effect(id),
        Reference::Group(key) => Stored::Group(key),
        Reference::Condition(key) => Stored::Condition(key),
        Reference::Role(role) => Stored::Role(role.id().to_owned()),
        Reference::Kind(kind) => Stored::Kind(kind.id().to_owned()),
        Reference::Lost => Stored::Lost,
        Reference::Selection(selection) => Stored::Selection(StoredSelection::of(&selection)?),
        other => return Err(store_error(format!("{other:?} cannot be stored"))),
    })
}

fn reference(stored: Stored) -> rusqlite::Result<Reference> {
    Ok(match stored {
        Stored::Card { passcodes, name } => {
            Reference::Card { passcodes: passcodes.into_iter().map(Passcode).collect(), name }
        }
        Stored::Effect(id) => Reference::Effect(id),
        Stored::Group(key) => Reference::Group(key),
        Stored::Condition(key) => Reference::Condition(key),
        Stored::Role(id) => Reference::Role(term(&id, Role::ALL, Role::id)?),
        Stored::Kind(id) => Reference::Kind(term(&id, CardKind::ALL, CardKind::id)?),
        Stored::Lost => Reference::Lost,
        Stored::Selection(selection) => Reference::Selection(selection.into_selection()),
    })
}
