//! Heat maps of the mean hits to kill.
//!
//! Their scale is logarithmic. On a linear one, a few pairs that take hundreds of hits would leave
//! all the others in the same shade.

use oddsmith_application::combat::{Grid, Standing};

use super::ranking::{RankedGrid, hits_text};
use crate::report::model::{Block, Cell, Column, HeatRow, LargeHeatMap, SHADES, Table, shade};

const TITLE: &str = "Mean hits to kill";
/// The largest grid whose map is a table with a figure in each cell. Chosen by trial.
pub(super) const MOST_TABLE_WEAPONS: usize = 40;
pub(super) const MOST_TABLE_ARMORS: usize = 24;
/// The most cells across and down a large map. Chosen to be about one for each pixel.
const MOST_CELLS_A_SIDE: usize = 500;
/// The least width of a scale, which avoids dividing by zero where all figures are the same.
const NARROWEST_SCALE: f64 = 1e-9;

/// The range of the logarithms of some mean hits.
struct Scale {
    low: f64,
    width: f64,
}

impl Scale {
    fn covering(hits: impl Iterator<Item = f64> + Clone) -> Self {
        let logarithms = hits.map(f64::ln);
        let low = logarithms.clone().reduce(f64::min).unwrap_or(0.0);
        let high = logarithms.reduce(f64::max).unwrap_or(0.0);
        Self { low, width: (high - low).max(NARROWEST_SCALE) }
    }

    /// Where so many hits lie, from 0 to 1.
    fn level(&self, hits: f64) -> f64 {
        (hits.ln() - self.low) / self.width
    }

    /// The hits that lie at a level.
    fn hits(&self, level: f64) -> f64 {
        (self.low + self.width * level).exp()
    }
}

/// The whole grid with its figures, unless it is too large for that.
pub(super) fn heat_map(grid: &Grid) -> Option<Block> {
    if grid.weapons().len() > MOST_TABLE_WEAPONS || grid.armors().len() > MOST_TABLE_ARMORS {
        return None;
    }
    let [weapons, armors] =
        [grid.weapons().len(), grid.armors().len()].map(|count| Vec::from_iter(0..count));
    Some(Block::HeatMap { title: TITLE.to_owned(), table: heat_table(grid, &weapons, &armors) })
}

/// The figures of the weapons and the armours at these places of the grid.
pub(super) fn heat_table(grid: &Grid, weapons: &[usize], armors: &[usize]) -> Table {
    let hits_of = |weapon: usize| armors.iter().map(move |&it| grid.cell(weapon, it).mean_hits());
    let scale = Scale::covering(weapons.iter().flat_map(|&weapon| hits_of(weapon)).flatten());
    let cell = |hits: Option<f64>| {
        // A pair that never kills is at the top of the scale.
        Cell::Heat { figure: hits_text(hits), level: hits.map_or(1.0, |hits| scale.level(hits)) }
    };

    let mut table = Table::new(&[""]);
    table.columns.extend(armors.iter().map(|&it| Column::of_figures(&grid.armors()[it].0.name)));
    for &weapon in weapons {
        let name = Cell::from(&grid.weapons()[weapon].name);
        table.rows.push([name].into_iter().chain(hits_of(weapon).map(cell)).collect());
    }
    table
}

/// Weapons down and armours across, each from the best.
pub(super) fn large_heat_map(ranked: &RankedGrid<'_>) -> Block {
    let weapons = sampled(&ranked.weapons.standings);
    let armors = sampled(&ranked.armors.standings);
    let hits_of = |weapon: usize| {
        armors.iter().map(move |&armor| ranked.grid.cell(weapon, armor).mean_hits())
    };
    let scale = Scale::covering(weapons.iter().flat_map(|&weapon| hits_of(weapon)).flatten());

    let shade_of = |hits: f64| shade(scale.level(hits), SHADES) as u8;
    let row = |&weapon: &usize| HeatRow {
        name: ranked.weapons.names[weapon].to_owned(),
        shades: hits_of(weapon).map(|hits| hits.map(shade_of)).collect(),
    };
    Block::LargeHeatMap(LargeHeatMap {
        title: TITLE.to_owned(),
        caption: "Weapons run down and armors across, each from the best. \
                  Lighter takes more hits. Only some are named here; the rankings list them."
            .to_owned(),
        column_names: armors.iter().map(|&armor| ranked.armors.names[armor].to_owned()).collect(),
        rows: weapons.iter().map(row).collect(),
        shade_starts: (0..SHADES).map(|shade| scale.hits(shade as f64 / SHADES as f64)).collect(),
        off_the_scale: "never",
    })
}

/// The places in the grid of as many items as a side of the map holds, taken evenly by rank.
fn sampled(standings: &[Standing]) -> Vec<usize> {
    let keep_one_in = standings.len().div_ceil(MOST_CELLS_A_SIDE);
    standings.iter().step_by(keep_one_in).map(|standing| standing.index).collect()
}
