//! The limit on copies, as a deck and its store keep it.

use mockall::Sequence;
use mockall::predicate::eq;
use oddsmith_application::library::cards::{Found, Snapshot};
use oddsmith_application::library::decks::{self, Saved};
use oddsmith_application::library::{Library, Role};
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Violation};

use crate::mocks::{MockRepository, MockStore};
use crate::support::{ACCOUNT_ID, DECK_NAME, actor, deck_of, refusal, spell, supply_cards};

/// A mock can return only a reference that lives for ever.
fn leaked(card: Card) -> &'static Card {
    Box::leak(Box::new(card))
}

#[test]
fn a_deck_asks_its_repository_what_a_card_counts_as() {
    let original = spell(1, "One");
    let mut twin = spell(2, "Twin");
    twin.alias = Some(original.id);
    let mut cards = MockRepository::new();
    cards.expect_card().with(eq(Passcode(1))).return_const(Some(leaked(original)));
    cards.expect_card().with(eq(Passcode(2))).return_const(Some(leaked(twin)));

    let mut deck = Deck { side: vec![Passcode(1); 3], ..Deck::default() };
    assert_eq!(
        deck.add(Passcode(2), 1, false, &cards),
        Err(Violation::Copies { card: Passcode(1), copies: 4, limit: 3 })
    );
}

#[test]
fn a_change_that_comes_second_is_checked_again_before_it_is_saved() {
    let mut store = MockStore::new();
    supply_cards(&mut store, vec![spell(1, "Small Gift")]);
    store.expect_snapshot().returning(|_| Ok(Snapshot::default()));
    store.expect_search().returning(|_| {
        let mut found = Found::default();
        found.total = 1;
        found.cards.push(spell(1, "Small Gift"));
        Ok(found)
    });

    // The deck has two copies when it is read, and another writer adds the third first.
    let mut order = Sequence::new();
    store
        .expect_deck()
        .with(eq(ACCOUNT_ID), eq(DECK_NAME.to_owned()))
        .once()
        .in_sequence(&mut order)
        .returning(|_, _| Ok(Some(deck_of(vec![Passcode(1); 2]))));
    store
        .expect_save()
        .withf(|record| record.deck.main.len() == 3)
        .once()
        .in_sequence(&mut order)
        .returning(|_| Ok(Saved::Stale));
    store
        .expect_deck()
        .once()
        .in_sequence(&mut order)
        .returning(|_, _| Ok(Some(deck_of(vec![Passcode(1); 3]))));

    let library = Library::new(store);
    let error = refusal(decks::add(&library, &actor(Role::Player), DECK_NAME, "gift", 1, false));
    assert!(error.to_string().contains("4 copies"), "{error}");
}
