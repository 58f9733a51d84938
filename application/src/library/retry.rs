//! What is done when two writers meet.
//!
//! No lock is held while a use case thinks. It reads, works out its change, and asks the store to
//! save it only if what it read is still there. If another writer came first, it starts again.

use crate::Error;

/// How often a change is tried. Each failed try means that another writer succeeded, so this only
/// has to be far more than the writers that ever meet.
pub(super) const MOST_TRIES: usize = 1000;

/// The error of a change that other writers always came before.
pub(super) fn too_busy() -> Error {
    Error::Unavailable("others keep changing this; try again".to_owned())
}
