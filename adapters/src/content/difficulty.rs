//! The named thresholds of d20 checks.

use std::collections::BTreeMap;

use oddsmith_application::{Catalog, Problem, Result};
use oddsmith_domain::check::{DifficultyScale, Tier};

use super::record::{Columns, with_common};
use super::{Content, Kind, Record};

/// The difficulty scale, whose tiers can be found by name.
#[derive(Clone, Debug)]
pub struct Difficulties {
    scale: DifficultyScale,
    dcs: Catalog<i64>,
}

impl Content {
    /// Reads the difficulty scale. A game's new tiers fall into place among the built-in ones.
    pub fn difficulties(&self) -> Result<Difficulties> {
        let columns = Columns { others: vec!["dc"], ..Columns::default() };
        let mut tiers: Vec<(Tier, Record)> = Vec::new();
        let dcs = self.catalog(Kind::Difficulty, &columns, |record, fields| {
            let dc =
                fields.allow(&with_common(["dc"]))?.require("dc")?.whole(-1_000_000..=1_000_000)?;
            tiers.push((Tier::new(&record.label.id, &record.label.name, dc), record.clone()));
            Some(dc)
        });
        self.check()?;

        // The built-in tiers keep their order whoever sets their figures, and so does each file.
        let built_in = Content::default().entries(Kind::Difficulty)?.iter().len();
        let mut files: BTreeMap<&str, Vec<&(Tier, Record)>> = BTreeMap::new();
        tiers.iter().for_each(|tier| files.entry(tier.1.file()).or_default().push(tier));
        files.values_mut().for_each(|file| file.sort_by_key(|(_, record)| record.place));
        let mut all: Vec<_> = tiers.iter().collect();
        scale(&all[..built_in.min(all.len())])?;
        files.values().try_for_each(|file| scale(file).map(drop))?;
        all.sort_by_key(|(tier, _)| tier.dc);
        Ok(Difficulties { scale: scale(&all)?, dcs })
    }
}

fn scale(tiers: &[&(Tier, Record)]) -> Result<DifficultyScale> {
    DifficultyScale::new(tiers.iter().map(|(tier, _)| tier.clone()).collect()).map_err(|error| {
        let pair = tiers.iter().filter(|(tier, _)| [&error.earlier, &error.later].contains(&tier));
        let blamed = pair.map(|(_, record)| record).max_by_key(|record| !record.is_built_in());
        blamed.map_or_else(|| Problem::new(&error), |record| record.problem(&error)).into()
    })
}

impl Difficulties {
    /// The tiers in order.
    pub fn scale(&self) -> &DifficultyScale {
        &self.scale
    }

    /// The threshold that `text` gives, as a number or as the name of a tier.
    pub fn dc(&self, text: &str) -> Result<i64> {
        text.trim().parse().or_else(|_| self.dcs.find(text).copied())
    }
}
