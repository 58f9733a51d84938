//! The output formats, and which module writes each.

use std::io::{self, Write};
use std::path::Path;

use oddsmith_application::{Error, Problem, Result, Wording};

use super::draw::{csv, html, json, svg, terminal};
use super::model::Contents;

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

/// All that differs from one format to the next.
struct Writer {
    extension: &'static str,
    write: fn(&Contents<'_>, Wording, &mut dyn Write) -> io::Result<()>,
}

impl Format {
    /// The formats that every report has.
    const ALWAYS_OFFERED: [Self; 3] = [Self::Json, Self::Html, Self::Text];

    /// The extension that names the format.
    pub const fn extension(self) -> &'static str {
        self.writer().extension
    }

    /// The format that `path` names: text, JSON, HTML, or one of `others`.
    pub fn of(path: &Path, others: &[Self]) -> Result<Self> {
        let mut offered = others.to_vec();
        // A caller may name HTML too, which the message should still list only once.
        offered.retain(|&format| format != Self::Html);
        offered.extend(Self::ALWAYS_OFFERED);

        let extension = path.extension().unwrap_or_default();
        for &format in &offered {
            if extension.eq_ignore_ascii_case(format.extension()) {
                return Ok(format);
            }
        }
        let known: Vec<_> =
            offered.iter().map(|format| format!(".{}", format.extension())).collect();
        let message = format!("this result can be written as {}", known.join(", "));
        Err(Error::from(Problem::new(message).in_file(&path.display().to_string(), None)))
    }

    pub(super) fn write(
        self,
        contents: &Contents<'_>,
        wording: Wording,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        (self.writer().write)(contents, wording, out)
    }

    const fn writer(self) -> Writer {
        match self {
            Self::Text => Writer { extension: "txt", write: terminal::write },
            Self::Json => Writer { extension: "json", write: json::write },
            Self::Csv => Writer { extension: "csv", write: csv::write },
            Self::Svg => Writer { extension: "svg", write: svg::write },
            Self::Html => Writer { extension: "html", write: html::write },
        }
    }
}
