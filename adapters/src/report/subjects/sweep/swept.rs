//! What a sweep has found, but for the JSON of its variants.

use oddsmith_application::sweep::{Axes, Figure, Figures, Roster, SweepDrift, Verdicts};

pub(crate) struct Swept {
    pub(crate) title: String,
    pub(crate) axes: Axes,
    /// The places of the axes that take rows or labels.
    pub(crate) named_axes: Vec<usize>,
    /// The place of an axis whose values are best shown as a curve each.
    pub(crate) curved_axis: Option<usize>,
    pub(crate) figures: Figures,
    /// The places of the figures that are drawn.
    pub(crate) drawn: Vec<usize>,
    /// Whether each variant is one roll, so that a chance is only a yes or a no.
    pub(crate) is_rolled: bool,
    /// Whether its sheet has one figure by two names.
    pub(crate) is_grid: bool,
    /// The runs that each variant was sampled from, if it was.
    pub(crate) runs: Option<u64>,
    pub(crate) rivalry: Option<Rivalry>,
    pub(crate) drift: Option<SweepDrift>,
}

/// A sweep of two names over the same units, read as a roster.
pub(crate) struct Rivalry {
    /// The axis of the first seat, whose values are the units, and that of the second.
    pub(crate) seats: [usize; 2],
    /// For each seat, what a unit in it adds to the number of a variant.
    pub(crate) offsets: [Vec<usize>; 2],
    /// The places of the figures that say that the first seat wins, and that it loses.
    pub(crate) win: Option<usize>,
    pub(crate) loss: Option<usize>,
    /// That of a draw, where only one of those is known.
    pub(crate) draw: Option<usize>,
    /// Whether those are chances.
    pub(crate) is_of_chances: bool,
    pub(crate) roster: Roster,
    pub(crate) verdicts: Verdicts,
}

/// How long the tables of a page may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// About a screen.
    Summary,
    Full,
}

impl Swept {
    pub(super) fn drawn(&self) -> impl Iterator<Item = &Figure> {
        self.drawn.iter().map(|&place| &self.figures.all()[place])
    }
}

impl Rivalry {
    /// The variant in which these two have the first seat and the second.
    pub(super) fn meeting(&self, first: usize, second: usize) -> usize {
        self.offsets[0][first] + self.offsets[1][second]
    }
}
