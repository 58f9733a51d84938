//! `banlist`.

use std::path::PathBuf;

use clap::Subcommand;
use oddsmith_adapters::files::{self, TextFile};
use oddsmith_adapters::report;
use oddsmith_application::library::banlists;
use oddsmith_application::{Problems, Result};

use super::Session;
use crate::options::Common;
use crate::output::Verdict;

/// Import and list banlists
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith banlist import 0TCG.lflist.conf")]
pub enum Command {
    /// Read lflist.conf files, in place of any lists with the same names
    #[command(
        after_help = "Example:\n  oddsmith banlist import 0TCG.lflist.conf Genesys.lflist.conf"
    )]
    Import {
        /// The files, each with one list or many
        #[arg(required = true, value_name = "FILE")]
        paths: Vec<PathBuf>,
    },
    /// List the banlists
    #[command(after_help = "Example:\n  oddsmith banlist list")]
    List,
    /// Remove a banlist
    #[command(after_help = "Example:\n  oddsmith banlist remove '2026.05 TCG'")]
    Remove {
        /// Its name
        name: String,
    },
}

impl Command {
    pub async fn run(
        self,
        common: &Common,
        Session { library, actor, .. }: &Session,
    ) -> Result<Verdict> {
        let output = common.output(&[])?;
        output.show(match self {
            Self::Import { paths } => {
                output.spare(&paths)?;
                let mut problems = Problems::default();
                let read = |path: &PathBuf| {
                    problems
                        .keep(TextFile::read(path).and_then(|file| files::banlists::parse(&file)))
                };
                let lists = paths.iter().filter_map(read).flatten().collect();
                problems.check()?;
                report::banlists(Some("Imported"), &banlists::import(library, actor, lists).await?)
            }
            Self::List => report::banlists(None, &banlists::list(library, actor).await?),
            Self::Remove { name } => {
                report::banlists(Some("Removed"), &[banlists::remove(library, actor, &name).await?])
            }
        })
    }
}
