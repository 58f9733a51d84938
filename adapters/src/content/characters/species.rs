//! Species, and subspecies that add to a parent.

use oddsmith_application::Catalog;
use oddsmith_domain::character::{Feature, Size, Species};

use super::{Content, Kind, Shelf, features};

pub(super) const KEYS: [&str; 3] = ["size", "speed", "parent"];

/// A species as its own file gives it.
struct Own {
    parent: Option<String>,
    size: Option<Size>,
    speed: Option<u32>,
    features: Vec<Feature>,
}

impl Content {
    pub(super) fn species(&self, shelf: &Shelf) -> Catalog<Species> {
        let own = self.read_all(&shelf.species, |record, fields| {
            let citing = shelf.open(fields, &[&KEYS, &features::ENTRY_KEYS, &features::KEYS])?;
            let parent = fields.get("parent");
            let get = |key| if parent.is_some() { fields.get(key) } else { fields.require(key) };
            Some(Own {
                size: get("size").and_then(|size| size.choice("size", Size::ALL, Size::id)),
                speed: get("speed").and_then(|speed| speed.whole(0..=100_000)),
                parent: parent.and_then(|parent| citing.cite(&shelf.species, &parent)),
                features: citing.features(&record.label.name, fields),
            })
        });
        let mut all = Catalog::new(Kind::Species.noun());
        for (label, entry) in own.iter() {
            let parent = |child: &&Own| own.find(child.parent.as_ref()?).ok();
            let line: Vec<&Own> =
                std::iter::successors(Some(entry), parent).take(own.iter().len() + 1).collect();
            if line.len() > own.iter().len() {
                let cycle = shelf
                    .species
                    .find(&label.id)
                    .map(|record| record.problem("a species cannot be its own ancestor"));
                self.keep::<()>(cycle.and_then(|problem| Err(problem.in_field("parent").into())));
            } else if let (Some(size), Some(speed)) =
                (line.iter().find_map(|own| own.size), line.iter().find_map(|own| own.speed))
            {
                let mut species = Species::new(&label.name, size, speed);
                species.features = line.iter().rev().flat_map(|own| own.features.clone()).collect();
                let ancestors = line.iter().skip(1).map(|own| &own.features[0].name);
                species.ancestors = ancestors.cloned().collect();
                all.insert(label.clone(), species);
            }
        }
        all
    }
}
