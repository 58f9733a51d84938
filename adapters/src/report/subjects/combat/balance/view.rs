//! What a caller chooses about a balance report.

use oddsmith_application::Solver;
use oddsmith_application::combat::{self, Grid, Highlight};
use oddsmith_domain::damage::Rule;

use super::search::Search;

/// How many of the best and of the worst a full view ranks. Chosen to keep a page of bounded size.
const FULL_TOP: usize = 2500;
/// The most grids whose highlights are solved. Chosen to bound the work of a run of many groups.
const MOST_HIGHLIGHTED_GRIDS: usize = 20;

/// How a grid is written as CSV, or as the first sheet of a workbook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridLayout {
    /// One row for each pair, with all its figures.
    #[default]
    Pairs,
    /// Weapons down, armours across, and mean hits between.
    Hits,
    /// Weapons down, armours across, and mean damage between.
    Damage,
}

/// How much of a balance run to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BalanceView {
    /// How many of the best and of the worst each ranking has.
    pub top: usize,
    /// How the grid is written as CSV.
    pub layout: GridLayout,
    /// For each of the first grids, the pairs to show closely. A summary has none.
    highlights: Vec<Vec<Highlight>>,
    /// The pairs to show first, with their figures.
    pub(crate) search: Search,
}

impl BalanceView {
    /// A summary.
    pub fn new(top: usize) -> Self {
        Self { top, layout: GridLayout::Pairs, highlights: Vec::new(), search: Search::default() }
    }

    /// Long rankings, break points and distributions, which take more solving.
    pub fn full(rule: &Rule, grids: &[Grid]) -> Self {
        Self::detailed(rule, grids, &Solver::default())
    }

    /// Like [`Self::full`], within the budget of `solver`.
    pub(crate) fn detailed(rule: &Rule, grids: &[Grid], solver: &Solver) -> Self {
        let highlighted = grids.iter().take(MOST_HIGHLIGHTED_GRIDS);
        let highlights =
            highlighted.map(|grid| combat::solve_highlights(rule, grid, solver)).collect();
        Self { highlights, ..Self::new(FULL_TOP) }
    }

    pub(super) fn is_full(&self) -> bool {
        !self.highlights.is_empty()
    }

    /// The highlights of the grid at this place.
    pub(super) fn highlights(&self, place: usize) -> &[Highlight] {
        self.highlights.get(place).map_or(&[], Vec::as_slice)
    }
}
