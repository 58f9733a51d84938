//! The content of characters, whose entries cite one another.

mod classes;
mod creation;
mod equipment;
mod features;
mod species;

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_application::character::{Compendium, find_ability};
use oddsmith_application::{Catalog, Label, Result, names};
use oddsmith_domain::character::{Background, Effect, Feature, Skill};

use super::record::{Columns, with_common};
use super::{Content, Kind, Record};
use crate::files::fields::Field;
use crate::number;

/// A mechanism that content needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mechanism {
    /// Its id.
    pub id: String,
    /// Whether the engine has it.
    pub supported: bool,
    /// The ids of the entries that need it.
    pub required_by: Vec<String>,
}

/// An entry that is to be removed one day.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provisional {
    /// Its kind.
    pub kind: Kind,
    /// Its id.
    pub id: String,
    /// When it can go.
    pub remove_when: String,
}

/// The records that entries may cite.
pub(super) struct Shelf {
    species: Catalog<Record>,
    backgrounds: Catalog<Record>,
    classes: Catalog<Record>,
    skills: Catalog<Record>,
    equipment: Catalog<Record>,
}

/// Reads the citations of one entry.
struct Citing<'a> {
    shelf: &'a Shelf,
    provisional: bool,
}

impl Content {
    /// Reads species, backgrounds, classes, skills, equipment and the rules of creation.
    pub fn compendium(&self) -> Result<Compendium> {
        let compendium = self.read_compendium(&self.shelf());
        match compendium {
            Some(compendium) => self.check().map(|()| compendium),
            None => Err(self.problems.borrow_mut().take_error()),
        }
    }

    pub(super) fn shelf(&self) -> Shelf {
        let records = |kind, others: &[&'static str]| {
            self.records(kind, &Columns { others: others.to_vec(), ..Columns::default() })
        };
        Shelf {
            species: records(Kind::Species, &species::KEYS),
            backgrounds: records(Kind::Backgrounds, &["skills"]),
            classes: records(Kind::Classes, &[]),
            skills: records(Kind::Skills, &["ability"]),
            equipment: records(Kind::Equipment, &equipment::KEYS),
        }
    }

    /// All that can be read. The faults stay in `self`.
    pub(super) fn read_compendium(&self, shelf: &Shelf) -> Option<Compendium> {
        let skills = self.read_all(&shelf.skills, |Record { label, .. }, fields| {
            shelf.open(fields, &[&["ability"]])?;
            Some(Skill::new(
                &label.id,
                &label.name,
                fields.require("ability")?.parse(find_ability)?,
            ))
        });
        let backgrounds = self.read_all(&shelf.backgrounds, |Record { label, .. }, fields| {
            let citing = shelf.open(fields, &[&features::ENTRY_KEYS, &features::KEYS])?;
            Some(Background::new(&label.name, citing.features(&label.name, fields)))
        });
        let equipment = self
            .read_all(&shelf.equipment, |record, fields| equipment::read(shelf, record, fields));
        let classes =
            self.read_all(&shelf.classes, |record, fields| classes::read(shelf, record, fields));
        let species = self.species(shelf);
        let mut compendium = Compendium::new(self.creation()?);
        (compendium.species, compendium.backgrounds, compendium.classes) =
            (species, backgrounds, classes);
        (compendium.skills, compendium.equipment) = (skills, equipment);
        Some(compendium)
    }
}

impl Shelf {
    /// Checks an entry's keys, its source and its mark.
    fn open(&self, fields: &Field<'_>, keys: &[&[&str]]) -> Option<Citing<'_>> {
        fields
            .allow(&with_common(keys.concat().into_iter().chain(["provisional", "remove_when"])))?;
        match fields.get("source") {
            Some(source) => drop(source.text()),
            None => fields.report("\"source\" is missing; name the book, or write \"homebrew\""),
        }
        let provisional = fields.get("provisional").and_then(|flag| flag.flag()).unwrap_or(false);
        match (fields.get("remove_when"), provisional) {
            (Some(criterion), true) => drop(criterion.text()),
            (None, true) => {
                fields.report("a provisional entry needs \"remove_when\", to say when it can go")
            }
            (Some(criterion), false) => {
                criterion.report("only an entry with provisional = true is removed")
            }
            (None, false) => {}
        }
        Some(Citing { shelf: self, provisional })
    }

    pub(super) fn provisional(&self) -> Vec<Provisional> {
        let kinds = [
            (Kind::Species, &self.species),
            (Kind::Backgrounds, &self.backgrounds),
            (Kind::Classes, &self.classes),
            (Kind::Skills, &self.skills),
            (Kind::Equipment, &self.equipment),
        ];
        let all = kinds
            .into_iter()
            .flat_map(|(kind, records)| records.iter().map(move |(_, record)| (kind, record)));
        let marked = all.filter(|(_, record)| is_provisional(record)).map(|(kind, record)| {
            let remove_when = scalar(record, "remove_when").unwrap_or_default().to_owned();
            Provisional { kind, id: record.label.id.clone(), remove_when }
        });
        marked.collect()
    }
}

impl Citing<'_> {
    /// The id of the entry that `field` names.
    fn cite(&self, records: &Catalog<Record>, field: &Field<'_>) -> Option<String> {
        self.id(field.parse(|name| records.find(name))?, field)
    }

    fn id(&self, cited: &Record, field: &Field<'_>) -> Option<String> {
        let id = &cited.label.id;
        if is_provisional(cited) && !self.provisional {
            return field
                .fail(format!("\"{id}\" is provisional, so only a provisional entry may cite it"));
        }
        Some(id.clone())
    }
}

fn scalar<'a>(record: &'a Record, key: &str) -> Option<&'a str> {
    record.node.get(key)?.node.scalar()
}

fn is_provisional(record: &Record) -> bool {
    scalar(record, "provisional").is_some_and(|flag| number::flag(flag.trim()) == Ok(true))
}

/// Every mechanism of the engine, and every other that an entry declares.
pub(super) fn mechanisms(compendium: &Compendium) -> Vec<Mechanism> {
    let mut needs: BTreeMap<String, BTreeSet<String>> =
        Effect::MECHANISMS.iter().map(|&id| (id.to_owned(), BTreeSet::new())).collect();
    let mut add = |label: &Label, features: &[Feature]| {
        for id in features.iter().flat_map(Feature::mechanisms) {
            needs.entry(names::key(id)).or_default().insert(label.id.clone());
        }
    };
    compendium.species.iter().for_each(|(label, species)| add(label, &species.features));
    compendium.backgrounds.iter().for_each(|(label, background)| add(label, &background.features));
    for (label, class) in compendium.classes.iter() {
        add(label, &class.features);
        class.levels.iter().for_each(|level| add(label, &level.features));
    }
    let mechanism = |(id, entries): (String, BTreeSet<String>)| Mechanism {
        supported: Effect::MECHANISMS.contains(&id.as_str()),
        required_by: entries.into_iter().collect(),
        id,
    };
    needs.into_iter().map(mechanism).collect()
}
