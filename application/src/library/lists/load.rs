//! Loading what has been learnt.

use std::collections::BTreeSet;

use oddsmith_domain::deck::Deck;
use oddsmith_domain::learnt::Learnt;

use crate::library::model::{ENGLISH, ListRecord};
use crate::library::{Actor, Cards, Library, ListStore};
use crate::{Error, Result};

/// What the release has learnt, with the actor's own lists over it. It knows no list if the library
/// keeps none.
pub async fn learnt(library: &Library, actor: &Actor) -> Result<Learnt> {
    let Some(store) = &library.lists else { return Ok(Learnt::default()) };
    let shipped = store.shipped().await?;
    let decks: Vec<Deck> = store.lists(actor.id).await?.into_iter().map(|it| it.deck).collect();
    let cards = cards_of(library, &decks).await?;
    Ok(Learnt::new(shipped, &decks, &*cards))
}

/// The actor's own lists, the oldest first.
pub(super) async fn own_lists(library: &Library, actor: &Actor) -> Result<Vec<ListRecord>> {
    match &library.lists {
        Some(store) => store.lists(actor.id).await,
        None => Ok(Vec::new()),
    }
}

/// The store, for a use case that changes it.
pub(super) fn store(library: &Library) -> Result<&dyn ListStore> {
    let missing = || Error::Unavailable("this library cannot keep lists".to_owned());
    library.lists.as_deref().ok_or_else(missing)
}

/// The cards of some decks.
pub(super) async fn cards_of<'a>(
    library: &Library,
    decks: impl IntoIterator<Item = &'a Deck>,
) -> Result<Cards> {
    let passcodes: BTreeSet<_> = decks.into_iter().flat_map(Deck::all).collect();
    library.cards.cards(passcodes.into_iter().collect(), ENGLISH.to_owned()).await
}
