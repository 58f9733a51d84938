//! A collection, against a mock of its store.

use std::sync::Arc;

use mockall::Sequence;
use mockall::predicate::eq;
use oddsmith_application::library::collection::{self, Import, Merge};
use oddsmith_application::library::decks::{DeckList, Line};
use oddsmith_application::library::{Library, Role};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Collection;

use crate::mocks::{MockCollections, MockStore};
use crate::support::{ACCOUNT_ID, actor, refusal, run, spell, supply_cards};

fn copies(count: u32) -> Collection {
    Collection::from_iter([(Passcode(1), count)])
}

fn one_more_gift(library: &Library) -> impl Future<Output = oddsmith_application::Result<usize>> {
    let mut list = DeckList::default();
    list.lines.push(Line::new(1, None, "1", 1));
    let mut options = Import::default();
    options.merge = Merge::Add;
    let player = actor(Role::Player);
    async move { Ok(collection::import(library, &player, &[list], options).await?.size.copies) }
}

fn library() -> Library {
    let mut store = MockStore::new();
    supply_cards(&mut store, vec![spell(1, "Gift")]);
    Library::new(store)
}

#[test]
fn a_change_starts_again_from_what_another_writer_left() {
    let mut store = MockCollections::new();
    let mut order = Sequence::new();
    for (found, is_current) in [(2, false), (5, true)] {
        let read = store.expect_collection().with(eq(ACCOUNT_ID)).once().in_sequence(&mut order);
        read.returning(move |_| Ok(copies(found)));
        let write = store.expect_replace().once().in_sequence(&mut order);
        write.with(eq(ACCOUNT_ID), eq(copies(found)), eq(copies(found + 1)));
        write.returning(move |_, _, _| Ok(is_current));
    }
    let mut library = library();
    library.collections = Some(Arc::new(store));
    assert_eq!(run(one_more_gift(&library)).unwrap(), 6);
}

#[test]
fn a_store_that_keeps_no_collections_says_so() {
    let error = refusal(one_more_gift(&library()));
    assert!(error.to_string().contains("keeps no collections"), "{error}");
}
