//! Finding a banlist by name.

use oddsmith_application::Error;
use oddsmith_application::library::banlists::{self, FormatChoice, Summary};
use oddsmith_application::library::{Library, Role, decks};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Banlist, ListKind, Violation};

use crate::mocks::MockStore;
use crate::support::{DECK_NAME, actor, deck_of, refusal, run, spell, supply_cards};

fn under(banlist: &str) -> FormatChoice {
    let mut choice = FormatChoice::default();
    choice.banlist = Some(banlist.to_owned());
    choice
}

#[test]
fn a_banlist_is_found_by_a_part_that_only_one_name_has() {
    let mut store = MockStore::new();
    store.expect_deck().returning(|_, _| Ok(Some(deck_of(vec![Passcode(1)]))));
    supply_cards(&mut store, vec![spell(1, "One")]);
    store.expect_banlists().returning(|| {
        Ok(["2005 GOAT", "2026 TCG"].map(|name| Summary::new(name, ListKind::Whitelist, 0)).into())
    });
    store.expect_banlist().returning(|name| {
        Ok((name == "2005 GOAT").then(|| Banlist::new(&name, ListKind::Whitelist)))
    });
    let library = Library::new(store);
    let player = actor(Role::Player);

    let verdict = run(decks::validate(&library, &player, DECK_NAME, &under("goat"), "en")).unwrap();
    assert!(verdict.violations.contains(&Violation::NotListed(Passcode(1))));

    let error = refusal(decks::validate(&library, &player, DECK_NAME, &under("20"), "en"));
    assert_eq!(error.to_string(), "several banlists match \"20\": 2005 GOAT, 2026 TCG");
}

#[test]
fn a_library_without_banlists_says_so_and_names_no_command() {
    let mut store = MockStore::new();
    store.expect_banlists().returning(|| Ok(Vec::new()));
    let error = refusal(banlists::remove(&Library::new(store), &actor(Role::Admin), "goat"));
    assert!(matches!(error, Error::NotFound(_)), "{error:?}");
    assert_eq!(error.to_string(), "unknown banlist \"goat\"; no list has been imported");
}
