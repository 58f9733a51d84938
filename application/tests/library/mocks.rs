//! A mock of every port. Each panics at a call that the test did not expect.

use std::sync::Arc;

use async_trait::async_trait;
use mockall::mock;
use oddsmith_application::Result;
use oddsmith_application::library::accounts::Account;
use oddsmith_application::library::banlists::Summary;
use oddsmith_application::library::cards::{
    Batch, Changes, EffectRule, Found, Query, Search, Snapshot, Stats,
};
use oddsmith_application::library::decks::{DeckRecord, Saved};
use oddsmith_application::library::files::{FileDraft, Filed, Quota, SavedFile};
use oddsmith_application::library::lists::ListRecord;
use oddsmith_application::library::{
    AccountStore, BanlistStore, CardFeed, CardStore, Cards, CollectionStore, DeckStore, FileStore,
    ListStore, Passwords, Role, SessionStore, StrategyStore,
};
use oddsmith_domain::card::{Card, CardRepository, Passcode};
use oddsmith_domain::deck::{Banlist, Collection, Deck};
use oddsmith_domain::learnt::Tally;
use oddsmith_domain::strategy::Strategy;

mock! {
    pub Store {}

    #[async_trait]
    impl CardStore for Store {
        async fn cards(&self, passcodes: Vec<Passcode>, language: String) -> Result<Cards>;
        async fn pool(&self, query: Query) -> Result<Cards>;
        async fn search(&self, search: Search) -> Result<Found>;
        async fn snapshot(&self, passcodes: Option<Vec<Passcode>>) -> Result<Snapshot>;
        async fn apply(&self, revision: i64, changes: Changes) -> Result<bool>;
        async fn effects(&self) -> Result<Vec<EffectRule>>;
        async fn names(&self) -> Result<Vec<String>>;
        async fn stats(&self) -> Result<Stats>;
    }

    #[async_trait]
    impl DeckStore for Store {
        async fn decks(&self, owner: i64) -> Result<Vec<DeckRecord>>;
        async fn deck(&self, owner: i64, name: String) -> Result<Option<DeckRecord>>;
        async fn save(&self, deck: DeckRecord) -> Result<Saved>;
        async fn delete(&self, id: i64) -> Result<()>;
        async fn has_main(&self, main: Vec<Passcode>) -> Result<bool>;
        async fn count(&self, holding: Option<Vec<Passcode>>) -> Result<u64>;
    }

    #[async_trait]
    impl AccountStore for Store {
        async fn accounts(&self) -> Result<Vec<Account>>;
        async fn account(&self, name: String) -> Result<Option<Account>>;
        async fn create(&self, name: String, role: Role, hash: String) -> Result<Option<Account>>;
        async fn set_role(&self, id: i64, role: Role) -> Result<()>;
        async fn set_password(&self, id: i64, hash: String) -> Result<()>;
        async fn remove(&self, id: i64) -> Result<()>;
    }

    #[async_trait]
    impl SessionStore for Store {
        async fn open(&self, digest: String, account: Account, now: i64, end: i64) -> Result<bool>;
        async fn holder(&self, digest: String, now: i64) -> Result<Option<Account>>;
        async fn close(&self, digest: String) -> Result<()>;
    }

    #[async_trait]
    impl BanlistStore for Store {
        async fn banlists(&self) -> Result<Vec<Summary>>;
        async fn banlist(&self, name: String) -> Result<Option<Banlist>>;
        async fn put(&self, lists: Vec<Banlist>) -> Result<()>;
        async fn discard(&self, name: String) -> Result<()>;
    }

    #[async_trait]
    impl StrategyStore for Store {
        async fn strategies(&self) -> Result<Vec<Strategy>>;
        async fn swap(&self, old: Vec<Strategy>, new: Vec<Strategy>) -> Result<bool>;
    }
}

mock! {
    pub Collections {}

    #[async_trait]
    impl CollectionStore for Collections {
        async fn collection(&self, owner: i64) -> Result<Collection>;
        async fn replace(&self, owner: i64, old: Collection, new: Collection) -> Result<bool>;
    }
}

mock! {
    pub Files {}

    #[async_trait]
    impl FileStore for Files {
        async fn files(&self, owner: i64) -> Result<Vec<SavedFile>>;
        async fn contents(&self, owner: i64, revision: i64) -> Result<Option<Vec<u8>>>;
        async fn put_file(&self, owner: i64, draft: FileDraft, quota: Quota) -> Result<Filed>;
        async fn delete_file(&self, owner: i64, revision: i64) -> Result<bool>;
        async fn put_input(
            &self,
            digest: String,
            bytes: Vec<u8>,
            sender: u32,
            room: (usize, usize),
        ) -> Result<()>;
        async fn input(&self, digest: String) -> Result<Option<Vec<u8>>>;
    }
}

mock! {
    pub Lists {}

    #[async_trait]
    impl ListStore for Lists {
        async fn shipped(&self) -> Result<Arc<Tally>>;
        async fn lists(&self, owner: i64) -> Result<Vec<ListRecord>>;
        async fn add(
            &self,
            owner: i64,
            lists: Vec<ListRecord>,
            most: usize,
        ) -> Result<Option<Vec<bool>>>;
        async fn forget(&self, owner: i64, decks: Vec<Deck>) -> Result<()>;
    }
}

mock! {
    pub Hasher {}

    #[async_trait]
    impl Passwords for Hasher {
        async fn hash(&self, password: String) -> Result<String>;
        async fn verify(&self, password: String, hash: Option<String>) -> Result<bool>;
    }
}

mock! {
    pub Feed {}

    #[async_trait]
    impl CardFeed for Feed {
        async fn fetch(&self, language: String) -> Result<Batch>;
    }
}

mock! {
    pub Repository {}

    impl CardRepository for Repository {
        fn card<'a>(&'a self, passcode: Passcode) -> Option<&'a Card>;
        fn cards<'a>(&'a self) -> Vec<&'a Card>;
    }
}
