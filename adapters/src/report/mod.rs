//! What commands show: each result is built once, as a page to read and as data for programs.

mod attack;
mod balance;
mod balance_detail;
pub(crate) mod cards;
mod character;
pub(crate) mod charts;
mod check;
mod content;
pub(crate) mod decks;
mod dice;
mod duel;
mod hands;
pub(crate) mod html;
mod json;
mod lanes;
mod line;
mod odds;
mod page;
mod sheet;
pub(crate) mod strategies;
mod strike;
mod terminal;
mod timeline;
mod tune;

use std::io::{self, Write};
use std::path::Path;

use oddsmith_application::{Error, Hint, Problem, Result, Wording};

pub use crate::printable::printable;
pub use attack::{attack_odds, attack_roll};
pub use balance::{BalanceView, GridLayout, balance};
pub use cards::{
    card, card_import, card_removed, card_search, card_stats, effect_changed, effects,
};
pub use character::character;
pub(crate) use check::check_odds_and_tiers;
pub use check::{check_odds, check_roll};
pub use content::{content_entry, content_files, content_list, validation};
pub use decks::{
    account_changed, accounts, banlists, deck, deck_changed, deck_export, deck_list, deck_verdict,
};
pub use dice::{dice_odds, dice_rolls};
pub use duel::{duel_odds, duel_record};
pub use hands::{hand, hand_advice, hand_odds};
pub use strategies::{design, strategies, strategy};
pub use strike::{save_odds, save_roll, strike_odds, strike_roll};
pub use terminal::Terminal;
pub use timeline::{timeline, timeline_deaths, timeline_variants};
pub use tune::tuning;

use json::Json;
use line::Line;
use page::{Block, Page};
use sheet::Sheet;

/// The result of a command, ready to be written in any of its formats.
pub struct Report<'a> {
    page: Page,
    json: Json<'a>,
    sheet: Option<Sheet<'a>>,
    /// False where the answer is "no", as for faulty content.
    positive: bool,
    wording: Wording,
}

/// A format in which a report can be written to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The terminal's page, without colour.
    Text,
    /// One JSON object.
    Json,
    /// The report's main table.
    Csv,
    /// The report's picture.
    Svg,
    /// One page that needs no other file.
    Html,
}

impl Format {
    /// The extension that names the format.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Svg => "svg",
            Self::Html => "html",
        }
    }

    /// The format that `path` names: text, JSON, HTML, or one of `others`.
    pub fn of(path: &Path, others: &[Self]) -> Result<Self> {
        let offered = others.iter().copied().filter(|&own| own != Self::Html).chain([
            Self::Json,
            Self::Html,
            Self::Text,
        ]);
        let extension = path.extension().unwrap_or_default();
        offered
            .clone()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
            .ok_or_else(|| {
                let known: Vec<_> =
                    offered.map(|format| format!(".{}", format.extension())).collect();
                let message = format!("this result can be written as {}", known.join(", "));
                Error::from(Problem::new(message).in_file(&path.display().to_string(), None))
            })
    }
}

impl<'a> Report<'a> {
    fn new(page: Page, json: Json<'a>) -> Self {
        Self { page, json, sheet: None, positive: true, wording: Hint::plainly }
    }

    fn with_sheet(self, sheet: Sheet<'a>) -> Self {
        Self { sheet: Some(sheet), ..self }
    }

    fn with_verdict(self, positive: bool) -> Self {
        Self { positive, ..self }
    }

    /// Adds the seed that replays the result.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.page.note(Line::phrase("Replay", Hint::Replay(seed)));
        self.json.insert("seed", seed);
        self
    }

    /// Whether the answer is "yes", or there was no such question.
    pub fn is_positive(&self) -> bool {
        self.positive
    }

    /// Has its advice worded by a front end, instead of [plainly](Hint::plainly).
    #[must_use]
    pub fn worded(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// The page as part of a web page.
    #[cfg(feature = "web")]
    pub(crate) fn markup(&self) -> maud::Markup {
        html::fragment(&self.page, self.wording)
    }

    /// Writes the page for a terminal.
    pub fn print(&self, terminal: Terminal, out: &mut dyn Write) -> io::Result<()> {
        terminal.print(&self.page, self.wording, out)
    }

    /// Writes the report in `format`.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match (format, &self.sheet) {
            (Format::Text, _) => self.print(Terminal::default(), out),
            (Format::Json, _) => self.json.write(self.wording, out),
            (Format::Csv, Some(sheet)) => sheet.write(out),
            (Format::Csv, None) => Err(io::Error::other("this result has no table")),
            (Format::Html, _) => out.write_all(html::document(&self.page, self.wording).as_bytes()),
            (Format::Svg, _) => {
                let picture = self.page.blocks.iter().find_map(Block::picture);
                out.write_all(
                    picture
                        .ok_or_else(|| io::Error::other("this result has no picture"))?
                        .as_bytes(),
                )
            }
        }
    }
}
