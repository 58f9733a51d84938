//! The blocks of a page, one under the other.

use std::io::{self, Write};

use oddsmith_application::Wording;

use super::settings::Terminal;
use super::{lanes, plots, table};
use crate::printable::printable;
use crate::report::model::{Block, Contents, Page};

// ANSI's escape codes.
const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

const BLANK: &str = "____________________";

/// Writes the page as a file of text, without colour.
pub(crate) fn write(
    contents: &Contents<'_>,
    wording: Wording,
    out: &mut dyn Write,
) -> io::Result<()> {
    Terminal::default().print(&contents.page, wording, out)
}

impl Terminal {
    pub(crate) fn print(
        self,
        page: &Page,
        wording: Wording,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (previous, block) in page.blocks_with_previous() {
            let Some(text) = self.block(block, wording) else { continue };
            if previous.is_some_and(|previous| needs_blank_line(previous, block)) {
                writeln!(out)?;
            }
            writeln!(out, "{text}")?;
        }
        Ok(())
    }

    /// The block as text, unless this terminal cannot show it.
    fn block(self, block: &Block, wording: Wording) -> Option<String> {
        Some(match block {
            Block::Heading(text) => self.styled(BOLD, text),
            Block::Text(line) => printable(&line.worded(wording)),
            Block::Wrapped(pieces) => printable(&wrapped(pieces, self.width.into())),
            Block::Result(line) => self.styled(BOLD, &line.worded(wording)),
            Block::Note(line) => self.styled(DIM, &line.worded(wording)),
            Block::Code(text) => printable(text),
            Block::Table(figures) => table::text(figures, self, wording),
            Block::Lists(lists) => {
                let titled = lists.iter().map(|(title, rows)| {
                    let rows = table::text(rows, self, wording);
                    format!("{}\n{rows}", self.styled(BOLD, title)).trim_end().to_owned()
                });
                titled.collect::<Vec<_>>().join("\n\n")
            }
            Block::Blanks(blanks) => {
                let lines = blanks.iter().map(|(label, text)| {
                    format!("{label}: {}", if text.is_empty() { BLANK } else { text })
                });
                printable(&lines.collect::<Vec<_>>().join("\n"))
            }
            Block::Lanes(marks) => lanes::text(marks, self.width.into()),
            Block::HeatMap { title, table: figures } => {
                let map = table::text_if_it_fits(figures, self, wording)?;
                format!("{}\n{map}", self.styled(BOLD, title))
            }
            Block::Curves(curves) => {
                format!("{}\n{}", self.styled(BOLD, &curves.title), plots::curves(curves, self)?)
            }
            Block::Map(map) => {
                format!("{}\n{}", self.styled(BOLD, &map.title), plots::map(map, self, wording))
            }
            Block::Chart(_) | Block::Gallery(_) | Block::LargeHeatMap(_) => return None,
        })
    }

    fn styled(self, style: &str, text: &str) -> String {
        let text = printable(text);
        if self.color { format!("{style}{text}{RESET}") } else { text }
    }
}

/// The pieces with spaces between them, on as many lines as they need. The later ones are indented.
fn wrapped(pieces: &[String], width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + piece.chars().count() <= width => {
                *line += &format!(" {piece}");
            }
            Some(_) => lines.push(format!("  {piece}")),
            None => lines.push(piece.clone()),
        }
    }
    lines.join("\n")
}

fn needs_blank_line(previous: &Block, block: &Block) -> bool {
    match block {
        Block::Heading(_) | Block::Lanes(_) | Block::HeatMap { .. } => true,
        Block::Curves(_) | Block::Map(_) | Block::Lists(_) => true,
        // A table stays close to the text that brings it in, but must not run into other rows.
        Block::Table(_) => matches!(previous, Block::Table(_) | Block::Lanes(_) | Block::Map(_)),
        _ => false,
    }
}
