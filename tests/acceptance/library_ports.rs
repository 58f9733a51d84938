//! The use cases of the card game against mocks of their ports.

use std::sync::Arc;

use async_trait::async_trait;
use mockall::predicate::eq;
use mockall::{Sequence, mock};
use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::accounts::{self, Account};
use oddsmith_application::library::banlists::{self, FormatChoice, Summary};
use oddsmith_application::library::cards::*;
use oddsmith_application::library::decks::{self, DeckRecord, Saved};
use oddsmith_application::library::*;
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::{Card, CardKind, CardRepository, Passcode};
use oddsmith_domain::deck::{Banlist, Deck, ListKind, Violation};
use oddsmith_domain::strategy::{Ratios, Strategy};

use crate::support::Scratch;

mock! {
    pub Repository {}
    impl CardRepository for Repository {
        fn card<'a>(&'a self, passcode: Passcode) -> Option<&'a Card>;
        fn cards<'a>(&'a self) -> Vec<&'a Card>;
    }
}

mock! {
    CardShelf {}
    #[async_trait]
    impl CardStore for CardShelf {
        async fn cards(&self, passcodes: Vec<Passcode>, language: String) -> Result<Cards>;
        async fn pool(&self, query: Query) -> Result<Cards>;
        async fn search(&self, search: Search) -> Result<Found>;
        async fn snapshot(&self, passcodes: Option<Vec<Passcode>>) -> Result<Snapshot>;
        async fn apply(&self, revision: i64, changes: Changes) -> Result<bool>;
        async fn effects(&self) -> Result<Vec<EffectRule>>;
        async fn names(&self) -> Result<Vec<String>>;
        async fn stats(&self) -> Result<Stats>;
    }
}

mock! {
    Decks {}
    #[async_trait]
    impl DeckStore for Decks {
        async fn decks(&self, owner: i64) -> Result<Vec<DeckRecord>>;
        async fn deck(&self, owner: i64, name: String) -> Result<Option<DeckRecord>>;
        async fn save(&self, deck: DeckRecord) -> Result<Saved>;
        async fn delete(&self, id: i64) -> Result<()>;
        async fn has_main(&self, main: Vec<Passcode>) -> Result<bool>;
        async fn count(&self, holding: Option<Vec<Passcode>>) -> Result<u64>;
    }
}

mock! {
    Accounts {}
    #[async_trait]
    impl AccountStore for Accounts {
        async fn accounts(&self) -> Result<Vec<Account>>;
        async fn account(&self, name: String) -> Result<Option<Account>>;
        async fn create(&self, name: String, role: Role, hash: String) -> Result<Option<Account>>;
        async fn set_role(&self, id: i64, role: Role) -> Result<()>;
        async fn set_password(&self, id: i64, hash: String) -> Result<()>;
        async fn remove(&self, id: i64) -> Result<()>;
    }
}

mock! {
    Banlists {}
    #[async_trait]
    impl BanlistStore for Banlists {
        async fn banlists(&self) -> Result<Vec<Summary>>;
        async fn banlist(&self, name: String) -> Result<Option<Banlist>>;
        async fn put(&self, lists: Vec<Banlist>) -> Result<()>;
        async fn discard(&self, name: String) -> Result<()>;
    }
}

mock! {
    Strategies {}
    #[async_trait]
    impl StrategyStore for Strategies {
        async fn strategies(&self) -> Result<Vec<Strategy>>;
        async fn swap(&self, old: Vec<Strategy>, new: Vec<Strategy>) -> Result<bool>;
    }
}

mock! {
    Hasher {}
    #[async_trait]
    impl Passwords for Hasher {
        async fn hash(&self, password: String) -> Result<String>;
        async fn verify(&self, password: String, hash: Option<String>) -> Result<bool>;
    }
}

mock! {
    Feed {}
    #[async_trait]
    impl CardFeed for Feed {
        async fn fetch(&self, language: String) -> Result<Batch>;
    }
}

const VEILER: Passcode = Passcode(97268402);

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

/// A real library, in which a test then replaces the stores that it watches, and account 7 in it.
fn library(scratch: &Scratch, role: Role) -> (Library, Actor) {
    let mut library = Library::new(Store::open(&scratch.path("store.db")).unwrap());
    let mut store = MockAccounts::new();
    store
        .expect_account()
        .with(eq("seven".to_owned()))
        .once()
        .returning(move |_| Ok(Some(Account::new(7, "seven", role))));
    library.accounts = Arc::new(store);
    let actor = block_on(accounts::act_as(&library, "seven")).unwrap();
    (library, actor)
}

fn holding(copies: usize) -> Result<Option<DeckRecord>> {
    Ok(Some(DeckRecord::new(7, "d", Deck { main: vec![VEILER; copies], ..Deck::default() })))
}

#[test]
fn a_deck_asks_its_repository_what_a_card_counts_as() {
    let mut twin = Card::new(Passcode(2), "Twin", CardKind::Spell);
    twin.alias = Some(Passcode(1));
    let (original, twin) = (
        &*Box::leak(Box::new(Card::new(Passcode(1), "One", CardKind::Spell))),
        &*Box::leak(Box::new(twin)),
    );
    let mut cards = MockRepository::new();
    cards.expect_card().with(eq(Passcode(1))).return_const(Some(original));
    cards.expect_card().with(eq(Passcode(2))).return_const(Some(twin));
    let mut deck = Deck { side: vec![Passcode(1); 3], ..Deck::default() };
    assert_eq!(
        deck.add(Passcode(2), 1, false, &cards),
        Err(Violation::Copies { card: Passcode(1), copies: 4, limit: 3 })
    );
}

#[test]
fn a_change_that_comes_second_is_checked_again_before_it_is_saved() {
    let scratch = Scratch::new();
    let ((mut library, actor), mut store, mut order) =
        (library(&scratch, Role::Player), MockDecks::new(), Sequence::new());
    store
        .expect_deck()
        .with(eq(7), eq("d".to_owned()))
        .once()
        .in_sequence(&mut order)
        .returning(|_, _| holding(2));
    store
        .expect_save()
        .withf(|record| record.deck.main.len() == 3)
        .once()
        .in_sequence(&mut order)
        .returning(|_| Ok(Saved::Stale));
    store.expect_deck().once().in_sequence(&mut order).returning(|_, _| holding(3));
    library.decks = Arc::new(store);
    let refused =
        block_on(decks::add(&library, &actor, "d", "effect veiler", 1, false)).unwrap_err();
    assert!(refused.to_string().contains("4 copies"));
}

#[test]
fn a_player_reaches_no_store_or_feed_that_only_administrators_change() {
    let scratch = Scratch::new();
    let (mut library, actor) = library(&scratch, Role::Player);
    (library.cards, library.banlists) =
        (Arc::new(MockCardShelf::new()), Arc::new(MockBanlists::new()));
    let (library, actor, hasher, edit) =
        (&library, &actor, &MockHasher::new(), &CardEdit::default());
    let refusals = block_on(async {
        [
            fetch(library, actor, &MockFeed::new(), "en").await.err(),
            import(library, actor, &[], "en").await.err(),
            add(library, actor, None, edit).await.err(),
            cards::edit(library, actor, "1", edit).await.err(),
            remove(library, actor, "1", true).await.err(),
            define_effect(library, actor, EffectRule::default()).await.err(),
            remove_effect(library, actor, "draw", &[]).await.err(),
            banlists::import(library, actor, Vec::new()).await.err(),
            banlists::remove(library, actor, "a").await.err(),
            accounts::create(library, actor, hasher, "new", Role::Admin, "long enough").await.err(),
            accounts::set_password(library, actor, hasher, "owner", "long enough").await.err(),
            accounts::set_role(library, actor, "seven", Role::Admin).await.err(),
            accounts::remove(library, actor, "other", true).await.err(),
        ]
    });
    assert!(
        refusals.iter().all(|refusal| matches!(refusal, Some(Error::Forbidden(_)))),
        "{refusals:?}"
    );
}

#[test]
fn a_fetch_is_merged_again_if_the_cards_changed_meanwhile() {
    let scratch = Scratch::new();
    let ((mut library, actor), mut shelf, mut feed) =
        (library(&scratch, Role::Admin), MockCardShelf::new(), MockFeed::new());
    feed.expect_fetch().with(eq("fr".to_owned())).once().returning(|_| {
        let (mut batch, mut patch) = (Batch::default(), Patch::default());
        (patch.name, patch.kind) = (Some("Un".to_owned()), Some(CardKind::Spell));
        batch.listings.push(Listing::new(Passcode(1), patch));
        Ok(batch)
    });
    let mut revisions = 1..;
    shelf.expect_snapshot().times(2).returning(move |_| {
        let mut snapshot = Snapshot::default();
        snapshot.revision = revisions.next().unwrap();
        Ok(snapshot)
    });
    shelf
        .expect_apply()
        .withf(|_, changes| changes.put.len() == 1)
        .times(2)
        .returning(|revision, _| Ok(revision == 2));
    library.cards = Arc::new(shelf);
    assert_eq!(block_on(fetch(&library, &actor, &feed, "fr")).unwrap().added, 1);
}

#[test]
fn only_the_hash_of_a_password_reaches_the_store() {
    let scratch = Scratch::new();
    let ((mut library, actor), mut store, mut hasher) =
        (library(&scratch, Role::Admin), MockAccounts::new(), MockHasher::new());
    hasher
        .expect_hash()
        .with(eq("long enough".to_owned()))
        .once()
        .returning(|_| Ok("hashed".to_owned()));
    store.expect_account().returning(|_| Ok(None));
    let stored =
        store.expect_create().with(eq("New".to_owned()), eq(Role::Player), eq("hashed".to_owned()));
    stored.once().returning(|name, role, _| Ok(Some(Account::new(8, &name, role))));
    library.accounts = Arc::new(store);
    assert!(
        block_on(accounts::create(&library, &actor, &hasher, "New", Role::Player, "short"))
            .is_err()
    );
    assert_eq!(
        block_on(accounts::create(&library, &actor, &hasher, " New ", Role::Player, "long enough"))
            .unwrap()
            .id,
        8
    );
}

#[test]
fn a_banlist_is_found_by_a_part_that_only_one_name_has() {
    let scratch = Scratch::new();
    let ((mut library, actor), mut lists, mut store) =
        (library(&scratch, Role::Player), MockBanlists::new(), MockDecks::new());
    store.expect_deck().returning(|_, _| holding(1));
    lists.expect_banlists().returning(|| {
        Ok(["2005 GOAT", "2026 TCG"].map(|name| Summary::new(name, ListKind::Whitelist, 0)).into())
    });
    lists.expect_banlist().returning(|name| {
        Ok((name == "2005 GOAT").then(|| Banlist::new(&name, ListKind::Whitelist)))
    });
    (library.decks, library.banlists) = (Arc::new(store), Arc::new(lists));
    let mut choice = FormatChoice::default();
    choice.banlist = Some("goat".to_owned());
    assert!(
        block_on(decks::validate(&library, &actor, "d", &choice, "en"))
            .unwrap()
            .violations
            .contains(&Violation::NotListed(VEILER))
    );
    choice.banlist = Some("20".to_owned());
    assert!(block_on(decks::validate(&library, &actor, "d", &choice, "en")).is_err());
}

#[test]
fn a_code_that_another_writer_has_just_taken_is_refused() {
    let scratch = Scratch::new();
    let ((mut library, actor), mut store, mut order) =
        (library(&scratch, Role::Admin), MockStrategies::new(), Sequence::new());
    let draft =
        |name| Strategy::new("s", name, vec!["draw".to_owned()], Ratios::new([1, 1, 1]).unwrap());
    store.expect_strategies().once().in_sequence(&mut order).returning(|| Ok(Vec::new()));
    store
        .expect_swap()
        .with(eq(vec![]), eq(vec![draft("Mine")]))
        .once()
        .in_sequence(&mut order)
        .returning(|_, _| Ok(false));
    store
        .expect_strategies()
        .once()
        .in_sequence(&mut order)
        .returning(move || Ok(vec![draft("Theirs")]));
    library.strategies = Arc::new(store);
    assert!(
        block_on(strategies::create(&library, &actor, &[draft("Mine")], false))
            .unwrap_err()
            .to_string()
            .contains("Theirs")
    );
}
