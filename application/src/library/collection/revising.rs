//! Changing a collection in one step that can be taken back.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Collection;

use super::change::{change, store};
use crate::Result;
use crate::library::owning::collection_of;
use crate::library::retry::{MOST_TRIES, too_busy};
use crate::library::undoing::undone;
use crate::library::{Actor, Cards, CollectionStore, Library};

/// The cards whose copies a change has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recount(Vec<(Passcode, [u32; 2])>);

impl Recount {
    /// How many passcodes it covers.
    pub fn cards(&self) -> usize {
        self.0.len()
    }
}

/// The actor's collection as it is stored, which may be empty.
pub async fn stored(library: &Library, actor: &Actor) -> Result<Collection> {
    collection_of(library, actor.id).await
}

/// Runs use cases that change the actor's collection, and stores all that they do or nothing.
///
/// `edit` is given a library in which the collection is a draft, and the collection. It may be run
/// again.
pub async fn revise<T>(
    library: &Library,
    actor: &Actor,
    edit: impl AsyncFn(&Library, &Collection) -> Result<T>,
) -> Result<(Recount, T)> {
    let store = store(library)?;
    for _ in 0..MOST_TRIES {
        let before = store.collection(actor.id).await?;
        let draft = Arc::new(Draft(Mutex::new(before.clone())));
        let drafting = Library { collections: Some(draft.clone()), ..library.clone() };
        let outcome = edit(&drafting, &before).await?;
        let after = draft.held().clone();
        let new = after.entries().filter(|&(passcode, _)| before.under(passcode) == 0);
        let counts =
            before.entries().chain(new).map(|(it, _)| (it, [before.under(it), after.under(it)]));
        let recount = Recount(counts.filter(|(_, [before, after])| before != after).collect());
        if store.replace(actor.id, before, after).await? {
            return Ok((recount, outcome));
        }
    }
    Err(too_busy())
}

/// Undoes a change, unless the copies of a card that it changed have changed again.
pub async fn undo(library: &Library, actor: &Actor, recount: &Recount) -> Result<()> {
    let go_back = |collection: &mut Collection, cards: &Cards| {
        for &(passcode, [before, after]) in &recount.0 {
            let name = cards.card(passcode).map_or("a card", |card| &card.name);
            let counts = [before, after, collection.under(passcode)];
            collection.set(passcode, undone(counts, &format!("the number of {name}"))?);
        }
        Ok(())
    };
    change(library, actor, &[], go_back).await.map(drop)
}

/// A store of one collection, which keeps its changes in memory.
struct Draft(Mutex<Collection>);

impl Draft {
    fn held(&self) -> MutexGuard<'_, Collection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl CollectionStore for Draft {
    async fn collection(&self, _owner: i64) -> Result<Collection> {
        Ok(self.held().clone())
    }

    async fn replace(&self, _owner: i64, _old: Collection, new: Collection) -> Result<bool> {
        *self.held() = new;
        Ok(true)
    }
}
