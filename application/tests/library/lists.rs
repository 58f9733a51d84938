//! Learning and forgetting a player's lists.

use std::sync::Arc;

use oddsmith_application::Error;
use oddsmith_application::library::decks::{DeckList, Line};
use oddsmith_application::library::lists::{self, ListRecord, MAX_LISTS};
use oddsmith_application::library::{Library, Role};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Deck;

use crate::mocks::{MockLists, MockStore};
use crate::support::{ACCOUNT_ID, actor, refusal, run, spell, supply_cards};

fn library(lists: MockLists) -> Library {
    let mut store = MockStore::new();
    supply_cards(&mut store, vec![spell(1, "One"), spell(2, "Two")]);
    let mut library = Library::new(store);
    library.lists = Some(Arc::new(lists));
    library
}

fn file(passcodes: &[&str]) -> [DeckList; 1] {
    let mut list = DeckList::default();
    list.lines = passcodes.iter().map(|passcode| Line::new(1, None, passcode, 1)).collect();
    [list]
}

fn record(source: &str, main: &[u32]) -> ListRecord {
    let main = main.iter().copied().map(Passcode).collect();
    ListRecord::new("list", source, Deck { main, ..Deck::default() })
}

#[test]
fn a_list_is_stored_in_order_for_its_own_account() {
    let mut store = MockLists::new();
    store.expect_lists().returning(|_| Ok(Vec::new()));
    store
        .expect_add()
        .withf(|owner, lists, _| *owner == ACCOUNT_ID && lists[0].deck == record("", &[1, 2]).deck)
        .once()
        .returning(|_, _, _| Ok(Some(vec![true])));
    let lesson = run(lists::learn(&library(store), &actor(Role::Player), &file(&["2", "1"])));
    assert_eq!(lesson.unwrap().own_lists, 1);
}

#[test]
fn lists_past_the_limit_are_refused() {
    let mut store = MockLists::new();
    store.expect_lists().returning(|_| Ok(Vec::new()));
    store.expect_add().withf(|_, _, most| *most == MAX_LISTS).returning(|_, _, _| Ok(None));
    let error = refusal(lists::learn(&library(store), &actor(Role::Player), &file(&["2", "1"])));
    assert!(matches!(error, Error::TooLarge(_)), "{error:?}");
}

#[test]
fn a_folder_is_forgotten_by_its_whole_name() {
    let mut store = MockLists::new();
    store.expect_lists().returning(|_| {
        Ok(vec![record("decks/goat/a.ydk", &[1, 2]), record("decks/goats/b.ydk", &[2, 2, 1])])
    });
    store
        .expect_forget()
        .withf(|owner, decks| *owner == ACCOUNT_ID && *decks == [record("", &[1, 2]).deck])
        .once()
        .returning(|_, _| Ok(()));
    let wanted = ["./goat/".to_owned()];
    let forgotten = run(lists::forget(&library(store), &actor(Role::Player), &wanted)).unwrap();
    assert_eq!(forgotten.own_lists, 1);
}

#[test]
fn what_is_learnt_holds_the_accounts_lists() {
    let mut store = MockLists::new();
    store.expect_shipped().returning(|| Ok(Arc::default()));
    store
        .expect_lists()
        .withf(|owner| *owner == ACCOUNT_ID)
        .returning(|_| Ok(vec![record("a.ydk", &[1, 2])]));
    let learnt = run(lists::learnt(&library(store), &actor(Role::Player))).unwrap();
    assert_eq!(learnt.together(&spell(1, "One"), &spell(2, "Two")).lists, 1);
}

#[test]
fn a_store_that_keeps_no_lists_knows_none() {
    let (library, player) = (Library::new(MockStore::new()), actor(Role::Player));
    assert_eq!(run(lists::learnt(&library, &player)).unwrap().shipped_lists(), 0);
    let error = refusal(lists::learn(&library, &player, &file(&["2", "1"])));
    assert!(matches!(error, Error::Unavailable(_)), "{error:?}");
}
