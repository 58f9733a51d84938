//! Where decks, and the strategies that they are made from, are kept.

use std::sync::Arc;

use async_trait::async_trait;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::strategy::Strategy;

use super::collections::CollectionStore;
use super::files::FileStore;
use super::links::LinkStore;
use super::lists::ListStore;
use crate::Result;
use crate::library::model::{DeckRecord, Saved};

/// Holds the decks.
#[async_trait]
pub trait DeckStore: Send + Sync {
    /// An account's decks, by name.
    async fn decks(&self, owner: i64) -> Result<Vec<DeckRecord>>;
    /// An account's deck whose name has the same key as this one.
    async fn deck(&self, owner: i64, name: String) -> Result<Option<DeckRecord>>;
    /// Stores a new deck, or an old one if it is still at its revision.
    async fn save(&self, deck: DeckRecord) -> Result<Saved>;
    /// Deletes a deck.
    async fn delete(&self, id: i64) -> Result<()>;
    /// Stores a new deck, or gives `None` if its account has `most` already.
    #[doc(hidden)]
    async fn save_within(&self, deck: DeckRecord, _most: usize) -> Result<Option<Saved>> {
        self.save(deck).await.map(Some)
    }
    /// Like [`Self::save_within`] for a deck that was deleted, which should get its id back.
    #[doc(hidden)]
    async fn reinstate(&self, deck: DeckRecord, most: usize) -> Result<Option<Saved>> {
        self.save_within(DeckRecord { id: None, revision: 0, ..deck }, most).await
    }
    /// Deletes a deck if it is still at this revision, and says whether it was.
    #[doc(hidden)]
    async fn delete_at(&self, id: i64, _revision: i64) -> Result<bool> {
        self.delete(id).await.map(|()| true)
    }
    /// Whether any account has a deck with just this Main Deck, in any order.
    async fn has_main(&self, main: Vec<Passcode>) -> Result<bool>;
    /// How many decks there are, or how many hold any of these passcodes.
    async fn count(&self, holding: Option<Vec<Passcode>>) -> Result<u64>;
    /// How many decks keep the banlist with this name in their format.
    async fn count_under(&self, _banlist: String) -> Result<u64> {
        Ok(0)
    }
    /// Where the same accounts' collections are kept, if anywhere.
    fn collections(&self) -> Option<Arc<dyn CollectionStore>> {
        None
    }
    /// Where the lists that advice rests on are kept, if anywhere.
    fn lists(&self) -> Option<Arc<dyn ListStore>> {
        None
    }
    /// Where the same accounts' files are kept, if anywhere.
    #[doc(hidden)]
    fn files(&self) -> Option<Arc<dyn FileStore>> {
        None
    }
    /// Where the links of shared decks are kept, if anywhere.
    #[doc(hidden)]
    fn links(&self) -> Option<Arc<dyn LinkStore>> {
        None
    }
}

/// Holds the strategies.
#[async_trait]
pub trait StrategyStore: Send + Sync {
    /// Every strategy, by code.
    async fn strategies(&self) -> Result<Vec<Strategy>>;
    /// Replaces `old` by `new`, unless what is stored under their codes is no longer just `old`.
    ///
    /// One of `old` whose code is not among `new` is removed. The decks that it made are then to
    /// have it as their [`removed_strategy`](DeckRecord::removed_strategy).
    async fn swap(&self, old: Vec<Strategy>, new: Vec<Strategy>) -> Result<bool>;
    /// The codes of the strategies that were removed, which no strategy has taken since.
    async fn removed_codes(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
    /// The numbers of the decks, of any account, that have the strategy with this code.
    #[doc(hidden)]
    async fn decks_of(&self, _code: String) -> Result<Vec<i64>> {
        Ok(Vec::new())
    }
    /// Stores a removed strategy, unless its code is taken. Those of these decks that have taken
    /// no other have it again.
    #[doc(hidden)]
    async fn put_back(&self, strategy: Strategy, _decks: Vec<i64>) -> Result<bool> {
        self.swap(Vec::new(), vec![strategy]).await
    }
}
