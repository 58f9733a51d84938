//! The figures behind charts and heat maps.

/// The steps of a heat map's scale.
pub(crate) const SHADES: usize = 8;

/// Which of so many equal steps holds a `level` from 0 to 1. The last step includes 1 itself.
pub(crate) fn shade(level: f64, steps: usize) -> usize {
    ((level * steps as f64) as usize).min(steps - 1)
}

/// The chances of one distribution, or of several over the same values.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    /// What each distribution is called.
    pub(crate) names: Vec<String>,
    /// The first is the usual one. Values that have no order have no other.
    pub(crate) views: Vec<ChartView>,
}

/// One way to read a chart, such as "at least".
#[derive(Clone, Debug)]
pub(crate) struct ChartView {
    pub(crate) name: &'static str,
    pub(crate) columns: Vec<ChartColumn>,
}

#[derive(Clone, Debug)]
pub(crate) struct ChartColumn {
    /// What stands under it.
    pub(crate) label: String,
    /// What its chances are those of: "7 or more".
    pub(crate) event: String,
    /// One for each distribution, with the words in which a reader is told it.
    pub(crate) chances: Vec<(f64, String)>,
}

/// A heat map with too many cells for a table, which shows only their shades.
#[derive(Clone, Debug)]
pub(crate) struct LargeHeatMap {
    pub(crate) title: String,
    pub(crate) caption: String,
    pub(crate) column_names: Vec<String>,
    pub(crate) rows: Vec<HeatRow>,
    /// The figure at which each of the [`SHADES`] starts.
    pub(crate) shade_starts: Vec<f64>,
    /// What it means that a cell has no shade.
    pub(crate) off_the_scale: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct HeatRow {
    pub(crate) name: String,
    /// The shade of each cell, below [`SHADES`], or none for a cell that is off the scale.
    pub(crate) shades: Vec<Option<u8>>,
}
