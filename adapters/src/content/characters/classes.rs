//! Classes and their tables.

use std::collections::BTreeMap;

use oddsmith_application::character::find_ability;
use oddsmith_application::names;
use oddsmith_domain::character::{Class, Feature, Level};

use super::{Citing, Record, Shelf, features};
use crate::files::fields::Field;

const KEYS: [&str; 3] = ["hit_die", "primary_abilities", "levels"];
const LEVELS: u32 = 20;

pub(super) fn read(shelf: &Shelf, record: &Record, fields: &Field<'_>) -> Option<Class> {
    let citing = shelf.open(fields, &[&KEYS, &features::ENTRY_KEYS, &features::KEYS])?;
    let hit_die = fields.require("hit_die").and_then(|die| {
        let sides = die.text()?.trim_start_matches("1d").trim_start_matches('d').parse().ok();
        sides
            .filter(|sides| (1..=1000).contains(sides))
            .or_else(|| die.fail("expected a die such as 8 or \"d8\""))
    });
    let primary_abilities = fields.each("primary_abilities", |ability| ability.parse(find_ability));
    let mut own = citing.features(&record.label.name, fields);
    let defined = own.split_off(1);
    let levels = table(&citing, &fields.require("levels")?, &defined)?;
    let granted: Vec<&Feature> = levels.iter().flat_map(|level| &level.features).collect();
    for Feature { name, .. } in defined.iter().filter(|feature| !granted.contains(feature)) {
        let near = names::nearest(name, granted.iter().map(|feature| feature.name.as_str()));
        let hint = near.map_or(String::new(), |near| format!("; the table has \"{near}\""));
        fields.require("features")?.report(format!("no level gives \"{name}\"{hint}"));
    }
    let mut class = Class::new(&record.label.name, hit_die?, levels);
    (class.primary_abilities, class.features) = (primary_abilities, own);
    Some(class)
}

fn table(citing: &Citing<'_>, table: &Field<'_>, defined: &[Feature]) -> Option<Vec<Level>> {
    let mut rows: BTreeMap<u32, Level> = BTreeMap::new();
    table.list(|row| {
        row.allow(&["level", "proficiency_bonus", "features", "spell_slots"])?;
        let bonus = row.require("proficiency_bonus").and_then(|bonus| bonus.whole(-1000..=1000));
        let mut level = Level::new(bonus.unwrap_or(0));
        level.spell_slots = row.each("spell_slots", |slots| slots.whole(0..=1000));
        level.features = row.each("features", |field| {
            let feature = citing.named(field, true)?;
            let same = |defined: &&Feature| {
                !field.is_table() && names::key(&defined.name) == names::key(&feature.name)
            };
            Some(defined.iter().find(same).cloned().unwrap_or(feature))
        });
        let number = row.require("level")?.whole(1..=LEVELS)?;
        rows.insert(number, level)
            .and_then(|_| row.fail::<()>(format!("level {number} is given twice")))
    });
    let missing: Vec<String> = (1..=LEVELS)
        .filter(|level| !rows.contains_key(level))
        .map(|level| format!("level {level}"))
        .collect();
    if !missing.is_empty() {
        return table.fail(format!(
            "the table needs all {LEVELS} levels, and lacks {}",
            names::listed(&missing, 4)
        ));
    }
    Some(rows.into_values().collect())
}
