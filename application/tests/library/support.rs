//! Running a use case, and the values that many tests start from.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use oddsmith_application::library::accounts::{self, Account};
use oddsmith_application::library::cards::{Batch, Listing, Patch};
use oddsmith_application::library::decks::DeckRecord;
use oddsmith_application::library::{Actor, Library, Role};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::{Card, CardKind, CardRepository, Passcode};
use oddsmith_domain::deck::Deck;

use crate::mocks::MockStore;

/// The account of every [`actor`].
pub const ACCOUNT_ID: i64 = 7;
pub const ACCOUNT_NAME: &str = "seven";
pub const DECK_NAME: &str = "mine";

/// Runs a use case. A mock answers at once, so no runtime is needed.
///
/// It takes only a future that is `Send`, as a server that runs use cases on many threads does.
pub fn run<T>(use_case: impl Future<Output = T> + Send) -> T {
    match pin!(use_case).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => panic!("a use case waited for something other than its ports"),
    }
}

/// Runs a use case that has to be refused.
#[track_caller]
pub fn refusal<T>(use_case: impl Future<Output = Result<T>> + Send) -> Error {
    run(use_case).err().expect("the use case was carried out")
}

/// An actor with this role. It comes from a store of its own, which no test has to know about.
pub fn actor(role: Role) -> Actor {
    let mut store = MockStore::new();
    store.expect_account().returning(move |name| Ok(Some(Account::new(ACCOUNT_ID, &name, role))));
    run(accounts::act_as(&Library::new(store), ACCOUNT_NAME)).unwrap()
}

pub fn spell(passcode: u32, name: &str) -> Card {
    Card::new(Passcode(passcode), name, CardKind::Spell)
}

/// The actor's deck, with this Main Deck.
pub fn deck_of(main: Vec<Passcode>) -> DeckRecord {
    DeckRecord::new(ACCOUNT_ID, DECK_NAME, Deck { main, ..Deck::default() })
}

/// A file with one card.
pub fn batch_of(patch: Patch) -> Batch {
    let mut batch = Batch::default();
    batch.listings.push(Listing::new(Passcode(1), patch));
    batch
}

/// Lets the store answer each request for cards with these.
pub fn supply_cards(store: &mut MockStore, cards: Vec<Card>) {
    store.expect_cards().returning(move |_, _| Ok(Box::new(CardList(cards.clone()))));
}

struct CardList(Vec<Card>);

impl CardRepository for CardList {
    fn card(&self, passcode: Passcode) -> Option<&Card> {
        self.0.iter().find(|card| card.id == passcode)
    }

    fn cards(&self) -> Vec<&Card> {
        self.0.iter().collect()
    }
}
