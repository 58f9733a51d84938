//! A card's abilities, its materials and the names that it quotes, as data.

use oddsmith_application::library::cards::{ENGLISH, Entry, Meaning, Quoted};
use oddsmith_domain::card::{Ability, Filter, Lock, Material, Need, Places, Reach, Requirement};
use serde_json::{Value, json};

use super::excerpt;
use crate::terms;

pub(in crate::report) fn abilities_json(entry: &Entry) -> Value {
    let (_, english) = entry.text(ENGLISH);
    entry.card.facts.abilities.iter().map(|ability| ability_json(ability, english)).collect()
}

pub(in crate::report) fn material_json(material: &Material) -> Value {
    json!({
        "count": material.count,
        "needs": material.needs.iter().map(terms::need).collect::<Value>(),
        "or_more": material.or_more,
        "likeness": material.likeness.iter().map(|likeness| likeness.id()).collect::<Value>(),
        "description": material.to_string(),
    })
}

pub(in crate::report) fn quoted_json(quoted: &Quoted) -> Value {
    let (kind, card, is_known) = match &quoted.meaning {
        Meaning::Card(entry) => ("card", Some(entry.card.id.0), true),
        Meaning::Archetype => ("archetype", None, true),
        Meaning::AbsentArchetype => ("archetype", None, false),
        _ => ("card", None, false),
    };
    json!({ "name": quoted.name, "kind": kind, "id": card, "in_library": is_known })
}

fn ability_json(ability: &Ability, english: &str) -> Value {
    let need = |need: &Requirement| {
        json!({
            "purpose": need.purpose.id(),
            "from": places_json(need.from),
            "count": need.count,
            "cards": filter_json(&need.cards),
            "words": excerpt(english, &need.words),
        })
    };
    let reach = |reach: &Reach| {
        json!({
            "action": reach.action.id(),
            "from": places_json(reach.from),
            "count": reach.count,
            "cards": filter_json(&reach.cards),
            "optional": reach.is_optional,
            "ignores_conditions": reach.ignores_conditions,
            "words": excerpt(english, &reach.words),
        })
    };
    let lock = |lock: &Lock| {
        json!({
            "bars": lock.bars.id(),
            "from": places_json(lock.from),
            "cards": filter_json(&lock.cards),
            "lasts": lock.lasts.id(),
            "words": excerpt(english, &lock.words),
        })
    };
    json!({
        "timing": ability.timing.id(),
        "from": places_json(ability.from),
        "once_per_turn": ability.once_per_turn,
        "needs": ability.needs.iter().map(need).collect::<Value>(),
        "reaches": ability.reaches.iter().map(reach).collect::<Value>(),
        "locks": ability.locks.iter().map(lock).collect::<Value>(),
        "changes": ability.changes.iter().map(|change| change.id()).collect::<Value>(),
        "words": excerpt(english, &ability.words),
    })
}

fn places_json(places: Places) -> Value {
    places.iter().map(|place| place.id()).collect()
}

fn filter_json(filter: &Filter) -> Value {
    json!({
        "needs": needs_json(&filter.needs),
        "different_names": filter.different_names,
        "asks_more": filter.asks_more,
        "description": filter.to_string(),
    })
}

/// Each need is its spelling, but one that holds others is an object, so that none has to be parsed.
fn needs_json(needs: &[Need]) -> Value {
    let need_json = |need: &Need| match need {
        Need::AnyOf(options) => {
            json!({ "any": options.iter().map(|needs| needs_json(needs)).collect::<Value>() })
        }
        Need::Except(needs) => json!({ "except": needs_json(needs) }),
        plain => terms::need(plain).into(),
    };
    needs.iter().map(need_json).collect()
}
