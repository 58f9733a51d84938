//! The server's limits on what no budget counts, which pages and the API share.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use oddsmith_application::{Error, Problem, Result};
use oddsmith_domain::odds::Cancellation;

use super::lanes::{self, Lanes, Order, Stopped};
use crate::content::Content;
use crate::files::InputFile;
use crate::files::text::is_workbook;
use crate::oversight::{self, Overseer, Work};
use crate::workbench::{Answer, Demand, List, Question, Sizes, Workbench};

const SIZES: Sizes = Sizes { pairs: 1_000_000, parts_of_variants: 100_000, variants: 50_000 };

const MOST_LINES: usize = 8;
const MOST_TIMES: u32 = 100;
const MOST_VARIED_KEYS: usize = 8;
const LONGEST_VARIATION: usize = 1000;
const MOST_ITEMS: usize = 30;
const MOST_NAMES: usize = 200;
const MOST_TYPED_KIB: usize = 64;

const MOST_FILES: usize = 30;
/// Those that are workbooks, or longer than [`LIGHT_FILE_BYTES`].
const MOST_LARGE_FILES: usize = 4;
pub(super) const MOST_FILE_MIB: usize = 8;
/// Those of one file. A cell takes about 300 bytes on its way to an entry, and a row as much again.
const MOST_ROWS: usize = 50_000;
const MOST_CELLS: usize = 300_000;
const MOST_UNPACKED_MIB: usize = 32;
const MOST_PACKED_CELLS: usize = 1_000_000;

// Past any of these, a request is heavy.
const LIGHT_TYPED_BYTES: usize = 2 << 10;
pub(super) const LIGHT_FILE_BYTES: usize = 32 << 10;
const LIGHT_CELLS: usize = 20_000;
/// Enough for a search of a few phrases, and not for loading every card.
const LIGHT_PASSES: usize = 80;

/// Runs a request in its lane, and holds whatever it reads to the limits.
pub(super) async fn run<T: Send + 'static>(
    lanes: Arc<Lanes>,
    order: Order,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Stopped> {
    let overseen = move || {
        let warden = Warden { is_limited: order.is_limited, ..Warden::default() };
        oversight::under(Some(Rc::new(warden)), work)
    };
    lanes.run(order, overseen).await
}

/// The answer, with the notes on the request's files.
pub(super) fn ask(content: &Content, question: &dyn Question) -> Result<(Answer, Vec<Problem>)> {
    let demand = question.demand();
    check_typed(&demand)?;
    check_files(&demand.files)?;
    let is_long =
        typed_bytes(&demand) > LIGHT_TYPED_BYTES || bytes(&demand.files) > LIGHT_FILE_BYTES;
    go_on(demand.is_heavy || is_long).map_err(lanes::explained)?;

    let bench = Workbench::new(content).with_budget(lanes::budget()).with_sizes(SIZES);
    let answer = question.answer(&bench);
    // A cancelled question may have left out the parts that it only adds if it can.
    go_on(false).map_err(lanes::explained)?;
    Ok((answer?, bench.take_notes()))
}

/// Fails if the request is cancelled, and else first waits for a heavy turn if that is needed.
pub(super) fn go_on(is_heavy: bool) -> Result<()> {
    if lanes::cancellation().is_cancelled() || (is_heavy && !lanes::move_to_heavy_lane()) {
        return Err(Error::Cancelled);
    }
    Ok(())
}

fn check_typed(demand: &Demand<'_>) -> Result<()> {
    for &(list, items) in &demand.lists {
        let (most, what) = match list {
            List::Lines => (MOST_LINES, "lines of dice"),
            List::Variations => (MOST_VARIED_KEYS, "names to vary"),
            List::Items => (MOST_ITEMS, "items in a list"),
            List::Names => (MOST_NAMES, "names in a list"),
        };
        within(items.len(), most, what)?;
        if let List::Variations = list {
            let longest = items.iter().map(String::len).max().unwrap_or(0);
            within(longest, LONGEST_VARIATION, "bytes for the values of one name")?;
        }
    }
    within(demand.times as usize, MOST_TIMES as usize, "rolls of each line")?;
    within(typed_bytes(demand).div_ceil(1 << 10), MOST_TYPED_KIB, "KiB of text, apart from files")
}

fn check_files(files: &[&InputFile]) -> Result<()> {
    let is_large = |bytes: &&[u8]| bytes.len() > LIGHT_FILE_BYTES || is_workbook(bytes);
    let large = files.iter().map(|file| file.bytes()).filter(is_large).count();
    within(files.len(), MOST_FILES, "files")?;
    within(large, MOST_LARGE_FILES, "large files or workbooks")?;
    within(bytes(files).div_ceil(1 << 20), MOST_FILE_MIB, "MiB of files")
}

fn typed_bytes(demand: &Demand<'_>) -> usize {
    let items = demand.lists.iter().flat_map(|(_, items)| *items).map(String::as_str);
    // The name of a file is repeated in each message about it.
    let names = demand.files.iter().map(|file| file.name());
    demand.texts.iter().copied().chain(items).chain(names).map(str::len).sum()
}

fn bytes(files: &[&InputFile]) -> usize {
    files.iter().map(|file| file.bytes().len()).sum()
}

fn within(count: usize, most: usize, what: &str) -> Result<()> {
    if count > most {
        return Err(Error::TooLarge(format!("past the server's limit of {most} {what}")));
    }
    Ok(())
}

/// Oversees one request.
#[derive(Default)]
struct Warden {
    is_limited: bool,
    passes: Cell<usize>,
    /// Once a request has changed the store it reads on to its end, so that the change is entered
    /// in the ledger and is not made again.
    has_changed: Cell<bool>,
}

impl Overseer for Warden {
    fn allow(&self, work: Work) -> Result<()> {
        let within =
            |count, most, what| if self.is_limited { within(count, most, what) } else { Ok(()) };
        let is_heavy = match work {
            Work::Reading { rows, cells } => {
                within(rows, MOST_ROWS, "rows")?;
                within(cells, MOST_CELLS, "cells or values")?;
                cells > LIGHT_CELLS
            }
            Work::Unpacking(bytes) => {
                within(bytes >> 20, MOST_UNPACKED_MIB, "MiB once it is unpacked")?;
                true
            }
            Work::Packing(cells) => {
                within(cells, MOST_PACKED_CELLS, "cells in a workbook; take CSV instead")?;
                cells > LIGHT_CELLS
            }
            Work::Passes(_) | Work::Change if self.has_changed.get() => return Ok(()),
            Work::Passes(passes) => {
                self.passes.update(|earlier| earlier + passes);
                self.passes.get() > LIGHT_PASSES
            }
            Work::Change => return go_on(false).map(|()| self.has_changed.set(true)),
        };
        go_on(is_heavy)
    }

    fn cancellation(&self) -> Option<Cancellation> {
        (!self.has_changed.get()).then(lanes::cancellation)
    }
}
