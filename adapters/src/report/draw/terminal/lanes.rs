//! Lanes as text. Where a lane has more cells than there is room, each character merges several.

use oddsmith_application::names::counted;

use crate::printable::printable;
use crate::report::model::{Lanes, Legend, Mark};

/// Lanes are drawn at least this wide, even in a narrower terminal. Chosen by trial.
const LEAST_WIDTH: usize = 40;
/// What stands before the labels, and between them and the marks.
const GAP: &str = "  ";
/// The columns from one number of the ruler to the next.
const RULER_STEP: usize = 10;

pub(super) fn text(lanes: &Lanes, width: usize) -> String {
    let width = width.max(LEAST_WIDTH);
    let longest_label = lanes.lanes.iter().map(|lane| lane.label.chars().count()).max();
    // The labels get a third of the width at most.
    let label_width = longest_label.unwrap_or(0).min(width / 3);
    let room = width - label_width - 2 * GAP.len();
    let cells_per_column = lanes.cells_per_lane().div_ceil(room).max(1);
    let ticks_per_column = cells_per_column as u64 * lanes.ticks_per_cell();
    let columns = lanes.cells_per_lane().div_ceil(cells_per_column);

    let mut text = format!("{GAP}{:label_width$}{GAP}{}\n", "", ruler(columns, ticks_per_column));
    for lane in &lanes.lanes {
        let label = printable(&lane.label);
        let marks: String = lane.cells.chunks(cells_per_column).map(strongest_glyph).collect();
        text += format!("{GAP}{label:label_width$.label_width$}{GAP}{marks}").trim_end();
        text.push('\n');
    }
    text + &legend(lanes.legend, ticks_per_column)
}

fn ruler(columns: usize, ticks_per_column: u64) -> String {
    let mut ruler = String::new();
    for column in (0..columns as u64).step_by(RULER_STEP) {
        ruler += &format!("{:<RULER_STEP$}", column * ticks_per_column);
    }
    ruler.trim_end().to_owned()
}

fn legend(legend: Legend, ticks_per_column: u64) -> String {
    let entries = [
        format!("{} {}", glyph(Mark::Major), legend.major),
        format!("{} {}", glyph(Mark::Minor), legend.minor),
        format!("{} {}", glyph(Mark::Span), legend.span),
        format!("{} a column", counted(ticks_per_column as usize, legend.tick)),
    ];
    format!("{GAP}{}", entries.join("   "))
}

fn strongest_glyph(cells: &[Mark]) -> char {
    glyph(cells.iter().copied().max().unwrap_or(Mark::Nothing))
}

fn glyph(mark: Mark) -> char {
    match mark {
        Mark::Nothing => ' ',
        Mark::Minor => '·',
        Mark::Span => '░',
        Mark::Major => '█',
    }
}
