//! Materials, and the Extra Deck that a generated Main Deck can summon.

use super::{decks, including, plain_pool, reaches};
use crate::cards::{CardList, strings};
use crate::support::SeededChance;
use oddsmith_domain::card::{Action, Attribute, CardKind, CardType, Material, Need, Place, Race};
use oddsmith_domain::deck::{Banlist, ListKind};
use oddsmith_domain::generator::{Generated, Generator, Plan, Reason, Recipe};
use oddsmith_domain::strategy::HAND_TRAP;

fn material(count: u8, needs: &[Need]) -> Material {
    Material::new(count, needs.into())
}

fn named(name: &str) -> Material {
    material(1, &[Need::Name(name.into())])
}

/// A deck of 40 with one copy of each Main Deck card of `cards`, and plain Spells for the rest. The
/// pool is just that large, so the Main Deck is known and only the Extra Deck is left to chance.
fn generate(cards: &CardList, include: &[&str]) -> Generated {
    let mut pool = CardList(cards.0.clone());
    let main_cards = pool.0.iter().filter(|card| !card.is_extra()).count();
    pool.add_fillers(40 - main_cards, CardKind::Spell);
    let mut singles = Banlist::new("singles", ListKind::Limits);
    singles.entries.extend(pool.0.iter().map(|card| (card.id, 1)));

    let mut recipe = Recipe::new(Plan::Random);
    recipe.format.banlist = Some(singles);
    recipe.include = include.iter().map(|name| cards.id(name)).collect();
    Generator::new(&pool, &recipe).unwrap().generate(&mut SeededChance::new(1)).unwrap()
}

/// The names of the Extra Deck, in alphabetical order.
fn extra_deck(cards: &CardList) -> Vec<&str> {
    let extra = cards.each(&generate(cards, &[]).deck.extra);
    extra.into_iter().map(|card| card.name.as_str()).collect()
}

fn add_fuser(cards: &mut CardList, fusions: Need) {
    reaches(cards.add("Fuser", CardKind::Spell), Action::FusionSummon, Place::Extra, fusions);
}

const NONE: [&str; 0] = [];

#[test]
fn a_material_accepts_a_monster_that_meets_every_need() {
    let mut cards = CardList::default();
    let monster = cards.add_monster("Cyber Dragon Core", 2);
    monster.types.push(CardType::Tuner);
    monster.race = Some(Race::Machine);
    monster.attribute = Some(Attribute::Light);
    monster.facts.treated_as = strings(&["Proto Engine"]);
    for (met, unmet) in [
        (Need::Name("Cyber Dragon Core".into()), Need::Name("Cyber Dragon".into())),
        (Need::Name("Proto Engine".into()), Need::Name("Proto".into())),
        (Need::Series("Dragon".into()), Need::Series("Harpie".into())),
        (Need::Series("Proto".into()), Need::Series("Core Proto".into())),
        (Need::Level(2, 4), Need::Level(3, 4)),
        (Need::Level(1, 2), Need::Level(1, 1)),
        (Need::Race(Race::Machine), Need::Race(Race::Dragon)),
        (Need::Attribute(Attribute::Light), Need::Attribute(Attribute::Dark)),
        (Need::Is(CardType::Tuner), Need::Is(CardType::Normal)),
        (Need::Not(CardType::Normal), Need::Not(CardType::Tuner)),
    ] {
        assert!(Material::new(1, vec![met.clone()]).accepts(monster), "{met:?}");
        assert!(!material(1, &[met, unmet.clone()]).accepts(monster), "{unmet:?}");
    }
    assert!(!material(1, &[]).accepts(cards.add("Spell", CardKind::Spell)));
    for frame in [CardType::Xyz, CardType::Link] {
        let without_level = cards.add_extra("No Level", frame, 4, &[]);
        assert!(!material(1, &[Need::Level(4, 4)]).accepts(without_level));
    }
}

#[test]
fn an_xyz_needs_twice_the_monsters_of_its_level_that_it_takes() {
    let mut cards = CardList::default();
    cards.add_extra("Rank 4", CardType::Xyz, 4, &[material(2, &[Need::Level(4, 4)])]);
    cards.add_extra("Rank 5", CardType::Xyz, 5, &[material(2, &[Need::Level(5, 5)])]);
    cards.add_extra("Not understood", CardType::Xyz, 4, &[]);
    cards.add_fillers(3, CardKind::Monster);
    assert_eq!(extra_deck(&cards), NONE);
    cards.add_fillers(1, CardKind::Monster);
    assert_eq!(extra_deck(&cards), ["Rank 4"]);
}

#[test]
fn the_levels_of_a_synchros_materials_add_up_to_its_own() {
    let mut cards = CardList::default();
    for (name, level) in [("Tuner", 2), ("Other Tuner", 2), ("Three", 3), ("Five", 5)] {
        let monster = cards.add_monster(name, level);
        monster.types.extend((level == 2).then_some(CardType::Tuner));
    }
    let materials =
        [material(1, &[Need::Is(CardType::Tuner)]), material(1, &[Need::Not(CardType::Tuner)])];
    for level in 4..=8 {
        cards.add_extra(&format!("Level {level}"), CardType::Synchro, level, &materials);
    }
    assert_eq!(extra_deck(&cards), ["Level 5", "Level 7"]);
}

#[test]
fn a_monster_that_is_not_playable_is_a_material_only_by_name_or_for_a_fusion() {
    let mut cards = CardList::default();
    cards.add_fillers(2, CardKind::Monster);
    let dragon = [material(1, &[Need::Race(Race::Dragon)])];
    for name in ["Giant", "Colossus"] {
        let giant = cards.add_monster(name, 8);
        (giant.race, giant.facts.playable) = (Some(Race::Dragon), false);
    }
    add_fuser(&mut cards, Need::Is(CardType::Fusion));
    cards.add_extra("Link of a Dragon", CardType::Link, 1, &dragon);
    cards.add_extra("Link by name", CardType::Link, 1, &[named("Giant")]);
    cards.add_extra("Fusion", CardType::Fusion, 9, &dragon);
    let extra_deck = |cards: &CardList| generate(cards, &["Giant", "Colossus"]).deck.extra;
    assert_eq!(extra_deck(&cards), ["Fusion", "Link by name"].map(|name| cards.id(name)));

    cards.named("Giant").facts.playable = true;
    cards.named("Colossus").facts.playable = true;
    assert_eq!(extra_deck(&cards).len(), 3);
}

#[test]
fn a_hand_trap_is_not_counted_on_as_a_material() {
    let mut cards = CardList::default();
    cards.add_extra("Rank 4", CardType::Xyz, 4, &[material(2, &[Need::Level(4, 4)])]);
    cards.add_fillers(4, CardKind::Monster)[0].facts.effects = strings(&[HAND_TRAP]);
    assert_eq!(extra_deck(&cards), NONE);
}

#[test]
fn a_monster_that_is_treated_as_a_name_is_the_material_of_that_name() {
    let mut cards = CardList::default();
    cards.add_monster("Core", 2);
    let link = cards.add_extra("Sieger", CardType::Link, 1, &[named("Cyber Dragon")]);
    link.facts.mentions = strings(&["Cyber Dragon"]);
    assert_eq!(extra_deck(&cards), NONE);
    cards.named("Core").facts.treated_as = strings(&["Cyber Dragon"]);
    assert_eq!(extra_deck(&cards), ["Sieger"]);
}

#[test]
fn a_fusion_needs_a_card_that_can_fusion_summon_it() {
    let mut cards = CardList::default();
    cards.add_fillers(2, CardKind::Monster);
    let one_monster = [material(1, &[])];
    cards.add_extra("Wingman", CardType::Fusion, 6, &one_monster).race = Some(Race::Warrior);
    cards.add_extra("Twin Dragon", CardType::Fusion, 8, &one_monster).race = Some(Race::Dragon);
    assert_eq!(extra_deck(&cards), NONE);
    add_fuser(&mut cards, Need::Race(Race::Dragon));
    assert_eq!(extra_deck(&cards), ["Twin Dragon"]);
}

#[test]
fn an_included_fusion_brings_its_materials_and_a_card_that_fuses() {
    let mut cards = plain_pool();
    cards.add_extra("Twin Dragon", CardType::Fusion, 8, &[named("Left"), named("Right")]);
    cards.add_monster("Left", 8).facts.playable = false;
    cards.add_monster("Right", 8).facts.playable = false;
    add_fuser(&mut cards, Need::Is(CardType::Fusion));
    for generated in decks(&cards, &including(&cards, "Twin Dragon")) {
        assert!(generated.deck.extra.contains(&cards.id("Twin Dragon")));
        for name in ["Left", "Right", "Fuser"] {
            let pick = generated.picks.iter().find(|pick| pick.card == cards.id(name)).unwrap();
            assert_eq!(pick.reason, Reason::Partner(cards.id("Twin Dragon")));
        }
    }
}

#[test]
fn a_monster_that_supports_a_race_needs_five_of_that_race() {
    let mut cards = CardList::default();
    let link = cards.add_extra("Dragon Keeper", CardType::Link, 1, &[material(1, &[])]);
    link.facts.supports = vec![Need::Race(Race::Fish), Need::Race(Race::Dragon)];
    for monster in cards.add_fillers(4, CardKind::Monster) {
        monster.race = Some(Race::Dragon);
    }
    assert_eq!(extra_deck(&cards), NONE);
    cards.add_monster("Fifth", 4).race = Some(Race::Dragon);
    assert_eq!(extra_deck(&cards), ["Dragon Keeper"]);
}

#[test]
fn a_frame_takes_at_most_seven_places_while_others_can_fill_the_fifteen() {
    let mut cards = CardList::default();
    cards.add_fillers(4, CardKind::Monster);
    for (frame, level, monsters) in [(CardType::Link, 1, 100), (CardType::Xyz, 4, 10)] {
        for number in 0..monsters {
            cards.add_extra(&format!("{frame:?} {number}"), frame, level, &[material(1, &[])]);
        }
    }
    let extra = extra_deck(&cards);
    assert_eq!(extra.len(), 15);
    assert!((7..=8).contains(&extra.iter().filter(|name| name.starts_with("Link")).count()));
}
