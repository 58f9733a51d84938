//! Decks of an archetype: from made-up lists, and from text alone.

use std::collections::BTreeSet;
use std::sync::Arc;

use oddsmith_domain::card::{Action, CardKind, CardType, Material, Need, Passcode, Place};
use oddsmith_domain::deck::{Banlist, Deck, ListKind};
use oddsmith_domain::generator::{Generated, Generator, Origin, Plan, Reason, Recipe};
use oddsmith_domain::learnt::{Learnt, Tally};
use oddsmith_domain::strategy::Role;

use super::{SEEDS, copies_of, decks, decks_holding, forty_cards, large_pool, reaches, two_combos};
use crate::cards::{CardList, strings};
use crate::support::SeededChance;

/// The cards of the large pool, and two archetypes with a core, two builds and a Link each.
fn pool() -> CardList {
    let mut cards = large_pool();
    for archetype in ["Owl", "Fox"] {
        for (part, count) in [("Core", 4), ("Day", 5), ("Night", 5)] {
            for number in 0..count {
                cards.add_monster(&format!("{archetype} {part} {number}"), 4).archetypes =
                    strings(&[archetype]);
            }
        }
        let materials = [Material::new(1, vec![Need::Series(archetype.into())])];
        cards.add_extra(&format!("{archetype} Link"), CardType::Link, 1, &materials).archetypes =
            strings(&[archetype]);
    }
    for number in 0..8 {
        cards.add(&format!("Answer {number}"), CardKind::Spell);
    }
    cards
}

fn named(cards: &CardList, start: &str) -> Vec<Passcode> {
    cards.0.iter().filter(|card| card.name.starts_with(start)).map(|card| card.id).collect()
}

/// Forty lists of each archetype. Each has its core in threes but the last card, its Link twice,
/// one of the two builds, and cards at random. Nine in ten have 40 cards, and the rest 60.
fn lists(cards: &CardList) -> Learnt {
    let mut decks = Vec::new();
    for archetype in ["Owl", "Fox"] {
        for number in 0..40 {
            let core = named(cards, &format!("{archetype} Core"));
            let build = named(cards, &format!("{archetype} {}", ["Day", "Night"][number % 2]));
            let mut main = [core[..3].repeat(3), vec![core[3]], build.repeat(3)].concat();
            let at_random = cards.0[..600].iter().cycle().skip(decks.len() * 7).map(|card| card.id);
            main.extend(at_random.take(if number < 36 { 15 } else { 35 }));
            let extra = named(cards, &format!("{archetype} Link")).repeat(2);
            decks.push(Deck {
                main,
                extra,
                side: named(cards, "Answer")[number % 4..][..5].repeat(3),
            });
        }
    }
    Learnt::new(Arc::new(Tally::default()), &decks, cards)
}

fn of(archetype: &str) -> Recipe {
    let mut recipe = forty_cards(Plan::Random);
    recipe.archetype = Some(archetype.into());
    recipe
}

fn learnt_decks(cards: &CardList, recipe: &Recipe) -> Vec<Generated> {
    let learnt = lists(cards);
    let generator = Generator::with_lists(cards, recipe, &learnt).unwrap();
    (0..SEEDS).map(|seed| generator.generate(&mut SeededChance::new(seed)).unwrap()).collect()
}

fn held_among(deck: &Deck, cards: &[Passcode]) -> usize {
    cards.iter().filter(|card| deck.main.contains(card)).count()
}

#[test]
fn a_deck_has_its_core_in_the_copies_that_lists_play_and_varies_in_the_rest() {
    let cards = pool();
    let decks = learnt_decks(&cards, &of("Owl"));
    for Generated { deck, picks, bases, .. } in &decks {
        let copies = named(&cards, "Owl Core").into_iter().map(|card| copies_of(&deck.main, card));
        assert_eq!(Vec::from_iter(copies), [3, 3, 3, 1]);
        assert_eq!(copies_of(&deck.extra, cards.id("Owl Link")), 2);
        assert!(
            matches!(&picks[0].reason, Reason::Played(share, Some(name)) if share.lists == 40 && name == "Owl")
        );
        assert_eq!((bases[0].lists, bases[0].core, bases[0].core_left_out.len()), (40, 5, 0));
    }
    let different: BTreeSet<_> = decks.iter().map(|generated| &generated.deck.main).collect();
    assert!(different.len() as u64 >= SEEDS * 9 / 10);
}

#[test]
fn a_deck_follows_one_build_and_not_the_average_of_two() {
    let cards = pool();
    let builds = ["Owl Day", "Owl Night"].map(|build| named(&cards, build));
    let decks = learnt_decks(&cards, &of("Owl"));
    let held = decks.iter().map(|it| builds.each_ref().map(|build| held_among(&it.deck, build)));
    let held: Vec<[usize; 2]> = held.collect();
    let whole =
        |build: usize| held.iter().filter(|it| it[build] == 5 && it[1 - build] <= 1).count();
    assert!(whole(0) >= 5 && whole(1) >= 5 && whole(0) + whole(1) >= 24, "{held:?}");
}

#[test]
fn sizes_are_as_likely_as_in_the_lists() {
    let cards = pool();
    let (recipe, learnt) = (Recipe::new(Plan::Random), lists(&cards));
    let generator = Generator::with_lists(&cards, &recipe, &learnt).unwrap();
    let size = |seed| generator.generate(&mut SeededChance::new(seed)).unwrap().deck.main.len();
    // 72 of 80 lists, and one more for each of the 21 sizes, make 72%.
    let of_forty = (0..200).filter(|&seed| size(seed) == 40).count();
    assert!((125..=165).contains(&of_forty), "{of_forty}");
}

#[test]
fn a_forbidden_card_of_the_core_is_left_out_and_named() {
    let cards = pool();
    let forbidden = cards.id("Owl Core 1");
    let mut list = Banlist::new("list", ListKind::Limits);
    list.entries.insert(forbidden, 0);
    let mut recipe = of("Owl");
    recipe.format.banlist = Some(list);
    for Generated { deck, bases, .. } in learnt_decks(&cards, &recipe) {
        assert_eq!(held_among(&deck, &named(&cards, "Owl Core")), 3);
        assert_eq!(bases[0].core_left_out, [forbidden]);
    }
}

#[test]
fn each_of_two_archetypes_gets_its_core() {
    let cards = pool();
    let mut recipe = of("Owl");
    recipe.other_archetypes = strings(&["Fox"]);
    for Generated { deck, .. } in learnt_decks(&cards, &recipe) {
        for archetype in ["Owl", "Fox"] {
            assert_eq!(held_among(&deck, &named(&cards, &format!("{archetype} Core"))), 4);
            assert!(deck.extra.contains(&cards.id(&format!("{archetype} Link"))));
        }
    }
}

#[test]
fn a_core_with_no_role_takes_only_the_card_that_each_ratio_can_spare() {
    let cards = pool();
    let strategy = two_combos([45, 35, 20]);
    let mut recipe = of("Owl");
    recipe.plan = Plan::Strategy(strategy.clone());
    for Generated { deck, .. } in learnt_decks(&cards, &recipe) {
        let main = cards.each(&deck.main);
        let count = |&role: &Role| main.iter().filter(|it| strategy.role(it) == Some(role)).count();
        assert_eq!(Vec::from_iter(Role::ALL.iter().map(count)), [17, 13, 7]);
        assert_eq!(held_among(&deck, &named(&cards, "Owl Core")), 3);
    }
}

#[test]
fn a_side_deck_has_fifteen_of_the_cards_that_lists_side() {
    let cards = pool();
    let mut recipe = of("Owl");
    assert!(learnt_decks(&cards, &recipe).iter().all(|it| it.deck.side.is_empty()));
    recipe.side = true;
    for Generated { deck, .. } in learnt_decks(&cards, &recipe) {
        assert_eq!(deck.side.len(), 15);
        assert!(cards.each(&deck.side).iter().all(|card| card.name.starts_with("Answer")));
    }
}

#[test]
fn a_deck_to_complete_tells_its_archetype_and_its_build() {
    let cards = pool();
    let mut recipe = forty_cards(Plan::Random);
    recipe.start.main = named(&cards, "Fox Night")[..3].to_vec();
    for Generated { deck, bases, .. } in learnt_decks(&cards, &recipe) {
        assert_eq!(
            (bases.len(), &*bases[0].archetype, bases[0].origin),
            (1, "Fox", Origin::Inferred)
        );
        assert_eq!(held_among(&deck, &named(&cards, "Fox Core")), 4);
        assert_eq!(held_among(&deck, &named(&cards, "Fox Night")), 5);
    }
}

#[test]
fn text_alone_brings_what_finds_the_members_and_what_they_need_but_no_lookalike() {
    let mut cards = pool();
    reaches(
        cards.add("Hoot", CardKind::Spell),
        Action::Add,
        Place::Deck,
        Need::Series("Owl".into()),
    );
    reaches(cards.named("Owl Core 0"), Action::Add, Place::Deck, Need::Name("Perch".into()));
    cards.add("Perch", CardKind::Spell);
    reaches(
        cards.add("Owlet Call", CardKind::Spell),
        Action::Add,
        Place::Deck,
        Need::Series("Owlet".into()),
    );
    cards.add_monster("Owlet", 4);
    let mut recipe = of("Owl");
    recipe.include.push(cards.id("Owl Core 0"));

    let decks = decks(&cards, &recipe);
    assert_eq!(decks_holding(&decks, cards.id("Perch")), SEEDS);
    assert!(decks_holding(&decks, cards.id("Hoot")) >= SEEDS * 9 / 10);
    assert_eq!(decks_holding(&decks, cards.id("Owlet Call")), 0);
    assert!(decks.iter().all(|it| it.deck.extra.contains(&cards.id("Owl Link"))));
}
