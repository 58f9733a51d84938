//! Where the links of shared decks are kept.

use async_trait::async_trait;

use crate::Result;
use crate::library::model::DeckRecord;

/// Holds at most one token for each deck, which goes when the deck does.
#[async_trait]
pub trait LinkStore: Send + Sync {
    /// The token of the deck with this number.
    async fn link(&self, deck: i64) -> Result<Option<String>>;
    /// Gives a deck a token, unless it has one.
    async fn put_link(&self, deck: i64, token: String) -> Result<()>;
    /// Takes away any token that a deck has.
    async fn delete_link(&self, deck: i64) -> Result<()>;
    /// The deck that has this token.
    async fn linked(&self, token: String) -> Result<Option<DeckRecord>>;
}
