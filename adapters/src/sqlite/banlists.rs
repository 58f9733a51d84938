//! The store of banlists.

use async_trait::async_trait;
use oddsmith_application::library::BanlistStore;
use oddsmith_application::library::banlists::Summary;
use oddsmith_application::{Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Banlist, ListKind};
use rusqlite::Connection;

use super::sql::{rows, run, term};
use super::store::Store;

#[async_trait]
impl BanlistStore for Store {
    async fn banlists(&self) -> Result<Vec<Summary>> {
        self.read(|db| summaries(db)).await
    }

    async fn banlist(&self, name: String) -> Result<Option<Banlist>> {
        self.read(move |db| banlist(db, &name)).await
    }

    async fn put(&self, lists: Vec<Banlist>) -> Result<()> {
        self.write(move |db| {
            for list in &lists {
                put(db, list)?;
            }
            Ok(())
        })
        .await
    }

    async fn discard(&self, name: String) -> Result<()> {
        self.execute("DELETE FROM banlists WHERE name_key = ?", [names::key(&name)]).await
    }
}

fn summaries(db: &Connection) -> rusqlite::Result<Vec<Summary>> {
    let sql = "SELECT name, kind, (SELECT count(*) FROM banlist_entries WHERE banlist = id)
               FROM banlists ORDER BY id";
    rows(db, sql, [], |row| {
        let (name, kind, entries): (String, String, u32) = row.try_into()?;
        let kind = term(&kind, ListKind::ALL, ListKind::id)?;
        Ok(Summary::new(&name, kind, entries as usize))
    })
}

fn banlist(db: &Connection, name: &str) -> rusqlite::Result<Option<Banlist>> {
    let sql = "SELECT id, name, kind FROM banlists WHERE name_key = ?";
    let found: Option<(i64, String, String)> =
        rows(db, sql, [names::key(name)], |row| row.try_into())?.pop();
    let Some((id, name, kind)) = found else { return Ok(None) };

    let mut list = Banlist::new(&name, term(&kind, ListKind::ALL, ListKind::id)?);
    let sql = "SELECT passcode, number FROM banlist_entries WHERE banlist = ?";
    for (passcode, number) in rows(db, sql, [id], |row| row.try_into())? {
        list.entries.insert(Passcode(passcode), number);
    }
    Ok(Some(list))
}

/// Stores a list, in place of any with its name.
fn put(db: &Connection, list: &Banlist) -> rusqlite::Result<()> {
    let key = names::key(&list.name);
    run(db, "DELETE FROM banlists WHERE name_key = ?", [&key])?;
    let sql = "INSERT INTO banlists (name, name_key, kind) VALUES (?, ?, ?)";
    run(db, sql, (&list.name, key, list.kind.id()))?;
    let id = db.last_insert_rowid();
    for (passcode, number) in &list.entries {
        run(db, "INSERT INTO banlist_entries VALUES (?, ?, ?)", (id, passcode.0, number))?;
    }
    Ok(())
}
