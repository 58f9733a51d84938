//! Where the cards that players own are kept.

use async_trait::async_trait;
use oddsmith_domain::deck::Collection;

use crate::Result;

/// Holds a collection for each account, which goes when the account does.
#[async_trait]
pub trait CollectionStore: Send + Sync {
    /// An account's collection, which is empty until it is first changed.
    async fn collection(&self, owner: i64) -> Result<Collection>;
    /// Replaces an account's collection by `new`, unless it is no longer `old`.
    async fn replace(&self, owner: i64, old: Collection, new: Collection) -> Result<bool>;
}
