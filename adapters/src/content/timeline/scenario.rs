//! A scenario's file: its length, its profile and its title. `builder` reads what it lists.

use std::path::Path;

use oddsmith_application::timeline::{Names, Scenario};
use oddsmith_application::{Label, Result};
use oddsmith_domain::immunity::Timeline;

use super::builder::ScenarioBuilder;
use super::rules::{DEFAULT_PROFILE, ImmunityRules, MOST_TICKS};
use crate::content::armory::Armory;
use crate::content::kind::Kind;
use crate::content::layers::Content;
use crate::content::record::Record;
use crate::files::TextFile;
use crate::files::document::Node;
use crate::files::fields::{Field, Origin};

/// The newest version of the format.
const FORMAT: u32 = 1;
const KEYS: [&str; 11] = [
    "ticks",
    "target",
    "source",
    "grant",
    "profile",
    "multiplayer",
    "format",
    "id",
    "name",
    "aliases",
    "description",
];

/// A scenario as it is written.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub(super) name: String,
    pub(super) root: Node,
}

/// Reads scenarios with a game's items and rules.
#[derive(Clone, Copy, Debug)]
pub struct ScenarioReader<'a> {
    armory: &'a Armory,
    rules: &'a ImmunityRules,
    profile: Option<&'a str>,
}

impl ScenarioFile {
    /// Parses a TOML or JSON file.
    pub fn parse(file: &TextFile) -> Result<Self> {
        Ok(Self { name: file.name.clone(), root: Node::parse(file)? })
    }

    pub(crate) fn of(record: &Record) -> Self {
        Self { name: record.file().to_owned(), root: record.node.clone() }
    }

    /// Its name without folder or extension.
    fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl Content {
    /// The scenario of the content that has this name.
    pub fn scenario(&self, name: &str) -> Result<ScenarioFile> {
        self.entries(Kind::Scenarios)?.find(name).map(ScenarioFile::of)
    }
}

impl<'a> ScenarioReader<'a> {
    /// With a `profile`, every scenario follows that one instead of its own.
    pub fn new(armory: &'a Armory, rules: &'a ImmunityRules, profile: Option<&'a str>) -> Self {
        Self { armory, rules, profile }
    }

    /// The scenario, or every fault in it.
    pub fn read(self, file: &ScenarioFile) -> Result<Scenario> {
        let profiles = self.rules.profiles();
        let imposed = self.profile.map(|name| profiles.find_labelled(name)).transpose()?;
        let default = profiles.find_labelled(DEFAULT_PROFILE)?;
        Origin::file(&file.name).read(&file.root, None, |fields| {
            fields.version("scenario", FORMAT)?;
            fields.allow(&KEYS)?;
            let named = fields
                .get("profile")
                .and_then(|profile| profile.parse(|name| profiles.find_labelled(name)));
            let (profile_label, game) = imposed.or(named).unwrap_or(default);
            // A faulty length is taken as the longest, so that no grant is blamed for being late.
            let longest = u64::from(MOST_TICKS);
            let ticks = fields.required_whole("ticks", 1..=longest).unwrap_or(longest);
            let names = self.read_names(file, fields, profile_label);
            let timeline = Timeline::new(ticks, game.profile.clone());
            let empty = Scenario::new(timeline, game.ticks_per_second, names);
            Some(ScenarioBuilder::new(self.armory, self.rules, game, empty).read(fields))
        })
    }

    /// What reports call the scenario, its profile and the groups of timers.
    fn read_names(self, file: &ScenarioFile, fields: &Field<'_>, profile: &Label) -> Names {
        let mut names = Names::default();
        names.title = fields.optional_text("name").map_or_else(|| file.stem(), str::to_owned);
        names.description = fields.optional_text("description").map(str::to_owned);
        names.profile.clone_from(&profile.name);
        names.groups = self.rules.groups.iter().map(|(label, _)| label.id.clone()).collect();
        names
    }
}
