//! The one loader of game content: built-in files, with the user's folders laid over them.

mod armory;
mod characters;
mod difficulty;
mod discovery;
mod init;
mod items;
mod kind;
mod record;
mod rules;
mod tables;
mod timeline;
mod validation;

use std::collections::HashMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use oddsmith_application::{Catalog, Problem, Problems, Result, names};

pub use armory::Armory;
pub use characters::{Mechanism, Provisional};
pub use difficulty::Difficulties;
pub use init::init;
pub use kind::Kind;
pub use rules::{STANDARD_RULE, parse_rule};
pub use tables::{TableOptions, Tables};
/// The first name of [`ScenarioReader`], which programs should use instead.
pub use timeline::ScenarioReader as Stagehand;
pub use timeline::{GameProfile, ImmunityRules, ScenarioFile, ScenarioReader};
pub use validation::{Validation, validate};

pub(crate) use record::Record;

use crate::files::InputFile;
use crate::files::fields::Field;
use discovery::Source;
use record::Columns;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// The built-in content and the layers over it. A kind is read only when it is asked for.
#[derive(Debug, Default)]
pub struct Content {
    layers: Vec<Vec<Source>>,
    problems: std::cell::RefCell<Problems>,
}

impl Content {
    /// Lays each folder or file over the built-in content, in order.
    pub fn open(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let content = Self::gather(paths);
        content.check()?;
        Ok(content)
    }

    /// Lays files that are in memory over this content. Each is named as it would be within a
    /// folder of content: `weapons.csv`, `classes/monk.toml`.
    pub fn with_layer(mut self, files: &[InputFile]) -> Result<Self> {
        let layer = discovery::in_memory(files, self.problems.get_mut());
        self.layers.push(layer);
        self.check()?;
        Ok(self)
    }

    /// Takes what the user should know about the content read so far.
    pub fn take_notes(&self) -> Vec<Problem> {
        std::mem::take(&mut self.problems.borrow_mut().notes)
    }

    fn gather(paths: &[impl AsRef<Path>]) -> Self {
        let mut problems = Problems::default();
        let layers = paths.iter().map(|path| discovery::on_disk(path.as_ref(), &mut problems));
        Self { layers: layers.collect(), problems: problems.into() }
    }

    fn check(&self) -> Result<()> {
        self.problems.borrow_mut().check()
    }

    fn keep<T>(&self, result: Result<T>) -> Option<T> {
        self.problems.borrow_mut().keep(result)
    }

    /// The entries of one kind, where a later layer has replaced those with its ids.
    fn records(&self, kind: Kind, columns: &Columns<'_>) -> Catalog<Record> {
        let problems = &mut *self.problems.borrow_mut();
        let built_in = discovery::built_in(kind, problems);
        let mut catalog = Catalog::new(kind.noun());
        for layer in [&built_in].into_iter().chain(&self.layers) {
            let mut seen: HashMap<String, String> = HashMap::new();
            for source in layer.iter().filter(|source| source.kind == kind) {
                let sheet = problems.keep(record::read(source, columns)).unwrap_or_default();
                for record in sheet.finish(problems) {
                    let place = format!("{}, line {}", record.file(), record.node.line);
                    if let Some(first) = seen.insert(names::key(&record.label.id), place) {
                        let message =
                            format!("the id \"{}\" is already used in {first}", record.label.id);
                        problems.error(record.problem(message));
                    }
                    catalog.insert(record.label.clone(), record);
                }
            }
        }
        catalog
    }

    /// Reads every record. One that is faulty is reported and left out.
    fn catalog<T>(
        &self,
        kind: Kind,
        columns: &Columns<'_>,
        read: impl FnMut(&Record, &Field<'_>) -> Option<T>,
    ) -> Catalog<T> {
        self.read_all(&self.records(kind, columns), read)
    }

    fn read_all<T>(
        &self,
        records: &Catalog<Record>,
        mut read: impl FnMut(&Record, &Field<'_>) -> Option<T>,
    ) -> Catalog<T> {
        let mut catalog = Catalog::new(records.noun());
        for (label, record) in records.iter() {
            if let Some(entry) = self.keep(record.read(|fields| read(record, fields))) {
                catalog.insert(label.clone(), entry);
            }
        }
        catalog
    }

    /// The text of the file that a record came from.
    #[cfg(feature = "web")]
    pub(crate) fn text_of(&self, record: &Record, kind: Kind) -> String {
        let built_in = discovery::built_in(kind, &mut Problems::default());
        let mut files =
            built_in.iter().chain(self.layers.iter().flatten()).map(|source| &source.file);
        files
            .find(|file| file.name == record.file())
            .map(|file| file.text.clone())
            .unwrap_or_default()
    }

    /// The entries of one kind as their files give them.
    pub(crate) fn entries(&self, kind: Kind) -> Result<Catalog<Record>> {
        let records = self.records(kind, &Columns::default());
        self.check().map(|()| records)
    }
}
