//! What a player insists on: a deck to complete, cards with a count, and one copy of each.

use oddsmith_domain::card::{Action, CardKind, Need, Passcode, Place};
use oddsmith_domain::deck::{Banlist, ListKind, Section, counted};
use oddsmith_domain::generator::{Generated, GeneratorError, Plan, Recipe};

use super::{
    copies_of, decks, every_plan, forty_cards, including, large_pool, plain_pool, reaches, refusal,
    two_combos,
};

#[test]
fn a_deck_to_complete_keeps_each_copy_with_its_artwork_under_every_plan() {
    let mut cards = large_pool();
    let artwork = Passcode(7);
    cards.add_monster("Painted", 4).artworks.push(artwork);
    let plain: Vec<Passcode> =
        cards.add_fillers(7, CardKind::Trap).iter().map(|it| it.id).collect();
    for plan in every_plan() {
        let mut recipe = Recipe::new(plan);
        recipe.start.main = [&plain[1..].repeat(2)[..], &[artwork, cards.id("Painted")]].concat();
        recipe.start.side = vec![plain[0], plain[1]];
        for Generated { deck, .. } in decks(&cards, &recipe) {
            assert_eq!(deck.violations(&recipe.format, &cards), []);
            assert_eq!(deck.side, recipe.start.side);
            for (card, copies) in counted(recipe.start.main.iter().copied()) {
                assert!(copies_of(&deck.main, card) >= copies as usize);
            }
        }
    }
}

#[test]
fn a_main_deck_that_is_complete_stays_as_it_is() {
    let cards = plain_pool();
    let mut recipe = Recipe::new(Plan::Random);
    recipe.start.main = cards.0[..22].iter().flat_map(|card| [card.id; 2]).collect();
    for Generated { mut deck, .. } in decks(&cards, &recipe) {
        deck.main.sort();
        assert_eq!(deck.main, recipe.start.main);
    }
}

#[test]
fn a_count_is_kept_to_even_where_the_pool_is_tight() {
    let mut cards = plain_pool();
    cards.0.truncate(15);
    for count in 1..=3 {
        let mut recipe = forty_cards(Plan::Random);
        recipe.counts.insert(cards.0[0].id, count);
        for Generated { deck, .. } in decks(&cards, &recipe) {
            assert_eq!(copies_of(&deck.main, cards.0[0].id), count as usize);
        }
    }
}

#[test]
fn a_dead_card_that_is_included_is_kept_and_reported() {
    let mut cards = plain_pool();
    reaches(cards.add("Call", CardKind::Spell), Action::Add, Place::Deck, Need::Level(9, 9));
    for generated in decks(&cards, &including(&cards, "Call")) {
        assert_eq!(generated.stranded, [cards.id("Call")]);
    }
}

#[test]
fn a_pool_that_only_dead_cards_would_fill_is_refused() {
    let mut cards = plain_pool();
    cards.0.truncate(12);
    for spell in cards.add_fillers(9, CardKind::Spell) {
        reaches(spell, Action::Add, Place::Deck, Need::Level(9, 9));
    }
    let unusable = GeneratorError::Unusable { needed: 40, usable: 36 };
    assert_eq!(refusal(&cards, &Recipe::new(Plan::Random)), unusable);
}

#[test]
fn given_cards_that_cannot_all_be_there_say_why() {
    let cards = plain_pool();
    let (first, name) = (cards.0[0].id, || cards.0[0].name.clone());
    let refused = |change: &dyn Fn(&mut Recipe)| {
        let mut recipe = forty_cards(Plan::Random);
        recipe.start.main = vec![first; 2];
        change(&mut recipe);
        refusal(&cards, &recipe)
    };
    let copies = |copies, limit| GeneratorError::Copies { card: name(), copies, limit };
    assert_eq!(refused(&|recipe| recipe.highlander = true), copies(2, 1));
    assert_eq!(refused(&|recipe| recipe.start.side = vec![first; 2]), copies(4, 3));
    assert_eq!(
        refused(&|recipe| recipe.counts = [(first, 1)].into()),
        GeneratorError::FewerThanHeld { card: name(), asked: 1, held: 2 }
    );
    assert_eq!(
        refused(&|recipe| recipe.counts = cards.0[1..14].iter().map(|it| (it.id, 3)).collect()),
        GeneratorError::Overfull { section: Section::Main, given: 41, most: 40 }
    );
    let mut points = Banlist::new("points", ListKind::Points);
    points.entries.insert(first, 60);
    assert_eq!(
        refused(&|recipe| recipe.format.banlist = Some(points.clone())),
        GeneratorError::Points { points: 120, cap: 100 }
    );
    let mut with_no_role = including(&cards, &name());
    with_no_role.plan = Plan::Strategy(two_combos([45, 35, 20]));
    assert_eq!(refusal(&cards, &with_no_role), GeneratorError::CannotInclude(name()));
}
