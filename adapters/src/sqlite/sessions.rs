//! The store of sessions. The schema ends them with their account's password.

use async_trait::async_trait;
use oddsmith_application::Result;
use oddsmith_application::library::SessionStore;
use oddsmith_application::library::accounts::Account;

use super::accounts;
use super::sql::run;
use super::store::Store;

#[async_trait]
impl SessionStore for Store {
    async fn open(&self, digest: String, account: Account, now: i64, expires: i64) -> Result<bool> {
        self.write(move |db| {
            run(db, "DELETE FROM sessions WHERE expires <= ?", [now])?;
            // No row is inserted if the password has changed since it was checked.
            let sql = "INSERT INTO sessions
                       SELECT ?, id, ? FROM accounts WHERE id = ? AND password_hash = ?";
            Ok(run(db, sql, (digest, expires, account.id, account.hash))? == 1)
        })
        .await
    }

    async fn holder(&self, digest: String, now: i64) -> Result<Option<Account>> {
        let holds = "id = (SELECT account FROM sessions WHERE digest = ? AND expires > ?)";
        self.read(move |db| Ok(accounts::select(db, holds, (digest, now))?.pop())).await
    }

    async fn close(&self, digest: String) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE digest = ?", [digest]).await
    }
}
