//! Tables as text, without borders.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets};
use oddsmith_application::Wording;

use super::color;
use super::settings::Terminal;
use crate::printable::printable;
use crate::report::model::{Cell, Table, shade};

/// The spaces before each column.
const PADDING: u16 = 2;
/// The characters of the longest bar. Chosen by trial.
const BAR_WIDTH: f64 = 30.0;
/// The end of a bar, by how many eighths of a character it fills.
const BAR_ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// The scale of heat where there is no colour.
const HEAT_CHARACTERS: [char; 4] = ['░', '▒', '▓', '█'];

/// The table, with its text wrapped to the terminal's width.
pub(super) fn text(table: &Table, terminal: Terminal, wording: Wording) -> String {
    lay_out(table, terminal, wording).trim_fmt()
}

/// The table with its headers a word to a line, if that is enough to make it fit.
pub(super) fn text_if_it_fits(
    table: &Table,
    terminal: Terminal,
    wording: Wording,
) -> Option<String> {
    let mut narrow = table.clone();
    for column in &mut narrow.columns {
        column.title = column.title.replace(' ', "\n");
    }
    let layout = lay_out(&narrow, terminal, wording);
    let padded = |width: u16| usize::from(width) + usize::from(PADDING);
    let width: usize = layout.column_max_content_widths().into_iter().map(padded).sum();
    (width <= terminal.width.into()).then(|| layout.trim_fmt())
}

fn lay_out(table: &Table, terminal: Terminal, wording: Wording) -> comfy_table::Table {
    let mut layout = color::new_table(terminal);
    layout.load_preset(presets::NOTHING).set_width(terminal.width);
    layout.set_content_arrangement(ContentArrangement::Dynamic);
    if table.has_header() {
        let titles = table.columns.iter().map(|column| printable(&column.title));
        layout.set_header(titles.map(|title| color::header(title.into())));
    }
    for row in &table.rows {
        layout.add_row(row.iter().map(|content| cell(content, terminal, wording)));
    }
    for (laid_out, column) in layout.column_iter_mut().zip(&table.columns) {
        laid_out.set_padding((PADDING, 0));
        if column.numeric {
            laid_out.set_cell_alignment(CellAlignment::Right);
            laid_out.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    layout
}

fn cell(cell: &Cell, terminal: Terminal, wording: Wording) -> comfy_table::Cell {
    match cell {
        Cell::Text(line) => printable(&line.worded(wording)).into(),
        Cell::Bar(share) => color::bar(bar(*share).into()),
        Cell::Heat { figure, level } if terminal.color && color::AVAILABLE => {
            color::heat(figure.into(), *level)
        }
        Cell::Heat { figure, level } => {
            let character = HEAT_CHARACTERS[shade(*level, HEAT_CHARACTERS.len())];
            format!("{figure} {character}").into()
        }
    }
}

fn bar(share: f64) -> String {
    let per_character = BAR_ENDS.len();
    let eighths = (share * BAR_WIDTH * per_character as f64).round() as usize;
    "█".repeat(eighths / per_character) + BAR_ENDS[eighths % per_character]
}
