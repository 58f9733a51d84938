//! What was read from a card's text comes out of the store as it went in.

use std::ops::Range;
use std::path::Path;

use oddsmith_adapters::sqlite::Store;
use oddsmith_application::Result;
use oddsmith_application::library::CardStore;
use oddsmith_application::library::cards::{Changes, Entry, Query};
use oddsmith_domain::card::{
    Ability, Action, Attribute, Barred, Card, CardKind, CardType, Change, Facts, Filter, Lasts,
    Likeness, Lock, Material, Need, Passcode, Place, Places, Purpose, Race, Reach, Requirement,
    Summoning, Timing,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{assert_mentions, block_on};

const PASSCODE: Passcode = Passcode(7);

fn put(path: &Path, cards: &[Card]) {
    let store = Store::open(path).unwrap();
    let revision = block_on(store.snapshot(Some(Vec::new()))).unwrap().revision;
    let mut changes = Changes::default();
    changes.put.extend(cards.iter().cloned().map(Entry::new));
    assert!(block_on(store.apply(revision, changes)).unwrap());
}

/// The card whose stored JSON has these fields beside its name.
fn stored_as(fields: &str) -> Result<Card> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.db");
    put(&path, &[Card::new(PASSCODE, "Chimera", CardKind::Monster)]);
    let json = format!(r#"{{"id":7,"name":"Chimera","kind":"monster",{fields}}}"#);
    let db = rusqlite::Connection::open(&path).unwrap();
    db.execute("UPDATE cards SET facts = ? WHERE id = 7", [json]).unwrap();
    let cards = block_on(Store::open(&path)?.pool(Query::default()))?;
    Ok(cards.card(PASSCODE).unwrap().clone())
}

fn needs() -> impl Strategy<Value = Vec<Need>> {
    let name = || select(&["", "Number 39: Utopia", "Maxx \"C\"", "Evil★Twin \\ (é|&)\n"][..]);
    let plain = prop_oneof![
        name().prop_map(|name| Need::Name(name.to_owned())),
        name().prop_map(|name| Need::Series(name.to_owned())),
        name().prop_map(|name| Need::Mentions(name.to_owned())),
        any::<(u8, u8)>().prop_map(|(low, high)| Need::Level(low, high)),
        any::<(u8, u8)>().prop_map(|(low, high)| Need::Rank(low, high)),
        any::<(u8, u8)>().prop_map(|(low, high)| Need::Link(low, high)),
        any::<u32>().prop_map(|low| Need::Atk(low, u32::MAX)),
        any::<u32>().prop_map(|high| Need::Def(0, high)),
        select(Race::ALL).prop_map(Need::Race),
        select(Attribute::ALL).prop_map(Need::Attribute),
        select(CardType::ALL).prop_map(Need::Is),
        select(CardType::ALL).prop_map(Need::Not),
        select(CardKind::ALL).prop_map(Need::Kind),
        Just(Need::Itself),
    ];
    let nested = plain.prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            vec(vec(inner.clone(), 0..3), 0..3).prop_map(Need::AnyOf),
            vec(inner, 0..3).prop_map(Need::Except),
        ]
    });
    vec(nested, 0..3).boxed()
}

/// What a reach, a requirement and a lock all have.
fn part() -> impl Strategy<Value = (Places, Filter, Range<usize>)> {
    let places = vec(select(Place::ALL), 0..4).prop_map(Places::from_iter);
    (places, needs(), any::<bool>(), 0..2000_usize, 0..2000_usize)
        .prop_map(|(places, needs, asks_more, start, length)| {
            let mut filter = Filter::new(needs);
            filter.asks_more = asks_more;
            (places, filter, start..start + length)
        })
        .boxed()
}

fn ability() -> impl Strategy<Value = Ability> {
    let reach = (select(Action::ALL), part(), any::<(u8, bool, bool)>()).prop_map(
        |(action, (from, cards, words), rest)| {
            let mut reach = Reach::new(action, from, cards);
            (reach.count, reach.is_optional, reach.ignores_conditions) = rest;
            reach.words = words;
            reach
        },
    );
    let need = (select(Purpose::ALL), part(), any::<u8>()).prop_map(
        |(purpose, (from, cards, words), count)| {
            let mut need = Requirement::new(purpose, from, cards);
            (need.count, need.words) = (count, words);
            need
        },
    );
    let lock = (select(Barred::ALL), select(Lasts::ALL), part()).prop_map(
        |(bars, lasts, (from, cards, words))| {
            let mut lock = Lock::new(bars, cards, lasts);
            (lock.from, lock.words) = (from, words);
            lock
        },
    );
    let lists =
        (vec(reach, 0..3), vec(need, 0..3), vec(lock, 0..2), vec(select(Change::ALL), 0..3));
    (select(Timing::ALL), part(), any::<bool>(), lists).prop_map(
        |(timing, (from, _, words), once_per_turn, lists)| {
            let mut ability = Ability::new(timing, from);
            (ability.reaches, ability.needs, ability.locks, ability.changes) = lists;
            (ability.once_per_turn, ability.words) = (once_per_turn, words);
            ability
        },
    )
}

fn facts() -> impl Strategy<Value = Facts> {
    let material = (any::<(u8, bool)>(), needs(), vec(select(Likeness::ALL), 0..3)).prop_map(
        |((count, or_more), needs, likeness)| {
            let mut material = Material::new(count, needs);
            (material.or_more, material.likeness) = (or_more, likeness);
            material
        },
    );
    (vec(ability(), 0..4), vec(material, 0..3), needs(), select(Summoning::ALL)).prop_map(|read| {
        let mut facts = Facts::default();
        (facts.abilities, facts.materials, facts.supports, facts.summoning) = read;
        facts
    })
}

/// There are enough cards for a pool to be decoded in several batches.
#[test]
fn whatever_is_read_from_a_text_is_kept() {
    let (facts, mut runner) = (facts(), TestRunner::deterministic());
    let card = |id| {
        let mut card = Card::new(Passcode(id), &format!("Chimera {id}"), CardKind::Monster);
        card.facts = facts.new_tree(&mut runner).unwrap().current();
        card
    };
    let cards: Vec<Card> = (1..=700).map(card).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.db");
    put(&path, &cards);
    let pool = block_on(Store::open(&path).unwrap().pool(Query::default())).unwrap();
    for card in &cards {
        assert_eq!(pool.card(card.id), Some(card));
    }
}

#[test]
fn the_needs_that_earlier_releases_stored_are_read() {
    let fields = r#""supports":["race:fish"],"materials":[[2,["level:1-4","not:token"]]]"#;
    let facts = stored_as(fields).unwrap().facts;
    assert_eq!(facts.supports, [Need::Race(Race::Fish)]);
    let needs = vec![Need::Level(1, 4), Need::Not(CardType::Token)];
    assert_eq!(facts.materials, [Material::new(2, needs)]);
}

#[test]
fn a_stored_need_of_an_unknown_kind_is_an_error_and_not_a_level() {
    let error = stored_as(r#""supports":["grade:1-4"]"#).unwrap_err();
    assert_mentions(&error.to_string(), "unknown need grade:1-4");
}

#[test]
fn a_packed_text_that_is_damaged_is_an_error() {
    // One need, of kind 2, from 1 to 4.
    assert_eq!(stored_as(r#""works_with":"1214""#).unwrap().facts.supports, [Need::Level(1, 4)]);
    let endless = "1f".repeat(50_000);
    for text in ["121", "12144", "1v", "12 4", "------v", "101é", &endless] {
        let error = stored_as(&format!(r#""works_with":"{text}""#)).unwrap_err();
        assert_mentions(&error.to_string(), "a stored value is damaged");
    }
}

/// A term is stored as its place in its list, so a new one has to come last.
#[test]
fn stored_terms_keep_their_places() {
    macro_rules! begins {
        ($($kind:ty: $ids:literal,)*) => {$(
            let ids: Vec<_> = <$kind>::ALL.iter().map(|term| term.id()).collect();
            assert!(ids.join(" ").starts_with($ids), "{ids:?}");
        )*};
    }
    begins! {
        Action: "add special-summon normal-summon fusion-summon ritual-summon material-summon \
            send set place banish stack",
        Attribute: "earth water fire wind light dark divine",
        Barred: "summon special-summon normal-summon activate graveyard second-attribute \
            second-race same-race",
        CardKind: "monster spell trap",
        CardType: "ritual fusion synchro xyz link pendulum flip gemini spirit toon union tuner \
            token normal effect special-only quick-play continuous equip field counter",
        Change: "level tuner race attribute name control",
        Lasts: "rest-of-turn turn while-face-up duel",
        Likeness: "same-name same-level same-race same-attribute different-names different-levels \
            different-races different-attributes",
        Place: "hand deck deck-top extra field graveyard banished opponent",
        Purpose: "have event target discard tribute send banish reveal return material \
            summoned-by",
        Race: "warrior spellcaster fairy fiend zombie machine aqua pyro rock winged-beast plant \
            insect thunder dragon beast beast-warrior dinosaur fish sea-serpent reptile psychic \
            divine-beast creator-god wyrm cyberse illusion",
        Timing: "played main-phase quick summoned normal-summoned special-summoned triggered \
            continuous own-summon",
    }
}
