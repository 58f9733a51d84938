//! Changing the cards without losing another writer's change.

use oddsmith_domain::card::Passcode;

use crate::Result;
use crate::library::Library;
use crate::library::model::{Changes, Snapshot};
use crate::library::retry::{MOST_TRIES, too_busy};

/// Reads the entries with these passcodes, or all of them, and stores the changes made from them.
/// It starts again if another writer came between.
pub(super) async fn transact<T>(
    library: &Library,
    passcodes: Option<Vec<Passcode>>,
    change: impl Fn(Snapshot) -> Result<(Changes, T)>,
) -> Result<T> {
    for _ in 0..MOST_TRIES {
        let snapshot = library.cards.snapshot(passcodes.clone()).await?;
        let revision = snapshot.revision;
        let (changes, result) = change(snapshot)?;
        if library.cards.apply(revision, changes).await? {
            return Ok(result);
        }
    }
    Err(too_busy())
}
