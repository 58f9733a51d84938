//! What a deck can use, and what works against it.

use oddsmith_domain::card::{
    Ability, Action, Attribute, Barred, Card, CardKind, CardType, Change, Filter, Lasts, Likeness,
    Lock, Material, Need, Passcode, Place, Purpose, Race, Reach, Requirement, Summoning, Timing,
};
use oddsmith_domain::deck::{FindingKind, Supply, Way};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cards::CardList;
use crate::support::seeded;

fn supply(cards: &CardList, copies: u32) -> Supply<'_> {
    Supply::new(cards.0.iter().map(|card| (card, copies)))
}

/// The names of the cards with a finding of this kind, in a deck with so many copies of each.
fn found(cards: &CardList, copies: u32, kind: FindingKind) -> Vec<&str> {
    let findings = supply(cards, copies).findings();
    findings.iter().filter(|it| it.kind() == kind).map(|it| it.card().name.as_str()).collect()
}

fn dead(cards: &CardList) -> Vec<&str> {
    found(cards, 1, FindingKind::Dead)
}

/// Gives a card an ability that is used from the field, and returns it to be changed.
fn ability(card: &mut Card) -> &mut Ability {
    let timing = if card.is_monster() { Timing::MainPhase } else { Timing::Played };
    card.facts.abilities.push(Ability::new(timing, Place::Field.into()));
    card.facts.abilities.last_mut().unwrap()
}

fn reaches(card: &mut Card, action: Action, from: Place, need: Need) {
    ability(card).reaches.push(Reach::new(action, from.into(), Filter::new(vec![need])));
}

fn named(name: &str) -> Need {
    Need::Name(name.into())
}

const NONE: [&str; 0] = [];

#[test]
fn a_spell_is_dead_until_the_deck_has_its_target_and_its_cost() {
    let mut cards = CardList::default();
    let spell = cards.add("Call", CardKind::Spell);
    reaches(spell, Action::Add, Place::Deck, Need::Level(4, 4));
    let cost = Filter::new(vec![Need::Level(3, 3)]);
    spell.facts.abilities[0].needs.push(Requirement::new(
        Purpose::Discard,
        Place::Hand.into(),
        cost,
    ));
    cards.add_monster("Four", 4);
    assert_eq!(dead(&cards), ["Call"]);
    cards.add_monster("Three", 3);
    assert_eq!(dead(&cards), NONE);
    cards.named("Four").level = Some(2);
    assert_eq!(dead(&cards), ["Call"]);
}

#[test]
fn an_effect_in_the_graveyard_saves_a_spell_only_if_the_deck_can_put_it_there() {
    let mut cards = CardList::default();
    let spell = cards.add("Relic", CardKind::Spell);
    reaches(spell, Action::Add, Place::Deck, named("Absent"));
    spell.facts.abilities.push(Ability::new(Timing::MainPhase, Place::Graveyard.into()));
    assert_eq!(dead(&cards), ["Relic"]);
    let any_spell = Need::Kind(CardKind::Spell);
    reaches(cards.add_monster("Digger", 4), Action::Send, Place::Deck, any_spell);
    assert_eq!(dead(&cards), NONE);
}

#[test]
fn a_card_is_not_its_own_target_but_its_second_copy_is() {
    let mut cards = CardList::default();
    reaches(cards.add("Echo", CardKind::Spell), Action::Add, Place::Deck, named("Echo"));
    assert_eq!(dead(&cards), ["Echo"]);
    assert_eq!(found(&cards, 2, FindingKind::Dead), NONE);
}

#[test]
fn a_monster_with_one_idle_effect_has_no_target_and_is_not_dead() {
    let mut cards = CardList::default();
    reaches(cards.add_monster("Scout", 4), Action::Add, Place::Deck, named("Map"));
    assert_eq!(dead(&cards), NONE);
    assert_eq!(found(&cards, 1, FindingKind::NoTarget), ["Scout"]);
}

#[test]
fn monsters_that_only_summon_one_another_are_dead_until_a_third_card_starts_them() {
    let mut cards = CardList::default();
    for (name, other) in [("Sun", "Moon"), ("Moon", "Sun")] {
        let monster = cards.add_monster(name, 4);
        monster.facts.summoning = Summoning::ByEffect;
        reaches(monster, Action::SpecialSummon, Place::Deck, named(other));
    }
    assert_eq!(dead(&cards), ["Sun", "Moon"]);
    reaches(cards.add("Dawn", CardKind::Spell), Action::SpecialSummon, Place::Deck, named("Sun"));
    assert_eq!(dead(&cards), NONE);
}

#[test]
fn the_opponent_may_supply_any_card_but_one_of_the_decks_own_archetype() {
    for (need, expected) in [(Need::Race(Race::Fish), 0), (Need::Series("Wick".into()), 1)] {
        let mut cards = CardList::default();
        let (anywhere, wanted) = (Place::Field | Place::Opponent, Filter::new(vec![need]));
        let target = Requirement::new(Purpose::Target, anywhere, wanted);
        ability(cards.add("Hook", CardKind::Spell)).needs.push(target);
        assert_eq!(dead(&cards).len(), expected);
    }
}

#[test]
fn a_fusion_monster_and_its_spell_each_need_the_other_and_the_materials() {
    let mut cards = CardList::default();
    cards.add_extra("Blend", CardType::Fusion, 6, &[Material::new(2, vec![Need::Level(4, 4)])]);
    cards.add_monster("One", 4);
    cards.add_monster("Two", 4);
    assert_eq!(dead(&cards), ["Blend"]);
    let spell = cards.add("Melt", CardKind::Spell);
    reaches(spell, Action::FusionSummon, Place::Extra, Need::Is(CardType::Fusion));
    assert_eq!(supply(&cards, 1).way_to_summon(&cards.0[0]), Some(Way::By(cards.id("Melt"))));
    let without_it = Supply::new(cards.0[1..].iter().map(|card| (card, 1)));
    assert!(without_it.is_dead(&cards.0[3]) && !without_it.is_dead(&cards.0[0]));
    cards.named("Two").level = Some(3);
    assert_eq!(dead(&cards), ["Blend", "Melt"]);
}

#[test]
fn tokens_and_changed_levels_count_as_materials_where_the_rules_allow() {
    let mut cards = CardList::default();
    cards.add_extra("Web", CardType::Link, 2, &[Material::new(2, vec![Need::Level(1, 1)])]);
    cards.add_extra("Stack", CardType::Xyz, 1, &[Material::new(2, vec![Need::Level(1, 1)])]);
    let token = Filter::new(vec![named("Spark Token"), Need::Level(1, 1)]);
    let makes_token = Reach::new(Action::SpecialSummon, Default::default(), token);
    ability(cards.add("Sparks", CardKind::Spell)).reaches.push(makes_token);
    assert_eq!(dead(&cards), ["Stack"]);
    cards.add_monster("One", 4);
    ability(cards.add_monster("Two", 4)).changes.push(Change::Level);
    assert_eq!(supply(&cards, 1).way_to_summon(&cards.0[1]), Some(Way::Roundabout));
}

#[test]
fn an_extra_deck_monster_that_is_there_to_be_sent_is_not_dead() {
    let mut cards = CardList::default();
    cards.add_extra("Fodder", CardType::Fusion, 4, &[Material::new(2, vec![named("Absent")])]);
    assert_eq!(dead(&cards), ["Fodder"]);
    let monster = Need::Kind(CardKind::Monster);
    reaches(cards.add("Offer", CardKind::Spell), Action::Send, Place::Extra, monster);
    assert_eq!(dead(&cards), NONE);
}

#[test]
fn a_card_whose_text_was_not_read_is_never_called_dead() {
    let mut cards = CardList::default();
    cards.add("Blank", CardKind::Trap);
    cards.add_extra("Riddle", CardType::Synchro, 8, &[]);
    assert_eq!(dead(&cards), NONE);
    assert_eq!(supply(&cards, 1).not_understood().count(), 2);
}

#[test]
fn a_lasting_lock_hurts_if_it_stops_most_of_the_deck() {
    for (fire_monsters, expected) in [(5, 1), (3, 1), (2, 0)] {
        let mut cards = CardList::default();
        for (place, monster) in cards.add_fillers(5, CardKind::Monster).iter_mut().enumerate() {
            monster.types.push(CardType::Effect);
            monster.attribute = (place < fire_monsters).then_some(Attribute::Fire);
        }
        let fire = Filter::new(vec![Need::Attribute(Attribute::Fire)]);
        let lock = Lock::new(Barred::Activate, fire, Lasts::Duel);
        ability(cards.add("Ban", CardKind::Trap)).locks.push(lock);
        assert_eq!(found(&cards, 3, FindingKind::Lock).len(), expected, "{fire_monsters}");
    }
}

#[test]
fn negating_all_spells_hurts_a_deck_that_is_two_fifths_spells() {
    for (spells, expected) in [(4, 1), (3, 0)] {
        let mut cards = CardList::default();
        cards.add_fillers(spells, CardKind::Spell);
        cards.add_fillers(10 - spells, CardKind::Monster);
        let any_spell = Filter::new(vec![Need::Kind(CardKind::Spell)]);
        let mut lock = Lock::new(Barred::Activate, any_spell, Lasts::WhileFaceUp);
        lock.from = Place::Field.into();
        ability(cards.add("Edict", CardKind::Trap)).locks.push(lock);
        assert_eq!(found(&cards, 3, FindingKind::Lock).len(), expected, "{spells}");
    }
}

#[test]
fn a_monster_that_is_only_there_to_be_taken_from_the_deck_is_a_garnet() {
    let mut cards = CardList::default();
    cards.add_monster("Ballast", 4).types.push(CardType::Normal);
    reaches(cards.add("Hoist", CardKind::Spell), Action::Add, Place::Deck, named("Ballast"));
    assert_eq!(found(&cards, 1, FindingKind::Garnet), NONE);
    reaches(cards.named("Hoist"), Action::SpecialSummon, Place::Deck, named("Ballast"));
    assert_eq!(found(&cards, 1, FindingKind::Garnet), ["Ballast"]);
}

/// A few monsters that need no Tribute, each with its copies.
fn any_monsters() -> impl Strategy<Value = Vec<(Card, u32)>> {
    vec((1..=4u8, any::<bool>(), 0..3usize, 1..=2u32), 0..5).prop_map(|monsters| {
        let monster = |((level, is_tuner, race, copies), id): ((u8, bool, usize, u32), u32)| {
            let mut card = Card::new(Passcode(id), &id.to_string(), CardKind::Monster);
            card.level = Some(level);
            card.race = Some(Race::ALL[race]);
            card.types.extend(is_tuner.then_some(CardType::Tuner));
            (card, copies)
        };
        monsters.into_iter().zip(1..).map(monster).collect()
    })
}

/// An Extra Deck monster with a line of materials of a shape that the game prints.
fn any_extra_monster() -> impl Strategy<Value = Card> {
    let race = |race: usize| Vec::from_iter(Race::ALL[..3].get(race).map(|&it| Need::Race(it)));
    (0..3, 2..=9u8, 0..5usize, 2..=3u8, any::<bool>()).prop_map(
        move |(frame, level, of, count, flag)| {
            let mut card = Card::new(Passcode(99), "Boss", CardKind::Monster);
            let mut first = Material::new(count, race(of));
            match frame {
                0 => {
                    let mut rest = Material::new(count - 1, vec![Need::Not(CardType::Tuner)]);
                    rest.or_more = flag;
                    first.count = 1;
                    first.needs.push(Need::Is(CardType::Tuner));
                    (card.types, card.level) = (vec![CardType::Synchro], Some(level));
                    card.facts.materials = vec![first, rest];
                }
                1 => {
                    first.needs.push(Need::Level(level / 2, level / 2));
                    first.likeness.extend(flag.then_some(Likeness::DifferentNames));
                    (card.types, card.level) = (vec![CardType::Xyz], Some(level / 2));
                    card.facts.materials = vec![first];
                }
                _ => {
                    first.count -= 1;
                    first.or_more = flag;
                    let rating = count + u8::from(flag);
                    (card.types, card.level) = (vec![CardType::Link], Some(rating));
                    card.facts.materials = vec![first, Material::new(1, vec![Need::Level(1, 2)])];
                }
            }
            card
        },
    )
}

/// Tries every way to give each copy to a part of the line, or to leave it out.
fn can_be_summoned(boss: &Card, copies: &[&Card]) -> bool {
    let parts = &boss.facts.materials;
    let choices = parts.len() + 1;
    (0..choices.pow(copies.len() as u32)).any(|way| {
        let given_to = |part: usize| -> Vec<&Card> {
            let is_given = |place: &usize| way / choices.pow(*place as u32) % choices == part;
            (0..copies.len()).filter(is_given).map(|place| copies[place]).collect()
        };
        let is_filled = |(place, part): (usize, &Material)| {
            let given = given_to(place);
            let has_twins = given.windows(2).any(|pair| pair[0].id == pair[1].id);
            let count = usize::from(part.count);
            (given.len() == count || part.or_more && given.len() > count)
                && given.iter().all(|monster| part.accepts(monster))
                && (part.likeness.is_empty() || !has_twins)
        };
        let used = || (0..parts.len()).flat_map(given_to);
        parts.iter().enumerate().all(is_filled)
            && match boss.types[0] {
                CardType::Synchro => used().map(|it| it.level).sum::<Option<u8>>() == boss.level,
                CardType::Link => Some(used().count() as u8) == boss.level,
                _ => true,
            }
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn materials_suffice_just_when_enumeration_finds_a_summon(
        monsters in any_monsters(),
        boss in any_extra_monster(),
    ) {
        let copies = monsters.iter().flat_map(|(card, copies)| vec![card; *copies as usize]);
        let expected = can_be_summoned(&boss, &Vec::from_iter(copies));
        let supply = Supply::new(monsters.iter().map(|(card, copies)| (card, *copies)));
        prop_assert_eq!(supply.way_to_summon(&boss).is_some(), expected);
    }
}
