//! Which cards an effect finds or reaches, by the rules of the game.

use oddsmith_domain::card::{
    Ability, Action, Card, CardKind, CardType, Closeness, Filter, Need, Passcode, Place, Purpose,
    Race, Reach, Requirement, Scope, Summoning, Timing,
};

const DRAGON: Need = Need::Race(Race::Dragon);

fn dragon(types: &[CardType]) -> Card {
    let mut card = Card::new(Passcode(1), "Blue Wyvern", CardKind::Monster);
    card.race = Some(Race::Dragon);
    card.types = types.to_vec();
    card
}

fn spell(action: Action, from: Place, needs: &[Need]) -> Card {
    let mut ability = Ability::new(Timing::Played, Place::Field.into());
    ability.reaches.push(Reach::new(action, from.into(), Filter::new(needs.to_vec())));
    let mut card = Card::new(Passcode(2), "Call", CardKind::Spell);
    card.facts.abilities.push(ability);
    card
}

fn finds_and_reaches(source: &Card, card: &Card) -> [bool; 2] {
    [Scope::Finds, Scope::Reaches].map(|scope| source.gets_at(card, scope).is_some())
}

#[test]
fn only_what_comes_out_of_the_deck_to_be_used_is_found() {
    for (action, from, expected) in [
        (Action::Add, Place::Deck, [true, true]),
        (Action::SpecialSummon, Place::Deck, [true, true]),
        (Action::Place, Place::Deck, [true, true]),
        (Action::Send, Place::Deck, [false, true]),
        (Action::Add, Place::DeckTop, [false, true]),
        (Action::SpecialSummon, Place::Graveyard, [false, true]),
        (Action::SpecialSummon, Place::Hand, [false, true]),
        (Action::SpecialSummon, Place::Extra, [false, false]),
        (Action::SpecialSummon, Place::Opponent, [false, false]),
        (Action::RitualSummon, Place::Deck, [false, false]),
    ] {
        let source = spell(action, from, &[DRAGON]);
        assert_eq!(finds_and_reaches(&source, &dragon(&[])), expected, "{action:?} {from:?}");
    }
}

#[test]
fn an_extra_deck_monster_is_found_only_there_and_by_name() {
    let fusion = dragon(&[CardType::Fusion]);
    let blue = Need::Series("Blue".to_owned());
    for (action, from, need, expected) in [
        (Action::FusionSummon, Place::Extra, &blue, [true, true]),
        (Action::FusionSummon, Place::Extra, &DRAGON, [false, true]),
        (Action::MaterialSummon, Place::Extra, &blue, [false, false]),
        (Action::Add, Place::Deck, &blue, [false, false]),
    ] {
        let source = spell(action, from, std::slice::from_ref(need));
        assert_eq!(finds_and_reaches(&source, &fusion), expected, "{action:?} {need:?}");
    }
}

#[test]
fn a_monster_with_its_own_way_is_not_summoned_from_the_deck_in_another() {
    let mut monster = dragon(&[]);
    monster.facts.summoning = Summoning::ItsOwnWay;
    let mut source = spell(Action::SpecialSummon, Place::Deck, &[DRAGON]);
    assert_eq!(source.gets_at(&monster, Scope::Finds), None);
    source.facts.abilities[0].reaches[0].ignores_conditions = true;
    assert_eq!(source.gets_at(&monster, Scope::Finds), Some(Closeness::Traits));
    let searcher = spell(Action::Add, Place::Deck, &[DRAGON]);
    assert_eq!(searcher.gets_at(&monster, Scope::Finds), Some(Closeness::Traits));
}

#[test]
fn a_material_from_the_deck_is_reached_and_not_found() {
    let mut source = spell(Action::FusionSummon, Place::Extra, &[]);
    let material =
        Requirement::new(Purpose::Material, Place::Deck.into(), Filter::new(vec![DRAGON]));
    source.facts.abilities[0].needs.push(material);
    assert_eq!(finds_and_reaches(&source, &dragon(&[])), [false, true]);
}

#[test]
fn closeness_is_that_of_the_option_that_the_card_meets() {
    let name = |name: &str| Need::Name(name.to_owned());
    for (need, expected) in [
        (name("Blue Wyvern"), Closeness::Name),
        (Need::Series("Blue".to_owned()), Closeness::Archetype),
        (Need::AnyOf(vec![vec![name("Red Wyvern")], vec![DRAGON]]), Closeness::Traits),
        (Need::Kind(CardKind::Monster), Closeness::Loose),
    ] {
        let source = spell(Action::Add, Place::Deck, &[need]);
        assert_eq!(source.gets_at(&dragon(&[]), Scope::Finds), Some(expected));
    }
}
