//! Where the lists that advice rests on are kept.

use std::sync::Arc;

use async_trait::async_trait;
use oddsmith_domain::deck::Deck;
use oddsmith_domain::learnt::Tally;

use crate::Result;
use crate::library::model::ListRecord;

/// Holds what the release has learnt, and each account's own lists, which go when it does.
#[async_trait]
pub trait ListStore: Send + Sync {
    /// The tally of the lists that the release has learnt from.
    async fn shipped(&self) -> Result<Arc<Tally>>;
    /// An account's lists, the oldest first.
    async fn lists(&self, owner: i64) -> Result<Vec<ListRecord>>;
    /// Stores those of `lists` whose cards no list of the account has, and says of each whether it
    /// was stored. If the account would then have more than `most`, it stores none and gives `None`.
    async fn add(
        &self,
        owner: i64,
        lists: Vec<ListRecord>,
        most: usize,
    ) -> Result<Option<Vec<bool>>>;
    /// Deletes an account's lists that have these cards.
    async fn forget(&self, owner: i64, decks: Vec<Deck>) -> Result<()>;
}
