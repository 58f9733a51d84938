//! Species, and subspecies that add to a parent.

use oddsmith_application::Catalog;
use oddsmith_domain::character::{Size, Species};

use super::citations::CharacterRecords;
use super::features::{self, EntryFeatures};
use crate::content::ancestry::ancestry;
use crate::content::kind::Kind;
use crate::content::layers::Content;
use crate::content::record::Record;
use crate::files::fields::Field;

pub(super) const KEYS: [&str; 3] = ["size", "speed", "parent"];
/// Far above any speed in play, in whatever unit a game measures it.
const MOST_SPEED: u32 = 100_000;

/// A species as its file gives it, without what it inherits.
struct Declared {
    parent: Option<String>,
    size: Option<Size>,
    speed: Option<u32>,
    features: EntryFeatures,
}

impl Content {
    pub(super) fn species(&self, all: &CharacterRecords) -> Catalog<Species> {
        let declared = self.read_all(&all.species, |record, fields| read(all, record, fields));
        let mut catalog = Catalog::new(Kind::Species.noun());
        for (label, entry) in declared.iter() {
            if let Some(line) = ancestry(entry, &declared, |child| child.parent.as_deref()) {
                if let Some(species) = inherit(&label.name, &line) {
                    catalog.insert(label.clone(), species);
                }
            } else if let Some(record) = all.species.get(&label.id) {
                let problem = record.problem("a species cannot be its own ancestor");
                self.report(problem.in_field("parent"));
            }
        }
        catalog
    }
}

fn read(all: &CharacterRecords, record: &Record, fields: &Field<'_>) -> Option<Declared> {
    let reader = all.begin_entry(fields, &[&KEYS, &features::ENTRY_KEYS, &features::KEYS])?;
    let parent = fields.get("parent");
    let inheritable = |key| if parent.is_some() { fields.get(key) } else { fields.require(key) };
    Some(Declared {
        size: inheritable("size").and_then(|size| size.choice("size", Size::ALL, Size::id)),
        speed: inheritable("speed").and_then(|speed| speed.whole(0..=MOST_SPEED)),
        parent: parent.and_then(|parent| reader.cite(&all.species, &parent)),
        features: reader.features(&record.label.name, fields),
    })
}

/// The first species of `line`, with the nearest size and speed and the features of them all.
/// `None` where an ancestor is missing from the line for a fault, which has been reported.
fn inherit(name: &str, line: &[&Declared]) -> Option<Species> {
    let size = line.iter().find_map(|declared| declared.size)?;
    let speed = line.iter().find_map(|declared| declared.speed)?;
    let mut species = Species::new(name, size, speed);
    species.features =
        line.iter().rev().flat_map(|declared| declared.features.clone().into_list()).collect();
    species.ancestors =
        line[1..].iter().map(|ancestor| ancestor.features.direct.name.clone()).collect();
    Some(species)
}
