//! Reading all the content, to report everything that is wrong with it.

use std::path::Path;
use std::sync::Arc;

use oddsmith_application::{Problem, Problems};
use oddsmith_domain::damage::Rule;

use super::characters::{self, Mechanism, Provisional};
use super::kind::Kind;
use super::layers::Content;
use super::sheet::Columns;
use super::timeline::{ScenarioFile, ScenarioReader};
use crate::files::Encoding;

/// What reading every kind of content found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Validation {
    /// The faults.
    pub errors: Vec<Problem>,
    /// What is no fault, but may be a surprise.
    pub notes: Vec<Problem>,
    /// How many entries there are of each kind, the built-in ones included.
    pub counts: Vec<(Kind, usize)>,
    /// The entries that are to be removed one day.
    pub provisional: Vec<Provisional>,
    /// The mechanisms that entries need, and those that the engine has.
    pub mechanisms: Vec<Mechanism>,
}

/// Checks the built-in content with `paths` laid over it.
pub fn validate(paths: &[impl AsRef<Path>]) -> Validation {
    validate_as(paths, None)
}

/// Like [`validate`], where the files that are not UTF-8 or UTF-16 are in `encoding`.
pub fn validate_as(paths: &[impl AsRef<Path>], encoding: Option<Encoding>) -> Validation {
    let mut content = Content::open_unchecked(paths, encoding);
    // Other commands pass over a faulty file of feats or subclasses, and this is where it is told.
    let layers = Arc::make_mut(&mut content.layers);
    for source in layers.iter_mut().flatten().filter(|source| source.kind.yields()) {
        source.is_optional = false;
    }
    let mut problems = Problems::default();
    problems.keep(content.check());
    check_combat(&content, &mut problems);
    problems.keep(content.rules());
    problems.keep(content.difficulties());
    problems.keep(content.playbook());
    content.check_scripts(&mut problems);
    if content.optional_sheets().next().is_some() {
        // This passes over the sheets that cannot be read. Any other fault is found again below.
        drop(content.compendium());
    }
    let records = content.character_records();
    let compendium = content.read_compendium(&records);
    problems.keep(content.check());
    // Counting reads each kind again without its columns, so its notes are left out.
    let notes = [content.take_notes(), problems.notes].concat();
    let count = |&kind| (kind, content.records(kind, &Columns::default()).iter().len());
    Validation {
        errors: problems.errors,
        notes,
        counts: Kind::ALL.iter().map(count).collect(),
        provisional: records.provisional(),
        mechanisms: compendium.as_ref().map(characters::mechanisms).unwrap_or_default(),
    }
}

/// Checks the items and the rules of invincibility, and then the scenarios, which need both.
fn check_combat(content: &Content, problems: &mut Problems) {
    let armory = problems.keep(content.armory(Rule::standard()));
    let immunity = problems.keep(content.immunity());
    let reader = armory.as_ref().zip(immunity.as_ref());
    let reader = reader.map(|(armory, immunity)| ScenarioReader::new(armory, immunity, None));
    problems.keep(content.sparing(|| {
        let scenarios = content.entries(Kind::Scenarios)?;
        let Some(reader) = &reader else { return Ok(()) };
        let mut faults = Problems::default();
        for (_, record) in scenarios.iter() {
            faults.keep(reader.read(&ScenarioFile::of(record)));
        }
        faults.check()
    }));
}
