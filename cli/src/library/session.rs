//! Opening the library, as the options that every command accepts say.

use std::path::PathBuf;

use clap::Args;
use oddsmith_adapters::sqlite::Store;
use oddsmith_adapters::terms;
use oddsmith_application::library::cards::ENGLISH;
use oddsmith_application::library::{Actor, Library, accounts};
use oddsmith_application::{Error, Result};

use crate::options::Common;
use crate::output::Verdict;

#[derive(Args)]
#[command(next_help_heading = "Library options")]
pub struct LibraryOptions {
    /// The database [default: in the platform's data folder]
    #[arg(
        long,
        global = true,
        value_name = "FILE",
        env = "ODDSMITH_DB",
        hide_env_values = true,
        hide_short_help = true
    )]
    db: Option<PathBuf>,
    /// Act with this account's role and decks
    #[arg(
        long,
        global = true,
        value_name = "NAME",
        default_value = accounts::OWNER,
        hide_short_help = true
    )]
    user: String,
    /// The language of cards, to show or to import
    #[arg(
        long,
        global = true,
        value_name = "CODE",
        default_value = ENGLISH,
        hide_short_help = true
    )]
    lang: String,
}

/// An open library, and who acts in it.
pub struct Session {
    pub library: Library,
    pub actor: Actor,
    pub language: String,
}

impl LibraryOptions {
    /// The language of cards.
    pub fn language(&self) -> Result<String> {
        terms::language(&self.lang)
    }

    /// The file of the database.
    pub fn path(&self) -> Result<PathBuf> {
        match &self.db {
            Some(path) if !path.as_os_str().is_empty() => Ok(path.clone()),
            _ => Store::default_path()
                .map_err(|error| Error::Unavailable(format!("{error}; name a file with --db"))),
        }
    }

    /// Opens the library, and runs `command` in it.
    pub fn run(
        &self,
        common: &Common,
        command: impl AsyncFnOnce(&Session) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let language = self.language()?;
        let path = self.path()?;
        common.spare(&path)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .build()
            .map_err(|error| Error::Unavailable(format!("cannot start: {error}")))?;
        let library = Library::new(Store::open(&path)?);
        runtime.block_on(async {
            let actor = accounts::act_as(&library, &self.user).await?;
            command(&Session { library, actor, language }).await
        })
    }
}
