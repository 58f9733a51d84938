//! The advice, and what ships for it, against the real lists that it was learnt from.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::cards::Query;
use oddsmith_application::library::{Cards, Library, accounts, lists};
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Format, Section};
use oddsmith_domain::learnt::{Adviser, Learnt, List, Ranker, Tally};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use crate::library::real_pool;
use crate::support::{Scratch, block_on, data, list};

const SUGGESTIONS: usize = 20;
const FLOOR: f64 = 0.63;
const MOST_BYTES: usize = 3_000_000;

pub fn corpus() -> Vec<Deck> {
    let deck = |row: &str| {
        let passcode = |word: &str| Passcode(word.parse().unwrap());
        let mut cells = row.split('\t').map(|it| it.split_whitespace().map(passcode).collect());
        let mut section = || cells.next().unwrap();
        Deck { main: section(), extra: section(), side: section() }
    };
    fs::read_to_string(data("decks/corpus.tsv")).unwrap().lines().skip(1).map(deck).collect()
}

fn open(scratch: &Scratch) -> (Library, Cards) {
    let library = Library::new(Store::open(&scratch.path("store.db")).unwrap());
    let pool = block_on(library.cards.pool(Query::default())).unwrap();
    (library, pool)
}

/// Takes a quarter of the different cards out of a deck, and gives them.
fn hide_a_quarter(deck: &mut Deck, random: &mut ChaCha8Rng) -> Vec<Passcode> {
    let mut hidden = Vec::from_iter(BTreeSet::from_iter(deck.all()));
    hidden.shuffle(random);
    hidden.truncate(hidden.len() / 4);
    for &section in Section::ALL {
        deck.section_mut(section).retain(|card| !hidden.contains(card));
    }
    hidden
}

/// The lists that training set aside are asked about pile by pile. Each pile has the tally of all
/// the other lists, which is so nearly as full as the shipped one.
#[test]
#[ignore = "needs ../shared/data"]
fn the_hidden_cards_of_unseen_lists_are_found() {
    const PILES: usize = 6;
    let (_, pool) = open(&real_pool());
    let decks = corpus();
    let lists: Vec<List> = decks.iter().map(|deck| List::new(deck, &*pool)).collect();
    let set_aside = Vec::from_iter((0..decks.len()).step_by(Ranker::SET_ASIDE_ONE_IN));
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut found = [0.0; 2];
    for pile in set_aside.chunks(set_aside.len().div_ceil(PILES)) {
        let is_unlike = |list: &&List| pile.iter().all(|&it| !lists[it].is_near_copy_of(list));
        let tally = Tally::to_share(&Vec::from_iter(lists.iter().filter(is_unlike).cloned()));
        let learnt = Learnt::new(Arc::new(tally), &[], &*pool);
        let adviser = Adviser::new(&learnt, &*pool);
        for whole in pile.iter().map(|&place| &decks[place]) {
            let without_side = Deck { side: Vec::new(), ..whole.clone() };
            for (found, mut deck) in found.iter_mut().zip([whole.clone(), without_side]) {
                let hidden = hide_a_quarter(&mut deck, &mut random);
                let advice = adviser.advise(&deck, &Format::default(), SUGGESTIONS);
                let passcodes = advice.suggestions.iter().flat_map(|it| it.card.passcodes());
                let hits = passcodes.filter(|card| hidden.contains(card)).count();
                *found += hits as f64 / hidden.len().max(1) as f64 / set_aside.len() as f64;
            }
        }
    }
    println!("found {:.3} with the Side Deck and {:.3} without", found[0], found[1]);
    assert!(found.iter().all(|&share| share >= FLOOR), "{found:?}");
}

/// So the score above, which is taken on the whole pool, is the command's too.
#[test]
#[ignore = "needs ../shared/data"]
fn the_command_loads_enough_cards_to_advise_as_the_whole_pool_does() {
    let scratch = real_pool();
    let (library, pool) = open(&scratch);
    let actor = block_on(accounts::act_as(&library, accounts::OWNER)).unwrap();
    let learnt = block_on(lists::learnt(&library, &actor)).unwrap();
    let adviser = Adviser::new(&learnt, &*pool);
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for mut deck in corpus().into_iter().step_by(200) {
        hide_a_quarter(&mut deck, &mut random);
        let lines =
            |cards: &[Passcode]| String::from_iter(cards.iter().map(|it| format!("{it}\n")));
        let (main, extra, side) = (lines(&deck.main), lines(&deck.extra), lines(&deck.side));
        scratch.write("a.ydk", format!("#main\n{main}#extra\n{extra}!side\n{side}"));
        let printed = scratch.json("deck suggest a.ydk");
        let printed =
            Value::from_iter(list(&printed["suggestions"]).iter().map(|it| it["id"].clone()));
        let advice = adviser.advise(&deck, &Format::default(), SUGGESTIONS);
        assert_eq!(
            printed,
            json!(Vec::from_iter(advice.suggestions.iter().map(|it| it.card.id.0)))
        );
    }
}

/// The weights take minutes to train, and move with the reading of texts. The score holds them.
#[test]
#[ignore = "needs ../shared/data"]
fn the_shipped_tally_is_what_the_corpus_gives() {
    let scratch = real_pool();
    scratch.ok("deck learn $DATA/decks/corpus.tsv --pack learnt.pack");
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("adapters/cards/learnt.pack");
    let shipped = fs::read(shipped).unwrap();
    assert!(fs::read(scratch.path("learnt.pack")).unwrap() == shipped, "see docs/suggestions.md");
    assert!(shipped.len() + Ranker::shipped().to_bytes().len() <= MOST_BYTES);
}

/// Such a deck has no card that a list knows, so staples could crowd out all that belongs in it.
#[test]
#[ignore = "needs ../shared/data"]
fn two_cards_of_an_archetype_that_is_newer_than_the_lists_bring_the_rest() {
    let scratch = real_pool();
    let (library, pool) = open(&scratch);
    let actor = block_on(accounts::act_as(&library, accounts::OWNER)).unwrap();
    let learnt = block_on(lists::learnt(&library, &actor)).unwrap();
    let adviser = Adviser::new(&learnt, &*pool);
    for archetype in ["K9", "Maliss", "Yummy", "Dracotail"] {
        let is_member = |card: &&Card| card.belongs_to(archetype);
        let monsters = pool.cards().into_iter().filter(|it| it.is_monster() && !it.is_extra());
        let main = monsters.filter(is_member).take(2).flat_map(|card| [card.id; 3]).collect();
        let advice = adviser.advise(&Deck { main, ..Deck::default() }, &Format::default(), 5);
        let members = advice.suggestions.iter().map(|it| it.card).filter(is_member).count();
        assert!(members >= 4, "{archetype}: {members}");
    }
}
