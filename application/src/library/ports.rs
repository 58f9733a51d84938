//! What the card game asks of the outside. Each call of a store is atomic.

use async_trait::async_trait;
use oddsmith_domain::card::{CardRepository, Passcode};
use oddsmith_domain::deck::Banlist;
use oddsmith_domain::strategy::Strategy;

use super::model::{
    Account, Batch, Changes, DeckRecord, EffectRule, Found, Query, Role, Saved, Search, Snapshot,
    Stats, Summary,
};
use crate::Result;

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
}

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
    /// Whether any account has a deck with just this Main Deck, in any order.
    async fn has_main(&self, main: Vec<Passcode>) -> Result<bool>;
    /// How many decks there are, or how many hold any of these passcodes.
    async fn count(&self, holding: Option<Vec<Passcode>>) -> Result<u64>;
}

/// Holds the accounts, among which is always `owner`.
#[async_trait]
pub trait AccountStore: Send + Sync {
    /// Every account, by name.
    async fn accounts(&self) -> Result<Vec<Account>>;
    /// The account whose name has the same key as this one.
    async fn account(&self, name: String) -> Result<Option<Account>>;
    /// Adds an account, unless its name is taken.
    async fn create(&self, name: String, role: Role, hash: String) -> Result<Option<Account>>;
    /// Changes an account's role.
    async fn set_role(&self, id: i64, role: Role) -> Result<()>;
    /// Changes the hash of an account's password.
    async fn set_password(&self, id: i64, hash: String) -> Result<()>;
    /// Removes an account with its decks.
    async fn remove(&self, id: i64) -> Result<()>;
}

/// Holds the banlists.
#[async_trait]
pub trait BanlistStore: Send + Sync {
    /// Every list, in the order in which they came.
    async fn banlists(&self) -> Result<Vec<Summary>>;
    /// The list whose name has the same key as this one.
    async fn banlist(&self, name: String) -> Result<Option<Banlist>>;
    /// Stores lists, in place of any with their names.
    async fn put(&self, lists: Vec<Banlist>) -> Result<()>;
    /// Removes the list with this name.
    async fn discard(&self, name: String) -> Result<()>;
}

/// Holds the strategies.
#[async_trait]
pub trait StrategyStore: Send + Sync {
    /// Every strategy, by code.
    async fn strategies(&self) -> Result<Vec<Strategy>>;
    /// Replaces `old` by `new`, unless what is stored under their codes is no longer just `old`.
    async fn swap(&self, old: Vec<Strategy>, new: Vec<Strategy>) -> Result<bool>;
}

/// Hashes passwords.
#[async_trait]
pub trait Passwords: Send + Sync {
    /// A salted hash.
    async fn hash(&self, password: String) -> Result<String>;
    /// Whether the password has this hash. With none it is false, and takes as long.
    async fn verify(&self, password: String, hash: Option<String>) -> Result<bool>;
}

/// Downloads the whole pool of cards.
#[async_trait]
pub trait CardFeed: Send + Sync {
    /// Every card, with its text in `language`.
    async fn fetch(&self, language: String) -> Result<Batch>;
}

/// The sessions, each known only by the digest of its token. Times are seconds since 1970.
/// A session ends when its account's password changes, or the account is removed.
#[async_trait]
pub trait SessionStore: Send + Sync {
    /// Opens a session, unless the password changed since `account` was read. Forgets expired ones.
    async fn open(&self, digest: String, account: Account, now: i64, expires: i64) -> Result<bool>;
    /// The account of a session that has not expired.
    async fn holder(&self, digest: String, now: i64) -> Result<Option<Account>>;
    /// Ends a session.
    async fn close(&self, digest: String) -> Result<()>;
}
