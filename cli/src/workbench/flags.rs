//! Flags that several questions share.

use std::path::{Path, PathBuf};

use clap::Args;
use oddsmith_adapters::files::InputFile;
use oddsmith_adapters::workbench::NameOrFile;
use oddsmith_application::Result;

use crate::options::Common;

/// The damage rule, and the factors of it that are fixed.
#[derive(Args)]
pub struct Rules {
    /// A damage rule: one of `content list rules`, or a formula's file
    #[arg(long, value_name = "NAME|FILE", alias = "rule")]
    rules: Option<PathBuf>,
    /// A table or a workbook that the formula looks things up in (repeatable)
    #[arg(long, value_name = "FILE")]
    table: Vec<PathBuf>,
    /// Fix the critical factor, in percent, instead of drawing it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub crit: Option<i64>,
    /// Fix the critical factor of magic damage, over --crit
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub magic_crit: Option<i64>,
}

impl Rules {
    pub fn rule(&self, common: &Common) -> Result<Option<NameOrFile>> {
        self.rules.as_deref().map(|rule| name_or_file(rule, common)).transpose()
    }

    pub fn tables(&self, common: &Common) -> Result<Vec<InputFile>> {
        self.table.iter().map(|path| common.input(path)).collect()
    }
}

/// What goes into a d20 roll.
#[derive(Args)]
pub struct D20 {
    /// Add a number or dice, with its origin: dexterity=3, bless=1d4 (repeatable)
    #[arg(long = "mod", value_name = "ORIGIN=AMOUNT", allow_hyphen_values = true)]
    pub modifiers: Vec<String>,
    /// Roll two dice and keep the higher (repeatable)
    #[arg(long, value_name = "SOURCE", num_args = 0..=1, default_missing_value = "")]
    pub advantage: Vec<String>,
    /// Roll two dice and keep the lower; any advantage cancels it (repeatable)
    #[arg(long, value_name = "SOURCE", num_args = 0..=1, default_missing_value = "")]
    pub disadvantage: Vec<String>,
}

/// An argument that is a file if it is one or looks like a path, and else an entry of the content.
pub fn name_or_file(argument: &Path, common: &Common) -> Result<NameOrFile> {
    if argument.is_file() || argument.extension().is_some() || argument.components().count() > 1 {
        common.input(argument).map(NameOrFile::File)
    } else {
        Ok(NameOrFile::Name(argument.to_string_lossy().into_owned()))
    }
}

/// The types of damage that a target takes less or more of.
#[derive(Args)]
pub struct Defenses {
    /// Take half the damage of these types, or of all
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    pub resists: Vec<String>,
    /// Take twice the damage of these types
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    pub vulnerable: Vec<String>,
    /// Take no damage of these types
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    pub immune: Vec<String>,
}
