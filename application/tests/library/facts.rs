//! The facts that an import reads from a card's text.
//!
//! The texts are made up in the game's style, and what is expected of each follows from its rules.

use std::sync::mpsc;

use oddsmith_application::library::cards::{self, Patch, Snapshot};
use oddsmith_application::library::{Library, Role};
use oddsmith_domain::card::CardType::{
    Continuous, Effect, Equip, Field, Fusion, Link, Normal, Pendulum, QuickPlay, Ritual, Synchro,
    Token, Tuner, Xyz,
};
use oddsmith_domain::card::{Attribute, CardKind, CardType, Facts, Likeness, Material, Need, Race};

use crate::mocks::MockStore;
use crate::support::{actor, batch_of, run};

/// The name of every card here.
pub const NAME: &str = "Lantern Keeper";

pub fn monster(level: u8, types: &[CardType], text: &str) -> Facts {
    imported(CardKind::Monster, Some(level), types, text)
}

pub fn spell(types: &[CardType], text: &str) -> Facts {
    imported(CardKind::Spell, None, types, text)
}

pub fn trap(text: &str) -> Facts {
    imported(CardKind::Trap, None, &[], text)
}

/// Imports one card into an empty library, and gives the facts that are sent to the store.
fn imported(kind: CardKind, level: Option<u8>, types: &[CardType], text: &str) -> Facts {
    let mut patch = Patch::default();
    patch.name = Some(NAME.to_owned());
    patch.text = Some(text.to_owned());
    patch.kind = Some(kind);
    patch.level = level;
    patch.types = Some(types.to_vec());

    let (sender, stored) = mpsc::channel();
    let mut store = MockStore::new();
    store.expect_snapshot().returning(|_| Ok(Snapshot::default()));
    store.expect_apply().once().returning(move |_, changes| {
        sender.send(changes).unwrap();
        Ok(true)
    });
    run(cards::import(&Library::new(store), &actor(Role::Admin), &[batch_of(patch)], "en"))
        .unwrap();
    stored.recv().unwrap().put.remove(0).card.facts
}

/// The materials of an Extra Deck monster whose text starts with `line`.
fn materials(summon: CardType, line: &str) -> Vec<Material> {
    monster(8, &[summon, Effect], &format!("{line}\r\nYou can draw 1 card.")).materials
}

fn so_many(count: u8, needs: &[Need]) -> Material {
    Material::new(count, needs.to_vec())
}

fn or_more(mut material: Material) -> Material {
    material.or_more = true;
    material
}

#[test]
fn a_monster_is_playable_up_to_level_4_since_higher_ones_need_a_tribute() {
    let text = "If this card is Normal Summoned: Draw 1 card.";
    assert!(monster(4, &[Effect], text).playable);
    assert!(!monster(5, &[Effect], text).playable);
    assert!(monster(4, &[Normal], "").playable);
    assert!(!monster(5, &[Normal], "").playable);
}

#[test]
fn a_monster_that_is_never_normal_summoned_is_not_playable_at_any_level() {
    assert!(!monster(1, &[Effect], "Cannot be Normal Summoned/Set.").playable);
    assert!(
        !monster(1, &[Ritual], "You can Ritual Summon this card with \"Lantern Rite\".").playable
    );
    assert!(!monster(2, &[Synchro], "1 Tuner + 1 non-Tuner monster").playable);
    assert!(!monster(1, &[Token], "").playable);
}

#[test]
fn a_large_monster_is_playable_if_it_leaves_the_hand_onto_an_empty_field() {
    for (text, playable) in [
        ("If you control no monsters, you can Special Summon this card (from your hand).", true),
        ("You can discard this card; add 1 Field Spell from your Deck to your hand.", true),
        ("You can Normal Summon this card without Tributing.", true),
        ("If you control a Dragon, you can Special Summon this card (from your hand).", false),
        ("You can Special Summon this card (from your hand) by Tributing 1 monster.", false),
    ] {
        assert_eq!(monster(8, &[Effect], text).playable, playable, "{text}");
    }
}

#[test]
fn a_spell_is_playable_unless_its_first_effect_needs_a_field_or_a_graveyard() {
    for (text, playable) in [
        ("Draw 2 cards.", true),
        ("Draw 1 card. You can banish this card from your GY; gain 500 LP.", true),
        ("Target 1 monster in your GY; Special Summon it.", false),
        ("Destroy all monsters your opponent controls.", false),
        ("Tribute 1 monster; draw 2 cards.", false),
        ("When a monster declares an attack: Negate the attack.", false),
        (
            "(This card is always treated as a \"Wick\" card.)\nTribute 1 monster; draw 1 card.",
            false,
        ),
    ] {
        assert_eq!(spell(&[QuickPlay], text).playable, playable, "{text}");
    }
}

#[test]
fn a_spell_that_stays_on_the_field_is_playable_and_one_that_needs_a_monster_is_not() {
    assert!(spell(&[Field], "All monsters on the field gain 200 ATK.").playable);
    assert!(spell(&[Continuous], "Monsters you control gain 200 ATK.").playable);
    assert!(!spell(&[Equip], "The equipped monster gains 200 ATK.").playable);
    assert!(!spell(&[Ritual], "This card is used to Ritual Summon \"Wick\".").playable);
}

#[test]
fn a_trap_is_playable_only_if_it_need_not_be_set_first() {
    assert!(!trap("Draw 1 card.").playable);
    assert!(trap("Draw 1 card. You can activate this card from your hand.").playable);
}

#[test]
fn materials_are_read_for_each_way_to_summon() {
    let named = |name: &str| so_many(1, &[Need::Name(name.to_owned())]);
    assert_eq!(materials(Fusion, "\"Wick\" + \"Old Flame\""), [named("Wick"), named("Old Flame")]);
    assert_eq!(
        materials(Synchro, "1 Tuner + 1 or more non-Tuner monsters"),
        [so_many(1, &[Need::Is(Tuner)]), or_more(so_many(1, &[Need::Not(Tuner)]))]
    );
    assert_eq!(materials(Xyz, "3 Level 4 monsters"), [so_many(3, &[Need::Level(4, 4)])]);
    assert_eq!(materials(Link, "2+ Effect Monsters"), [or_more(so_many(2, &[Need::Is(Effect)]))]);
}

#[test]
fn each_word_of_the_materials_narrows_them() {
    let fire = Need::Attribute(Attribute::Fire);
    for (line, needs) in [
        ("2 \"Wick\" monsters", vec![Need::Series("Wick".to_owned())]),
        ("2 Level 4 or lower FIRE monsters", vec![Need::Level(1, 4), fire]),
        ("2 Level 5 or higher monsters", vec![Need::Level(5, u8::MAX)]),
        ("2 Winged Beast-Type monsters", vec![Need::Race(Race::WingedBeast)]),
        ("2 monsters, except Tokens", vec![Need::Not(Token)]),
        ("2 monsters with 2000 or more ATK", vec![Need::Atk(2000, u32::MAX)]),
    ] {
        assert_eq!(materials(Link, line), [so_many(2, &needs)], "{line}");
    }
}

#[test]
fn of_alternative_materials_the_fewest_will_do() {
    assert_eq!(materials(Fusion, "\"Wick\" or 3 Dragon monsters + 1 Tuner")[0].count, 1);
    assert_eq!(materials(Fusion, "2 Dragon monsters or Tuners")[0].count, 2);
}

#[test]
fn materials_may_have_to_be_alike_or_to_differ() {
    let likeness = |line| materials(Link, line).remove(0).likeness;
    assert_eq!(likeness("2 monsters with different names"), [Likeness::DifferentNames]);
    assert_eq!(likeness("2 monsters with the same Attribute"), [Likeness::SameAttribute]);
}

#[test]
fn an_included_monster_is_one_of_the_materials_and_meets_their_needs_too() {
    let dragon = Need::Race(Race::Dragon);
    assert_eq!(
        materials(Link, "3 Dragon monsters, including a Tuner"),
        [Material::new(2, vec![dragon.clone()]), Material::new(1, vec![Need::Is(Tuner), dragon])]
    );
}

#[test]
fn a_pendulum_monster_has_its_materials_after_its_pendulum_effect() {
    let text = "[ Pendulum Effect ]\nYou can draw 1 card.\n----\n\
                [ Monster Effect ]\n2 Level 7 monsters\nThis card gains 100 ATK.";
    assert_eq!(monster(7, &[Xyz, Pendulum], text).materials, [so_many(2, &[Need::Level(7, 7)])]);
}

#[test]
fn materials_that_are_not_wholly_understood_are_left_out() {
    assert_eq!(materials(Fusion, "\"Wick\" + 1 monster that sang this turn"), []);
    assert_eq!(materials(Fusion, "Must be Special Summoned with \"Wick\"."), []);
    assert_eq!(monster(4, &[Effect], "2 Level 4 monsters").materials, []);
}

#[test]
fn a_card_supports_each_race_attribute_and_type_of_monster_that_it_names() {
    let text = "Add 1 WATER Sea Serpent-Type monster or 1 Tuner monster from your Deck to your \
                hand. WATER monsters gain 100 ATK.";
    assert_eq!(
        spell(&[], text).supports,
        [Need::Attribute(Attribute::Water), Need::Race(Race::SeaSerpent), Need::Is(Tuner)]
    );
}

#[test]
fn names_flavour_materials_and_ways_to_summon_are_no_supports() {
    assert_eq!(spell(&[], "Add 1 \"Dark Dragon\" from your Deck to your hand.").supports, []);
    assert_eq!(spell(&[], "You can Synchro Summon with 1 Effect Monster.").supports, []);
    assert_eq!(monster(4, &[Normal], "A warrior who guards the light.").supports, []);
    assert_eq!(monster(4, &[Xyz], "2 Level 4 Dragon monsters\nDraw 1 card.").supports, []);
}

#[test]
fn a_card_is_treated_as_each_name_that_it_takes() {
    for (text, treated_as) in [
        ("(This card's name is always treated as \"Wick\".)", &["Wick"][..]),
        ("(This card is always treated as a \"Wick\" and \"Ember\" card.)", &["Wick", "Ember"]),
        ("This card's name becomes \"Wick\" while in the GY. You can draw \"Ember\".", &["Wick"]),
        ("Add 1 \"Wick\" from your Deck to your hand.", &[]),
    ] {
        assert_eq!(monster(4, &[Effect], text).treated_as, treated_as, "{text}");
    }
}

#[test]
fn a_normal_monster_is_treated_as_what_follows_its_flavour() {
    let text = "They call him \"Ember\".\n(This card is always treated as a \"Wick\" card.)";
    assert_eq!(monster(4, &[Normal], text).treated_as, ["Wick"]);
}

#[test]
fn a_card_mentions_neither_itself_nor_the_tokens_that_it_makes() {
    assert_eq!(spell(&[], "Tribute 1 \"Ember Token\"; draw 1 card.").mentions, ["Ember Token"]);
    let text = format!("Tribute \"{NAME}\" and 1 \"Wick\"; Special Summon 1 \"Ember Token\".");
    assert_eq!(spell(&[], &text).mentions, ["Wick"]);
}

#[test]
fn a_spell_says_which_summon_it_makes() {
    let ritual = spell(&[Ritual], "This card is used to Ritual Summon \"Wick\". Draw \"Ember\".");
    assert_eq!(ritual.ritual, ["Wick"]);
    assert!(spell(&[], "Fusion Summon 1 Fusion Monster from your Extra Deck.").fuses);
    assert!(!spell(&[], "If you Fusion Summon a monster: Draw 1 card.").fuses);
}
