//! Changing a collection so that no other writer's change is lost, and its limits.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Collection;

use crate::library::model::ENGLISH;
use crate::library::retry::{MOST_TRIES, too_busy};
use crate::library::{Actor, Cards, CollectionStore, Library};
use crate::{Error, Result};

/// The most copies of one card. A larger count is a passcode or a price in the wrong column.
pub const MAX_OWNED_COPIES: u32 = 9999;
/// The most different cards of a collection: three times all the cards there are.
pub const MAX_DIFFERENT_CARDS: usize = 50_000;

/// How large a collection is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// Its different cards.
    pub cards: usize,
    /// All their copies.
    pub copies: usize,
}

impl Size {
    /// The size of a collection that has each card under one passcode.
    pub(super) fn of(collection: &Collection) -> Self {
        let copies = collection.entries().map(|(_, copies)| copies as usize).sum();
        Self { cards: collection.entries().len(), copies }
    }
}

/// Edits the actor's collection, and starts again if another writer came first.
///
/// `edit` is given each card under its own passcode, and the cards of the collection and of
/// `others`. This returns what it does, and the size afterwards.
pub(super) async fn change<T>(
    library: &Library,
    actor: &Actor,
    others: &[Passcode],
    edit: impl Fn(&mut Collection, &Cards) -> Result<T>,
) -> Result<(T, Size)> {
    let store = store(library)?;
    for _ in 0..MOST_TRIES {
        let old = store.collection(actor.id).await?;
        let passcodes = old.entries().map(|(passcode, _)| passcode).chain(others.iter().copied());
        let cards = library.cards.cards(passcodes.collect(), ENGLISH.to_owned()).await?;
        let before = old.by_card(&*cards);
        let mut new = before.clone();
        let outcome = edit(&mut new, &cards)?;
        check_limits(&before, &new, &cards)?;
        let size = Size::of(&new);
        if store.replace(actor.id, old, new).await? {
            return Ok((outcome, size));
        }
    }
    Err(too_busy())
}

pub(super) fn store(library: &Library) -> Result<&dyn CollectionStore> {
    let none = || Error::Unavailable("this library keeps no collections".to_owned());
    library.collections.as_deref().ok_or_else(none)
}

/// Only what grew is held to a limit, as two passcodes that became one card may add up past it.
fn check_limits(before: &Collection, after: &Collection, cards: &Cards) -> Result<()> {
    if after.entries().len() > MAX_DIFFERENT_CARDS {
        let limit = format!("{MAX_DIFFERENT_CARDS} different cards");
        return Err(Error::TooLarge(format!("the collection would be past the limit of {limit}")));
    }
    for (passcode, copies) in after.entries() {
        if copies > MAX_OWNED_COPIES.max(before.under(passcode)) {
            let name = cards.card(passcode).map_or(passcode.to_string(), |card| card.name.clone());
            let limit = format!("the limit of {MAX_OWNED_COPIES} copies");
            return Err(Error::TooLarge(format!("{copies} of {name} would be past {limit}")));
        }
    }
    Ok(())
}
