//! Reading every kind of a character's content into one compendium.

use oddsmith_application::Result;
use oddsmith_application::character::{Compendium, find_ability};
use oddsmith_domain::character::{Background, Feat, Feature, Skill, Subclass};

use super::citations::CharacterRecords;
use super::{classes, doubts, equipment, features, species};
use crate::content::kind::Kind;
use crate::content::layers::Content;
use crate::content::record::Record;
use crate::content::sheet::Columns;
use crate::files::fields::Field;

const SKILL_KEYS: [&str; 1] = ["ability"];

impl Content {
    /// Reads all that characters are made of, and the rules of creation.
    pub fn compendium(&self) -> Result<Compendium> {
        self.sparing(|| {
            let Some(compendium) = self.read_compendium(&self.character_records()) else {
                return Err(self.take_error());
            };
            self.check()?;
            Ok(compendium)
        })
    }

    pub(in crate::content) fn character_records(&self) -> CharacterRecords {
        let records = |kind, keys: &[&str]| self.records(kind, &Columns::optional(keys));
        CharacterRecords {
            species: records(Kind::Species, &species::KEYS),
            backgrounds: records(Kind::Backgrounds, &["skills"]),
            classes: records(Kind::Classes, &[]),
            skills: records(Kind::Skills, &SKILL_KEYS),
            equipment: records(Kind::Equipment, &equipment::KEYS),
            subclasses: records(Kind::Subclasses, &["class"]),
            feats: records(Kind::Feats, &[]),
        }
    }

    /// All that can be read. The faults stay in `self`.
    pub(in crate::content) fn read_compendium(&self, all: &CharacterRecords) -> Option<Compendium> {
        let skills = self.read_all(&all.skills, |record, fields| read_skill(all, record, fields));
        let backgrounds =
            self.read_all(&all.backgrounds, |record, fields| read_background(all, record, fields));
        let equipment =
            self.read_all(&all.equipment, |record, fields| equipment::read(all, record, fields));
        let classes =
            self.read_all(&all.classes, |record, fields| classes::read(all, record, fields));
        let species = self.species(all);
        let subclasses =
            self.read_all(&all.subclasses, |record, fields| read_subclass(all, record, fields));
        let feats = self.read_all(&all.feats, |record, fields| read_feat(all, record, fields));

        let mut compendium = Compendium::new(self.creation()?);
        compendium.skills = skills;
        compendium.backgrounds = backgrounds;
        compendium.equipment = equipment;
        compendium.classes = classes;
        compendium.species = species;
        compendium.subclasses = subclasses;
        compendium.feats = feats;
        self.note_doubts(all, &compendium);
        Some(compendium)
    }

    fn note_doubts(&self, all: &CharacterRecords, compendium: &Compendium) {
        let mut notes =
            if self.has_layers() { doubts::misspelt_types(compendium) } else { Vec::new() };
        if all.classes.iter().chain(all.species.iter()).any(|(_, it)| !it.is_built_in())
            && let Ok(built_in) = Self::default().compendium()
        {
            notes.extend(doubts::only_named(compendium, &built_in));
        }
        notes.into_iter().for_each(|note| self.problems.borrow_mut().note(note));
    }
}

fn read_skill(all: &CharacterRecords, record: &Record, fields: &Field<'_>) -> Option<Skill> {
    all.begin_entry(fields, &[&SKILL_KEYS])?;
    let ability = fields.require("ability")?.parse(find_ability)?;
    Some(Skill::new(&record.label.id, &record.label.name, ability))
}

fn read_background(
    all: &CharacterRecords,
    record: &Record,
    fields: &Field<'_>,
) -> Option<Background> {
    let reader = all.begin_entry(fields, &[&features::ENTRY_KEYS, &features::KEYS])?;
    let name = &record.label.name;
    Some(Background::new(name, reader.features(name, fields).into_list()))
}

fn read_subclass(all: &CharacterRecords, record: &Record, fields: &Field<'_>) -> Option<Subclass> {
    let reader = all.begin_entry(fields, &[&["class", "features"], &features::KEYS])?;
    let name = &record.label.name;
    let features = reader.features(name, fields).into_list();
    let class = all.classes.get(&reader.cite(&all.classes, &fields.require("class")?)?)?;
    Some(Subclass::new(name, &class.label.name, features))
}

fn read_feat(all: &CharacterRecords, record: &Record, fields: &Field<'_>) -> Option<Feat> {
    let reader = all.begin_entry(fields, &[&["needs", "features"], &features::KEYS])?;
    let name = &record.label.name;
    let mut feat = Feat::new(name, reader.features(name, fields).into_list());
    // A feat that does all through its listed features has no line of its own on a sheet.
    if feat.features.len() > 1 && feat.features[0] == Feature::new(name) {
        feat.features.remove(0);
    }
    let offers_feats = |it: &Feature| it.mechanisms().contains(&"feat") && it.requires.is_empty();
    if feat.features.iter().any(offers_feats) {
        fields.report("a feat cannot offer feats");
    }
    feat.needs = features::prerequisites(fields);
    Some(feat)
}
