//! A large heat map. Its lengths were chosen by trial, for type that is 12 units high.
//!
//! An element for each cell would make a map of a hundred thousand cells too heavy for a browser.
//! So each shade is one path, in which a run of equal cells in a row is one rectangle. The paths
//! count in cells, and one transform stretches them over the map.

use maud::{Markup, html};

use crate::report::model::{LargeHeatMap, SHADES};

/// The number in the class of a cell that has no shade, which comes after those of the shades.
pub(crate) const OFF_THE_SCALE: usize = SHADES;

/// The size of the area that the cells fill.
const WIDTH: f64 = 700.0;
const HEIGHT: f64 = 520.0;
/// The room for the names of the rows.
const LEFT_MARGIN: f64 = 190.0;
/// The room for the names of the columns, which lean up and to the right.
const TOP_MARGIN: f64 = 130.0;
const RIGHT_MARGIN: f64 = 90.0;
const BOTTOM_MARGIN: f64 = 8.0;

/// The most names along each side. With more rows or columns, only one in so many is named.
const MOST_NAMES: usize = 26;
/// The characters of a name that fit in its margin.
const ROW_NAME_LENGTH: usize = 26;
const COLUMN_NAME_LENGTH: usize = 22;
/// Between a name and the cells.
const ROW_NAME_GAP: f64 = 6.0;
const COLUMN_NAME_GAP: f64 = 5.0;
/// From the middle of a row or a column to the baseline of its name.
const ROW_NAME_SHIFT: f64 = 4.0;
const COLUMN_NAME_SHIFT: f64 = 3.0;
/// How far the names of columns lean up from the horizontal.
const COLUMN_NAME_DEGREES: f64 = 50.0;

pub(crate) fn picture(map: &LargeHeatMap) -> Markup {
    let cell_width = WIDTH / map.column_names.len() as f64;
    let cell_height = HEIGHT / map.rows.len() as f64;
    let full_width = LEFT_MARGIN + WIDTH + RIGHT_MARGIN;
    let full_height = TOP_MARGIN + HEIGHT + BOTTOM_MARGIN;
    let view_box = format!("0 0 {full_width} {full_height}");
    let stretch =
        format!("translate({LEFT_MARGIN} {TOP_MARGIN}) scale({cell_width} {cell_height})");
    html! {
        svg.field viewBox=(view_box) role="img" aria-label=(map.title) {
            g transform=(stretch) shape-rendering="crispEdges" {
                @for (shade, path) in paths(map).iter().enumerate() {
                    path class={ "h" (shade) } d=(path) {}
                }
            }
            @for (place, row) in named(&map.rows) {
                (row_name(&row.name, TOP_MARGIN + cell_height * (place as f64 + 0.5)))
            }
            @for (place, name) in named(&map.column_names) {
                (column_name(name, LEFT_MARGIN + cell_width * (place as f64 + 0.5)))
            }
        }
    }
}

/// The path of each shade, then that of the cells which are off the scale.
fn paths(map: &LargeHeatMap) -> Vec<String> {
    let mut paths = vec![String::new(); OFF_THE_SCALE + 1];
    for (y, row) in map.rows.iter().enumerate() {
        let mut x = 0;
        for run in row.shades.chunk_by(Option::eq) {
            let shade = run[0].map_or(OFF_THE_SCALE, usize::from);
            let length = run.len();
            paths[shade] += &format!("M{x} {y}h{length}v1h-{length}z");
            x += length;
        }
    }
    paths
}

/// The rows or the columns that get a name, with their places.
fn named<T>(all: &[T]) -> impl Iterator<Item = (usize, &T)> {
    all.iter().enumerate().step_by(all.len().div_ceil(MOST_NAMES))
}

fn row_name(name: &str, middle: f64) -> Markup {
    let baseline = format!("{:.1}", middle + ROW_NAME_SHIFT);
    html! {
        text x=(LEFT_MARGIN - ROW_NAME_GAP) y=(baseline) text-anchor="end" {
            (format!("{name:.ROW_NAME_LENGTH$}"))
        }
    }
}

fn column_name(name: &str, middle: f64) -> Markup {
    let x = middle + COLUMN_NAME_SHIFT;
    let y = TOP_MARGIN - COLUMN_NAME_GAP;
    html! {
        text transform=(format!("translate({x:.1} {y}) rotate(-{COLUMN_NAME_DEGREES})")) {
            (format!("{name:.COLUMN_NAME_LENGTH$}"))
        }
    }
}
