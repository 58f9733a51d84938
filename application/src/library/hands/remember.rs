//! Saving groups and conditions with a deck.

use super::inquiry::Inquiry;
use super::prepare::{find_groups, prepare_record};
use crate::library::decks::{self, DeckRecord};
use crate::library::model::ENGLISH;
use crate::library::naming::{checked_name, same_name};
use crate::library::{Actor, Library};
use crate::{Error, Result, names};

/// The most groups and conditions of one deck, whose overview solves them all.
const MOST_SAVED: usize = 100;

/// Saves the inquiry's groups and conditions with the deck, and forgets those with these names.
pub async fn remember(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    forget: &[String],
) -> Result<DeckRecord> {
    let before = decks::find(library, actor, deck).await?;
    let groups = find_groups(library, &before.deck, inquiry).await?;
    // Preparing the deck refuses a condition that names something unknown.
    prepare_record(library, actor, before, inquiry, &[], ENGLISH).await?;
    let conditions: Vec<(String, String)> =
        inquiry.all_conditions()?.into_iter().map(|want| (want.name, want.text)).collect();

    // What is saved takes the place of whatever had its name.
    let mut outgoing = forget.to_vec();
    for name in names_of(&groups).chain(names_of(&conditions)) {
        outgoing.push(checked_name("group or condition", name)?);
    }
    decks::change(library, actor, deck, None, |record, _| {
        must_all_be_saved(record, forget)?;
        let stays = |name: &str| !outgoing.iter().any(|gone| same_name(gone, name));
        record.groups.retain(|(name, _)| stays(name));
        record.conditions.retain(|(name, _)| stays(name));
        record.groups.extend(groups.clone());
        record.conditions.extend(conditions.clone());
        if record.groups.len() + record.conditions.len() > MOST_SAVED {
            let message = format!("a deck is past the limit of {MOST_SAVED} groups and conditions");
            return Err(Error::TooLarge(message));
        }
        Ok(())
    })
    .await
}

fn must_all_be_saved(record: &DeckRecord, wanted: &[String]) -> Result<()> {
    let saved: Vec<&str> = names_of(&record.groups).chain(names_of(&record.conditions)).collect();
    for name in wanted {
        if !saved.iter().any(|known| same_name(known, name)) {
            return Err(Error::NotFound(names::unknown("group or condition", name, saved)));
        }
    }
    Ok(())
}

fn names_of<T>(named: &[(String, T)]) -> impl Iterator<Item = &str> {
    named.iter().map(|(name, _)| name.as_str())
}
