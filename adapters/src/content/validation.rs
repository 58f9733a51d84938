//! Reading all the content, to report everything that is wrong with it.

use std::path::Path;

use oddsmith_application::{Problem, Problems};
use oddsmith_domain::damage::Rule;

use super::{Content, Kind, Mechanism, Provisional, ScenarioFile, ScenarioReader, characters};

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
    let content = Content::gather(paths);
    let mut problems = Problems::default();
    problems.keep(content.check());
    let armory = problems.keep(content.armory(Rule::standard()));
    let (immunity, scenarios) =
        (problems.keep(content.immunity()), problems.keep(content.entries(Kind::Scenarios)));
    if let (Some(armory), Some(immunity), Some(scenarios)) = (&armory, &immunity, scenarios) {
        for (_, record) in scenarios.iter() {
            problems
                .keep(ScenarioReader::new(armory, immunity, None).read(&ScenarioFile::of(record)));
        }
    }
    problems.keep(content.rules());
    problems.keep(content.difficulties());
    let shelf = content.shelf();
    let mechanisms =
        content.read_compendium(&shelf).as_ref().map(characters::mechanisms).unwrap_or_default();
    problems.keep(content.check());
    let notes = content.take_notes();
    let count = |&kind| (kind, content.records(kind, &Default::default()).iter().len());
    Validation {
        errors: problems.errors,
        notes,
        counts: Kind::ALL.iter().map(count).collect(),
        provisional: shelf.provisional(),
        mechanisms,
    }
}
