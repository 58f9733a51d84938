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
use crate::terminal;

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
    /// Act with this account's role and decks [default: owner]
    #[arg(long, global = true, value_name = "NAME", hide_short_help = true)]
    user: Option<String>,
    /// The language of cards, to show or to import [default: en]
    #[arg(long, global = true, value_name = "CODE", hide_short_help = true)]
    lang: Option<String>,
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
        terms::language(self.lang.as_deref().unwrap_or(ENGLISH))
    }

    /// Says that the options of cards have no effect, if any was given. `--db` only says where
    /// the library is, as `ODDSMITH_DB` does, and so may go with every command.
    pub fn use_no_library(&self, common: &Common) {
        self.use_no_account(common);
        if self.lang.is_some() {
            common.pending.remark("--lang was not used, as only cards have a language");
        }
    }

    /// Says that `--user` has no effect, if it was given.
    pub fn use_no_account(&self, common: &Common) {
        if self.user.is_some() {
            common.pending.remark("--user was not used, as this acts for no account");
        }
    }

    /// Opens the library, and says so if that upgraded it.
    pub fn open(&self, common: &Common) -> Result<Store> {
        let path = self.path()?;
        common.spare(&path)?;
        let store = Store::open(&path)?;
        // This is about the library and not about the answer, so it is in no report.
        terminal::tell("note", &store.notes());
        Ok(store)
    }

    /// The file of the database.
    fn path(&self) -> Result<PathBuf> {
        match &self.db {
            Some(path) if !path.as_os_str().is_empty() => Ok(path.clone()),
            _ => Store::default_path()
                .map_err(|error| Error::Unavailable(format!("{error}; name a file with --db"))),
        }
    }

    /// Opens the library, and runs in it a `command` that needs no game content.
    pub fn run(
        &self,
        common: &Common,
        command: impl AsyncFnOnce(&Session) -> Result<Verdict>,
    ) -> Result<Verdict> {
        self.run_with_content(common, async |session| {
            common.use_no_content();
            command(session).await
        })
    }

    /// Opens the library, and runs `command` in it.
    pub fn run_with_content(
        &self,
        common: &Common,
        command: impl AsyncFnOnce(&Session) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let language = self.language()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .build()
            .map_err(|error| Error::Unavailable(format!("cannot start: {error}")))?;
        let store = self.open(common)?;
        common.pending.hold(&store);
        let library = Library::new(store);
        let user = self.user.as_deref().unwrap_or(accounts::OWNER);
        runtime.block_on(async {
            let actor = accounts::act_as(&library, user).await?;
            command(&Session { library, actor, language }).await
        })
    }
}
