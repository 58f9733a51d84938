//! The graph of a strategy's combos.
//!
//! Each effect has a row, with a node as a parent on the left and one as a child on the right. A
//! combo is a curve between two nodes, as thick as its weight. Lengths are in the units of the
//! SVG's view box, and were chosen by eye.

use maud::{Markup, html};
use oddsmith_domain::strategy::Strategy;

use crate::web::designer::effects::Effects;

const WIDTH: usize = 480;
const NODE_WIDTH: usize = 170;
const NODE_HEIGHT: usize = 28;
/// The left edges of the two columns of nodes.
const PARENTS_X: usize = 0;
const CHILDREN_X: usize = WIDTH - NODE_WIDTH;

/// The baseline of the columns' headings.
const HEADINGS_Y: usize = 16;
/// The middle of the first row.
const FIRST_ROW_Y: usize = 48;
const ROW_HEIGHT: usize = 40;
/// The height of the headings and the margins together.
const HEIGHT_WITHOUT_ROWS: usize = 36;
/// How far below the middle of its node a label's baseline lies.
const LABEL_DROP: usize = 4;

/// The stroke of a combo of weight 0, and what the heaviest has on top of that.
const THINNEST_STROKE: f64 = 1.5;
const STROKE_RANGE: f64 = 7.0;

pub(super) fn graph(strategy: &Strategy, names: &Effects) -> Markup {
    let effects = strategy.effects();
    let height = HEIGHT_WITHOUT_ROWS + ROW_HEIGHT * effects.len();
    let heaviest = strategy.combos().iter().map(|combo| combo.weight).max().unwrap_or(0);
    let row_y = |effect: &str| {
        let row = effects.iter().position(|listed| listed == effect).unwrap_or_default();
        FIRST_ROW_Y + ROW_HEIGHT * row
    };
    html! {
        svg.graph viewBox={ "0 0 " (WIDTH) " " (height) } role="img"
            aria-label="The graph of the combos"
        {
            text.note x=(PARENTS_X + NODE_WIDTH / 2) y=(HEADINGS_Y) { "Parent" }
            text.note x=(CHILDREN_X + NODE_WIDTH / 2) y=(HEADINGS_Y) { "Child" }
            @for combo in strategy.combos() {
                path d=(curve(row_y(&combo.parent), row_y(&combo.child)))
                    stroke-width=(stroke_width(combo.weight, heaviest)) {
                    title { (names.pair(combo)) ": " (combo.weight) }
                }
            }
            @for effect in effects {
                (node(&names.name(effect), PARENTS_X, row_y(effect)))
                (node(&names.name(effect), CHILDREN_X, row_y(effect)))
            }
        }
    }
}

/// A Bézier curve that leaves the parent level, and reaches the child level.
fn curve(parent_y: usize, child_y: usize) -> String {
    let start_x = PARENTS_X + NODE_WIDTH;
    let middle_x = WIDTH / 2;
    format!(
        "M{start_x} {parent_y}C{middle_x} {parent_y} {middle_x} {child_y} {CHILDREN_X} {child_y}"
    )
}

fn stroke_width(weight: u32, heaviest: u32) -> String {
    let added = STROKE_RANGE * f64::from(weight) / f64::from(heaviest.max(1));
    format!("{:.1}", THINNEST_STROKE + added)
}

fn node(name: &str, left: usize, middle_y: usize) -> Markup {
    let radius = NODE_HEIGHT / 2;
    html! {
        rect x=(left) y=(middle_y - radius) width=(NODE_WIDTH) height=(NODE_HEIGHT) rx=(radius) {}
        text x=(left + NODE_WIDTH / 2) y=(middle_y + LABEL_DROP) { (name) }
    }
}
