//! Reading a collection with its cards, and holding a deck to it.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Collection, Shortfall};

use crate::Result;
use crate::library::decks::DeckView;
use crate::library::model::search_key;
use crate::library::owning::collection_of;
use crate::library::{Actor, Library};

/// A card of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holding {
    /// The card's own passcode, whichever artworks are owned.
    pub passcode: Passcode,
    /// The copies owned.
    pub copies: u32,
    /// The card, unless the library lacks it.
    pub card: Option<Card>,
    /// What it was called, if an administrator removed it.
    pub removed: Option<String>,
}

impl Holding {
    /// Its name, if the library has or had the card.
    pub fn known_name(&self) -> Option<&str> {
        self.card.as_ref().map(|card| &card.name).or(self.removed.as_ref()).map(String::as_str)
    }

    /// Its name, or else its passcode.
    pub fn name(&self) -> String {
        self.known_name().map_or_else(|| self.passcode.to_string(), str::to_owned)
    }
}

/// The actor's cards in the order of their names in `language`, and then those with no name.
pub async fn list(library: &Library, actor: &Actor, language: &str) -> Result<Vec<Holding>> {
    holdings(library, &collection_of(library, actor.id).await?, language).await
}

/// What a deck holds beyond the actor's collection, or `None` if that is empty.
pub async fn missing(
    library: &Library,
    actor: &Actor,
    view: &DeckView,
) -> Result<Option<Vec<Shortfall>>> {
    let collection = collection_of(library, actor.id).await?;
    Ok((!collection.is_empty()).then(|| collection.missing(&view.record.deck, &*view.cards)))
}

pub(super) async fn holdings(
    library: &Library,
    collection: &Collection,
    language: &str,
) -> Result<Vec<Holding>> {
    let mut passcodes: Vec<_> = collection.entries().map(|(passcode, _)| passcode).collect();
    let cards = library.cards.cards(passcodes.clone(), language.to_owned()).await?;
    passcodes.retain(|&passcode| cards.card(passcode).is_none());
    let mut removed = library.cards.removed_names(passcodes, language.to_owned()).await?;
    let mut holdings = Vec::new();
    for (passcode, copies) in collection.by_card(&*cards).entries() {
        let card = cards.card(passcode).cloned();
        holdings.push(Holding { passcode, copies, card, removed: removed.remove(&passcode) });
    }
    holdings.sort_by_cached_key(|holding| {
        (holding.known_name().is_none(), holding.known_name().map(search_key))
    });
    Ok(holdings)
}
