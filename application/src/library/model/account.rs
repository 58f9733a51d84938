//! An account, and the rights of whoever acts with it.

use crate::{Error, Result};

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

/// The account on whose behalf a use case runs. It comes from
/// [`act_as`](crate::library::accounts::act_as) or a session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    pub(crate) id: i64,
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
    pub(crate) fn of(account: Account) -> Self {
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
    pub(crate) fn must_be_admin(&self, action: &str) -> Result<()> {
        if self.is_admin() {
            Ok(())
        } else {
            Err(Error::Forbidden(format!("only an administrator can {action}")))
        }
    }
}
