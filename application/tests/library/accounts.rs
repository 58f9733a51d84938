//! Accounts, and what a player may not do.

use mockall::predicate::eq;
use oddsmith_application::Error;
use oddsmith_application::library::accounts::{self, Account};
use oddsmith_application::library::cards::{self, CardEdit, EffectRule};
use oddsmith_application::library::strategies::{self, StrategyEdit};
use oddsmith_application::library::{Library, Role, banlists};

use crate::mocks::{MockFeed, MockHasher, MockStore};
use crate::support::{ACCOUNT_NAME, actor, refusal, run};

const PASSWORD: &str = "long enough";

#[test]
fn a_player_reaches_no_store_or_feed_that_only_administrators_change() {
    let library = &Library::new(MockStore::new());
    let player = &actor(Role::Player);
    let hasher = &MockHasher::new();
    let refusals = [
        refusal(cards::fetch(library, player, &MockFeed::new(), "en")),
        refusal(cards::import(library, player, &[], "en")),
        refusal(cards::add(library, player, None, &CardEdit::default())),
        refusal(cards::edit(library, player, "1", &CardEdit::default())),
        refusal(cards::remove(library, player, "1", true)),
        refusal(cards::define_effect(library, player, EffectRule::default())),
        refusal(cards::remove_effect(library, player, "draw", &[])),
        refusal(cards::stats(library, player)),
        refusal(banlists::import(library, player, Vec::new())),
        refusal(banlists::remove(library, player, "a")),
        refusal(strategies::create(library, player, &[], true)),
        refusal(strategies::edit(library, player, "a", StrategyEdit::default())),
        refusal(strategies::remove(library, player, "a")),
        refusal(accounts::list(library, player)),
        refusal(accounts::create(library, player, hasher, "new", Role::Admin, PASSWORD)),
        refusal(accounts::set_password(library, player, hasher, "owner", PASSWORD)),
        refusal(accounts::set_role(library, player, ACCOUNT_NAME, Role::Admin)),
        refusal(accounts::remove(library, player, "other", true)),
    ];
    for error in refusals {
        assert!(matches!(error, Error::Forbidden(_)), "{error:?}");
    }
}

#[test]
fn only_the_hash_of_a_password_reaches_the_store() {
    let mut hasher = MockHasher::new();
    hasher.expect_hash().with(eq(PASSWORD.to_owned())).once().returning(|_| Ok("hashed".into()));
    let mut store = MockStore::new();
    store.expect_account().returning(|_| Ok(None));
    store
        .expect_create()
        .with(eq("New".to_owned()), eq(Role::Player), eq("hashed".to_owned()))
        .once()
        .returning(|name, role, _| Ok(Some(Account::new(8, &name, role))));
    let library = Library::new(store);
    let admin = actor(Role::Admin);
    let create =
        |name, password| accounts::create(&library, &admin, &hasher, name, Role::Player, password);

    assert_eq!(refusal(create("New", "short")).to_string(), "a password has 8 to 1000 characters");
    assert_eq!(run(create(" New ", PASSWORD)).unwrap().id, 8);
}
