//! The stores, as the one value that every use case takes.

use std::sync::Arc;

use super::ports::{
    AccountStore, BanlistStore, CardStore, CollectionStore, DeckStore, FileStore, LinkStore,
    ListStore, SessionStore, StrategyStore,
};

/// The stores.
#[derive(Clone)]
#[non_exhaustive]
pub struct Library {
    /// The cards.
    pub cards: Arc<dyn CardStore>,
    /// The decks.
    pub decks: Arc<dyn DeckStore>,
    /// The accounts.
    pub accounts: Arc<dyn AccountStore>,
    /// The sessions of those who logged in.
    pub sessions: Arc<dyn SessionStore>,
    /// The banlists.
    pub banlists: Arc<dyn BanlistStore>,
    /// The strategies.
    pub strategies: Arc<dyn StrategyStore>,
    /// The cards that each account owns, unless the store keeps none.
    pub collections: Option<Arc<dyn CollectionStore>>,
    /// The lists that advice rests on, unless the store keeps none.
    pub lists: Option<Arc<dyn ListStore>>,
    /// The workbench's files, unless the store keeps none.
    #[doc(hidden)]
    pub files: Option<Arc<dyn FileStore>>,
    /// The links of shared decks, unless the store keeps none.
    #[doc(hidden)]
    pub links: Option<Arc<dyn LinkStore>>,
}

impl Library {
    /// A library in one store that has it all.
    pub fn new(
        store: impl CardStore
        + DeckStore
        + AccountStore
        + SessionStore
        + BanlistStore
        + StrategyStore
        + 'static,
    ) -> Self {
        let store = Arc::new(store);
        Self {
            cards: store.clone(),
            decks: store.clone(),
            accounts: store.clone(),
            sessions: store.clone(),
            banlists: store.clone(),
            collections: store.collections(),
            lists: store.lists(),
            files: DeckStore::files(&*store),
            links: store.links(),
            strategies: store,
        }
    }
}
