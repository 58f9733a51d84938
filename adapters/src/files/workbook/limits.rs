//! What one workbook may take, and the ways in which it is refused.

use std::collections::HashSet;
use std::fmt::Display;

use oddsmith_application::{Error, Result, names};

use crate::oversight::{self, Work};

/// What an archive may unpack to. A sheet takes some 50 bytes of XML for a cell.
pub(super) const MAX_UNPACKED_BYTES: usize = 128 << 20;
/// The cells between the corners of the sheets of an `.xls` or an `.ods`, filled or not. calamine
/// holds each of them.
pub(super) const MAX_AREA: usize = 5_000_000;
const MAX_SHEETS: usize = 1000;
/// Far longer than any program allows. It is a part of every message about the sheet.
const LONGEST_NAME: usize = 1000;
/// As many as a table of text may have.
const MAX_FILLED_CELLS: usize = 2_000_000;
/// A file holds a text once, however many cells show it.
const MAX_TEXT_BYTES: usize = 64 << 20;

/// What the sheets of a workbook have taken so far.
#[derive(Default)]
pub(super) struct Allowance {
    cells: usize,
    text_bytes: usize,
}

impl Allowance {
    /// Counts so many cells, each of which has a text of this length.
    pub(super) fn take(&mut self, cells: usize, bytes_each: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        self.text_bytes = self.text_bytes.saturating_add(cells.saturating_mul(bytes_each));
        if self.cells > MAX_FILLED_CELLS {
            return Err(past_limit(format!("{MAX_FILLED_CELLS} filled cells")));
        }
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(past_limit(format!("{} MiB of text in cells", MAX_TEXT_BYTES >> 20)));
        }
        oversight::allow(Work::Unpacking(self.text_bytes))?;
        oversight::allow(Work::Reading { rows: 0, cells: self.cells })
    }
}

pub(super) fn check_count(sheets: usize) -> Result<()> {
    if sheets > MAX_SHEETS { Err(past_limit(format!("{MAX_SHEETS} sheets"))) } else { Ok(()) }
}

/// calamine finds a sheet by its name, so each must have its own.
pub(super) fn check_names<'a>(sheets: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut seen = HashSet::new();
    for name in sheets {
        if name.len() > LONGEST_NAME {
            return Err(past_limit(format!("{LONGEST_NAME} bytes in the name of a sheet")));
        }
        if !seen.insert(name) {
            return Err(damaged(format!("two sheets are called \"{name}\"")));
        }
    }
    Ok(())
}

pub(super) fn past_limit(limit: impl Display) -> Error {
    Error::TooLarge(format!("this workbook is past the limit of {limit}"))
}

/// The refusal of a workbook that is past [`MAX_AREA`], because of the cell at `corner`.
pub(super) fn too_spread_out(corner: impl Display) -> Error {
    past_limit(format!(
        "{MAX_AREA} cells, blank ones included, as it reaches {corner}; \
         clear what lies far from the tables, or save it as .xlsx"
    ))
}

pub(super) fn damaged(cause: impl Display) -> Error {
    let cause = names::shortened(&cause.to_string());
    Error::invalid(format!(
        "this workbook is damaged ({cause}); save it again, or save the sheet as CSV"
    ))
}

pub(super) fn encrypted() -> Error {
    Error::invalid("this workbook is protected by a password; save a copy without one")
}

pub(super) fn no_workbook() -> Error {
    Error::invalid("this is neither text nor a workbook in .xlsx, .xlsm, .xls or .ods")
}
