//! What a card needs of other cards comes out of the store as it went in.

use std::path::Path;

use oddsmith_adapters::sqlite::Store;
use oddsmith_application::Result;
use oddsmith_application::library::CardStore;
use oddsmith_application::library::cards::{Changes, Entry};
use oddsmith_domain::card::{Attribute, Card, CardKind, CardType, Material, Need, Passcode, Race};

use crate::support::{assert_mentions, block_on};

const PASSCODE: Passcode = Passcode(7);

fn card_with_needs(needs: &[Need]) -> Card {
    let mut card = Card::new(PASSCODE, "Chimera", CardKind::Monster);
    card.facts.supports = needs.to_vec();
    card.facts.materials = vec![Material::new(2, needs.to_vec())];
    card
}

fn put(path: &Path, card: &Card) {
    let store = Store::open(path).unwrap();
    let revision = block_on(store.snapshot(Some(Vec::new()))).unwrap().revision;
    let mut changes = Changes::default();
    changes.put.push(Entry::new(card.clone()));
    assert!(block_on(store.apply(revision, changes)).unwrap());
}

fn get(path: &Path) -> Result<Card> {
    let cards = block_on(Store::open(path)?.cards(vec![PASSCODE], "en".to_owned()))?;
    Ok(cards.card(PASSCODE).unwrap().clone())
}

#[test]
fn every_kind_of_need_is_kept() {
    let card = card_with_needs(&[
        Need::Name("Number 39: Utopia".to_owned()),
        Need::Series("Blue-Eyes".to_owned()),
        Need::Level(1, 4),
        Need::Race(Race::WingedBeast),
        Need::Attribute(Attribute::Dark),
        Need::Is(CardType::Tuner),
        Need::Not(CardType::Token),
    ]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.db");
    put(&path, &card);
    assert_eq!(get(&path).unwrap(), card);
}

#[test]
fn a_stored_need_of_an_unknown_kind_is_an_error_and_not_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.db");
    put(&path, &card_with_needs(&[Need::Level(1, 4)]));
    let db = rusqlite::Connection::open(&path).unwrap();
    db.execute("UPDATE cards SET facts = replace(facts, 'level:1-4', 'rank:1-4')", []).unwrap();
    assert_mentions(&get(&path).unwrap_err().to_string(), "unknown need rank:1-4");
}
