//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use oddsmith_adapters::SeededChance;
use oddsmith_adapters::content::Content;
use oddsmith_adapters::report::Format;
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

    /// Reads what `read` needs of the content, and prints the notes about it.
    pub fn with_content<T>(&self, read: impl FnOnce(&Content) -> Result<T>) -> Result<T> {
        let content = Content::open(&self.content)?;
        let value = read(&content);
        output::tell("note", &content.take_notes());
        value
    }
}

/// Whether an argument names a file rather than an entry of the content.
pub fn is_path(argument: &Path) -> bool {
    argument.is_file() || argument.extension().is_some() || argument.components().count() > 1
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
    seed: Option<u64>,
}

impl Mode {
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
