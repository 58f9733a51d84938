//! Making and changing a deck, as a whole or a card at a time.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Deck, Section};

use super::held::find_card;
use super::storage::{IfNameTaken, change, find, insert};
use crate::library::banlists::{self, FormatChoice};
use crate::library::cards::{self, NameMatch};
use crate::library::model::{DeckRecord, ENGLISH, Saved, search_key};
use crate::library::naming::checked_name;
use crate::library::retry::{MOST_TRIES, too_busy};
use crate::library::{Actor, Cards, Library};
use crate::{Error, Result};

/// Makes an empty deck, to which [`set_format`] can give a format.
pub async fn create(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    create_in(library, actor, name, &FormatChoice::default()).await
}

/// Makes an empty deck that keeps a format.
#[doc(hidden)]
pub async fn create_in(
    library: &Library,
    actor: &Actor,
    name: &str,
    format: &FormatChoice,
) -> Result<DeckRecord> {
    let mut record = DeckRecord::new(actor.id, name, Deck::default());
    record.format = banlists::to_keep(library, &record.format, format).await?;
    insert(library, actor, record, IfNameTaken::Refuse).await
}

/// Changes the parts of a deck's format that `choice` names, and leaves the others.
pub async fn set_format(
    library: &Library,
    actor: &Actor,
    name: &str,
    choice: &FormatChoice,
) -> Result<DeckRecord> {
    for _ in 0..MOST_TRIES {
        let mut record = find(library, actor, name).await?;
        record.format = banlists::to_keep(library, &record.format, choice).await?;
        if library.decks.save(record.clone()).await? == Saved::Done {
            return Ok(record);
        }
    }
    Err(too_busy())
}

/// Copies a deck with all that it keeps.
pub async fn copy(
    library: &Library,
    actor: &Actor,
    name: &str,
    new_name: &str,
) -> Result<DeckRecord> {
    let original = find(library, actor, name).await?;
    let copy = DeckRecord { id: None, revision: 0, name: new_name.to_owned(), ..original };
    insert(library, actor, copy, IfNameTaken::Refuse).await
}

/// Renames a deck.
pub async fn rename(
    library: &Library,
    actor: &Actor,
    name: &str,
    new_name: &str,
) -> Result<DeckRecord> {
    let new_name = checked_name("deck", new_name)?;
    change(library, actor, name, None, |record, _| {
        record.name.clone_from(&new_name);
        Ok(())
    })
    .await
}

/// Deletes a deck.
pub async fn delete(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    let record = find(library, actor, name).await?;
    library.decks.delete(record.id.unwrap_or_default()).await?;
    Ok(record)
}

/// Takes every card out of a deck.
pub async fn clear(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    change(library, actor, name, None, |record, _| {
        record.deck = Deck::default();
        Ok(())
    })
    .await
}

/// Adds copies of a card, by passcode or name, to where it belongs or to the Side Deck.
pub async fn add(
    library: &Library,
    actor: &Actor,
    name: &str,
    card: &str,
    copies: u32,
    side: bool,
) -> Result<(DeckRecord, Passcode)> {
    if copies == 0 {
        return Err(Error::invalid("add at least 1 copy"));
    }
    let passcode = cards::resolve(library, card, NameMatch::Partial).await?;
    let add_copies = |record: &mut DeckRecord, cards: &Cards| {
        if let Err(violation) = record.deck.add(passcode, copies, side, &**cards) {
            return Err(Error::invalid(format!("refused: {}", violation.describe(&**cards))));
        }
        Ok(())
    };
    let record = change(library, actor, name, Some(passcode), add_copies).await?;
    Ok((record, passcode))
}

/// Removes so many copies of a card, or all, from one section or else from the first that has them.
pub async fn remove(
    library: &Library,
    actor: &Actor,
    name: &str,
    card: &str,
    copies: Option<u32>,
    section: Option<Section>,
) -> Result<(DeckRecord, Passcode)> {
    let deck = find(library, actor, name).await?.deck;
    let passcode = match removed_card_called(library, &deck, card).await? {
        Some(removed) => removed,
        None => find_card(library, &deck, card).await?,
    };
    let sections = if section.is_some() { section.as_slice() } else { Section::ALL };
    let remove_copies = |record: &mut DeckRecord, cards: &Cards| {
        let removed = record.deck.remove(passcode, copies.unwrap_or(u32::MAX), sections, &**cards);
        if removed == 0 {
            let card_name = cards.card(passcode).map_or(card, |known| &known.name);
            return Err(Error::NotFound(format!("{} holds no {card_name}", record.name)));
        }
        Ok(())
    };
    let record = change(library, actor, name, Some(passcode), remove_copies).await?;
    Ok((record, passcode))
}

/// A card of the deck that had this name when it was removed from the library. It goes before any
/// namesake, as it is the one that cannot be played.
async fn removed_card_called(
    library: &Library,
    deck: &Deck,
    name: &str,
) -> Result<Option<Passcode>> {
    let held: Vec<Passcode> = deck.all().collect();
    let cards = library.cards.cards(held.clone(), ENGLISH.to_owned()).await?;
    let unknown: Vec<_> = held.into_iter().filter(|&held| cards.card(held).is_none()).collect();
    if unknown.is_empty() {
        return Ok(None);
    }
    let removed = library.cards.removed_names(unknown, ENGLISH.to_owned()).await?;
    let called = removed.into_iter().find(|(_, called)| search_key(called) == search_key(name));
    Ok(called.map(|(passcode, _)| passcode))
}
