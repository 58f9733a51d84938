//! Accounts, and who may do what.

pub use super::model::{Account, Actor, Role};
use super::naming::{checked_name, same_name};
use super::owning::collection_of;
use super::{Library, Passwords};
use crate::{Error, Hint, Problem, Result, names};

/// The administrator that every library has.
pub const OWNER: &str = "owner";
/// The lengths of a password, in characters.
pub const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=1000;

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

/// Adds an account, whoever asks.
pub(super) async fn register(
    library: &Library,
    passwords: &dyn Passwords,
    name: &str,
    role: Role,
    password: &str,
) -> Result<Account> {
    let name = checked_name("new account", name)?;
    let taken = || Error::invalid(format!("the name \"{name}\" is already taken"));
    // Hashing is slow, so a name that is taken is refused first. The store checks it again.
    if library.accounts.account(name.clone()).await?.is_some() {
        return Err(taken());
    }
    let hash = checked_hash(passwords, password).await?;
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
    if !same_name(name, actor.name()) {
        actor.must_be_admin("change another's password")?;
    }
    let account = find(library, name).await?;
    let hash = checked_hash(passwords, password).await?;
    library.accounts.set_password(account.id, hash).await?;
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

/// Removes an account. One that keeps anything needs `force`, and all that goes with it.
pub async fn remove(library: &Library, actor: &Actor, name: &str, force: bool) -> Result<Account> {
    actor.must_be_admin("remove accounts")?;
    let account = find(library, name).await?;
    if account.name == OWNER {
        return Err(Error::invalid(format!("{OWNER} cannot be removed")));
    }
    let mut belongings = Vec::new();
    if account.decks > 0 {
        belongings.push(names::counted(account.decks as usize, "deck"));
    }
    if !collection_of(library, account.id).await?.is_empty() {
        belongings.push("a collection of cards".to_owned());
    }
    if let Some(store) = &library.lists {
        let learnt = store.lists(account.id).await?.len();
        belongings.extend((learnt > 0).then(|| names::counted(learnt, "learnt list")));
    }
    if let Some(store) = &library.files {
        let saved = store.files(account.id).await?.len();
        belongings.extend((saved > 0).then(|| names::counted(saved, "saved file")));
    }
    if !belongings.is_empty() && !force {
        let has = Problem::new(format!("{} has {}", account.name, belongings.join(" and ")));
        return Err(has.with_hint(Hint::ForceAccountRemoval).into());
    }
    library.accounts.remove(account.id).await?;
    Ok(account)
}

pub(super) async fn find(library: &Library, name: &str) -> Result<Account> {
    let account = library.accounts.account(name.to_owned()).await?;
    account.ok_or_else(|| Error::NotFound(names::unknown("account", name, [])))
}

/// The hash of a password whose length is allowed.
pub(super) async fn checked_hash(passwords: &dyn Passwords, password: &str) -> Result<String> {
    if !PASSWORD_LENGTHS.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_LENGTHS.into_inner();
        return Err(Error::invalid(format!("a password has {least} to {most} characters")));
    }
    passwords.hash(password.to_owned()).await
}
