//! Drawing a page as text.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Color, ContentArrangement, presets};
use oddsmith_application::Wording;

use super::page::{Block, Cell, Page, Table};
use crate::printable::printable;

const BAR_WIDTH: f64 = 30.0;
/// From cool to hot in the 256-colour palette, rising in lightness so that hue is not needed.
const HEAT: [u8; 8] = [17, 54, 90, 126, 167, 209, 215, 229];
/// The same scale where there is no colour.
const SHADES: [char; 4] = ['░', '▒', '▓', '█'];

/// What a terminal can show. The default is 100 columns without colour.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Terminal {
    /// Its width in columns.
    pub width: u16,
    /// Whether to use colour and bold type.
    pub color: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { width: 100, color: false }
    }
}

impl Terminal {
    pub(super) fn print(
        self,
        page: &Page,
        wording: Wording,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (index, block) in page.blocks.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            match block {
                Block::Heading(text) => writeln!(out, "{gap}{}", self.styled("1", text))?,
                Block::Text(line) => writeln!(out, "{}", printable(&line.worded(wording)))?,
                Block::Result(line) => {
                    writeln!(out, "{}", self.styled("1", &line.worded(wording)))?
                }
                Block::Note(line) => writeln!(out, "{}", self.styled("2", &line.worded(wording)))?,
                Block::Table(table) => {
                    let follows_table =
                        matches!(page.blocks[..index], [.., Block::Table(_) | Block::Lanes(_)]);
                    let gap = if follows_table { gap } else { "" };
                    writeln!(out, "{gap}{}", self.lay_out(table, wording).trim_fmt())?;
                }
                Block::Lanes(lanes) => {
                    writeln!(out, "{gap}{}", lanes.text(self.width.max(40).into()))?
                }
                Block::Columns(_) | Block::Gallery(_) | Block::Field(_) => {}
                Block::HeatMap { title, table } => {
                    if let Some(map) = self.heat_map(table, wording) {
                        writeln!(out, "{gap}{}\n{map}", self.styled("1", title))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn styled(self, code: &str, text: &str) -> String {
        let text = printable(text);
        if self.color { format!("\x1b[{code}m{text}\x1b[0m") } else { text }
    }

    /// The map with its headers a word to a line, if that fits.
    fn heat_map(self, table: &Table, wording: Wording) -> Option<String> {
        let mut narrow = table.clone();
        narrow.columns.iter_mut().for_each(|column| column.title = column.title.replace(' ', "\n"));
        let map = self.lay_out(&narrow, wording);
        let width: usize =
            map.column_max_content_widths().iter().map(|&width| usize::from(width) + 2).sum();
        (width <= self.width.into()).then(|| map.trim_fmt())
    }

    fn lay_out(self, table: &Table, wording: Wording) -> comfy_table::Table {
        let mut laid = comfy_table::Table::new();
        laid.load_preset(presets::NOTHING).force_no_tty().set_width(self.width);
        laid.set_content_arrangement(ContentArrangement::Dynamic);
        if self.color {
            laid.enforce_styling();
        }
        if table.has_header() {
            laid.set_header(table.columns.iter().map(|column| {
                comfy_table::Cell::new(printable(&column.title))
                    .add_attribute(comfy_table::Attribute::Dim)
            }));
        }
        laid.add_rows(table.rows.iter().map(|row| row.iter().map(|cell| self.cell(cell, wording))));
        for (laid, column) in laid.column_iter_mut().zip(&table.columns) {
            laid.set_padding((2, 0));
            if column.numeric {
                laid.set_cell_alignment(CellAlignment::Right);
                laid.set_constraint(comfy_table::ColumnConstraint::ContentWidth);
            }
        }
        laid
    }

    fn cell(self, cell: &Cell, wording: Wording) -> comfy_table::Cell {
        let step = |level: f64, steps: usize| ((level * steps as f64) as usize).min(steps - 1);
        match cell {
            Cell::Text(line) => printable(&line.worded(wording)).into(),
            Cell::Bar(share) => comfy_table::Cell::new(bar(*share)).fg(Color::DarkCyan),
            Cell::Heat(text, level) if self.color => comfy_table::Cell::new(text)
                .bg(Color::AnsiValue(HEAT[step(*level, HEAT.len())]))
                .fg(Color::AnsiValue(if *level < 0.5 { 231 } else { 16 })),
            Cell::Heat(text, level) => {
                format!("{text} {}", SHADES[step(*level, SHADES.len())]).into()
            }
        }
    }
}

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
