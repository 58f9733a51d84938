//! Decks from the real pool, held to the check of a deck and to the real lists.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_adapters::SeededChance;
use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::banlists::FormatChoice;
use oddsmith_application::library::{Cards, Library, accounts, decks, lists};
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, FindingKind, Format, Supply};
use oddsmith_domain::generator::{Generator, Plan, Recipe};
use oddsmith_domain::learnt::Learnt;

use super::{assert_follows, main_cards, plans, pool};
use crate::library::real_pool;
use crate::support::{block_on, data};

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

    /// The lists of the corpus that have six copies of an archetype's members, for each archetype.
    fn lists_by_archetype(&self) -> BTreeMap<&str, Vec<Played>> {
        let mut lists: BTreeMap<&str, Vec<Played>> = BTreeMap::new();
        for row in std::fs::read_to_string(data("decks/corpus.tsv")).unwrap().lines().skip(1) {
            let passcodes = row.split('\t').take(2).flat_map(str::split_whitespace);
            let known = |passcode: &str| self.cards.card(Passcode(passcode.parse().unwrap()));
            let cards: Vec<&Card> = passcodes.filter_map(known).collect();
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

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn archetypes_with_lists_have_their_cores_and_copy_no_list() {
    let real = Real::new();
    let mut lists = real.lists_by_archetype();
    lists.retain(|_, lists| lists.len() >= 15);
    assert!(lists.len() >= 60);
    for ((name, lists), seed) in lists.into_iter().zip(0..) {
        let holders = |card: &Passcode| lists.iter().filter(|list| list.contains(card)).count();
        let all = BTreeSet::from_iter(lists.iter().flatten().copied());
        let core: Played =
            all.into_iter().filter(|it| 5 * holders(it) >= 4 * lists.len()).collect();

        let mut recipe = Recipe::new(Plan::Random);
        (recipe.archetype, recipe.side) = (Some(name.to_owned()), true);
        for deck in real.sound_decks(&recipe, seed..seed + 2) {
            let played: Played = deck.main.iter().chain(&deck.extra).copied().collect();
            assert!(100 * core.intersection(&played).count() >= 85 * core.len(), "{name}");
            assert!(!lists.contains(&played), "{name}");
            assert_eq!(deck.side.len(), 15);
        }
        recipe.format = real.formats[1 + seed as usize % 2].clone();
        if real.cards.cards().iter().any(|it| it.belongs_to(name) && recipe.format.limit(it) > 0) {
            real.sound_decks(&recipe, seed..=seed);
        }
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn archetypes_with_no_list_are_built_of_their_members() {
    let real = Real::new();
    let listed = real.lists_by_archetype();
    let mut members: BTreeMap<&str, usize> = BTreeMap::new();
    for card in real.cards.cards().into_iter().filter(|card| !card.is_extra()) {
        for name in card.archetypes.iter().filter(|name| card.facts.mentions.contains(name)) {
            *members.entry(name).or_default() += 1;
        }
    }
    members.retain(|name, members| *members >= 8 && !listed.contains_key(name));
    assert!(members.len() >= 15);
    for (name, seed) in members.into_keys().zip(0..) {
        let mut recipe = Recipe::new(Plan::Random);
        (recipe.archetype, recipe.size) = (Some(name.to_owned()), Some(40));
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
