//! The named tables of one file: the sheets of a workbook, or a file of text as its only table.

use oddsmith_application::{Code, Error, Problem, Result, names};

use super::encoding::Encoding;
use super::grid::Grid;
use super::text::{TextFile, is_workbook};

/// The extensions of workbooks, by which they are found in a folder.
pub(crate) const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];
/// The most sheets that a message lists.
const SHEETS_SHOWN: usize = 20;

/// The tables of a file. [`Table::parse`](super::table::Table::parse) reads any of them.
#[derive(Clone, Debug)]
pub(crate) struct Book {
    name: String,
    /// Never empty.
    tables: Vec<TextFile>,
    /// The place of the sheet that the user named.
    picked: Option<usize>,
}

impl Book {
    /// Reads a workbook, which is told by its bytes, or else decodes a text.
    pub(crate) fn read(
        name: &str,
        bytes: &[u8],
        sheet: Option<&str>,
        encoding: Option<Encoding>,
    ) -> Result<Self> {
        let fault = |message: String| Error::from(Problem::new(message).in_file(name, None));
        if !is_workbook(bytes) {
            if let Some(sheet) = sheet {
                return Err(no_sheets(name, sheet).into());
            }
            let tables = vec![TextFile::decode_as(name, bytes, encoding)?];
            return Ok(Self { name: name.to_owned(), tables, picked: None });
        }
        let mut grids = sheets_of(bytes).map_err(|error| match error {
            Error::TooLarge(limit) => Error::TooLarge(format!("{name}: {limit}")),
            Error::Cancelled => Error::Cancelled,
            error => fault(error.to_string()),
        })?;
        let picked = sheet.map(|sheet| pick(&grids, sheet).map_err(fault)).transpose()?;
        grids.retain(|grid| !grid.rows.is_empty());
        if grids.is_empty() {
            return Err(fault("every sheet of this workbook is empty".to_owned()));
        }
        let picked = picked.and_then(|picked| grids.iter().position(|grid| grid.name == picked));
        let shown = grids.iter().filter(|grid| !grid.is_hidden).count();
        let count = grids.len();
        let table = |grid: Grid| {
            let is_alone = count == 1 || (shown == 1 && !grid.is_hidden);
            TextFile::of_sheet(name, Grid { is_alone, ..grid })
        };
        Ok(Self { name: name.to_owned(), tables: grids.into_iter().map(table).collect(), picked })
    }

    /// Every table that holds anything. Each has a [`TextFile::table_name`].
    pub(crate) fn tables(&self) -> &[TextFile] {
        &self.tables
    }

    /// The sheet that the user named, as in `game.xlsx#Units`.
    pub(crate) fn picked(&self) -> Option<&TextFile> {
        self.picked.map(|place| &self.tables[place])
    }

    /// The picked sheet, or else every table.
    pub(crate) fn offered(&self) -> &[TextFile] {
        self.picked().map_or(self.tables(), std::slice::from_ref)
    }

    /// The table that needs no name: a file of text, or the one filled sheet that a workbook shows.
    pub(crate) fn only(&self) -> Option<&TextFile> {
        self.tables.iter().find(|table| table.is_alone())
    }

    /// The sheets that are called one of `wanted`. If there is none, those that have one as a word
    /// of their name, such as "Melee weapons", unless they are hidden.
    pub(crate) fn called(&self, wanted: &[&str]) -> Vec<&TextFile> {
        let keys: Vec<String> = wanted.iter().map(|name| names::bare_key(name)).collect();
        let is_wanted = |name: &str| keys.contains(&names::bare_key(name));
        let exact: Vec<_> =
            self.tables.iter().filter(|table| is_wanted(&table.table_name())).collect();
        if !exact.is_empty() {
            return exact;
        }
        let has_the_word = |table: &&TextFile| {
            table.table_name().split(|letter: char| !letter.is_alphabetic()).any(is_wanted)
        };
        let is_shown = |table: &&TextFile| table.grid().is_none_or(|grid| !grid.is_hidden);
        self.tables.iter().filter(is_shown).filter(has_the_word).collect()
    }

    /// The one table that holds `what`: the picked one, the one that is [called](Self::called) one
    /// of `wanted`, or the only one.
    pub(crate) fn one(&self, what: &str, wanted: &[&str]) -> Result<&TextFile> {
        match (self.picked(), self.called(wanted).as_slice(), self.only()) {
            (Some(table), ..) | (None, &[table], _) | (None, [], Some(table)) => Ok(table),
            (None, [], None) => {
                Err(self.which(what, &self.tables.iter().collect::<Vec<_>>()).into())
            }
            (None, several, _) => Err(self.which(what, several).into()),
        }
    }

    /// A note on the sheets that were not used. Whoever picks a sheet knows of the others.
    pub(crate) fn note_on_unused(&self, is_used: impl Fn(&TextFile) -> bool) -> Option<Problem> {
        let unused: Vec<_> = self.tables.iter().filter(|table| !is_used(table)).collect();
        let note = Problem::new(format!("sheets not used: {}", listed(&unused)));
        let is_news = self.picked.is_none() && self.is_workbook() && !unused.is_empty();
        is_news.then(|| note.in_file(&self.name, None).with_code(Code::Note))
    }

    /// [`Self::one`], with the note on the other sheets.
    pub(crate) fn take_one(
        &self,
        what: &str,
        wanted: &[&str],
    ) -> Result<(TextFile, Option<Problem>)> {
        let table = self.one(what, wanted)?;
        Ok((table.clone(), self.note_on_unused(|other| other.name == table.name)))
    }

    pub(crate) fn is_workbook(&self) -> bool {
        self.tables[0].grid().is_some()
    }

    fn which(&self, what: &str, candidates: &[&TextFile]) -> Problem {
        let message = format!(
            "it is not clear which sheet holds {what}: {}; name one, as in {}",
            listed(candidates),
            candidates[0].name
        );
        Problem::new(message).in_file(&self.name, None)
    }
}

/// The fault of naming a sheet of what is no workbook.
pub(super) fn no_sheets(file: &str, sheet: &str) -> Problem {
    let sheet = names::shortened(sheet);
    Problem::new(format!("this is no workbook, so it has no sheet \"{sheet}\"")).in_file(file, None)
}

/// The name of the filled sheet that `wanted` means, as the workbook spells it.
fn pick(grids: &[Grid], wanted: &str) -> Result<String, String> {
    let spellings: [fn(&str) -> String; 3] = [str::to_owned, names::key, names::bare_key];
    let matches = spellings.into_iter().map(|spelt| {
        grids.iter().filter(|grid| spelt(&grid.name) == spelt(wanted)).collect::<Vec<_>>()
    });
    let shown = names::shortened(wanted);
    let all = || grids.iter().map(|grid| grid.name.as_str());
    match matches.into_iter().find(|found| !found.is_empty()).as_deref() {
        Some([grid]) if grid.rows.is_empty() => Err(format!("the sheet \"{shown}\" is empty")),
        Some([grid]) => Ok(grid.name.clone()),
        Some(several) => {
            let several = quoted(several.iter().map(|grid| grid.name.as_str()));
            Err(format!("\"{shown}\" names several sheets: {several}; spell one exactly"))
        }
        None => {
            let near = names::nearest(wanted, all());
            let near = near.map(|near| format!("; did you mean \"{near}\"?")).unwrap_or_default();
            Err(format!("no sheet \"{shown}\" among {}{near}", quoted(all())))
        }
    }
}

fn listed(tables: &[&TextFile]) -> String {
    quoted(tables.iter().filter_map(|table| Some(table.grid()?.name.as_str())))
}

fn quoted<'a>(sheets: impl Iterator<Item = &'a str>) -> String {
    let all: Vec<_> = sheets.map(|name| format!("\"{}\"", names::shortened(name))).collect();
    names::listed(&all, SHEETS_SHOWN)
}

#[cfg(feature = "workbooks")]
fn sheets_of(bytes: &[u8]) -> Result<Vec<Grid>> {
    super::workbook::read(bytes)
}

#[cfg(not(feature = "workbooks"))]
fn sheets_of(_: &[u8]) -> Result<Vec<Grid>> {
    Err(Error::invalid(
        "this is a workbook, which a program built without the feature `workbooks` cannot read; \
         save the sheet as CSV",
    ))
}
