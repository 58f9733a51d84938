//! `account`.

use std::io::{self, IsTerminal, Read};

use clap::{Args, Subcommand};
use oddsmith_adapters::{Argon2Passwords, report};
use oddsmith_application::library::{Role, accounts};
use oddsmith_application::{Error, Result, names};

use super::session::Session;
use crate::options::Common;
use crate::output::Verdict;

/// The most bytes of standard input that are read for a password: far more than one may have.
const LONGEST_INPUT: u64 = 1 << 16;
const BYTE_ORDER_MARK: char = '\u{feff}';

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
        /// Remove its decks and its collection too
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

impl Command {
    pub async fn run(self, common: &Common, session: &Session) -> Result<Verdict> {
        let Session { library, actor, .. } = session;
        let output = common.output(&[])?;
        let report = match self {
            Self::List => {
                return output.show(report::accounts(&accounts::list(library, actor).await?));
            }
            Self::New { name, admin, password } => {
                let role = if admin { Role::Admin } else { Role::Player };
                let password = password.read()?;
                let account =
                    accounts::create(library, actor, &Argon2Passwords, &name, role, &password)
                        .await?;
                report::account_changed("Added", &account)
            }
            Self::Password { name, password } => {
                let name = name.as_deref().unwrap_or(actor.name());
                let password = password.read()?;
                let account =
                    accounts::set_password(library, actor, &Argon2Passwords, name, &password)
                        .await?;
                report::account_changed("Set the password of", &account)
            }
            Self::Role { name, role } => {
                let account = accounts::set_role(library, actor, &name, parse_role(&role)?).await?;
                report::account_changed("Changed", &account)
            }
            Self::Remove { name, force } => {
                let account = accounts::remove(library, actor, &name, force).await?;
                report::account_changed("Removed", &account)
            }
        };
        output.show(report)
    }
}

impl Password {
    fn read(&self) -> Result<String> {
        if self.password_stdin { first_line_of_input() } else { ask_twice() }
    }
}

/// "administrator" is accepted as the long form of "admin".
fn parse_role(typed: &str) -> Result<Role> {
    names::choose("role", typed.trim_end_matches("istrator"), Role::ALL, Role::id)
}

fn first_line_of_input() -> Result<String> {
    let input = io::read_to_string(io::stdin().take(LONGEST_INPUT)).map_err(unreadable)?;
    let first_line = input.trim_start_matches(BYTE_ORDER_MARK).lines().next();
    Ok(first_line.unwrap_or_default().to_owned())
}

fn ask_twice() -> Result<String> {
    if !io::stdin().is_terminal() {
        let message = "there is no terminal to ask for the password; use --password-stdin";
        return Err(Error::invalid(message));
    }
    let password = rpassword::prompt_password("Password: ").map_err(unreadable)?;
    let repeated = rpassword::prompt_password("Again: ").map_err(unreadable)?;
    if repeated != password {
        return Err(Error::invalid("the two passwords differ"));
    }
    Ok(password)
}

fn unreadable(error: io::Error) -> Error {
    Error::Unavailable(format!("cannot read the password: {error}"))
}
