//! Where cards are kept, and where they come from.

use std::collections::BTreeMap;

use async_trait::async_trait;
use oddsmith_domain::card::{CardRepository, Passcode};

use crate::Result;
use crate::library::model::{Batch, Changes, EffectRule, Found, Query, Search, Snapshot, Stats};

/// Cards that a store has loaded.
pub type Cards = Box<dyn CardRepository + Send + Sync>;

/// Holds the cards, and the rules of their effects.
#[async_trait]
pub trait CardStore: Send + Sync {
    /// The cards with these passcodes and those that they are treated as, named in `language`.
    async fn cards(&self, passcodes: Vec<Passcode>, language: String) -> Result<Cards>;
    /// Every card that matches.
    async fn pool(&self, query: Query) -> Result<Cards>;
    /// One page of the cards that match, the best matches of the name first.
    async fn search(&self, search: Search) -> Result<Found>;
    /// The entries with these passcodes, or all of them, as they are at one revision.
    async fn snapshot(&self, passcodes: Option<Vec<Passcode>>) -> Result<Snapshot>;
    /// Makes the changes, unless the cards are no longer at `revision`.
    async fn apply(&self, revision: i64, changes: Changes) -> Result<bool>;
    /// The rules of the effects.
    async fn effects(&self) -> Result<Vec<EffectRule>>;
    /// Every name of every card.
    async fn names(&self) -> Result<Vec<String>>;
    /// The counts of cards, with 0 for decks and accounts.
    async fn stats(&self) -> Result<Stats>;
    /// What those of these passcodes that an administrator removed were called: in `language`, or
    /// else in English, or else in any.
    async fn removed_names(
        &self,
        _passcodes: Vec<Passcode>,
        _language: String,
    ) -> Result<BTreeMap<Passcode, String>> {
        Ok(BTreeMap::new())
    }
    /// The languages in which some card has a name.
    #[doc(hidden)]
    async fn languages(&self) -> Result<Vec<String>> {
        Ok(self.stats().await?.languages.into_iter().map(|(code, _)| code).collect())
    }
    /// At least the cards that have one of these search keys as their name, an archetype or a name
    /// that they quote, or that have no archetype and have one as words of their name.
    async fn answering_to(&self, _keys: Vec<String>) -> Result<Vec<Passcode>> {
        Ok(self.pool(Query::default()).await?.cards().iter().map(|card| card.id).collect())
    }
}

/// Downloads the whole pool of cards.
#[async_trait]
pub trait CardFeed: Send + Sync {
    /// Every card, with its text in `language`.
    async fn fetch(&self, language: String) -> Result<Batch>;
}
