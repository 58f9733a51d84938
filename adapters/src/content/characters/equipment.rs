//! A character's weapons, armour and gear.

use oddsmith_application::names;
use oddsmith_application::tabletop::parse_expression;
use oddsmith_domain::character::{Category, Equipment};

use super::citations::CharacterRecords;
use super::features::LARGEST_SIGNED_FIGURE;
use crate::content::record::Record;
use crate::files::fields::Field;

pub(super) const KEYS: [&str; 11] = [
    "category",
    "damage",
    "damage_type",
    "versatile",
    "properties",
    "armor_class",
    "max_dexterity",
    "strength",
    "hinders",
    "cost",
    "weight",
];
/// The first seven change a roll. The rest are for people to read.
const PROPERTIES: [&str; 12] = [
    "ranged",
    "finesse",
    "heavy",
    "two-handed",
    "light",
    "loading",
    "monk",
    "ammunition",
    "reach",
    "special",
    "thrown",
    "versatile",
];

pub(super) fn read(
    all: &CharacterRecords,
    record: &Record,
    fields: &Field<'_>,
) -> Option<Equipment> {
    let reader = all.begin_entry(fields, &[&KEYS])?;
    let properties =
        fields.each("properties", |name| name.choice("property", &PROPERTIES, |name| name));
    let category = fields.require("category")?.choice("category", Category::ALL, Category::id)?;

    let mut item = Equipment::new(&record.label.id, &record.label.name, category);
    let dice = |key| fields.get(key)?.parse(|text| parse_expression(text, None));
    item.damage = dice("damage");
    item.versatile = dice("versatile");
    item.ranged = properties.contains(&"ranged");
    item.finesse = properties.contains(&"finesse");
    item.heavy = properties.contains(&"heavy");
    item.two_handed = properties.contains(&"two-handed");
    item.light = properties.contains(&"light");
    item.loading = properties.contains(&"loading");
    item.monk = properties.contains(&"monk");
    let damage_type = fields.get("damage_type").and_then(|it| it.as_written()).map(names::key);
    item.damage_type = damage_type.filter(|it| !it.is_empty());
    if category.is_armor() || category == Category::Shield {
        item.armor_class = fields.required_whole("armor_class", 0..=LARGEST_SIGNED_FIGURE)?;
    }
    item.max_dexterity = fields.optional_whole("max_dexterity", 0..=LARGEST_SIGNED_FIGURE);
    item.strength = fields.optional_whole("strength", 0..=LARGEST_SIGNED_FIGURE).unwrap_or(0);
    item.hinders = fields.each("hinders", |skill| reader.cite(&all.skills, skill));
    Some(item)
}
