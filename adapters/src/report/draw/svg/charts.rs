//! Bars, and charts of chances. Their lengths were chosen by trial, for type that is 12 units high.

use maud::{Markup, html};

use crate::report::model::{Chart, ChartColumn, ChartView};

/// A chart that has the width of the page.
pub(crate) const FULL_SIZE: Frame =
    Frame { width: 560.0, height: 170.0, left: 52.0, axis: Axis::Labelled };
/// One of the many charts of a gallery.
pub(crate) const THUMBNAIL: Frame =
    Frame { width: 260.0, height: 70.0, left: 4.0, axis: Axis::BaseOnly };

/// The room above the tallest column, for the upper half of the axis's top label.
const TOP_MARGIN: f64 = 10.0;
/// The room below the columns, for their labels.
const BOTTOM_MARGIN: f64 = 22.0;
const RIGHT_MARGIN: f64 = 8.0;

/// The most width that a column and its gaps may take, so that a few columns are not stretched.
const WIDEST_SLOT: f64 = 64.0;
/// The share of its slot that a column fills.
const COLUMN_SHARE: f64 = 0.84;
/// The share of its slot that is left free on each side of a column.
const GAP_SHARE: f64 = 0.08;
/// The least height of a column, so that an unlikely value can still be seen.
const SHORTEST_COLUMN: f64 = 0.5;

const DOT_RADIUS: f64 = 2.5;
/// In narrower slots, a line has no dots.
const NARROWEST_DOTTED_SLOT: f64 = 8.0;

/// About how wide a character of a label is.
const CHARACTER_WIDTH: f64 = 7.5;
/// The least room between the labels of two columns.
const LABEL_GAP: f64 = 10.0;
/// From the foot of the columns down to the baseline of their labels.
const LABEL_DROP: f64 = 16.0;
/// Between the axis's labels and its rules.
const AXIS_GAP: f64 = 6.0;
/// From the middle of a line of text down to its baseline.
const HALF_TEXT_HEIGHT: f64 = 4.0;

/// The size of a column chart.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    width: f64,
    /// The height of the tallest column.
    height: f64,
    /// Where the first column's slot starts.
    left: f64,
    axis: Axis,
}

#[derive(Clone, Copy)]
enum Axis {
    /// Rules at the foot, the middle and the top, each with its percentage.
    Labelled,
    /// One rule for the columns to stand on.
    BaseOnly,
}

/// A bar that fills a share of its cell.
pub(crate) fn bar(share: f64) -> Markup {
    html! {
        svg.bar aria-hidden="true" {
            rect height="100%" rx="2" width=(percentage(100.0 * share)) {}
        }
    }
}

/// One view of a chart, scaled so that its greatest chance has the height of the frame. One
/// distribution has columns, and several have lines.
pub(crate) fn picture(chart: &Chart, view: &ChartView, frame: Frame) -> Markup {
    let chances = view.columns.iter().flat_map(|column| &column.chances);
    // Starting above zero keeps the division by it safe where every probability has underflowed.
    let highest = chances.map(|&(p, _)| p).fold(f64::MIN_POSITIVE, f64::max);
    let room = frame.width - frame.left - RIGHT_MARGIN;
    let slot = (room / view.columns.len().max(1) as f64).min(WIDEST_SLOT);
    let label_every = slots_for_a_label(&view.columns, slot);
    let full_height = frame.height + TOP_MARGIN + BOTTOM_MARGIN;
    let view_box = format!("0 -{TOP_MARGIN} {} {full_height}", frame.width);
    let left = |place: usize| frame.left + slot * place as f64;
    let height = |p: f64| frame.height * p / highest;
    html! {
        svg.columns viewBox=(view_box) role="img" aria-label=(chart.title) {
            (axis(frame, highest))
            @for (place, column) in view.columns.iter().enumerate() {
                g {
                    title { (reading(chart, column)) }
                    rect.slot x=(rounded(left(place))) width=(rounded(slot)) height=(frame.height) {}
                    @if let [(p, _)] = column.chances[..] {
                        @let height = height(p).max(SHORTEST_COLUMN);
                        rect x=(rounded(left(place) + slot * GAP_SHARE))
                            y=(rounded(frame.height - height))
                            width=(rounded(slot * COLUMN_SHARE)) height=(rounded(height)) {}
                    }
                }
                @if place % label_every == 0 {
                    text x=(rounded(left(place) + slot / 2.0)) y=(frame.height + LABEL_DROP)
                        text-anchor="middle" { (column.label) }
                }
            }
            @for series in (0..chart.names.len()).filter(|_| chart.names.len() > 1) {
                @let point = |(place, column): (usize, &ChartColumn)| {
                    (left(place) + slot / 2.0, frame.height - height(column.chances[series].0))
                };
                @let points: Vec<_> = view.columns.iter().enumerate().map(point).collect();
                (line(series, &points, slot >= NARROWEST_DOTTED_SLOT))
            }
        }
    }
}

/// What a reader is told of a column: `7 or more: 58.33%`, or a line for each distribution.
fn reading(chart: &Chart, ChartColumn { event, chances, .. }: &ChartColumn) -> String {
    if let [(_, words)] = &chances[..] {
        return format!("{event}: {words}");
    }
    let each = chart.names.iter().zip(chances);
    each.fold(event.clone(), |all, (name, (_, words))| format!("{all}\n{name}: {words}"))
}

fn line(series: usize, points: &[(f64, f64)], has_dots: bool) -> Markup {
    let listed: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    html! {
        g class={ "series s" (series) } {
            polyline points=(listed.join(" ")) {}
            @for (x, y) in points.iter().filter(|_| has_dots) {
                circle cx=(rounded(*x)) cy=(rounded(*y)) r=(DOT_RADIUS) {}
            }
        }
    }
}

/// A short piece of a distribution's line, for the key.
pub(crate) fn sample(series: usize) -> Markup {
    html! {
        svg width="28" height="8" aria-hidden="true" { (line(series, &[(0.0, 4.0), (28.0, 4.0)], false)) }
    }
}

/// How many slots the longest label needs. Labelling only one in so many keeps them apart.
fn slots_for_a_label(columns: &[ChartColumn], slot: f64) -> usize {
    let longest = columns.iter().map(|column| column.label.chars().count()).max().unwrap_or(1);
    ((longest as f64 * CHARACTER_WIDTH + LABEL_GAP) / slot).ceil() as usize
}

fn axis(frame: Frame, highest: f64) -> Markup {
    let rule = |y: f64| html! { path.rule d={ "M" (frame.left) " " (y) "H" (frame.width) } {} };
    match frame.axis {
        Axis::BaseOnly => rule(frame.height),
        Axis::Labelled => html! {
            @for share in [0.0, 0.5, 1.0] {
                @let y = frame.height * (1.0 - share);
                (rule(y))
                text x=(frame.left - AXIS_GAP) y=(y + HALF_TEXT_HEIGHT) text-anchor="end" {
                    (percentage(100.0 * highest * share))
                }
            }
        },
    }
}

fn rounded(length: f64) -> String {
    format!("{length:.1}")
}

fn percentage(percent: f64) -> String {
    format!("{percent:.1}%")
}
