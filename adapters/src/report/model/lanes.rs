//! Lanes of marks along a row of ticks.
//!
//! A lane keeps a bounded number of cells, not a list of events, so that its memory does not grow
//! with the ticks. Where a cell stands for several ticks, it keeps the strongest of their marks.

use oddsmith_application::names;

/// The most cells of a lane, which is finer than a screen shows it. Chosen by trial.
const MOST_CELLS: u64 = 1200;

/// What a cell shows, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Nothing,
    /// An event that matters little.
    Minor,
    /// A part of something that lasts.
    Span,
    /// An event that stands out.
    Major,
}

/// What the ticks and the marks stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Legend {
    /// The name of one tick, which takes an `s` in the plural.
    pub(crate) tick: &'static str,
    pub(crate) minor: &'static str,
    pub(crate) span: &'static str,
    pub(crate) major: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    pub(crate) title: String,
    pub(crate) legend: Legend,
    pub(crate) ticks: u64,
    pub(crate) lanes: Vec<Lane>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lane {
    /// One short line.
    pub(crate) label: String,
    pub(crate) cells: Vec<Mark>,
    /// Spans come in order of their starts, so the cells before this one need no filling again.
    filled: usize,
}

impl Lanes {
    pub(crate) fn new(title: &str, legend: Legend, ticks: u64) -> Self {
        Self { title: title.to_owned(), legend, ticks, lanes: Vec::new() }
    }

    pub(crate) fn ticks_per_cell(&self) -> u64 {
        self.ticks.div_ceil(MOST_CELLS).max(1)
    }

    pub(crate) fn cells_per_lane(&self) -> usize {
        self.ticks.div_ceil(self.ticks_per_cell()) as usize
    }

    /// Adds a lane, and returns its place.
    pub(crate) fn add(&mut self, label: &str) -> usize {
        self.lanes.push(Lane {
            label: names::shortened(label).replace('\n', " "),
            cells: vec![Mark::Nothing; self.cells_per_lane()],
            filled: 0,
        });
        self.lanes.len() - 1
    }

    pub(crate) fn mark(&mut self, lane: usize, tick: u64, mark: Mark) {
        let place = (tick / self.ticks_per_cell()) as usize;
        if let Some(cell) = self.lanes[lane].cells.get_mut(place) {
            *cell = mark.max(*cell);
        }
    }

    /// Marks the ticks from `from` to just before `until`. No earlier span may start after `from`.
    pub(crate) fn span(&mut self, lane: usize, from: u64, until: u64) {
        let first_cell = (from / self.ticks_per_cell()) as usize;
        let end_cell = until.min(self.ticks).div_ceil(self.ticks_per_cell()) as usize;
        let lane = &mut self.lanes[lane];
        let end = end_cell.max(lane.filled);
        let start = first_cell.clamp(lane.filled, end);
        lane.cells[start..end].fill(Mark::Span);
        lane.filled = end;
    }
}
