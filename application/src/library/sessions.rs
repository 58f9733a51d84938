//! Logging in and out: how a caller who cannot write the store comes by an [`Actor`].

use super::accounts::{self, Account, OWNER};
use super::{Actor, Library, Passwords, Role};
use crate::{Error, Result};

/// How long a session lasts, in seconds: two weeks.
pub const LIFETIME: i64 = 14 * 24 * 60 * 60;

/// A session's token at some moment. The token itself is never stored.
#[derive(Clone, Debug)]
pub struct Ticket {
    digest: String,
    now: i64,
}

impl Ticket {
    /// `digest` is the hash of a long random token, and `now` is in seconds since 1970.
    pub fn new(digest: String, now: i64) -> Self {
        Self { digest, now }
    }
}

/// Makes a player, and opens its session.
pub async fn sign_up(
    library: &Library,
    passwords: &dyn Passwords,
    name: &str,
    password: &str,
    ticket: Ticket,
) -> Result<()> {
    let account = accounts::register(library, passwords, name, Role::Player, password).await?;
    open(library, account, ticket).await
}

/// Opens a session. An unknown name and a wrong password get the same answer, as slowly.
pub async fn log_in(
    library: &Library,
    passwords: &dyn Passwords,
    name: &str,
    password: &str,
    ticket: Ticket,
) -> Result<()> {
    let account = verified(library, passwords, name, password).await?;
    open(library, account, ticket).await
}

/// The actor of a session that is still open.
pub async fn resume(library: &Library, ticket: Ticket) -> Result<Option<Actor>> {
    let holder = library.sessions.holder(ticket.digest, ticket.now).await?;
    Ok(holder.map(Actor::of))
}

/// Ends a session.
pub async fn log_out(library: &Library, ticket: Ticket) -> Result<()> {
    library.sessions.close(ticket.digest).await
}

/// Changes one's own password, which ends every session, and opens a new one.
pub async fn change_password(
    library: &Library,
    actor: &Actor,
    passwords: &dyn Passwords,
    current: &str,
    new: &str,
    ticket: Ticket,
) -> Result<()> {
    let account = verified(library, passwords, actor.name(), current).await?;
    replace_password(library, passwords, account, new, ticket).await
}

/// Whether the owner has no password yet.
pub async fn is_unclaimed(library: &Library) -> Result<bool> {
    Ok(accounts::find(library, OWNER).await?.hash.is_none())
}

/// Sets the owner's first password. The caller makes sure that whoever runs the library asks.
pub async fn claim(
    library: &Library,
    passwords: &dyn Passwords,
    password: &str,
    ticket: Ticket,
) -> Result<()> {
    let owner = accounts::find(library, OWNER).await?;
    if owner.hash.is_some() {
        return Err(Error::Forbidden(format!("{OWNER} already has a password")));
    }
    replace_password(library, passwords, owner, password, ticket).await
}

async fn replace_password(
    library: &Library,
    passwords: &dyn Passwords,
    account: Account,
    password: &str,
    ticket: Ticket,
) -> Result<()> {
    let hash = accounts::checked_hash(passwords, password).await?;
    library.accounts.set_password(account.id, hash.clone()).await?;
    // The store opens a session only for the hash that the account has now.
    open(library, Account { hash: Some(hash), ..account }, ticket).await
}

/// The account that has this name and this password.
async fn verified(
    library: &Library,
    passwords: &dyn Passwords,
    name: &str,
    password: &str,
) -> Result<Account> {
    let account = library.accounts.account(name.to_owned()).await?;
    let hash = account.as_ref().and_then(|account| account.hash.clone());
    // This runs for an unknown name too, so that the time does not tell which names exist.
    let is_right = passwords.verify(password.to_owned(), hash).await?;
    match account {
        Some(account) if is_right => Ok(account),
        _ => Err(refusal()),
    }
}

async fn open(library: &Library, account: Account, ticket: Ticket) -> Result<()> {
    let expires = ticket.now + LIFETIME;
    let opened = library.sessions.open(ticket.digest, account, ticket.now, expires).await?;
    if opened { Ok(()) } else { Err(refusal()) }
}

fn refusal() -> Error {
    Error::Forbidden("the name or the password is wrong".to_owned())
}
