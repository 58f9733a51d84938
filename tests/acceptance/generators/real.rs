//! Decks from the real pool, held to the check of a deck and to the real lists.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use oddsmith_adapters::SeededChance;
use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::banlists::FormatChoice;
use oddsmith_application::library::{Cards, Library, accounts, decks, lists};
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, FindingKind, Format, Supply};
use oddsmith_domain::generator::{Generator, Plan, Recipe};
use oddsmith_domain::learnt::{Learnt, List, Tally};

use super::{assert_follows, main_cards, plans, pool};
use crate::library::real_pool;
use crate::suggestions::corpus::corpus;
use crate::support::block_on;

/// The different cards of a list's Main and Extra Decks.
type Played = BTreeSet<Passcode>;

struct Real {
    cards: Cards,
    learnt: Learnt,
    /// No list, a list of limits, and a list of points.
    formats: Vec<Format>,
}

impl Real {
    fn new() -> Self {
        let scratch = real_pool();
        scratch.ok(
            "banlist import $DATA/banlists/0TCG.lflist.conf $DATA/banlists/Genesys.lflist.conf",
        );
        scratch.ok("deck new Empty");
        let library = Library::new(Store::open(&scratch.path("store.db")).unwrap());
        let owner = block_on(accounts::act_as(&library, "owner")).unwrap();
        let format = |name: Option<&str>| {
            let mut choice = FormatChoice::default();
            choice.banlist = name.map(str::to_owned);
            block_on(decks::validate(&library, &owner, "empty", &choice, "en")).unwrap().format
        };
        Self {
            cards: pool(&scratch, ""),
            learnt: block_on(lists::learnt(&library, &owner)).unwrap(),
            formats: [None, Some("TCG"), Some("Genesys")].map(format).into(),
        }
    }

    /// Legal decks with no dead card and no lock that hurts.
    fn sound_decks(&self, recipe: &Recipe, seeds: impl Iterator<Item = u64>) -> Vec<Deck> {
        let generator = Generator::with_lists(&*self.cards, recipe, &self.learnt).unwrap();
        let sound_deck = |seed| {
            let case = format!("{:?} {:?} with seed {seed}", recipe.archetype, recipe.plan);
            let deck = generator.generate(&mut SeededChance::new(seed)).expect(&case).deck;
            assert_eq!(deck.violations(&recipe.format, &*self.cards), [], "{case}");
            for finding in Supply::of_deck(&deck, &*self.cards).findings() {
                let is_grave = matches!(finding.kind(), FindingKind::Dead | FindingKind::Lock);
                assert!(!is_grave, "{} in {case}", finding.card().name);
            }
            deck
        };
        seeds.map(sound_deck).collect()
    }

    fn played(&self, deck: &Deck) -> Vec<&Card> {
        deck.main.iter().chain(&deck.extra).filter_map(|&it| self.cards.card(it)).collect()
    }

    /// The decks that have six copies of an archetype's members, for each archetype.
    fn lists_by_archetype(&self, decks: &[Deck]) -> BTreeMap<&str, Vec<Played>> {
        let mut lists: BTreeMap<&str, Vec<Played>> = BTreeMap::new();
        for cards in decks.iter().map(|deck| self.played(deck)) {
            let names = || cards.iter().flat_map(|card| &card.archetypes);
            for name in BTreeSet::from_iter(names()) {
                if names().filter(|other| *other == name).count() >= 6 {
                    lists.entry(name).or_default().push(cards.iter().map(|it| it.id).collect());
                }
            }
        }
        lists
    }
}

/// The share that a deck has of the cards that four fifths of some lists play.
fn share_of_core(deck: &Deck, lists: &[Played]) -> f64 {
    let holders = |card: &&Passcode| lists.iter().filter(|list| list.contains(card)).count();
    let all = BTreeSet::from_iter(lists.iter().flatten());
    let core = Vec::from_iter(all.into_iter().filter(|it| 5 * holders(it) >= 4 * lists.len()));
    let held = core.iter().filter(|card| deck.main.contains(card) || deck.extra.contains(card));
    if core.is_empty() { 1.0 } else { held.count() as f64 / core.len() as f64 }
}

fn of_archetype(name: &str) -> Recipe {
    let mut recipe = Recipe::new(Plan::Random);
    recipe.archetype = Some(name.to_owned());
    recipe
}

fn percent<T>(all: &[T], passes: impl Fn(&T) -> bool) -> usize {
    (200 * all.iter().filter(|it| passes(it)).count() / all.len()).div_ceil(2)
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn archetypes_with_lists_have_their_cores_and_copy_no_list() {
    const ASH_BLOSSOM: Passcode = Passcode(14558127);
    let (real, corpus) = (Real::new(), corpus());
    let mut lists = real.lists_by_archetype(&corpus);
    lists.retain(|_, lists| lists.len() >= 15);
    assert!(lists.len() >= 60);
    let (mut decks, mut nearness) = (Vec::new(), Vec::new());
    for ((name, lists), seed) in lists.into_iter().zip((0..).step_by(2)) {
        let mut recipe = of_archetype(name);
        recipe.side = true;
        for deck in real.sound_decks(&recipe, seed..seed + 2) {
            assert!(share_of_core(&deck, &lists) >= 0.85, "{name}");
            let played: Played = deck.main.iter().chain(&deck.extra).copied().collect();
            let shared = |it: &Played| 100 * (it & &played).len() / (it | &played).len();
            nearness.extend(lists.iter().map(shared).max());
            assert_eq!(deck.side.len(), 15);
            decks.push(deck);
        }
        recipe.format = real.formats[1 + seed as usize / 2 % 2].clone();
        if real.cards.cards().iter().any(|it| it.belongs_to(name) && recipe.format.limit(it) > 0) {
            real.sound_decks(&recipe, seed..=seed);
        }
    }
    let (mean, most) = (nearness.iter().sum::<usize>() / decks.len(), nearness.iter().max());
    println!("{} decks share {mean}% with the nearest list, at most {most:?}", decks.len());
    assert!(most < Some(&100));
    for decks in [&corpus, &decks] {
        let small = percent(decks, |deck| deck.main.len() <= 42);
        let doubles = percent(decks, |it| BTreeSet::from_iter(&it.extra).len() < it.extra.len());
        let has_ash = |deck: &Deck| real.played(deck).iter().any(|card| card.id == ASH_BLOSSOM);
        println!("small {small}%, Extra Deck doubles {doubles}%, Ash {}%", percent(decks, has_ash));
    }
}

/// The cores come from a third of the corpus, and the generator knows only the rest, or no list.
#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn decks_have_the_cores_of_lists_that_were_not_learnt() {
    let (mut real, corpus) = (Real::new(), corpus());
    let unseen = Vec::from_iter(corpus.iter().step_by(3).cloned());
    let as_lists =
        |decks: &[Deck]| Vec::from_iter(decks.iter().map(|it| List::new(it, &*real.cards)));
    let (mut rest, unseen_lists) = (as_lists(&corpus), as_lists(&unseen));
    rest.retain(|list| !unseen_lists.iter().any(|other| other.is_near_copy_of(list)));
    let from_rest = Learnt::new(Arc::new(Tally::to_share(&rest)), &[], &*real.cards);
    for (learnt, least_mean) in [(from_rest, 0.95), (Learnt::default(), 0.5)] {
        real.learnt = learnt;
        let mut lists = real.lists_by_archetype(&unseen);
        lists.retain(|_, lists| lists.len() >= 10);
        let mut shares = Vec::new();
        for ((name, lists), seed) in lists.into_iter().zip((0..).step_by(2)) {
            let decks = real.sound_decks(&of_archetype(name), seed..seed + 2);
            shares.extend(decks.iter().map(|deck| share_of_core(deck, &lists)));
        }
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        let enough = percent(&shares, |&share| share >= 0.85);
        println!("{} decks have {mean:.3} of the core, and {enough}% enough", shares.len());
        assert!(mean >= least_mean, "{mean}");
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn a_borrowed_engine_comes_whole_and_a_small_archetype_comes_with_its_host() {
    const BRANDED_FUSION: Passcode = Passcode(44362883);
    const FALLEN_OF_ALBAZ: Passcode = Passcode(68468459);
    const MIRRORJADE: Passcode = Passcode(44146295);
    const CONQUISTADOR: Passcode = Passcode(20590515);
    let real = Real::new();
    for deck in real.sound_decks(&of_archetype("Shaddoll"), 0..12) {
        let is_whole = deck.main.contains(&FALLEN_OF_ALBAZ) && deck.extra.contains(&MIRRORJADE);
        assert!(is_whole || !deck.main.contains(&BRANDED_FUSION));
    }
    for deck in real.sound_decks(&of_archetype("Exodia"), 0..3) {
        let is_a_part = |card: &&Card| card.belongs_to("Forbidden One");
        assert!(
            BTreeSet::from_iter(real.played(&deck).into_iter().filter(is_a_part).map(|it| it.id))
                .len()
                >= 5
        );
    }
    for deck in real.sound_decks(&of_archetype("Eldlich"), 0..3) {
        assert!(deck.main.contains(&CONQUISTADOR) && deck.extra.len() >= 10);
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn archetypes_with_no_list_are_built_of_their_members() {
    let real = Real::new();
    let listed = real.lists_by_archetype(&corpus());
    let mut members: BTreeMap<&str, usize> = BTreeMap::new();
    for card in real.cards.cards().into_iter().filter(|card| !card.is_extra()) {
        for name in card.archetypes.iter().filter(|name| card.facts.mentions.contains(name)) {
            *members.entry(name).or_default() += 1;
        }
    }
    members.retain(|name, members| *members >= 8 && !listed.contains_key(name));
    assert!(members.len() >= 15);
    for (name, seed) in members.into_keys().zip(0..) {
        let mut recipe = of_archetype(name);
        recipe.size = Some(40);
        recipe.format = real.formats[seed as usize % 2].clone();
        for deck in real.sound_decks(&recipe, seed..seed + 2) {
            let main = main_cards(&deck, &real.cards);
            assert!(main.iter().filter(|card| card.belongs_to(name)).count() >= 12, "{name}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_plan_gives_sound_decks_of_the_sizes_of_real_lists() {
    let real = Real::new();
    let mut sizes = Vec::new();
    for plan in plans().into_iter().chain([Plan::Effects(vec!["burn".to_owned()])]) {
        for format in &real.formats {
            let mut recipe = Recipe::new(plan.clone());
            recipe.format = format.clone();
            let first_seed = sizes.len() as u64;
            for deck in real.sound_decks(&recipe, first_seed..first_seed + 12) {
                assert_follows(&plan, &deck, &real.cards);
                sizes.push(deck.main.len());
            }
        }
    }
    // 81% of the corpus has 42 cards or fewer.
    let small = sizes.iter().filter(|&&size| size <= 42).count();
    assert!((71..=91).contains(&(100 * small / sizes.len())), "{small} of {}", sizes.len());
}
