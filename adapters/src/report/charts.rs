//! Charts in SVG, which take their colours from the page's style.

use std::fmt::Write;

use maud::{Markup, html};

use super::odds;

/// The steps of the heat scale, which rise in lightness so that hue is not needed.
pub(super) const SHADES: usize = 8;

/// Probabilities as columns, each over its label.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub(super) title: String,
    pub(super) bars: Vec<(String, f64)>,
    /// Whether it is one of many small ones.
    pub(super) small: bool,
}

/// A heat map with too many cells for a table.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(super) title: String,
    pub(super) caption: String,
    /// For each row, its name and the shade of each cell. [`SHADES`] itself is "never".
    pub(super) rows: Vec<(String, Vec<u8>)>,
    pub(super) columns: Vec<String>,
    /// Where each shade starts.
    pub(super) scale: Vec<f64>,
}

/// A bar that fills a share of its cell.
pub(crate) fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect height="100%" rx="2" width=(format!("{:.1}%", share * 100.0)) {} } }
}

impl Columns {
    pub(super) fn svg(&self) -> Markup {
        let (width, height, left) =
            if self.small { (260.0, 70.0, 4.0) } else { (560.0, 150.0, 52.0) };
        let highest = self.bars.iter().map(|(_, p)| *p).fold(f64::MIN_POSITIVE, f64::max);
        let each = ((width - left - 8.0) / self.bars.len().max(1) as f64).min(64.0);
        let longest = self.bars.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(1);
        let labelled = ((longest as f64 * 7.5 + 10.0) / each).ceil() as usize;
        let round = |figure: f64| format!("{figure:.1}");
        html! {
            svg.columns viewBox=(format!("0 -10 {width} {}", height + 32.0)) role="img" aria-label=(self.title) {
                @for share in [0.0, 0.5, 1.0].into_iter().take(if self.small { 1 } else { 3 }) {
                    path.rule d=(format!("M{left} {}H{width}", height * (1.0 - share))) {}
                    @if !self.small { text x=(left - 6.0) y=(height * (1.0 - share) + 4.0) text-anchor="end" { (format!("{:.1}%", 100.0 * highest * share)) } }
                }
                @for (place, (label, p)) in self.bars.iter().enumerate() {
                    @let (x, tall) = (left + each * place as f64, (height * p / highest).max(0.5));
                    rect x=(round(x + each * 0.08)) y=(round(height - tall)) width=(round(each * 0.84)) height=(round(tall)) {
                        title { (label) ": " (odds::percent(*p)) }
                    }
                    @if place % labelled == 0 { text x=(round(x + each / 2.0)) y=(height + 16.0) text-anchor="middle" { (label) } }
                }
            }
        }
    }
}

impl Field {
    pub(super) fn figure(&self) -> Markup {
        const LABELS: usize = 26;
        let (left, top, width, height) = (190.0, 130.0, 700.0, 520.0);
        // One path for each shade, of runs of equal cells, keeps a hundred thousand cells small.
        let mut paths = vec![String::new(); SHADES + 1];
        for (y, (_, shades)) in self.rows.iter().enumerate() {
            let mut x = 0;
            for run in shades.chunk_by(u8::eq) {
                write!(paths[usize::from(run[0])], "M{x} {y}h{0}v1h-{0}z", run.len())
                    .unwrap_or_default();
                x += run.len();
            }
        }
        let (across, down) = (width / self.columns.len() as f64, height / self.rows.len() as f64);
        html! {
            p.note { (self.caption) }
            ul.legend {
                @for (shade, from) in self.scale.iter().enumerate() { li class={ "heat h" (shade) } { (format!("{from:.1}+")) } }
                li.heat.h8 { "never" }
            }
            div.scroll tabindex="0" {
                svg.field viewBox=(format!("0 0 {} {}", left + width + 90.0, top + height + 8.0)) role="img" aria-label=(self.title) {
                    g transform=(format!("translate({left} {top}) scale({across} {down})")) shape-rendering="crispEdges" {
                        @for (shade, path) in paths.iter().enumerate() { path class={ "h" (shade) } d=(path) {} }
                    }
                    @for (y, (name, _)) in self.rows.iter().enumerate().step_by(self.rows.len().div_ceil(LABELS)) {
                        text x=(left - 6.0) y=(format!("{:.1}", top + down * (y as f64 + 0.5) + 4.0)) text-anchor="end" { (format!("{name:.26}")) }
                    }
                    @for (x, name) in self.columns.iter().enumerate().step_by(self.columns.len().div_ceil(LABELS)) {
                        text transform=(format!("translate({:.1} {}) rotate(-50)", left + across * (x as f64 + 0.5) + 3.0, top - 5.0)) { (format!("{name:.22}")) }
                    }
                }
            }
        }
    }
}
