//! The JSON of an earlier balance run.

use std::borrow::Cow;
use std::path::Path;

use oddsmith_application::Result;
use oddsmith_application::combat::{self, Drift, Grid};
use serde::Deserialize;

use super::text::MEBIBYTE;
use super::{InputFile, TextFile};

/// An earlier run.
#[derive(Clone, Debug)]
pub struct Baseline(TextFile);

/// The part of the report that is compared.
#[derive(Deserialize)]
struct Run<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    #[serde(borrow)]
    weapon: Cow<'a, str>,
    #[serde(borrow)]
    armor: Cow<'a, str>,
    group: Option<String>,
    mean_damage: f64,
    mean_hits: Option<f64>,
    dps: Option<f64>,
    time_to_kill: Option<f64>,
}

impl Baseline {
    /// The largest baseline that is read, in bytes.
    pub const MAX_BYTES: u64 = 256 * MEBIBYTE;

    /// Reads the JSON report of a balance run.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&InputFile::read_up_to(path, Self::MAX_BYTES)?)
    }

    pub(crate) fn decode(file: &InputFile) -> Result<Self> {
        file.decode_up_to(Self::MAX_BYTES).map(Self)
    }

    /// What has moved in `grids`. `tolerance` is the relative change that is allowed.
    pub fn compare<'a>(&self, grids: &'a [Grid], tolerance: f64) -> Result<Drift<'a>> {
        let Self(file) = self;
        let run: Run<'_> = serde_json::from_str(&file.text).map_err(|error| {
            file.problem(error.line(), format!("not the JSON of a balance run: {error}"))
        })?;
        let cells = run.cells.iter().map(|cell| {
            let pair = (cell.group.as_deref(), &*cell.weapon, &*cell.armor);
            let figures = [Some(cell.mean_damage), cell.mean_hits, cell.dps, cell.time_to_kill];
            (pair, figures)
        });
        combat::compare_with_baseline(grids, cells, tolerance)
    }
}
