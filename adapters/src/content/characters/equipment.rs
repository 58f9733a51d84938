//! A character's weapons, armour and gear.

use oddsmith_application::tabletop::parse_expression;
use oddsmith_domain::character::{Category, Equipment};

use super::{Record, Shelf};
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
/// The first four change a roll. The rest are for people to read.
const PROPERTIES: [&str; 12] = [
    "ranged",
    "finesse",
    "heavy",
    "two-handed",
    "ammunition",
    "light",
    "loading",
    "monk",
    "reach",
    "special",
    "thrown",
    "versatile",
];

pub(super) fn read(shelf: &Shelf, record: &Record, fields: &Field<'_>) -> Option<Equipment> {
    let citing = shelf.open(fields, &[&KEYS])?;
    let dice = |key| fields.get(key)?.parse(|text| parse_expression(text, None));
    let whole = |key| fields.get(key)?.whole(0..=1000);
    let properties =
        fields.each("properties", |name| name.choice("property", &PROPERTIES, |name| name));
    let category = fields.require("category")?.choice("category", Category::ALL, Category::id)?;

    let mut item = Equipment::new(&record.label.id, &record.label.name, category);
    (item.damage, item.versatile) = (dice("damage"), dice("versatile"));
    [item.ranged, item.finesse, item.heavy, item.two_handed] =
        std::array::from_fn(|index| properties.contains(&PROPERTIES[index]));
    if category.is_armor() || category == Category::Shield {
        item.armor_class = fields.require("armor_class")?.whole(0..=1000)?;
    }
    (item.max_dexterity, item.strength) = (whole("max_dexterity"), whole("strength").unwrap_or(0));
    item.hinders = fields.each("hinders", |skill| citing.cite(&shelf.skills, skill));
    Some(item)
}
