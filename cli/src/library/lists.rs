//! `deck learn`, `deck learnt` and `deck forget`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use oddsmith_adapters::files::{decks as deck_files, pack};
use oddsmith_adapters::report;
use oddsmith_application::library::lists;
use oddsmith_application::{Error, Problems, Result};

use super::session::Session;
use crate::options::Common;
use crate::output::{self, Output, Verdict};

/// Learn from your own lists, so that suggestions and generated decks follow them
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith deck learn regionals/ winner.ydk
  oddsmith deck learn season.tsv")]
pub struct Learn {
    /// Files, folders or links as for `deck import`, or tables with a list in each row and the
    /// columns main, extra and side. If one is faulty, none is learnt
    #[arg(required = true, value_name = "PATH")]
    sources: Vec<PathBuf>,
    /// Store nothing, and write what these lists alone teach to FILE, as a release ships it
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pack: Option<PathBuf>,
    /// Also train the weights of suggestions, and write them to FILE, as a release ships them
    #[arg(long, value_name = "FILE", requires = "pack", hide_short_help = true)]
    ranker: Option<PathBuf>,
}

/// Show the lists that you have had learnt, or what an archetype's lists hold
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith deck learnt
  oddsmith deck learnt --archetype blue-eyes")]
pub struct Learnt {
    /// Show the cards of this archetype's lists, both yours and those that ship
    #[arg(long, value_name = "NAME")]
    archetype: Option<String>,
}

/// Forget lists that you have had learnt
#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true), after_help = "\
Examples:
  oddsmith deck forget regionals
  oddsmith deck forget --all")]
pub struct Forget {
    /// The name of a list, or the file or the folder that lists came from; see `deck learnt`
    #[arg(group = "which", value_name = "LIST")]
    lists: Vec<String>,
    /// Forget all of yours
    #[arg(long, group = "which")]
    all: bool,
}

impl Learn {
    pub async fn run(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
    ) -> Result<Verdict> {
        let Session { library, actor, .. } = session;
        let mut problems = Problems::default();
        let paths = deck_files::expand_folders(&self.sources, &mut problems);
        output.spare(paths.iter().chain(&self.pack).chain(&self.ranker))?;
        let read = deck_files::read_lists(&paths, common.encoding, &mut problems);
        problems.check()?;
        let report = match &self.pack {
            None => report::lists_learnt(&lists::learn(library, actor, &read).await?),
            Some(file) => {
                spare("--pack", file, &paths)?;
                if let Some(weights) = &self.ranker {
                    spare("--ranker", weights, paths.iter().chain([file]))?;
                    common.save(weights, &lists::train_ranker(library, &read).await?.to_bytes())?;
                }
                let packed = lists::pack(library, &read).await?;
                let bytes = pack::write(&packed);
                common.save(file, &bytes)?;
                report::lists_packed(&packed, bytes.len())
            }
        };
        output.show(report.with_notes(&problems.notes))
    }
}

/// Refuses to have `flag` write to a `file` that is one of the `others`.
fn spare<'a>(flag: &str, file: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    match others.into_iter().find(|&it| it == file || output::spare(Some(file), it).is_err()) {
        Some(other) => Err(Error::invalid(format!("{flag} would overwrite {}", other.display()))),
        None => Ok(()),
    }
}

impl Learnt {
    pub async fn run(&self, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        output.show(match &self.archetype {
            None => report::lists(&lists::review(library, actor).await?),
            Some(name) => {
                let review = lists::review_archetype(library, actor, name, language).await?;
                report::archetype_lists(&review)
            }
        })
    }
}

impl Forget {
    pub async fn run(&self, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, .. } = session;
        let forgotten = if self.all {
            lists::forget_all(library, actor).await?
        } else {
            lists::forget(library, actor, &self.lists).await?
        };
        output.show(report::lists_forgotten(&forgotten))
    }
}
