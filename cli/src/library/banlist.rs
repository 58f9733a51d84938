//! `banlist`.

use std::path::PathBuf;

use clap::Subcommand;
use oddsmith_adapters::files;
use oddsmith_adapters::report;
use oddsmith_application::library::banlists;
use oddsmith_application::{Error, Hint, Problem, Problems, Result};
use oddsmith_domain::deck::Banlist;

use super::session::Session;
use crate::options::Common;
use crate::output::{self, Verdict};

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
    pub async fn run(self, common: &Common, session: &Session) -> Result<Verdict> {
        let Session { library, actor, .. } = session;
        let output = common.output(&[])?;
        match self {
            Self::Import { paths } => {
                output.spare(&paths)?;
                let mut problems = Problems::default();
                let lists = read_all(common, &paths, &mut problems)?;
                problems.notes.extend(banlists::note_unknown_cards(library, &lists).await?);
                let imported = banlists::import(library, actor, lists).await?;
                output
                    .show(report::banlists(Some("Imported"), &imported).with_notes(&problems.notes))
            }
            Self::List => {
                output.show(report::banlists(None, &banlists::list(library, actor).await?))
            }
            Self::Remove { name } => {
                let result = banlists::remove(library, actor, &name).await;
                let removed = advised(session, result).await?;
                let note = banlists::note_decks_under(library, &removed).await?;
                output
                    .show(report::banlists(Some("Removed"), &[removed]).with_notes(note.as_slice()))
            }
        }
    }
}

/// Passes on the result of a use case that was given the name of a list. If something was not found
/// and the library has no list at all, it first says how to import one.
pub(super) async fn advised<T>(session: &Session, result: Result<T>) -> Result<T> {
    if let Err(Error::NotFound(_)) = result
        && let Ok(lists) = banlists::list(&session.library, &session.actor).await
        && lists.is_empty()
    {
        output::tell("note", &[Problem::new("No banlist yet").with_hint(Hint::ImportBanlists)]);
    }
    result
}

/// The lists of every file, or the faults of them all. Notes go to `problems`.
fn read_all(common: &Common, paths: &[PathBuf], problems: &mut Problems) -> Result<Vec<Banlist>> {
    let mut readable = Vec::new();
    for path in paths {
        readable.extend(problems.keep(common.text(path)));
    }
    let lists = files::banlists::parse_all(&readable, problems);
    problems.check()?;
    Ok(lists)
}
