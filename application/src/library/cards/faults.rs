//! What can be wrong with a card that an administrator wrote.
//!
//! Real cards break some of these rules, so only what an edit touches is held to them.

use std::ops::RangeInclusive;

use oddsmith_domain::card::{Card, CardKind, CardType};

use crate::library::model::Patch;

/// The Levels that the game's rules allow.
const LEVELS: RangeInclusive<u8> = 1..=12;
/// The most characters of a text: a limit set well above any printed card's.
const LONGEST_TEXT: usize = 10_000;

/// What an edit is made to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    NewCard,
    StoredCard,
}

/// A field that only some types of card have.
struct TypedField {
    name: &'static str,
    /// Whether a card of this one's type has it.
    applies: bool,
    /// Whether the card has a value for it.
    is_set: bool,
    /// Whether the edit gave it a value.
    is_edited: bool,
}

/// What is wrong with `card`, now that `patch` was applied to it and some effects were removed.
pub(super) fn faults(
    card: &Card,
    patch: &Patch,
    removed_effects: &[String],
    subject: Subject,
) -> Vec<String> {
    let mut faults = Vec::new();
    let has_new_type = subject == Subject::NewCard || patch.kind.is_some() || patch.types.is_some();
    for field in typed_fields(card, patch) {
        if field.applies && !field.is_set && has_new_type {
            faults.push(format!("a card of this type needs its {}", field.name));
        } else if field.is_edited && !field.applies {
            faults.push(format!("a card of this type has no {}", field.name));
        }
    }
    if has_new_type {
        for unsuited in card.types.iter().filter(|card_type| !card_type.suits(card.kind)) {
            faults.push(format!("a {} cannot be {}", card.kind.id(), unsuited.id()));
        }
    }
    if let Some(level) = patch.level
        && !LEVELS.contains(&level)
    {
        let (lowest, highest) = LEVELS.into_inner();
        faults.push(format!("a Level is from {lowest} to {highest}, not {level}"));
    }
    if patch.text.as_ref().is_some_and(|text| text.chars().count() > LONGEST_TEXT) {
        faults.push(format!("the text is past the limit of {LONGEST_TEXT} characters"));
    }
    let may_lose_effects = has_new_type || patch.text.is_some() || !removed_effects.is_empty();
    if may_lose_effects && card.kind == CardKind::Spell && card.facts.effects.is_empty() {
        let fault =
            "a Spell needs an effect; name one, or give English text from which one can be read";
        faults.push(fault.to_owned());
    }
    faults
}

fn typed_fields(card: &Card, patch: &Patch) -> [TypedField; 7] {
    let is_monster = card.is_monster();
    let is_link = card.is(CardType::Link);
    let gives_markers = patch.markers.as_ref().is_some_and(|markers| !markers.is_empty());
    [
        TypedField::new("race", is_monster, &card.race, &patch.race),
        TypedField::new("attribute", is_monster, &card.attribute, &patch.attribute),
        TypedField::new("Level", is_monster, &card.level, &patch.level),
        TypedField::new("ATK", is_monster, &card.atk, &patch.atk),
        TypedField::new("DEF", is_monster && !is_link, &card.def, &patch.def),
        TypedField::new("scale", card.is(CardType::Pendulum), &card.scales, &patch.scales),
        TypedField {
            name: "markers",
            applies: is_link,
            is_set: !card.markers.is_empty(),
            is_edited: gives_markers,
        },
    ]
}

impl TypedField {
    fn new<T>(name: &'static str, applies: bool, value: &Option<T>, edited: &Option<T>) -> Self {
        Self { name, applies, is_set: value.is_some(), is_edited: edited.is_some() }
    }
}
