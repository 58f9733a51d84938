//! Drawing a page as HTML. It has no inline style or script, so that a strict policy allows it.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use oddsmith_application::Wording;

use super::charts::SHADES;
use super::page::{Block, Cell, Page, Table};

/// The style of reports, in light and dark.
pub(crate) const STYLE: &str = include_str!("report.css");
/// A longer table of a distribution is folded away under its chart.
const OPEN_ROWS: usize = 8;

/// One file that needs nothing else.
pub(super) fn document(page: &Page, wording: Wording) -> String {
    let title = page.blocks.iter().find_map(|block| {
        if let Block::Heading(text) = block { Some(text.as_str()) } else { None }
    });
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title.unwrap_or("oddsmith")) }
                style { (PreEscaped(STYLE)) }
            }
            body { main { (fragment(page, wording)) } }
        }
    };
    markup.into_string()
}

pub(super) fn fragment(page: &Page, wording: Wording) -> Markup {
    let under_chart = |place: usize| matches!(page.blocks[..place], [.., Block::Columns(_)]);
    html! {
        div.report {
            @for (place, block) in page.blocks.iter().enumerate() {
                @match block {
                    Block::Heading(text) => h2 { (text) },
                    Block::Text(line) => p { (line.worded(wording)) },
                    Block::Result(line) => p.result { (line.worded(wording)) },
                    Block::Note(line) => {
                        @let text = line.worded(wording);
                        @if !text.is_empty() { p.note { (text) } }
                    },
                    Block::Table(own) if under_chart(place) => details open[own.rows.len() <= OPEN_ROWS] { summary { "The figures" } (table(own, wording)) },
                    Block::Table(own) => (table(own, wording)),
                    Block::HeatMap { title, table: own } => { h2 { (title) } (table(own, wording)) },
                    Block::Lanes(lanes) => div.scroll.lanes tabindex="0" { (PreEscaped(lanes.svg())) },
                    Block::Columns(columns) => (columns.svg()),
                    Block::Gallery(charts) => div.gallery {
                        @for (caption, columns) in charts { figure { figcaption { (caption) } (columns.svg()) } }
                    },
                    Block::Field(field) => { h2 { (field.title) } (field.figure()) },
                }
            }
        }
    }
}

fn table(table: &Table, wording: Wording) -> Markup {
    html! {
        div.scroll.long[table.rows.len() > 30] tabindex="0" {
            table {
                @if table.has_header() {
                    thead { tr { @for column in &table.columns { th.number[column.numeric] scope="col" { (column.title) } } } }
                }
                tbody {
                    @for row in &table.rows {
                        tr {
                            @for (cell, column) in row.iter().zip(&table.columns) {
                                @match cell {
                                    Cell::Text(line) => td.number[column.numeric] { (line.worded(wording)) },
                                    Cell::Bar(share) => td.bar { (super::charts::bar(*share)) },
                                    Cell::Heat(text, level) => td class={ "number heat h" (((level * SHADES as f64) as usize).min(SHADES - 1)) } { (text) },
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
