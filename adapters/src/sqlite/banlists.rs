//! The store of banlists.

use async_trait::async_trait;
use oddsmith_application::library::BanlistStore;
use oddsmith_application::library::banlists::Summary;
use oddsmith_application::{Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Banlist, ListKind};

use super::{Store, facts, rows, run};

#[async_trait]
impl BanlistStore for Store {
    async fn banlists(&self) -> Result<Vec<Summary>> {
        let sql = "SELECT name, kind, (SELECT count(*) FROM banlist_entries WHERE banlist = id) FROM banlists ORDER BY id";
        self.read(|db| {
            rows(db, sql, [], |row| {
                let (name, kind, entries): (String, String, u32) = row.try_into()?;
                Ok(Summary::new(
                    &name,
                    facts::term(&kind, ListKind::ALL, ListKind::id)?,
                    entries as usize,
                ))
            })
        })
        .await
    }

    async fn banlist(&self, name: String) -> Result<Option<Banlist>> {
        self.read(move |db| {
            let mut found = rows(
                db,
                "SELECT id, name, kind FROM banlists WHERE name_key = ?",
                [names::key(&name)],
                |row| {
                    let (id, name, kind): (i64, String, String) = row.try_into()?;
                    let mut list =
                        Banlist::new(&name, facts::term(&kind, ListKind::ALL, ListKind::id)?);
                    let sql = "SELECT passcode, number FROM banlist_entries WHERE banlist = ?";
                    list.entries.extend(rows(db, sql, [id], |row| {
                        Ok((Passcode(row.get(0)?), row.get::<_, u32>(1)?))
                    })?);
                    Ok(list)
                },
            )?;
            Ok(found.pop())
        })
        .await
    }

    async fn put(&self, lists: Vec<Banlist>) -> Result<()> {
        self.write(move |db| {
            for list in lists {
                let key = names::key(&list.name);
                run(db, "DELETE FROM banlists WHERE name_key = ?", [&key])?;
                run(
                    db,
                    "INSERT INTO banlists (name, name_key, kind) VALUES (?, ?, ?)",
                    (&list.name, key, list.kind.id()),
                )?;
                let id = db.last_insert_rowid();
                for (passcode, number) in list.entries {
                    run(
                        db,
                        "INSERT INTO banlist_entries VALUES (?, ?, ?)",
                        (id, passcode.0, number),
                    )?;
                }
            }
            Ok(())
        })
        .await
    }

    async fn discard(&self, name: String) -> Result<()> {
        self.write(move |db| {
            run(db, "DELETE FROM banlists WHERE name_key = ?", [names::key(&name)]).map(drop)
        })
        .await
    }
}
