//! The one reader of CSV and its relatives.

use std::rc::Rc;

use oddsmith_application::{Result, names};

use super::TextFile;
use super::document::{Entry, Node, Value};
use super::text::Lines;
use crate::number::proven_decimal_mark;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for among this many rows that are not empty.
const HEADER_SEARCH: usize = 30;
const MAX_ROWS: usize = 200_000;

/// A header and the rows below it, without titles, empty rows or repeats of the header.
pub(crate) struct Table {
    pub(crate) header: Row,
    pub(crate) rows: Vec<Row>,
    /// The decimal mark, where the table shows which it uses.
    pub(crate) decimal_mark: Option<char>,
    keys: Vec<(Rc<str>, Rc<str>)>,
}

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) line: usize,
    pub(crate) cells: Vec<String>,
}

impl Table {
    /// Finds the delimiter and the header row by which holds the most `expected` columns.
    pub(crate) fn parse(file: &TextFile, expected: &[&str]) -> Result<Self> {
        let expected: Vec<String> = expected.iter().map(|name| names::bare_key(name)).collect();
        let lines = Lines::new(&file.text);
        let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
            let first = rows(&file.text, delimiter, &lines).take(HEADER_SEARCH);
            first.map(move |(row, _)| (delimiter, row))
        });
        let scored = candidates.map(|(delimiter, row)| {
            let keys = column_keys(&row.cells, &expected);
            let known = expected.iter().filter(|key| keys.contains(key)).count();
            let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
            // A title may well be one known word, such as "Name"; a header is wider.
            (
                (if filled > 1 { known } else { 0 }, if known > 1 { 0 } else { filled }),
                delimiter,
                row,
            )
        });
        let (_, delimiter, header) = scored
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .ok_or_else(|| file.problem(None, "the file is empty"))?;

        let keys = column_keys(&header.cells, &expected);
        for key in &expected {
            let mut same = header.cells.iter().zip(&keys).filter(|(_, other)| *other == key);
            if let (Some((first, _)), Some((second, _))) = (same.next(), same.next()) {
                let message =
                    format!("columns \"{first}\" and \"{second}\" mean the same; keep one");
                return Err(file.problem(header.line, message).into());
            }
        }
        let mut body = Vec::new();
        for (row, raw) in rows(&file.text, delimiter, &lines) {
            if row.cells.iter().any(|cell| cell.contains('\n')) && !quotes_close(raw, delimiter) {
                let message = "a quote opens here and does not close at the end of a cell";
                return Err(file.problem(row.line, message).into());
            }
            let comment =
                row.cells[0].starts_with('#') && row.cells[1..].iter().all(String::is_empty);
            if row.line > header.line && row.cells != header.cells && !comment {
                body.push(row);
            }
            if body.len() > MAX_ROWS {
                return Err(file
                    .problem(None, format!("past the limit of {MAX_ROWS} rows"))
                    .into());
            }
        }
        let keys = keys.iter().zip(&header.cells);
        let keys =
            keys.map(|(key, written)| (key.as_str().into(), written.as_str().into())).collect();
        Ok(Self { decimal_mark: decimal_mark(&body, delimiter), keys, header, rows: body })
    }

    /// The header of the column called `name`, as the file writes it.
    pub(crate) fn column(&self, name: &str) -> Option<&str> {
        let wanted = names::bare_key(name);
        self.keys.iter().find(|(key, _)| **key == wanted).map(|(_, written)| &**written)
    }

    /// Each row as a table of its filled cells. A row wider than the header cannot be read.
    pub(crate) fn nodes(&self, file: &TextFile) -> impl Iterator<Item = Result<Node>> {
        self.rows.iter().map(|row| {
            let width = self.keys.len();
            if let Some(extra) = row.cells.iter().skip(width).find(|cell| !cell.is_empty()) {
                let message = format!(
                    "\"{}\" is past the header's {width} columns; quote a cell that holds the separator",
                    names::shortened(extra)
                );
                return Err(file.problem(row.line, message).into());
            }
            let filled = self.keys.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
            let entries = filled.map(|((key, written), cell)| Entry {
                key: key.clone(),
                written: written.clone(),
                node: Node { line: row.line, value: Value::Text(cell.clone()) },
            });
            Ok(Node { line: row.line, value: Value::Table(entries.collect()) })
        })
    }
}

/// The rows that are not empty, each with its text in the file.
fn rows<'a>(
    text: &'a str,
    delimiter: u8,
    lines: &'a Lines,
) -> impl Iterator<Item = (Row, &'a str)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        // The text is valid UTF-8 in memory and rows may be ragged, so reading cannot fail.
        reader.read_record(&mut record).ok()?.then_some(())?;
        let end = reader.position().byte() as usize;
        let raw = text[start..end].trim_start_matches('\n');
        let cells = record.iter().map(tidy).collect();
        Some((Row { line: lines.at(end - raw.len()), cells }, raw))
    });
    all.filter(|(row, _)| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// Trims a cell, and unquotes one whose quote came after a space.
fn tidy(cell: &str) -> String {
    let trimmed =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    let quoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match quoted.filter(|_| cell.starts_with(' ')) {
        Some(inner) => inner.replace("\"\"", "\""),
        None => trimmed.to_owned(),
    }
}

/// Whether every quoted cell of a row ends with its quote. The `csv` crate accepts one that does
/// not, and would swallow the following rows into it.
fn quotes_close(raw: &str, delimiter: u8) -> bool {
    let (mut quoted, mut at_start) = (false, true);
    let mut bytes = raw.bytes().peekable();
    while let Some(byte) = bytes.next() {
        if byte == b'"' && quoted {
            quoted = bytes.next_if_eq(&b'"').is_some();
            if !quoted && bytes.peek().is_some_and(|next| ![delimiter, b'\n', b' '].contains(next))
            {
                return false;
            }
        } else if byte == b'"' && at_start {
            quoted = true;
        }
        at_start = !quoted && byte == delimiter;
    }
    !quoted
}

/// A unit after a header, as in "Resistance (%)", is dropped if that gives a missing column.
fn column_keys(header: &[String], expected: &[String]) -> Vec<String> {
    let exact: Vec<String> = header.iter().map(|cell| names::bare_key(cell)).collect();
    let taken: std::collections::HashSet<&String> = exact.iter().collect();
    let keys = header.iter().zip(&exact).map(|(cell, key)| {
        let name = cell.split(['(', '[']).next().unwrap_or_default();
        let bare = names::bare_key(name.trim_matches(['%', '*', ':', '?', '#', ' ']));
        if expected.contains(&bare) && !taken.contains(&bare) { bare } else { key.clone() }
    });
    keys.collect()
}

fn decimal_mark(rows: &[Row], delimiter: u8) -> Option<char> {
    let cells = rows.iter().flat_map(|row| &row.cells);
    let mut marks = cells.filter_map(|cell| proven_decimal_mark(cell));
    match marks.next() {
        Some(first) => marks.all(|mark| mark == first).then_some(first),
        // Where the list separator is a comma, a point is a decimal point.
        None => {
            let commas = rows.iter().flat_map(|row| &row.cells).any(|cell| {
                cell.contains(',') && cell.chars().all(|c| c.is_ascii_digit() || ",-% ".contains(c))
            });
            (delimiter == b',' && !commas).then_some('.')
        }
    }
}
