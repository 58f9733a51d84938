//! Where results and messages go.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::AnsiColor;
use oddsmith_adapters::files::write_whole;
use oddsmith_adapters::report::{Format, Report, Terminal, printable};
use oddsmith_application::{Code, Error, Problem, Result};

use crate::advice::with_flags;

/// The answer of a command that was carried out.
pub enum Verdict {
    Yes,
    No,
}

/// Standard output, and the file that `--out` names.
pub struct Output {
    json: bool,
    file: Option<(PathBuf, Format)>,
}

impl Output {
    pub fn new(json: bool, file: Option<&Path>, formats: &[Format]) -> Result<Self> {
        let file =
            file.map(|path| Format::of(path, formats).map(|format| (path.to_owned(), format)));
        Ok(Self { json, file: file.transpose()? })
    }

    /// Refuses to write the result over a file that the command reads.
    pub fn spare<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        inputs
            .into_iter()
            .try_for_each(|input| spare(self.file.as_ref().map(|(path, _)| path.as_path()), input))
    }

    pub fn writes(&self, format: Format) -> bool {
        self.file.as_ref().is_some_and(|(_, written)| *written == format)
    }

    pub fn show(&self, report: Report<'_>) -> Result<Verdict> {
        self.show_and_write(report, None)
    }

    /// Shows one report, and gives the file another if there is one.
    pub fn show_and_write(
        &self,
        shown: Report<'_>,
        written: Option<Report<'_>>,
    ) -> Result<Verdict> {
        let report = shown.worded(with_flags);
        if let Some((path, format)) = &self.file {
            write_whole(path, |out| match written {
                Some(written) => written.worded(with_flags).write(*format, out),
                None => report.write(*format, out),
            })?;
        }
        to_stdout(|out| {
            if self.json { report.write(Format::Json, out) } else { report.print(terminal(), out) }
        })?;
        if let Some((path, _)) = &self.file {
            tell("wrote", &[Problem::new(path.display())]);
        }
        Ok(if report.is_positive() { Verdict::Yes } else { Verdict::No })
    }
}

/// Refuses an `out` that is the same file as `input`.
pub fn spare(out: Option<&Path>, input: &Path) -> Result<()> {
    match out.and_then(|out| out.canonicalize().ok()).zip(input.canonicalize().ok()) {
        Some((out, read)) if out == read => {
            Err(Error::invalid(format!("--out would overwrite the input {}", input.display())))
        }
        _ => Ok(()),
    }
}

/// Tables cannot be laid out in fewer columns.
const NARROWEST: u16 = 40;

fn terminal() -> Terminal {
    let mut terminal = Terminal::default();
    let measured = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    terminal.width = measured.or(asked).unwrap_or(terminal.width).max(NARROWEST);
    terminal.color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    terminal
}

/// A reader that has gone, as `head` does, is no failure.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Unavailable(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints on standard error what the user should know, though the work went on.
pub fn tell_notes(notes: &[Problem]) {
    for note in notes {
        let label = if note.code == Code::Skipped { "skipped" } else { "note" };
        tell(label, std::slice::from_ref(note));
    }
}

/// Prints each problem on standard error, after `label`.
pub fn tell(label: &str, problems: &[Problem]) {
    let color = if label == "error" { AnsiColor::Red } else { AnsiColor::Yellow };
    let style = color.on_default().bold();
    let mut out = anstream::stderr().lock();
    for problem in problems {
        let text = printable(&problem.worded(with_flags));
        // There is nowhere left to report a failure to write an error.
        let _ = writeln!(out, "{style}{label}:{style:#} {text}");
    }
}
