//! Cards and effects as JSON: how the store keeps them, and how the starter pool ships.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use oddsmith_application::library::cards::{ENGLISH, EffectRule, Entry, Text};
use oddsmith_application::names;
use oddsmith_domain::card::{
    Attribute, Card, CardKind, CardType, Marker, Material, Need, Passcode, Race, Region, Stat,
    Summoning,
};
use serde::{Deserialize, Serialize};

use super::packing::{pack, unpack};
use super::sql::{damaged, from_json, term, to_json};
use crate::terms::parse_need;

/// How an ATK or a DEF of "?" is stored.
pub(super) const UNKNOWN_STAT: i64 = -1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A struct whose JSON leaves out every field that has its default. That keeps rows short, and lets
/// a later release add a field without a migration.
macro_rules! sparse_struct {
    ($(#[$doc:meta])* $name:ident $(<$life:lifetime>)? {
        $($(#[$how:meta])* $field:ident: $kind:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default)]
        struct $name $(<$life>)? {
            $($(#[$how])* #[serde(skip_serializing_if = "is_default")] $field: $kind,)*
        }
    };
}

sparse_struct! {
    /// A list of terms is one text, with spaces between them. What a card does not keep as text is
    /// borrowed from the JSON, since allocating is most of the time that a pool takes to load.
    StoredCard<'a> {
        id: u32,
        name: String,
        #[serde(borrow)] kind: Cow<'a, str>,
        #[serde(borrow)] types: Cow<'a, str>,
        race: Option<&'a str>,
        attribute: Option<&'a str>,
        level: Option<u8>,
        atk: Option<i64>,
        def: Option<i64>,
        scales: Option<(u8, u8)>,
        #[serde(borrow)] markers: Cow<'a, str>,
        artworks: Vec<u32>,
        alias: Option<u32>,
        archetypes: Vec<String>,
        #[serde(borrow)] regions: Cow<'a, str>,
        #[serde(borrow)] effects: Cow<'a, str>,
        mentions: Vec<String>,
        treated_as: Vec<String>,
        playable: bool,
        ritual: Vec<String>,
        fuses: bool,
        summoning: Option<&'a str>,
        /// This and the next two are packed.
        #[serde(borrow)] works_with: Cow<'a, str>,
        #[serde(borrow)] made_of: Cow<'a, str>,
        #[serde(borrow)] abilities: Cow<'a, str>,
        /// What `works_with` holds, as earlier releases spelt it. It is only read.
        supports: Vec<String>,
        /// Likewise for `made_of`: each material is a count and its needs.
        materials: Vec<(u8, Vec<String>)>,
    }
}

sparse_struct! {
    /// What an entry has beside its card and its texts, which only imports and edits need.
    Upkeep {
        setcodes: Vec<u16>,
        edited: BTreeSet<String>,
        corrections: BTreeMap<String, bool>,
        variant: bool,
    }
}

sparse_struct! {
    /// The rule of an effect, in the store and in the built-in file.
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

/// The cards that a new library starts with. They have names, but no text.
///
/// Each line is one object with the fields of both a card and its upkeep.
pub(super) fn starter_pool() -> rusqlite::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for line in include_str!("../../cards/starter.jsonl").lines() {
        let mut entry = read_entry(line, line)?;
        let english = Text { name: entry.card.name.clone(), text: String::new() };
        entry.texts.insert(ENGLISH.to_owned(), english);
        entries.push(entry);
    }
    Ok(entries)
}

/// The names of the starter pool's archetypes, over which those of any import lie. Without them a
/// file that names only some of a card's codes would take its other archetypes away.
pub(super) fn starter_setnames() -> BTreeMap<u16, String> {
    from_json(include_str!("../../cards/starter-archetypes.json"))
        .expect("the built-in archetypes are valid")
}

pub(super) fn write_card(card: &Card) -> rusqlite::Result<String> {
    let facts = &card.facts;
    Ok(to_json(&StoredCard {
        id: card.id.0,
        name: card.name.clone(),
        kind: card.kind.id().into(),
        types: write_terms(&card.types, CardType::id),
        race: card.race.map(Race::id),
        attribute: card.attribute.map(Attribute::id),
        level: card.level,
        atk: card.atk.map(stat_to_number),
        def: card.def.map(stat_to_number),
        scales: card.scales,
        markers: write_terms(&card.markers, Marker::id),
        artworks: card.artworks.iter().map(|artwork| artwork.0).collect(),
        alias: card.alias.map(|alias| alias.0),
        archetypes: card.archetypes.clone(),
        regions: write_terms(&card.regions, Region::id),
        effects: facts.effects.join(" ").into(),
        mentions: facts.mentions.clone(),
        treated_as: facts.treated_as.clone(),
        playable: facts.playable,
        ritual: facts.ritual.clone(),
        fuses: facts.fuses,
        summoning: (!is_default(&facts.summoning)).then_some(facts.summoning.id()),
        works_with: pack(&facts.supports)?.into(),
        made_of: pack(&facts.materials)?.into(),
        abilities: pack(&facts.abilities)?.into(),
        ..StoredCard::default()
    }))
}

pub(super) fn read_card(json: &str) -> rusqlite::Result<Card> {
    let stored: StoredCard<'_> = from_json(json)?;
    let kind = term(&stored.kind, CardKind::ALL, CardKind::id)?;
    // The name is moved in afterwards, which spares a copy for each card of a pool.
    let mut card = Card::new(Passcode(stored.id), "", kind);
    card.name = stored.name;
    card.types = read_terms(&stored.types, CardType::ALL, CardType::id)?;
    if let Some(race) = stored.race {
        card.race = Some(term(race, Race::ALL, Race::id)?);
    }
    if let Some(attribute) = stored.attribute {
        card.attribute = Some(term(attribute, Attribute::ALL, Attribute::id)?);
    }
    card.level = stored.level;
    card.atk = stored.atk.map(stat_from_number);
    card.def = stored.def.map(stat_from_number);
    card.scales = stored.scales;
    card.markers = read_terms(&stored.markers, Marker::ALL, Marker::id)?;
    card.artworks = stored.artworks.into_iter().map(Passcode).collect();
    card.alias = stored.alias.map(Passcode);
    card.archetypes = stored.archetypes;
    card.regions = read_terms(&stored.regions, Region::ALL, Region::id)?;

    let facts = &mut card.facts;
    facts.effects = stored.effects.split_ascii_whitespace().map(str::to_owned).collect();
    facts.mentions = stored.mentions;
    facts.treated_as = stored.treated_as;
    facts.playable = stored.playable;
    facts.ritual = stored.ritual;
    facts.fuses = stored.fuses;
    if let Some(summoning) = stored.summoning {
        facts.summoning = term(summoning, Summoning::ALL, Summoning::id)?;
    }
    facts.supports = unpack(&stored.works_with)?;
    facts.materials = unpack(&stored.made_of)?;
    facts.abilities = unpack(&stored.abilities)?;
    facts.supports.extend(read_needs(&stored.supports)?);
    for (count, needs) in stored.materials {
        facts.materials.push(Material::new(count, read_needs(&needs)?));
    }
    Ok(card)
}

pub(super) fn stat_to_number(stat: Stat) -> i64 {
    match stat {
        Stat::Value(value) => value.into(),
        Stat::Unknown => UNKNOWN_STAT,
    }
}

fn stat_from_number(number: i64) -> Stat {
    u32::try_from(number).map_or(Stat::Unknown, Stat::Value)
}

fn write_terms<T: Copy>(terms: &[T], id: fn(T) -> &'static str) -> Cow<'static, str> {
    terms.iter().copied().map(id).collect::<Vec<_>>().join(" ").into()
}

fn read_terms<T: Copy>(
    text: &str,
    all: &[T],
    id: fn(T) -> &'static str,
) -> rusqlite::Result<Vec<T>> {
    text.split_ascii_whitespace().map(|word| term(word, all, id)).collect()
}

fn read_needs(spellings: &[String]) -> rusqlite::Result<Vec<Need>> {
    let unknown = |spelling| damaged(format!("unknown need {spelling}"));
    spellings.iter().map(|spelling| parse_need(spelling).ok_or_else(|| unknown(spelling))).collect()
}

pub(super) fn write_upkeep(entry: &Entry) -> String {
    to_json(&Upkeep {
        setcodes: entry.setcodes.clone(),
        edited: entry.edited.clone(),
        corrections: entry.corrections.clone(),
        variant: entry.is_variant,
    })
}

/// An entry without its texts, from the JSON of its card and of its upkeep.
pub(super) fn read_entry(facts: &str, upkeep: &str) -> rusqlite::Result<Entry> {
    let mut entry = Entry::new(read_card(facts)?);
    let upkeep: Upkeep = from_json(upkeep)?;
    entry.setcodes = upkeep.setcodes;
    entry.edited = upkeep.edited;
    entry.corrections = upkeep.corrections;
    entry.is_variant = upkeep.variant;
    Ok(entry)
}

pub(super) fn write_rule(rule: &EffectRule) -> String {
    let EffectRule { id, name, aliases, description, does, says, unless, types, .. } = rule.clone();
    let types = types.iter().map(|card_type| card_type.id().to_owned()).collect();
    to_json(&StoredRule { id, name, aliases, description, does, says, unless, types })
}

pub(super) fn read_rule(json: &str) -> rusqlite::Result<EffectRule> {
    from_json::<StoredRule>(json)?.into_rule()
}

impl StoredRule {
    fn into_rule(self) -> rusqlite::Result<EffectRule> {
        let mut rule = EffectRule::default();
        rule.id = if self.id.is_empty() { names::key(&self.name) } else { self.id };
        rule.name = self.name;
        rule.aliases = self.aliases;
        rule.description = self.description;
        rule.does = self.does;
        rule.says = self.says;
        rule.unless = self.unless;
        rule.types = read_terms(&self.types.join(" "), CardType::ALL, CardType::id)?;
        Ok(rule)
    }
}
