//! Cards and effects as JSON: how the store keeps them, and how the starter pool ships.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use oddsmith_application::library::cards::{ENGLISH, EffectRule, Entry, Text};
use oddsmith_application::names;
use oddsmith_domain::card::{
    Attribute, Card, CardKind, CardType, Marker, Material, Need, Passcode, Race, Region, Stat,
};
use serde::{Deserialize, Serialize};

use super::{damaged, from_json, to_json};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default)]
        struct $name {
            $(#[serde(skip_serializing_if = "is_default")] $field: $kind,)*
        }
    };
}

record! {
    /// A list of terms is one text, with spaces between them. -1 is "?".
    StoredCard {
        id: u32,
        name: String,
        kind: String,
        types: String,
        race: Option<String>,
        attribute: Option<String>,
        level: Option<u8>,
        atk: Option<i64>,
        def: Option<i64>,
        scales: Option<(u8, u8)>,
        markers: String,
        artworks: Vec<u32>,
        alias: Option<u32>,
        archetypes: Vec<String>,
        regions: String,
        effects: String,
        mentions: Vec<String>,
        treated_as: Vec<String>,
        playable: bool,
        ritual: Vec<String>,
        fuses: bool,
        supports: Vec<String>,
        materials: Vec<(u8, Vec<String>)>,
    }
}

record! {
    Upkeep {
        setcodes: Vec<u16>,
        edited: BTreeSet<String>,
        corrections: BTreeMap<String, bool>,
    }
}

record! {
    StoredRule {
        id: String,
        name: String,
        aliases: Vec<String>,
        description: String,
        does: Vec<String>,
        says: Vec<String>,
        unless: Vec<String>,
        types: Vec<String>,
    }
}

/// The effects that every library has.
pub fn built_in_effects() -> &'static [EffectRule] {
    static RULES: LazyLock<Vec<EffectRule>> = LazyLock::new(|| {
        let file: BTreeMap<String, Vec<StoredRule>> =
            toml::from_str(include_str!("../../cards/effects.toml"))
                .expect("the built-in effects are valid");
        file.into_values().flatten().filter_map(|rule| rule.into_rule().ok()).collect()
    });
    &RULES
}

pub(super) fn starter_pool() -> rusqlite::Result<Vec<Entry>> {
    let entry = |line| {
        let mut entry = Entry::new(read_card(line)?);
        entry.texts.insert(
            ENGLISH.to_owned(),
            Text { name: entry.card.name.clone(), text: String::new() },
        );
        Ok(entry)
    };
    include_str!("../../cards/starter.jsonl").lines().map(entry).collect()
}

pub(super) fn figure(stat: Stat) -> i64 {
    if let Stat::Value(value) = stat { value.into() } else { -1 }
}

pub(super) fn term<T: Copy>(
    text: &str,
    all: &[T],
    id: fn(T) -> &'static str,
) -> rusqlite::Result<T> {
    all.iter()
        .copied()
        .find(|&one| id(one) == text)
        .ok_or_else(|| damaged(format!("unknown term {text}")))
}

fn terms<T: Copy>(text: &str, all: &[T], id: fn(T) -> &'static str) -> rusqlite::Result<Vec<T>> {
    text.split_whitespace().map(|word| term(word, all, id)).collect()
}

fn spelt<T: Copy>(terms: &[T], id: fn(T) -> &'static str) -> String {
    terms.iter().map(|&one| id(one)).collect::<Vec<_>>().join(" ")
}

pub(super) fn write_card(card: &Card) -> String {
    let facts = card.facts.clone();
    let needs = |needs: &[Need]| needs.iter().map(crate::terms::need).collect();
    to_json(&StoredCard {
        id: card.id.0,
        name: card.name.clone(),
        kind: card.kind.id().to_owned(),
        types: spelt(&card.types, CardType::id),
        race: card.race.map(|race| race.id().to_owned()),
        attribute: card.attribute.map(|attribute| attribute.id().to_owned()),
        level: card.level,
        atk: card.atk.map(figure),
        def: card.def.map(figure),
        scales: card.scales,
        markers: spelt(&card.markers, Marker::id),
        artworks: card.artworks.iter().map(|artwork| artwork.0).collect(),
        alias: card.alias.map(|alias| alias.0),
        archetypes: card.archetypes.clone(),
        regions: spelt(&card.regions, Region::id),
        effects: facts.effects.join(" "),
        mentions: facts.mentions,
        treated_as: facts.treated_as,
        playable: facts.playable,
        ritual: facts.ritual,
        fuses: facts.fuses,
        supports: needs(&facts.supports),
        materials: facts
            .materials
            .iter()
            .map(|material| (material.count, needs(&material.needs)))
            .collect(),
    })
}

pub(super) fn read_card(json: &str) -> rusqlite::Result<Card> {
    let stored: StoredCard = from_json(json)?;
    let stat = |figure: i64| u32::try_from(figure).map_or(Stat::Unknown, Stat::Value);
    let needs = |needs: &[String]| {
        needs.iter().map(|need| read_need(need)).collect::<rusqlite::Result<Vec<_>>>()
    };
    let mut card =
        Card::new(Passcode(stored.id), "", term(&stored.kind, CardKind::ALL, CardKind::id)?);
    (card.name, card.level, card.scales, card.archetypes) =
        (stored.name, stored.level, stored.scales, stored.archetypes);
    card.types = terms(&stored.types, CardType::ALL, CardType::id)?;
    card.race = stored.race.map(|race| term(&race, Race::ALL, Race::id)).transpose()?;
    card.attribute =
        stored.attribute.map(|own| term(&own, Attribute::ALL, Attribute::id)).transpose()?;
    (card.atk, card.def, card.alias) =
        (stored.atk.map(stat), stored.def.map(stat), stored.alias.map(Passcode));
    card.markers = terms(&stored.markers, Marker::ALL, Marker::id)?;
    card.regions = terms(&stored.regions, Region::ALL, Region::id)?;
    card.artworks = stored.artworks.into_iter().map(Passcode).collect();
    let facts = &mut card.facts;
    facts.effects = stored.effects.split_whitespace().map(str::to_owned).collect();
    (facts.mentions, facts.treated_as, facts.ritual) =
        (stored.mentions, stored.treated_as, stored.ritual);
    (facts.playable, facts.fuses, facts.supports) =
        (stored.playable, stored.fuses, needs(&stored.supports)?);
    let materials =
        stored.materials.iter().map(|(count, own)| Ok(Material::new(*count, needs(own)?)));
    facts.materials = materials.collect::<rusqlite::Result<_>>()?;
    Ok(card)
}

fn read_need(text: &str) -> rusqlite::Result<Need> {
    let (kind, value) = text.split_once(':').unwrap_or_default();
    Ok(match kind {
        "name" => Need::Name(value.to_owned()),
        "series" => Need::Series(value.to_owned()),
        "race" => Need::Race(term(value, Race::ALL, Race::id)?),
        "attribute" => Need::Attribute(term(value, Attribute::ALL, Attribute::id)?),
        "type" => Need::Is(term(value, CardType::ALL, CardType::id)?),
        "not" => Need::Not(term(value, CardType::ALL, CardType::id)?),
        _ => {
            let (low, high) = value.split_once('-').unwrap_or_default();
            Need::Level(low.parse().map_err(damaged)?, high.parse().map_err(damaged)?)
        }
    })
}

pub(super) fn write_upkeep(entry: &Entry) -> String {
    to_json(&Upkeep {
        setcodes: entry.setcodes.clone(),
        edited: entry.edited.clone(),
        corrections: entry.corrections.clone(),
    })
}

pub(super) fn read_entry(facts: &str, upkeep: &str) -> rusqlite::Result<Entry> {
    let (mut entry, Upkeep { setcodes, edited, corrections }) =
        (Entry::new(read_card(facts)?), from_json(upkeep)?);
    (entry.setcodes, entry.edited, entry.corrections) = (setcodes, edited, corrections);
    Ok(entry)
}

pub(super) fn write_rule(rule: &EffectRule) -> String {
    let EffectRule { id, name, aliases, description, does, says, unless, types, .. } = rule.clone();
    let types = types.iter().map(|kind| kind.id().to_owned()).collect();
    to_json(&StoredRule { id, name, aliases, description, does, says, unless, types })
}

pub(super) fn read_rule(json: &str) -> rusqlite::Result<EffectRule> {
    from_json::<StoredRule>(json)?.into_rule()
}

impl StoredRule {
    fn into_rule(self) -> rusqlite::Result<EffectRule> {
        let mut rule = EffectRule::default();
        rule.id = if self.id.is_empty() { names::key(&self.name) } else { self.id };
        rule.types = terms(&self.types.join(" "), CardType::ALL, CardType::id)?;
        (rule.name, rule.aliases, rule.description) = (self.name, self.aliases, self.description);
        (rule.does, rule.says, rule.unless) = (self.does, self.says, self.unless);
        Ok(rule)
    }
}
