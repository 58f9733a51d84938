//! `account`.

use std::io::{self, IsTerminal, Read};

use clap::{Args, Subcommand};
use oddsmith_adapters::{Argon2Passwords, report};
use oddsmith_application::library::{Role, accounts};
use oddsmith_application::{Error, Result, names};

use super::Session;
use crate::options::Common;
use crate::output::Verdict;

/// Manage the accounts that log in to the web app
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith account new player1")]
pub enum Command {
    /// Add an account
    #[command(after_help = "Example:\n  oddsmith account new judge --admin")]
    New {
        /// Its name, unique whatever its case
        name: String,
        /// Make it an administrator
        #[arg(long)]
        admin: bool,
        #[command(flatten)]
        password: Password,
    },
    /// List the accounts
    #[command(after_help = "Example:\n  oddsmith account list")]
    List,
    /// Set a password, which ends the account's logins
    #[command(after_help = "Example:\n  oddsmith account password owner")]
    Password {
        /// The account [default: your own]
        name: Option<String>,
        #[command(flatten)]
        password: Password,
    },
    /// Make an account a player or an administrator
    #[command(after_help = "Example:\n  oddsmith account role judge admin")]
    Role {
        /// The account
        name: String,
        /// player or admin
        role: String,
    },
    /// Remove an account
    #[command(after_help = "Example:\n  oddsmith account remove player1 --force")]
    Remove {
        /// The account
        name: String,
        /// Remove its decks too
        #[arg(long)]
        force: bool,
    },
}

#[derive(Args)]
#[group(skip)]
pub struct Password {
    /// Read the password from the first line of standard input, instead of asking
    #[arg(long)]
    password_stdin: bool,
}

impl Password {
    fn read(&self) -> Result<String> {
        let failed =
            |error: io::Error| Error::Unavailable(format!("cannot read the password: {error}"));
        if self.password_stdin {
            let text = io::read_to_string(io::stdin().take(1 << 16)).map_err(failed)?;
            return Ok(text
                .trim_start_matches('\u{feff}')
                .lines()
                .next()
                .unwrap_or_default()
                .to_owned());
        }
        if !io::stdin().is_terminal() {
            return Err(Error::invalid(
                "there is no terminal to ask for the password; use --password-stdin",
            ));
        }
        let password = rpassword::prompt_password("Password: ").map_err(failed)?;
        if rpassword::prompt_password("Again: ").map_err(failed)? != password {
            return Err(Error::invalid("the two passwords differ"));
        }
        Ok(password)
    }
}

impl Command {
    pub async fn run(
        self,
        common: &Common,
        Session { library, actor, .. }: &Session,
    ) -> Result<Verdict> {
        let output = common.output(&[])?;
        let (done, account) = match self {
            Self::List => {
                return output.show(report::accounts(&accounts::list(library, actor).await?));
            }
            Self::New { name, admin, password } => {
                let role = if admin { Role::Admin } else { Role::Player };
                (
                    "Added",
                    accounts::create(
                        library,
                        actor,
                        &Argon2Passwords,
                        &name,
                        role,
                        &password.read()?,
                    )
                    .await?,
                )
            }
            Self::Password { name, password } => {
                let name = name.as_deref().unwrap_or(actor.name());
                (
                    "Set the password of",
                    accounts::set_password(
                        library,
                        actor,
                        &Argon2Passwords,
                        name,
                        &password.read()?,
                    )
                    .await?,
                )
            }
            Self::Role { name, role } => {
                let role =
                    names::choose("role", role.trim_end_matches("istrator"), Role::ALL, Role::id)?;
                ("Changed", accounts::set_role(library, actor, &name, role).await?)
            }
            Self::Remove { name, force } => {
                ("Removed", accounts::remove(library, actor, &name, force).await?)
            }
        };
        output.show(report::account_changed(done, &account))
    }
}
