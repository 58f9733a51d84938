//! One entry of content, from whichever format, before its kind gives it a type.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::rc::Rc;

use oddsmith_application::{Hint, Label, Problem, Problems, Result, names};

use super::discovery::Source;
use crate::files::TextFile;
use crate::files::document::{Entry, Node, Value};
use crate::files::fields::{Field, Origin};
use crate::files::table::Table;

/// The keys that an entry of any kind may have.
const COMMON_KEYS: [&str; 5] = ["id", "name", "aliases", "source", "description"];
/// A last row with one of these names sums up the others.
const SUMMARY_ROWS: [&str; 7] =
    ["total", "totals", "grand-total", "sum", "average", "mean", "moyenne"];

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) label: Label,
    pub(crate) node: Node,
    pub(crate) origin: Rc<Origin>,
    /// How many entries come before it in its file, which may hold them all on one line.
    pub(super) place: usize,
}

/// What a table of some kind is expected to hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns<'a> {
    /// Numbers, each with what a blank cell reads as. A table needs at least one of them.
    pub(super) numbers: Vec<(&'a str, String)>,
    pub(super) others: Vec<&'a str>,
    /// Keys that are read from a column with another header.
    pub(super) renamed: Vec<(&'a str, &'a str)>,
}

/// The entries of one file.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub(super) rows: Vec<Row>,
    /// The headers of a table, or every key that a document's entries use.
    pub(super) headers: Vec<String>,
    pub(super) notes: Vec<Problem>,
    /// The numbers that have a column: the key, its header, and what a blank reads as.
    numbers: Vec<(String, String, String)>,
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) node: Node,
    pub(super) record: Result<Record>,
}

/// `keys` with those that every entry may have.
pub(super) fn with_common<'a>(keys: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    keys.into_iter().chain(COMMON_KEYS).collect()
}

impl Record {
    pub(crate) fn file(&self) -> &str {
        self.origin.file.as_deref().unwrap_or_default()
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.file().starts_with("built-in ")
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&Field<'_>) -> Option<T>) -> Result<T> {
        self.origin.read(&self.node, Some(&self.label.name), read)
    }

    pub(super) fn problem(&self, message: impl Display) -> Problem {
        Problem::new(message).in_file(self.file(), self.node.line).in_entry(&self.label.name)
    }
}

impl Columns<'_> {
    fn header<'a>(&'a self, key: &'a str) -> &'a str {
        let renamed =
            self.renamed.iter().find(|(name, _)| names::bare_key(name) == names::bare_key(key));
        renamed.map_or(key, |(_, header)| header)
    }
}

pub(super) fn read(source: &Source, columns: &Columns<'_>) -> Result<Sheet> {
    let Some(nodes) = &source.nodes else {
        return read_table(&source.file, columns);
    };
    let origin = Rc::new(Origin::file(&source.file.name));
    Ok(Sheet::with_rows(nodes.iter().map(|node| row(node.clone(), &origin, columns)).collect()))
}

fn read_table(file: &TextFile, columns: &Columns<'_>) -> Result<Sheet> {
    let number_keys = || columns.numbers.iter().map(|(key, _)| *key);
    let keys: Vec<&str> =
        number_keys().chain(columns.others.iter().copied()).chain(["name", "id"]).collect();
    let table =
        Table::parse(file, &keys.iter().map(|key| columns.header(key)).collect::<Vec<_>>())?;
    let column = |key| table.column(columns.header(key));
    let headers: Vec<String> =
        table.header.cells.iter().filter(|cell| !cell.is_empty()).cloned().collect();

    let mut problems = Problems::default();
    let at_header = |message: String| file.problem(table.header.line, message);
    let lacks = |wanted: &str| {
        let shown: Vec<String> = headers.iter().map(|header| names::shortened(header)).collect();
        at_header(format!("no column for {wanted} among {}", names::listed(&shown, 30)))
            .with_hint(Hint::MapColumn)
    };
    if column("name").or(column("id")).is_none() {
        problems.error(lacks(&format!("\"{}\"", columns.header("name"))));
    } else if column("name").is_none() {
        problems.note(lacks("\"name\" (ids stand in)"));
    }
    if !columns.numbers.is_empty() && number_keys().all(|key| column(key).is_none()) {
        let wanted: Vec<_> =
            number_keys().map(|key| format!("\"{}\"", columns.header(key))).collect();
        problems.error(lacks(&wanted.join(" or ")));
    }
    problems.check()?;
    let used: Vec<&str> = keys.iter().filter_map(|key| column(key)).collect();
    let unread = headers.iter().map(String::as_str).filter(|header| !used.contains(header));
    for header in unread {
        let missing = keys.iter().copied().filter(|key| key.len() > 3 && column(key).is_none());
        let misspelt = |key: &&str| key.len().abs_diff(header.len()) <= 2;
        if let Some(key) = names::nearest(header, missing.filter(misspelt)) {
            problems.note(at_header(format!(
                "column \"{header}\" is not read; did you mean \"{key}\"?"
            )));
        }
    }

    let origin =
        Origin { tabular: true, decimal_mark: table.decimal_mark, ..Origin::file(&file.name) };
    let origin = Rc::new(origin);
    let rows = table.nodes(file).map(|node| match node {
        Ok(node) => row(node, &origin, columns),
        Err(error) => Row { node: Node::text(""), record: Err(error) },
    });
    let mut rows: Vec<Row> = rows.collect();
    let sums_up = |row: &mut Row| {
        let first = row.node.entries().first().and_then(|entry| entry.node.scalar());
        first.is_some_and(|cell| {
            SUMMARY_ROWS.contains(&names::key(cell.trim_end_matches(':')).as_str())
        })
    };
    while let Some(row) = rows.pop_if(sums_up) {
        problems.note(file.problem(row.node.line, "not read, as it sums up the other rows"));
    }
    let numbers = columns.numbers.iter().filter_map(|(key, blank)| {
        Some(((*key).to_owned(), column(key)?.to_owned(), blank.clone()))
    });
    Ok(Sheet { rows, numbers: numbers.collect(), headers, notes: problems.notes })
}

fn row(node: Node, origin: &Rc<Origin>, columns: &Columns<'_>) -> Row {
    let mut renamed = node.clone();
    if let Value::Table(entries) = &mut renamed.value {
        let keys: Vec<String> =
            columns.renamed.iter().map(|(key, _)| names::bare_key(key)).collect();
        let moved = columns.renamed.iter().zip(&keys).filter_map(|((_, header), key)| {
            node.get(header).map(|entry| Entry { key: key.as_str().into(), ..entry.clone() })
        });
        entries.retain(|entry| !keys.iter().any(|key| **key == *entry.key));
        entries.extend(moved);
    }
    let label = origin.read(&renamed, None, |fields| {
        let name =
            fields.get("name").or_else(|| fields.get("id")).or_else(|| fields.require("name"));
        let mut label = Label::new(name?.text()?);
        label.id = fields.get("id").and_then(|id| id.text()).map_or(label.id, str::to_owned);
        let alias = |alias: &Field<'_>| alias.text().map(str::to_owned);
        label.aliases = fields.each("aliases", alias);
        Some(label)
    });
    Row {
        node,
        record: label.map(|label| Record {
            label,
            node: renamed,
            origin: origin.clone(),
            place: 0,
        }),
    }
}

impl Sheet {
    pub(super) fn of(records: Vec<Record>) -> Self {
        let row = |record: Record| Row { node: record.node.clone(), record: Ok(record) };
        Self::with_rows(records.into_iter().map(row).collect())
    }

    fn with_rows(rows: Vec<Row>) -> Self {
        let keys = rows.iter().flat_map(|row| row.node.entries()).map(|entry| &*entry.written);
        let headers = keys.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect();
        Self { rows, headers, ..Self::default() }
    }

    pub(super) fn has(&self, column: &str) -> bool {
        self.headers.iter().any(|header| names::bare_key(header) == names::bare_key(column))
            || self.rows.iter().any(|row| row.node.get(column).is_some())
    }

    /// The records that could be read. The rest, and every blank number, go to `problems`.
    pub(super) fn finish(self, problems: &mut Problems) -> Vec<Record> {
        let records: Vec<Record> = self
            .rows
            .into_iter()
            .filter_map(|row| problems.keep(row.record))
            .enumerate()
            .map(|(place, record)| Record { place, ..record })
            .collect();
        self.notes.into_iter().for_each(|note| problems.note(note));
        for (key, header, default) in &self.numbers {
            let blank: Vec<&Record> =
                records.iter().filter(|record| record.node.get(key).is_none()).collect();
            let lines: Vec<usize> = blank.iter().map(|record| record.node.line).collect();
            let note = match blank.as_slice() {
                [] => continue,
                [one] => one.problem(format!("blank, read as {default}")),
                [first, ..] => {
                    let message =
                        format!("blank on lines {}, read as {default}", names::listed(&lines, 12));
                    Problem::new(message).in_file(first.file(), None)
                }
            };
            problems.note(note.in_field(header));
        }
        records
    }
}
