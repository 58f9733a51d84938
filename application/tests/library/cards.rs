//! Fetching cards while others write.

use mockall::predicate::eq;
use oddsmith_application::library::cards::{self, Patch, Snapshot};
use oddsmith_application::library::{Library, Role};
use oddsmith_domain::card::CardKind;

use crate::mocks::{MockFeed, MockStore};
use crate::support::{actor, batch_of, run};

#[test]
fn a_fetch_is_merged_again_if_the_cards_changed_meanwhile() {
    let mut feed = MockFeed::new();
    feed.expect_fetch().with(eq("fr".to_owned())).once().returning(|_| {
        let mut patch = Patch::default();
        patch.name = Some("Un".to_owned());
        patch.kind = Some(CardKind::Spell);
        Ok(batch_of(patch))
    });
    // The first snapshot is at revision 1, and by then another writer has made revision 2.
    let mut store = MockStore::new();
    let mut revisions = 1..;
    store.expect_snapshot().times(2).returning(move |_| {
        let mut snapshot = Snapshot::default();
        snapshot.revision = revisions.next().unwrap();
        Ok(snapshot)
    });
    store
        .expect_apply()
        .withf(|_, changes| changes.put.len() == 1)
        .times(2)
        .returning(|revision, _| Ok(revision == 2));

    let tally = run(cards::fetch(&Library::new(store), &actor(Role::Admin), &feed, "fr")).unwrap();
    assert_eq!(tally.added, 1);
}
