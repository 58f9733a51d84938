//! Accounts, and who may do what.

use super::{Library, Passwords, checked_name};
use crate::{Error, Hint, Problem, Result, names};

/// The administrator that every library has.
pub const OWNER: &str = "owner";
/// The lengths of a password, in characters.
pub const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=1000;

/// What an account may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Reads the library, and has decks.
    Player,
    /// Also changes cards, banlists, strategies and accounts.
    Admin,
}

/// An account as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Its number in the store, which is never used again.
    pub id: i64,
    /// Its name.
    pub name: String,
    /// Its role.
    pub role: Role,
    /// The hash of its password, if it has one.
    pub hash: Option<String>,
    /// How many decks it has.
    pub decks: u64,
}

/// The account on whose behalf a use case runs. It comes from [`act_as`] or a session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    pub(super) id: i64,
    name: String,
    role: Role,
}

impl Role {
    /// Both roles.
    pub const ALL: &[Self] = &[Self::Player, Self::Admin];

    /// Its id, as commands and JSON spell it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Admin => "admin",
        }
    }
}

impl Account {
    /// An account with no password or deck.
    pub fn new(id: i64, name: &str, role: Role) -> Self {
        Self { id, name: name.to_owned(), role, hash: None, decks: 0 }
    }
}

impl Actor {
    pub(super) fn of(account: Account) -> Self {
        Self { id: account.id, name: account.name, role: account.role }
    }

    /// The account's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is an administrator.
    pub fn is_admin(&self) -> bool {
        self.role == Role::Admin
    }

    /// Refuses a player, saying what only an administrator can do.
    pub(crate) fn must_be_admin(&self, to: &str) -> Result<()> {
        if self.is_admin() {
            Ok(())
        } else {
            Err(Error::Forbidden(format!("only an administrator can {to}")))
        }
    }
}

/// Acts as an account without its password. This is for callers who can write the store anyway.
pub async fn act_as(library: &Library, name: &str) -> Result<Actor> {
    find(library, name).await.map(Actor::of)
}

/// Adds an account.
pub async fn create(
    library: &Library,
    actor: &Actor,
    passwords: &dyn Passwords,
    name: &str,
    role: Role,
    password: &str,
) -> Result<Account> {
    actor.must_be_admin("add accounts")?;
    register(library, passwords, name, role, password).await
}

pub(super) async fn register(
    library: &Library,
    passwords: &dyn Passwords,
    name: &str,
    role: Role,
    password: &str,
) -> Result<Account> {
    let name = checked_name("new account", name)?;
    let taken = || Error::invalid(format!("the name \"{name}\" is already taken"));
    if library.accounts.account(name.clone()).await?.is_some() {
        return Err(taken());
    }
    let hash = hash(passwords, password).await?;
    library.accounts.create(name.clone(), role, hash).await?.ok_or_else(taken)
}

/// Every account.
pub async fn list(library: &Library, actor: &Actor) -> Result<Vec<Account>> {
    actor.must_be_admin("list accounts")?;
    library.accounts.accounts().await
}

/// Sets a password: one's own, or anyone's for an administrator.
pub async fn set_password(
    library: &Library,
    actor: &Actor,
    passwords: &dyn Passwords,
    name: &str,
    password: &str,
) -> Result<Account> {
    if names::key(name) != names::key(&actor.name) {
        actor.must_be_admin("change another's password")?;
    }
    let account = find(library, name).await?;
    library.accounts.set_password(account.id, hash(passwords, password).await?).await?;
    Ok(account)
}

/// Changes a role.
pub async fn set_role(library: &Library, actor: &Actor, name: &str, role: Role) -> Result<Account> {
    actor.must_be_admin("change roles")?;
    let account = find(library, name).await?;
    if account.name == OWNER && role != Role::Admin {
        return Err(Error::invalid(format!("{OWNER} is always an administrator")));
    }
    library.accounts.set_role(account.id, role).await?;
    Ok(Account { role, ..account })
}

/// Removes an account. One that has decks needs `force`, and they go with it.
pub async fn remove(library: &Library, actor: &Actor, name: &str, force: bool) -> Result<Account> {
    actor.must_be_admin("remove accounts")?;
    let account = find(library, name).await?;
    if account.name == OWNER {
        return Err(Error::invalid(format!("{OWNER} cannot be removed")));
    }
    if account.decks > 0 && !force {
        let decks = names::counted(account.decks as usize, "deck");
        let has_decks = Problem::new(format!("{} has {decks}", account.name));
        return Err(has_decks.with_hint(Hint::ForceAccountRemoval).into());
    }
    library.accounts.remove(account.id).await.map(|()| account)
}

pub(super) async fn find(library: &Library, name: &str) -> Result<Account> {
    let account = library.accounts.account(name.to_owned()).await?;
    account.ok_or_else(|| Error::NotFound(names::unknown("account", name, [])))
}

pub(super) async fn hash(passwords: &dyn Passwords, password: &str) -> Result<String> {
    if !PASSWORD_LENGTHS.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_LENGTHS.into_inner();
        return Err(Error::invalid(format!("a password has {least} to {most} characters")));
    }
    passwords.hash(password.to_owned()).await
}
