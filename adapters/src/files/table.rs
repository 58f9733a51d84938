//! The one reader of tables: CSV and its relatives, and through `sheet` the sheets of workbooks.
//!
//! A saved table says neither what its delimiter is nor where its header is, and a title may come
//! first. Counting delimiters is misled by titles and by decimal commas, but the caller knows which
//! columns it hopes for. So the first rows are split with each delimiter in turn, and the row that
//! names the most of those columns is the header, and settles the delimiter. Where no row names
//! several, the widest is taken, so that a message can list the columns that there are.
//!
//! The decimal mark is likewise taken from the table as a whole: one cell such as `2,5` shows how
//! `1,200` is meant.

mod guess;
mod header;
mod row;
mod shape;
mod sheet;

use std::rc::Rc;
use std::sync::Arc;

use oddsmith_application::{Problem, Problems, Result, names};

use super::document::{Entry, Node, Value};
use super::sheet_columns::SheetColumns;
use super::text::{Lines, trimmed};
use super::{MOST_LISTED, TextFile};
use crate::oversight;
pub(crate) use guess::{has_words, with_guesses};
use header::{HEADER_SEARCH, MAX_COLUMNS, column_keys, header_score};
use row::decimal_mark;
pub(crate) use row::{MAX_ROWS, Row, names_a_summary};

/// Of two that fit equally well, the earlier is taken.
const DELIMITERS: [u8; 4] = *b",;\t|";
/// A cell that holds anything takes about 300 bytes on its way to an entry.
const MAX_FILLED_CELLS: usize = 2_000_000;

/// A header and the rows below it, without titles, empty rows or repeats of the header.
pub(crate) struct Table {
    pub(crate) header: Row,
    pub(crate) rows: Vec<Row>,
    /// The decimal mark, where the table shows which it uses.
    pub(crate) decimal_mark: Option<char>,
    /// What the user should know of how a sheet was read.
    pub(crate) notes: Vec<Problem>,
    /// Where its cells are, if it is a sheet.
    pub(crate) in_sheet: Option<Rc<SheetColumns>>,
    headings: Option<sheet::Headings>,
    columns: Vec<Column>,
}

/// The names of a column, which the entries of all its cells share.
struct Column {
    key: Arc<str>,
    written: Arc<str>,
    is_expected: bool,
}

/// A row taken as the header, with the delimiter that splits it so.
struct Header {
    row: Row,
    delimiter: u8,
    /// The rows above it, where there was no name to tell it from them.
    above: Vec<Row>,
}

impl Table {
    /// Finds the delimiter and the header row by which holds the most `expected` columns.
    pub(crate) fn parse(file: &TextFile, expected: &[&str]) -> Result<Self> {
        let expected: Vec<String> = expected.iter().map(|name| names::bare_key(name)).collect();
        if let Some(grid) = file.grid() {
            let sheet = sheet::read(file, grid, &expected)?;
            let in_sheet = SheetColumns::new(grid, &sheet.header.cells, sheet.columns);
            return Ok(Self {
                columns: columns(file, &sheet.header, &expected)?,
                header: sheet.header,
                rows: sheet.rows,
                decimal_mark: sheet.decimal_mark,
                notes: sheet.notes,
                headings: sheet.headings,
                in_sheet: Some(Rc::new(in_sheet)),
            });
        }
        let lines = Lines::new(&file.text);
        let header = find_header(&file.text, &lines, &expected)
            .ok_or_else(|| file.problem(None, "the file is empty"))?;
        if header.row.cells.len() > MAX_COLUMNS {
            let message = format!("past the limit of {MAX_COLUMNS} columns");
            return Err(file.problem(header.row.line, message).into());
        }
        let columns = columns(file, &header.row, &expected)?;
        let rows = rows_below(&header, file, &lines, shape::may_be_a_row(&header.row, &expected))?;
        let decimal_mark = decimal_mark(rows.iter().flat_map(|row| &row.cells), header.delimiter);
        Ok(Self {
            notes: Vec::from_iter(shape::note_on_skipped(file, &header.above, header.row.line)),
            header: header.row,
            rows,
            decimal_mark,
            in_sheet: None,
            headings: None,
            columns,
        })
    }

    /// The header of the column called `name`, as the file writes it.
    pub(crate) fn column(&self, name: &str) -> Option<&str> {
        let wanted = names::bare_key(name);
        self.columns.iter().find(|column| *column.key == wanted).map(|column| &*column.written)
    }

    /// Its rows without any last ones such as "Total", each of which is noted.
    pub(crate) fn without_summaries(&self, file: &TextFile, problems: &mut Problems) -> &[Row] {
        let is_summary = |row: &Row| {
            row.cells.iter().find(|cell| !cell.is_empty()).is_some_and(|it| names_a_summary(it))
        };
        let end = self.rows.iter().rposition(|row| !is_summary(row)).map_or(0, |last| last + 1);
        for row in self.rows[end..].iter().take(MOST_LISTED) {
            problems.note(file.problem(row.line, "not read, as it sums up the other rows"));
        }
        &self.rows[..end]
    }

    /// Takes the headings of a sheet as rows of one cell, for a caller that has a use for them.
    pub(crate) fn keep_headings(&mut self) {
        if let Some(headings) = self.headings.take() {
            self.notes.retain(|note| *note != headings.note);
            self.rows.extend(headings.rows);
            self.rows.sort_by_key(|row| row.line);
        }
    }

    /// A fault of the cell at `place` in a row, which names the cell if this is a sheet.
    pub(crate) fn problem(
        &self,
        file: &TextFile,
        row: &Row,
        place: usize,
        message: impl ToString,
    ) -> Problem {
        match &self.in_sheet {
            Some(sheet) => file.cell_problem(sheet.place(row.line, place), message),
            None => file.problem(row.line, message),
        }
    }

    /// Fails if a cell at one of these `places` is an error, a date or a formula with no value.
    pub(crate) fn check_cells(
        &self,
        file: &TextFile,
        row: &Row,
        places: impl IntoIterator<Item = usize>,
    ) -> Result<()> {
        let Some(sheet) = &self.in_sheet else { return Ok(()) };
        let mut problems = Problems::default();
        for place in places {
            if let Some(flaw) = sheet.flaw(sheet.place(row.line, place)) {
                let mut problem = self.problem(file, row, place, flaw);
                let header = self.header.cells.get(place).filter(|header| !header.is_empty());
                problem.field = header.filter(|_| row.line > self.header.line).cloned();
                problems.error(problem);
            }
        }
        problems.check()
    }

    /// A row as a table of its filled cells. A row wider than the header cannot be read, nor can
    /// one that fails [`Self::check_cells`] in an expected column.
    pub(crate) fn node(&self, file: &TextFile, row: &Row) -> Result<Node> {
        let filled = 0..row.cells.len().min(self.columns.len());
        self.check_cells(file, row, filled.filter(|&place| self.columns[place].is_expected))?;
        self.unchecked_node(file, row)
    }

    /// Like [`Self::node`], for a caller that checks each cell as it reads it.
    pub(crate) fn unchecked_node(&self, file: &TextFile, row: &Row) -> Result<Node> {
        let width = self.columns.len();
        if let Some(extra) = row.cells.iter().skip(width).find(|cell| !cell.is_empty()) {
            let message = format!(
                "\"{}\" is past the header's {width} columns; \
                 quote a cell that holds the separator",
                names::shortened(extra)
            );
            return Err(file.problem(row.line, message).into());
        }
        let filled = self.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
        let entries = filled.map(|(column, cell)| Entry {
            key: column.key.clone(),
            written: column.written.clone(),
            node: Node { line: row.line, value: Value::Text(cell.clone()) },
        });
        Ok(Node { line: row.line, value: Value::Table(entries.collect()) })
    }
}

/// The first of the rows that score best. An empty text has none.
fn find_header(text: &str, lines: &Lines, expected: &[String]) -> Option<Header> {
    if expected.is_empty() {
        return header_by_shape(text, lines);
    }
    let mut best_score = None;
    let mut best = None;
    for delimiter in DELIMITERS {
        for (row, _) in split_rows(text, delimiter, lines).take(HEADER_SEARCH) {
            let score = header_score(&row.cells, expected);
            if best_score < Some(score) {
                best_score = Some(score);
                best = Some(Header { row, delimiter, above: Vec::new() });
            }
        }
    }
    best
}

/// With no name to go by, the delimiter is the one that splits the most rows, and then the widest.
/// Decimal commas can do as well as the true one, so of two that are equal the later is taken.
fn header_by_shape(text: &str, lines: &Lines) -> Option<Header> {
    let splittings = DELIMITERS.into_iter().map(|delimiter| {
        let rows = split_rows(text, delimiter, lines).take(HEADER_SEARCH);
        (delimiter, rows.map(|(row, _)| row).collect::<Vec<_>>())
    });
    let (delimiter, mut rows) = splittings.max_by_key(|(_, rows)| {
        (rows.iter().filter(|row| row.cells.len() > 1).count(), shape::usual_width(rows))
    })?;
    rows.truncate(shape::header_among(&rows) + 1);
    Some(Header { row: rows.pop()?, delimiter, above: rows })
}

/// The columns that a header names. An expected one must not be there twice.
fn columns(file: &TextFile, header: &Row, expected: &[String]) -> Result<Vec<Column>> {
    let keys = column_keys(&header.cells, expected);
    let columns: Vec<Column> = keys
        .iter()
        .zip(&header.cells)
        .map(|(key, written)| Column {
            key: key.as_str().into(),
            written: written.as_str().into(),
            is_expected: expected.contains(key),
        })
        .collect();
    for key in expected {
        let with_key = columns.iter().filter(|column| *column.key == **key);
        let mut headers = with_key.map(|column| &column.written);
        if let (Some(first), Some(second)) = (headers.next(), headers.next()) {
            let message = format!("columns \"{first}\" and \"{second}\" mean the same; keep one");
            return Err(file.problem(header.line, message).into());
        }
    }
    Ok(columns)
}

/// The rows of data: those below the header that are no comments, nor as a rule repeats of it.
fn rows_below(
    header: &Header,
    file: &TextFile,
    lines: &Lines,
    keeps_repeats: bool,
) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let mut filled_cells = 0;
    for (row, row_text) in split_rows(&file.text, header.delimiter, lines) {
        filled_cells += row.cells.iter().filter(|cell| !cell.is_empty()).count();
        oversight::allow_reading(&file.name, rows.len(), filled_cells)?;
        if filled_cells > MAX_FILLED_CELLS {
            let message = format!("past the limit of {MAX_FILLED_CELLS} filled cells");
            return Err(file.problem(None, message).into());
        }
        let spans_lines = row.cells.iter().any(|cell| cell.contains('\n'));
        if spans_lines && !quotes_close(row_text, header.delimiter) {
            let message = "a quote opens here and does not close at the end of a cell";
            return Err(file.problem(row.line, message).into());
        }
        if row.line > header.row.line
            && (keeps_repeats || row.cells != header.row.cells)
            && !row.is_comment()
        {
            rows.push(row);
        }
        if rows.len() > MAX_ROWS {
            return Err(file.problem(None, format!("past the limit of {MAX_ROWS} rows")).into());
        }
    }
    Ok(rows)
}

/// The rows that are not empty, each with its text in the file.
fn split_rows<'a>(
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
        if !reader.read_record(&mut record).unwrap_or(false) {
            return None;
        }
        let end = reader.position().byte() as usize;
        // The reader has passed over the empty lines before the row.
        let row_text = text[start..end].trim_start_matches('\n');
        let cells = record.iter().map(tidy).collect();
        Some((Row { line: lines.at(end - row_text.len()), cells }, row_text))
    });
    all.filter(|(row, _)| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// Trims a cell, and unquotes one whose quote came after a space.
fn tidy(cell: &str) -> String {
    let trimmed = trimmed(cell);
    match trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) if cell.starts_with(' ') => quoted.replace("\"\"", "\""),
        _ => trimmed.to_owned(),
    }
}

/// Whether every quoted cell of a row ends with its quote. The `csv` crate accepts one that does
/// not, and would swallow the following rows into it.
fn quotes_close(row_text: &str, delimiter: u8) -> bool {
    let may_follow_a_cell = [delimiter, b'\n', b' '];
    let mut in_quotes = false;
    let mut at_cell_start = true;
    let mut bytes = row_text.bytes().peekable();
    while let Some(byte) = bytes.next() {
        if byte == b'"' && in_quotes {
            // Two quotes stand for one, and leave the cell open.
            in_quotes = bytes.next_if_eq(&b'"').is_some();
            if !in_quotes && bytes.peek().is_some_and(|next| !may_follow_a_cell.contains(next)) {
                return false;
            }
        } else if byte == b'"' && at_cell_start {
            in_quotes = true;
        }
        at_cell_start = !in_quotes && byte == delimiter;
    }
    !in_quotes
}
