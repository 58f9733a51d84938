//! The figures behind charts and heat maps.

/// The steps of a heat map's scale.
pub(crate) const SHADES: usize = 8;

/// Which of so many equal steps holds a `level` from 0 to 1. The last step includes 1 itself.
pub(crate) fn shade(level: f64, steps: usize) -> usize {
    ((level * steps as f64) as usize).min(steps - 1)
}

/// Probabilities as columns.
#[derive(Clone, Debug)]
pub(crate) struct ColumnChart {
    pub(crate) title: String,
    pub(crate) columns: Vec<ChartColumn>,
}

#[derive(Clone, Debug)]
pub(crate) struct ChartColumn {
    pub(crate) label: String,
    pub(crate) probability: f64,
    /// The probability as a reader is told it.
    pub(crate) figure: String,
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
