//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use oddsmith_adapters::content::Content;
use oddsmith_adapters::files::InputFile;
use oddsmith_adapters::report::Format;
use oddsmith_adapters::{SeededChance, workbench};
use oddsmith_application::{Precision, Result, Solver};

use crate::output::{self, Output};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// Also write the result to FILE, in the format that its extension names
    #[arg(long, global = true, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Lay a folder or file over the built-in content (repeatable)
    #[arg(long, global = true, value_name = "PATH")]
    pub content: Vec<PathBuf>,
}

impl Common {
    /// Checks `--out` before any work: it may name text, JSON or one of `formats`.
    pub fn output(&self, formats: &[Format]) -> Result<Output> {
        let output = Output::new(self.json, self.out.as_deref(), formats)?;
        output.spare(&self.content)?;
        Ok(output)
    }

    /// Refuses to write `--out` over a file that the command reads.
    pub fn spare(&self, input: &Path) -> Result<()> {
        output::spare(self.out.as_deref(), input)
    }

    /// Reads a file that the command needs, unless `--out` would overwrite it.
    pub fn input(&self, path: &Path) -> Result<InputFile> {
        self.spare(path)?;
        InputFile::read(path)
    }

    /// Like [`Self::input`], for a flag that may be absent.
    pub fn optional_input(&self, path: Option<&Path>) -> Result<Option<InputFile>> {
        path.map(|path| self.input(path)).transpose()
    }

    /// Reads what `read` needs of the content, and prints the notes about it.
    pub fn with_content<T>(&self, read: impl FnOnce(&Content) -> Result<T>) -> Result<T> {
        let content = Content::open(&self.content)?;
        let value = read(&content);
        output::tell_notes(&content.take_notes());
        value
    }
}

/// Whether to roll or to solve.
#[derive(Args)]
pub struct Mode {
    /// Solve the exact odds instead of rolling
    #[arg(long)]
    odds: bool,
    /// Solve, and add exact fractions
    #[arg(long)]
    fractions: bool,
    /// Replay a roll
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Mode {
    pub fn chosen(&self) -> workbench::Mode {
        if self.fractions {
            workbench::Mode::Fractions
        } else if self.odds {
            workbench::Mode::Odds
        } else {
            workbench::Mode::Roll
        }
    }

    pub fn solves(&self) -> bool {
        self.odds || self.fractions
    }

    pub fn solver(&self) -> Solver {
        Solver::new(if self.fractions { Precision::Fractions } else { Precision::Floats })
    }

    pub fn chance(&self) -> Result<SeededChance> {
        SeededChance::from_seed_or_system(self.seed)
    }

    /// Odds have a table to write; a roll has none.
    pub fn formats(&self) -> &'static [Format] {
        if self.solves() { &[Format::Csv] } else { &[] }
    }
}
