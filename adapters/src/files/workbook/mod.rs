//! Reading `.xlsx`, `.xls` and `.ods` into grids.
//!
//! calamine gives the values. It does not tell, in every format, which cells are percentages,
//! merged or hidden, and it trusts a file with its memory. So the module of each format first
//! surveys the file, which finds those facts and refuses what is past the limits.

mod archive;
mod biff;
mod draft;
mod limits;
mod ods;
mod values;
mod xls;
mod xlsx;
mod xml;

use std::panic;

use oddsmith_application::Result;

use super::grid::Grid;
use super::text::ZIP_SIGNATURE;
use crate::oversight::{self, Work};
use archive::Archive;
use limits::{Allowance, damaged};

/// Every sheet that can hold cells, in order.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Grid>> {
    // The surveys stop every file that is known to make a library panic. This is for any other.
    panic::catch_unwind(|| read_any(bytes)).unwrap_or_else(|_| Err(damaged("it cannot be parsed")))
}

fn read_any(bytes: &[u8]) -> Result<Vec<Grid>> {
    // What it holds is known only once it is unpacked, which is already slow.
    oversight::allow(Work::Unpacking(bytes.len()))?;
    let allowance = &mut Allowance::default();
    let drafts = if bytes.starts_with(ZIP_SIGNATURE) {
        let mut archive = Archive::open(bytes)?;
        if archive.has("mimetype") {
            ods::read(bytes, &mut archive, allowance)?
        } else {
            xlsx::read(bytes, &mut archive, allowance)?
        }
    } else {
        xls::read(bytes, allowance)?
    };
    drafts.into_iter().map(|draft| draft.finish(allowance)).collect()
}
