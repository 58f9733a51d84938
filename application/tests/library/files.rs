//! Saved files, against a mock of their store.

use std::sync::Arc;

use mockall::predicate::eq;
use oddsmith_application::library::files::{self, FileDraft, FileKind, Filed, SavedFile};
use oddsmith_application::library::{Library, Role};

use crate::mocks::{MockFiles, MockStore};
use crate::support::{ACCOUNT_ID, actor, refusal, run};

fn library(store: MockFiles) -> Library {
    let mut library = Library::new(MockStore::new());
    library.files = Some(Arc::new(store));
    library
}

fn script(size: usize) -> FileDraft {
    let name = "fight.odds".to_owned();
    FileDraft { kind: FileKind::Script, name, bytes: vec![b'1'; size], replaces: None }
}

fn holding_a_script_at(revision: i64) -> MockFiles {
    let mut store = MockFiles::new();
    let file = SavedFile { kind: FileKind::Script, name: script(1).name, revision, size: 1 };
    store.expect_files().with(eq(ACCOUNT_ID)).returning(move |_| Ok(vec![file.clone()]));
    store.expect_contents().returning(|_, _| Ok(Some(script(1).bytes)));
    store
}

#[test]
fn a_file_past_the_limit_never_reaches_the_store() {
    let (library, player) = (library(MockFiles::new()), actor(Role::Player));
    let error = refusal(files::save(&library, &player, script((4 << 20) + 1)));
    assert_eq!(error.to_string(), "fight.odds is past the limit of 4 MiB for a file");
}

#[test]
fn each_refusal_of_the_store_names_its_cause() {
    for (filed, cause) in [
        (Filed::Stale, "was changed or deleted"),
        (Filed::NameTaken, "already have a script called"),
        (Filed::Full, "200 files, of 32 MiB in all"),
    ] {
        let mut store = MockFiles::new();
        store.expect_put_file().once().returning(move |_, _, _| Ok(filed));
        let error = refusal(files::save(&library(store), &actor(Role::Player), script(1)));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn only_the_revision_that_was_seen_is_deleted() {
    let player = actor(Role::Player);
    let mut store = holding_a_script_at(5);
    store.expect_delete_file().with(eq(ACCOUNT_ID), eq(5)).once().returning(|_, _| Ok(true));
    let library = library(store);
    let delete = |seen| files::delete(&library, &player, FileKind::Script, "Fight.odds", seen);
    assert!(refusal(delete(4)).to_string().contains("was changed"));
    assert_eq!(run(delete(5)).unwrap(), script(1));
}
