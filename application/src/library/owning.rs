//! Reading what an account owns, which searches, generators and the collection's own use cases do.

use oddsmith_domain::deck::Collection;

use super::{Actor, Library};
use crate::{Error, Hint, Problem, Result};

/// The actor's collection, for a use case that is to keep to it. An empty one is refused, since
/// nothing could come of it.
pub async fn owned(library: &Library, actor: &Actor) -> Result<Collection> {
    let collection = collection_of(library, actor.id).await?;
    if collection.is_empty() { Err(is_empty()) } else { Ok(collection) }
}

/// An account's collection. It is empty if the library keeps none.
pub(super) async fn collection_of(library: &Library, owner: i64) -> Result<Collection> {
    match &library.collections {
        Some(store) => store.collection(owner).await,
        None => Ok(Collection::default()),
    }
}

fn is_empty() -> Error {
    Problem::new("your collection is empty").with_hint(Hint::StartCollection).into()
}
