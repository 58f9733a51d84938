//! The entries of one file as rows, whether it is a table or a document.
//!
//! A table is read leniently: it may have any other columns, and a blank number is its default. So
//! that a slip does not pass in silence, a header that is nearly a known one, a row that sums up
//! the others and a blank number are each noted.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use oddsmith_application::{Hint, Problem, Problems, Result, names};

use super::built_in;
use super::record::Record;
use super::source::Source;
use crate::files::TextFile;
use crate::files::document::{Entry, Node, Value};
use crate::files::fields::Origin;
use crate::files::table::{Table, names_a_summary};

/// How many headers, and how many lines with a blank, a message lists.
const HEADERS_SHOWN: usize = 30;
const LINES_SHOWN: usize = 12;
/// Shorter keys, such as `hp` and `id`, are near to too many headers to be suggested.
const SHORTEST_SUGGESTED_KEY: usize = 4;
/// A header whose length is further than this from a key's is another word, not a slip.
const MOST_LETTERS_APART: usize = 2;

/// What a table of some kind is expected to hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns<'a> {
    /// If there are any, a table needs at least one of them.
    pub(super) numbers: Vec<NumberColumn<'a>>,
    pub(super) others: Vec<&'a str>,
    pub(super) renamings: Vec<Renaming<'a>>,
    /// Whether the first column names the rows of a table that has no `name` and no `id`.
    pub(super) may_name_by_first: bool,
}

#[derive(Clone, Debug)]
pub(super) struct NumberColumn<'a> {
    pub(super) key: &'a str,
    /// What a blank cell reads as.
    pub(super) default: String,
}

/// A key that is read from a column with another header.
#[derive(Clone, Copy, Debug)]
pub(super) struct Renaming<'a> {
    pub(super) key: &'a str,
    pub(super) header: &'a str,
}

/// The entries of one file.
#[derive(Debug)]
pub(super) struct Sheet {
    pub(super) rows: Vec<Row>,
    /// The headers of a table, or every key that a document's entries use.
    pub(super) headers: Vec<String>,
    /// The header of the first column, if that stands in for `name`.
    pub(super) naming: Option<String>,
    notes: Vec<Problem>,
    numbers: Vec<FoundNumber>,
}

#[derive(Debug)]
pub(super) struct Row {
    /// The row as it is written, before any renaming.
    pub(super) node: Node,
    /// A fault waits here, so that a row which is filtered out is not reported.
    pub(super) record: Result<Record>,
}

/// A number that the table has a column for.
#[derive(Debug)]
struct FoundNumber {
    key: String,
    header: String,
    default: String,
}

impl<'a> Columns<'a> {
    /// Columns that a table may have or lack.
    pub(super) fn optional(keys: &[&'a str]) -> Self {
        Self { others: keys.to_vec(), ..Self::default() }
    }

    fn keys(&self) -> impl Iterator<Item = &'a str> {
        let numbers = self.numbers.iter().map(|number| number.key);
        numbers.chain(self.others.iter().copied()).chain(["name", "id"])
    }

    /// The header that `key` is looked for under.
    fn header(&self, key: &'a str) -> &'a str {
        let renames_key =
            |renaming: &&Renaming<'_>| names::bare_key(renaming.key) == names::bare_key(key);
        self.renamings.iter().find(renames_key).map_or(key, |renaming| renaming.header)
    }

    /// A copy of `node` in which each renamed key has the value of its header.
    fn renamed(&self, node: &Node) -> Node {
        let mut renamed = node.clone();
        let Value::Table(entries) = &mut renamed.value else { return renamed };
        let keys: Vec<Arc<str>> =
            self.renamings.iter().map(|renaming| names::bare_key(renaming.key).into()).collect();
        entries.retain(|entry| !keys.contains(&entry.key));
        for (renaming, key) in self.renamings.iter().zip(keys) {
            if let Some(entry) = node.get(renaming.header) {
                entries.push(Entry { key, ..entry.clone() });
            }
        }
        renamed
    }
}

impl Row {
    fn new(node: Node, origin: &Rc<Origin>, columns: &Columns<'_>) -> Self {
        let record = Record::new(columns.renamed(&node), origin);
        Self { node, record }
    }

    /// The fault of its cell in `column`, if that is an error, a date or a formula with no value.
    pub(super) fn flaw_in(&self, column: &str) -> Option<Problem> {
        let record = self.record.as_ref().ok()?;
        let header = &self.node.get(column)?.written;
        let flaw = record.origin.flaw(self.node.line, header)?;
        Some(record.place(Problem::new(flaw).in_field(header)))
    }

    fn is_summary(&self) -> bool {
        let first_cell = self.node.entries().first().and_then(|entry| entry.node.scalar());
        first_cell.is_some_and(names_a_summary)
    }
}

impl Sheet {
    pub(super) fn read(source: &Source, columns: &Columns<'_>) -> Result<Self> {
        let Some(nodes) = &source.nodes else {
            return Self::read_table(&source.file, columns);
        };
        let origin = Rc::new(Origin::file(&source.file.name));
        let rows = nodes.iter().map(|node| Row::new(node.clone(), &origin, columns));
        Ok(Self::with_rows(rows.collect()))
    }

    fn read_table(file: &TextFile, columns: &Columns<'_>) -> Result<Self> {
        let reader = TableReader::new(file, columns)?;
        let Some(header) = reader.header_of_names() else { return reader.read() };
        let mut columns = columns.clone();
        columns.renamings.push(Renaming { key: "name", header });
        let sheet = TableReader::new(file, &columns)?.read()?;
        Ok(Self { naming: Some(header.to_owned()), ..sheet })
    }

    /// A sheet of records that have been read already.
    pub(super) fn of(records: impl Iterator<Item = Record>) -> Self {
        let rows = records.map(|record| Row { node: record.node.clone(), record: Ok(record) });
        Self::with_rows(rows.collect())
    }

    fn with_rows(rows: Vec<Row>) -> Self {
        let keys: BTreeSet<&str> =
            rows.iter().flat_map(|row| row.node.entries()).map(|entry| &*entry.written).collect();
        let headers = keys.into_iter().map(str::to_owned).collect();
        Self { rows, headers, naming: None, notes: Vec::new(), numbers: Vec::new() }
    }

    /// Whether it has this column. The rows also know a header without its unit.
    pub(super) fn has(&self, column: &str) -> bool {
        self.headers.iter().any(|header| names::bare_key(header) == names::bare_key(column))
            || self.rows.iter().any(|row| row.node.get(column).is_some())
    }

    /// The records that could be read. The rest, and every blank number, go to `problems`.
    pub(super) fn into_records(self, problems: &mut Problems) -> Vec<Record> {
        let mut records = Vec::new();
        for row in self.rows {
            if let Some(record) = problems.keep(row.record) {
                records.push(Record { index_in_file: records.len(), ..record });
            }
        }
        let blanks = self.numbers.iter().filter_map(|number| number.note_on_blanks(&records));
        for note in self.notes.into_iter().chain(blanks) {
            problems.note(note);
        }
        records
    }
}

impl FoundNumber {
    fn note_on_blanks(&self, records: &[Record]) -> Option<Problem> {
        let default = &self.default;
        let blank: Vec<&Record> =
            records.iter().filter(|record| record.node.get(&self.key).is_none()).collect();
        let note = match blank.as_slice() {
            [] => return None,
            [only] => {
                only.place(Problem::new(format!("blank, read as {default}")).in_field(&self.header))
            }
            [first, ..] => {
                let lines: Vec<usize> = blank.iter().map(|record| record.node.line).collect();
                let lines = names::listed(&lines, LINES_SHOWN);
                Problem::new(format!("blank on lines {lines}, read as {default}"))
                    .in_file(first.file(), None)
            }
        };
        Some(note.in_field(&self.header))
    }
}

/// Holds a table to the columns that are expected of it.
struct TableReader<'a> {
    file: &'a TextFile,
    columns: &'a Columns<'a>,
    table: Table,
    /// The headers that are not blank.
    headers: Vec<String>,
}

impl<'a> TableReader<'a> {
    fn new(file: &'a TextFile, columns: &'a Columns<'a>) -> Result<Self> {
        let expected: Vec<&str> = columns.keys().map(|key| columns.header(key)).collect();
        let table = Table::parse(file, &expected)?;
        let headers = table.header.cells.iter().filter(|cell| !cell.is_empty()).cloned().collect();
        Ok(Self { file, columns, table, headers })
    }

    fn read(self) -> Result<Sheet> {
        let mut problems = Problems::default();
        self.find_missing_columns(&mut problems);
        problems.check()?;
        self.note_misspelt_headers(&mut problems);
        let mut rows = self.rows();
        while let Some(row) = rows.pop_if(|row| row.is_summary()) {
            let message = "not read, as it sums up the other rows";
            problems.note(self.file.problem(row.node.line, message));
        }
        let numbers = self.found_numbers();
        problems.notes.extend(self.table.notes);
        Ok(Sheet { rows, headers: self.headers, naming: None, notes: problems.notes, numbers })
    }

    /// The header of the column that `key` is read from, if the table has one.
    fn column(&self, key: &'a str) -> Option<&str> {
        self.table.column(self.columns.header(key))
    }

    /// The first header, such as "Unit", if it has to name the rows and holds nothing else.
    fn header_of_names(&self) -> Option<&str> {
        let first = self.headers.first().map(String::as_str)?;
        let has = |key| self.column(key).is_some();
        let is_needed = self.columns.may_name_by_first
            && self.columns.header("name") == "name"
            && !has("name")
            && !has("id");
        let is_free = self.columns.keys().all(|key| self.column(key) != Some(first));
        let has_figures = self.columns.numbers.iter().any(|number| has(number.key));
        (is_needed && is_free && has_figures).then_some(first)
    }

    fn find_missing_columns(&self, problems: &mut Problems) {
        let quoted_header = |key| format!("\"{}\"", self.columns.header(key));
        if self.column("name").is_none() {
            match self.column("id") {
                Some(_) => problems.note(self.no_column_for("\"name\" (ids stand in)")),
                None => problems.error(self.no_column_for(&quoted_header("name"))),
            }
        }
        let numbers = &self.columns.numbers;
        if !numbers.is_empty() && numbers.iter().all(|number| self.column(number.key).is_none()) {
            let wanted: Vec<_> = numbers.iter().map(|number| quoted_header(number.key)).collect();
            problems.error(self.no_column_for(&wanted.join(" or ")));
        }
    }

    fn no_column_for(&self, wanted: &str) -> Problem {
        let headers: Vec<_> = self.headers.iter().map(|header| names::shortened(header)).collect();
        let headers = names::listed(&headers, HEADERS_SHOWN);
        let message = format!("no column for {wanted} among {headers}");
        self.file.problem(self.table.header.line, message).with_hint(Hint::MapColumn)
    }

    fn note_misspelt_headers(&self, problems: &mut Problems) {
        // The built-in tables are made for the standard rule, and have no slips.
        if self.file.name.starts_with(built_in::NAME_PREFIX) {
            return;
        }
        let used: Vec<&str> = self.columns.keys().filter_map(|key| self.column(key)).collect();
        for header in self.headers.iter().filter(|header| !used.contains(&header.as_str())) {
            let candidates = self.columns.keys().filter(|key| {
                key.len() >= SHORTEST_SUGGESTED_KEY
                    && key.len().abs_diff(header.len()) <= MOST_LETTERS_APART
                    && self.column(key).is_none()
            });
            if let Some(key) = names::nearest(header, candidates) {
                let message = format!("column \"{header}\" is not read; did you mean \"{key}\"?");
                problems.note(self.file.problem(self.table.header.line, message));
            }
        }
    }

    fn rows(&self) -> Vec<Row> {
        let decimal_mark = self.table.decimal_mark;
        let in_sheet = self.table.in_sheet.clone();
        let origin = Rc::new(Origin {
            tabular: true,
            decimal_mark,
            in_sheet,
            ..Origin::file(&self.file.name)
        });
        let nodes = self.table.rows.iter().map(|row| self.table.unchecked_node(self.file, row));
        let rows = nodes.map(|node| match node {
            Ok(node) => Row::new(node, &origin, self.columns),
            Err(error) => Row { node: Node::text(""), record: Err(error) },
        });
        rows.collect()
    }

    fn found_numbers(&self) -> Vec<FoundNumber> {
        let found = self.columns.numbers.iter().filter_map(|number| {
            let header = self.column(number.key)?.to_owned();
            Some(FoundNumber {
                key: number.key.to_owned(),
                header,
                default: number.default.clone(),
            })
        });
        found.collect()
    }
}
