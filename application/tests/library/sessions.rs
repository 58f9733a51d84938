//! Logging in and out, against a mock of the store of sessions.

use mockall::Sequence;
use mockall::predicate::eq;
use oddsmith_application::Error;
use oddsmith_application::library::accounts::Account;
use oddsmith_application::library::sessions::{self, Ticket};
use oddsmith_application::library::{Library, Role};

use crate::mocks::{MockHasher, MockStore};
use crate::support::{ACCOUNT_ID, ACCOUNT_NAME, actor, refusal, run};

const DIGEST: &str = "digest of the token";
const NOW: i64 = 1_000;
/// Fourteen days later.
const END: i64 = NOW + 1_209_600;
const PASSWORD: &str = "correct horse";
const WRONG: &str = "the name or the password is wrong";

fn ticket_at(now: i64) -> Ticket {
    Ticket::new(DIGEST.to_owned(), now)
}

fn hash_of(password: &str) -> String {
    format!("hash of {password}")
}

fn account_with(password: &str) -> Account {
    let mut account = Account::new(ACCOUNT_ID, ACCOUNT_NAME, Role::Player);
    account.hash = Some(hash_of(password));
    account
}

/// A store whose one account has [`PASSWORD`].
fn store_with_account() -> MockStore {
    let mut store = MockStore::new();
    store
        .expect_account()
        .returning(|name| Ok((name == ACCOUNT_NAME).then(|| account_with(PASSWORD))));
    store
}

/// A hasher that has to be asked about just one password.
fn hasher() -> MockHasher {
    let mut hasher = MockHasher::new();
    hasher.expect_hash().returning(|password| Ok(hash_of(&password)));
    hasher.expect_verify().once().returning(|password, hash| Ok(hash == Some(hash_of(&password))));
    hasher
}

#[test]
fn logging_in_opens_a_session_of_two_weeks() {
    let mut store = store_with_account();
    store
        .expect_open()
        .with(eq(DIGEST.to_owned()), eq(account_with(PASSWORD)), eq(NOW), eq(END))
        .once()
        .returning(|_, _, _, _| Ok(true));
    let library = Library::new(store);
    run(sessions::log_in(&library, &hasher(), ACCOUNT_NAME, PASSWORD, ticket_at(NOW))).unwrap();
}

#[test]
fn an_unknown_name_and_a_wrong_password_cost_the_same_and_open_nothing() {
    let library = Library::new(store_with_account());
    for (name, password) in [("nobody", PASSWORD), (ACCOUNT_NAME, "wrong horse")] {
        let error = refusal(sessions::log_in(&library, &hasher(), name, password, ticket_at(NOW)));
        assert!(matches!(&error, Error::Forbidden(message) if message == WRONG), "{error:?}");
    }
}

#[test]
fn a_password_that_changes_while_it_is_checked_lets_no_one_in() {
    let mut store = store_with_account();
    store.expect_open().once().returning(|_, _, _, _| Ok(false));
    let library = Library::new(store);
    let error =
        refusal(sessions::log_in(&library, &hasher(), ACCOUNT_NAME, PASSWORD, ticket_at(NOW)));
    assert_eq!(error.to_string(), WRONG);
}

#[test]
fn a_session_is_resumed_until_the_store_finds_it_expired() {
    let mut store = MockStore::new();
    store
        .expect_holder()
        .with(eq(DIGEST.to_owned()), eq(END - 1))
        .once()
        .returning(|_, _| Ok(Some(account_with(PASSWORD))));
    store.expect_holder().with(eq(DIGEST.to_owned()), eq(END)).once().returning(|_, _| Ok(None));
    let library = Library::new(store);

    let resume_at = |now| run(sessions::resume(&library, ticket_at(now))).unwrap();
    assert_eq!(resume_at(END - 1), Some(actor(Role::Player)));
    assert_eq!(resume_at(END), None);
}

#[test]
fn logging_out_closes_the_session() {
    let mut store = MockStore::new();
    store.expect_close().with(eq(DIGEST.to_owned())).once().returning(|_| Ok(()));
    run(sessions::log_out(&Library::new(store), ticket_at(NOW))).unwrap();
}

/// Storing a password ends every session of its account, so the new one has to come after.
#[test]
fn a_new_password_is_stored_before_its_session_is_opened() {
    let new = "battery staple";
    let mut store = store_with_account();
    let mut order = Sequence::new();
    store
        .expect_set_password()
        .with(eq(ACCOUNT_ID), eq(hash_of(new)))
        .once()
        .in_sequence(&mut order)
        .returning(|_, _| Ok(()));
    store
        .expect_open()
        .with(eq(DIGEST.to_owned()), eq(account_with(new)), eq(NOW), eq(END))
        .once()
        .in_sequence(&mut order)
        .returning(|_, _, _, _| Ok(true));
    let library = Library::new(store);
    let player = actor(Role::Player);
    run(sessions::change_password(&library, &player, &hasher(), PASSWORD, new, ticket_at(NOW)))
        .unwrap();
}

#[test]
fn a_password_is_not_changed_without_the_current_one() {
    let library = Library::new(store_with_account());
    let player = actor(Role::Player);
    let hasher = hasher();
    let change = sessions::change_password(
        &library,
        &player,
        &hasher,
        "a guess",
        "battery staple",
        ticket_at(NOW),
    );
    assert_eq!(refusal(change).to_string(), WRONG);
}
