//! The store of accounts.

use async_trait::async_trait;
use oddsmith_application::library::accounts::Account;
use oddsmith_application::library::{AccountStore, Role};
use oddsmith_application::{Result, names};
use rusqlite::{Connection, Params};

use super::sql::{rows, run, term};
use super::store::Store;

/// The accounts that meet an SQL condition.
pub(super) fn select(
    db: &Connection,
    condition: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<Account>> {
    let sql = format!(
        "SELECT id, name, role, password_hash,
                (SELECT count(*) FROM decks WHERE owner = accounts.id)
         FROM accounts WHERE {condition} ORDER BY name_key"
    );
    rows(db, &sql, values, |row| {
        let (id, name, role, hash, decks): (_, String, String, _, u32) = row.try_into()?;
        let mut account = Account::new(id, &name, term(&role, Role::ALL, Role::id)?);
        account.hash = hash;
        account.decks = decks.into();
        Ok(account)
    })
}

#[async_trait]
impl AccountStore for Store {
    async fn accounts(&self) -> Result<Vec<Account>> {
        self.read(|db| select(db, "TRUE", [])).await
    }

    async fn account(&self, name: String) -> Result<Option<Account>> {
        self.read(move |db| Ok(select(db, "name_key = ?", [names::key(&name)])?.pop())).await
    }

    async fn create(&self, name: String, role: Role, hash: String) -> Result<Option<Account>> {
        self.write(move |db| {
            let sql = "INSERT INTO accounts (name, name_key, role, password_hash)
                       VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING";
            if run(db, sql, (&name, names::key(&name), role.id(), hash))? == 0 {
                return Ok(None);
            }
            Ok(select(db, "id = ?", [db.last_insert_rowid()])?.pop())
        })
        .await
    }

    async fn set_role(&self, id: i64, role: Role) -> Result<()> {
        self.execute("UPDATE accounts SET role = ? WHERE id = ?", (role.id(), id)).await
    }

    async fn set_password(&self, id: i64, hash: String) -> Result<()> {
        self.execute("UPDATE accounts SET password_hash = ? WHERE id = ?", (hash, id)).await
    }

    async fn remove(&self, id: i64) -> Result<()> {
        self.execute("DELETE FROM accounts WHERE id = ?", [id]).await
    }
}
