//! The table within a sheet of a workbook.
//!
//! The header is found as in a text. Merged cells are what a text does not have:
//!
//! - A header may take two rows, where an upper cell is merged over several lower ones. A column is
//!   then named by its lower cell, or by both if that is what is expected or tells it from another.
//! - A header that is merged over several filled columns names none of them for sure.
//! - In the body, a merged cell is the value of every cell that it covers, unless it is a heading:
//!   a text that is merged across a row which holds nothing else.

use std::cmp::Reverse;
use std::collections::HashMap;

use oddsmith_application::{Code, Problem, Result, names};

use super::header::{HEADER_SEARCH, column_keys, header_score};
use super::row::{MAX_ROWS, Row, decimal_mark};
use super::shape;
use crate::files::grid::{Cell, CellKind, Grid, Place};
use crate::files::{MOST_LISTED, TextFile};
use crate::number::proven_decimal_mark;
use crate::oversight;

/// The cells of a table, blank ones included. A row takes memory up to its last filled cell.
const MAX_CELLS: usize = 8_000_000;
/// So many of those take about as much memory as one filled cell does on its way to an entry.
const BLANKS_PER_CELL: usize = 4;
/// The text of those cells, which merging can repeat.
const MAX_BYTES: usize = 64 << 20;
/// A cell that is merged down over more rows than this is no header, but a label beside the table.
const TALLEST_HEADER: usize = 3;
const DOUBTFUL_ZEROS: &str = "formulas that may never have been computed are read as 0; \
                              recalculate the workbook in a spreadsheet program and save it";

/// A sheet as a header and rows, without its empty columns.
pub(super) struct SheetTable {
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
    pub(super) decimal_mark: Option<char>,
    /// The sheet's column for each of the table's.
    pub(super) columns: Vec<u32>,
    pub(super) notes: Vec<Problem>,
    pub(super) headings: Option<Headings>,
}

/// The rows that were left out as headings, and the note that says so.
pub(super) struct Headings {
    pub(super) rows: Vec<Row>,
    pub(super) note: Problem,
}

struct Reader<'a> {
    file: &'a TextFile,
    grid: &'a Grid,
    expected: &'a [String],
}

pub(super) fn read(file: &TextFile, grid: &Grid, expected: &[String]) -> Result<SheetTable> {
    let reader = Reader { file, grid, expected };
    let header_row =
        reader.find_header().ok_or_else(|| file.problem(None, "the sheet is empty"))?;
    let columns = grid.columns_from(header_row);
    let header = Row { line: header_row as usize + 1, cells: reader.header(header_row, &columns) };
    let texts = reader.below(header_row).flat_map(|(_, cells)| cells);
    let texts = texts.filter(|cell| cell.kind == CellKind::Text).map(|cell| &cell.text);
    let decimal_mark = decimal_mark(texts, b',');

    let mut table = SheetTable {
        header,
        rows: Vec::new(),
        decimal_mark,
        columns,
        notes: Vec::new(),
        headings: None,
    };
    if expected.is_empty() {
        let upper = reader.upper_row(header_row).unwrap_or(header_row);
        let mut above = reader.first_rows();
        above.retain(|row| row.line <= upper as usize);
        table.notes.extend(shape::note_on_skipped(file, &above, table.header.line));
    }
    reader.check_header(header_row, &mut table)?;
    reader.read_rows(header_row, &mut table)?;
    Ok(table)
}

impl<'a> Reader<'a> {
    /// The first of the rows that score best. A header that takes two rows ends in the lower.
    fn find_header(&self) -> Option<u32> {
        let rows = self.first_rows();
        let best = if self.expected.is_empty() {
            rows.get(shape::header_among(&rows))
        } else {
            rows.iter()
                .max_by_key(|row| (header_score(&row.cells, self.expected), Reverse(row.line)))
        };
        let best = best?.line as u32 - 1;
        let mut from_best = self.grid.rows.range(best..).map(|(&row, _)| row).take(TALLEST_HEADER);
        from_best.find(|row| !self.grid.rows_merged_down.contains(row)).or(Some(best))
    }

    /// The rows that may be the header, each as it would then read.
    fn first_rows(&self) -> Vec<Row> {
        let columns = self.grid.columns_from(0);
        let rows = self.grid.rows.keys().take(HEADER_SEARCH);
        rows.map(|&row| Row { line: row as usize + 1, cells: self.header(row, &columns) }).collect()
    }

    /// What `columns` are called, if this row is the header.
    fn header(&self, row: u32, columns: &[u32]) -> Vec<String> {
        let own = |column| {
            let cell = self.grid.covering(Place { row, column });
            cell.filter(|cell| cell.column == column).map_or("", |cell| cell.text.as_str())
        };
        let upper_row = self.upper_row(row);
        let mut uses: HashMap<String, usize> = HashMap::new();
        for &column in columns {
            *uses.entry(names::bare_key(own(column))).or_default() += 1;
        }
        let title = |&column: &u32| {
            let own = own(column);
            let upper = upper_row.and_then(|row| self.grid.covering(Place { row, column }));
            match upper {
                Some(upper) if own.is_empty() && upper.column == column => upper.text.clone(),
                Some(upper) if !own.is_empty() && upper.is_merged_across() => {
                    let upper = names::shortened(&upper.text);
                    let both = [format!("{upper} {own}"), format!("{own} {upper}")];
                    match both.iter().find(|title| self.is_expected(title)) {
                        Some(title) => title.clone(),
                        None if uses[&names::bare_key(own)] > 1 => both[0].clone(),
                        None => own.to_owned(),
                    }
                }
                _ => own.to_owned(),
            }
        };
        columns.iter().map(title).collect()
    }

    /// The row above, if it groups some of this row's columns and is no title over all of them.
    fn upper_row(&self, row: u32) -> Option<u32> {
        let upper = row.checked_sub(1)?;
        let own = &self.grid.rows[&row];
        let is_group = |cell: &Cell| {
            let first = own.partition_point(|lower| lower.column < cell.column);
            let end = own.partition_point(|lower| lower.column <= cell.last_column);
            end - first > 1 && (end - first < own.len() || self.grid.rows[&upper].len() > 1)
        };
        self.grid.rows.get(&upper)?.iter().any(is_group).then_some(upper)
    }

    fn is_expected(&self, title: &str) -> bool {
        self.expected.contains(&column_keys(&[title.to_owned()], self.expected)[0])
    }

    /// Refuses a merged header that leaves an expected column in doubt, and notes other doubts.
    fn check_header(&self, header_row: u32, table: &mut SheetTable) -> Result<()> {
        let keys = column_keys(&table.header.cells, self.expected);
        for row in self.upper_row(header_row).into_iter().chain([header_row]) {
            for cell in &self.grid.rows[&row] {
                let place = Place { row, column: cell.column };
                if let Some(flaw) = cell.flaw() {
                    let note = self.file.cell_problem(place, format!("in the header, {flaw}"));
                    table.notes.push(note.with_code(Code::Note));
                }
                let first = table.columns.partition_point(|&column| column < cell.column);
                let end = table.columns.partition_point(|&column| column <= cell.last_column);
                if end - first < 2 {
                    continue;
                }
                let merged = format!(
                    "the header \"{}\" is merged over {place}:{}",
                    names::shortened(&cell.text),
                    Place { row, column: cell.last_column }
                );
                let has_own_column =
                    row < header_row && keys.contains(&names::bare_key(&cell.text));
                if self.is_expected(&cell.text) && !has_own_column {
                    let message = format!(
                        "{merged}, so it is not clear which column holds it; \
                         give each column a header of its own"
                    );
                    return Err(self.file.cell_problem(place, message).into());
                }
                if row == header_row {
                    let message = format!("{merged}, and names only the first of those columns");
                    table.notes.push(self.file.cell_problem(place, message).with_code(Code::Note));
                }
            }
        }
        Ok(())
    }

    fn read_rows(&self, header_row: u32, table: &mut SheetTable) -> Result<()> {
        let texts = |cells: &'a [Cell]| cells.iter().map(|cell| (cell.column, &cell.text));
        let keeps_repeats = shape::may_be_a_row(&table.header, self.expected);
        let mut headings = Vec::new();
        let (mut size, mut bytes) = (0, 0);
        for (&number, cells) in self.below(header_row) {
            if matches!(&cells[..], [only] if only.is_merged_across() && only.kind == CellKind::Text)
            {
                headings
                    .push(Row { line: number as usize + 1, cells: vec![cells[0].text.clone()] });
                continue;
            }
            if !keeps_repeats && texts(cells).eq(texts(&self.grid.rows[&header_row])) {
                continue;
            }
            let mut row = Row { line: number as usize + 1, cells: Vec::new() };
            for cell in cells {
                let first = table.columns.partition_point(|&column| column < cell.column);
                let end = table.columns.partition_point(|&column| column <= cell.last_column);
                size += end - row.cells.len();
                bytes += (end - first) * cell.text.len();
                if size > MAX_CELLS || bytes > MAX_BYTES {
                    let message = format!(
                        "past the limit of {MAX_CELLS} cells, blank ones included, \
                         or of {} MiB in them",
                        MAX_BYTES >> 20
                    );
                    return Err(self.file.problem(None, message).into());
                }
                row.cells.resize(first, String::new());
                row.cells.resize(end, unambiguous(cell, table.decimal_mark));
            }
            if !row.is_comment() {
                table.rows.push(row);
            }
            oversight::allow_reading(&self.file.name, table.rows.len(), size / BLANKS_PER_CELL)?;
            if table.rows.len() > MAX_ROWS {
                let message = format!("past the limit of {MAX_ROWS} rows");
                return Err(self.file.problem(None, message).into());
            }
        }
        let hidden = self.grid.hidden_rows.iter().filter(|&&row| row > header_row);
        let hidden: Vec<usize> = hidden.map(|&row| row as usize + 1).collect();
        let lines: Vec<usize> = headings.iter().map(|row| row.line).collect();
        if let Some(note) = self.note_on_rows("merged rows are headings, and not read", &lines) {
            table.notes.push(note.clone());
            table.headings = Some(Headings { rows: headings, note });
        }
        table.notes.extend(self.note_on_rows("hidden rows are read too", &hidden));
        let zeros: Vec<_> =
            self.grid.doubtful_zeros.iter().filter(|it| it.row > header_row).collect();
        table.notes.extend(self.note_on_rows(DOUBTFUL_ZEROS, &zeros));
        Ok(())
    }

    fn below(&self, row: u32) -> impl Iterator<Item = (&'a u32, &'a Vec<Cell>)> + Clone + use<'a> {
        self.grid.rows.range(row + 1..)
    }

    fn note_on_rows(&self, fact: &str, rows: &[impl ToString]) -> Option<Problem> {
        let note = self.file.problem(None, format!("{fact}: {}", names::listed(rows, MOST_LISTED)));
        (!rows.is_empty()).then(|| note.with_code(Code::Note))
    }
}

/// A cell's text. Where other cells are texts with a decimal comma, the number 1.234 is written
/// `1.2340`, which cannot be taken for thousands.
fn unambiguous(cell: &Cell, decimal_mark: Option<char>) -> String {
    let text = &cell.text;
    let is_in_doubt = cell.kind == CellKind::Number
        && decimal_mark != Some('.')
        && text.contains('.')
        && !text.contains('e')
        && proven_decimal_mark(text).is_none();
    match text.strip_suffix('%') {
        Some(digits) if is_in_doubt => format!("{digits}0%"),
        None if is_in_doubt => format!("{text}0"),
        _ => text.clone(),
    }
}
