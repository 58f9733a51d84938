//! The store of the lists that advice rests on.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use oddsmith_application::Result;
use oddsmith_application::library::ListStore;
use oddsmith_application::library::lists::ListRecord;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Deck;
use oddsmith_domain::learnt::Tally;
use rusqlite::{Connection, Row};

use super::sql::{from_json, passcode_list, rows, run, text};
use super::store::Store;
use crate::blocking::off_thread;
use crate::files::pack;

static SHIPPED: LazyLock<Arc<Tally>> = LazyLock::new(|| {
    let tally = pack::read(include_bytes!("../../cards/learnt.pack"));
    Arc::new(tally.expect("the built-in pack is valid"))
});

#[async_trait]
impl ListStore for Store {
    async fn shipped(&self) -> Result<Arc<Tally>> {
        off_thread(|| Ok(Arc::clone(&SHIPPED))).await
    }

    async fn lists(&self, owner: i64) -> Result<Vec<ListRecord>> {
        let sql = "SELECT name, source, main, extra, side FROM learnt_lists
                   WHERE owner = ? ORDER BY id";
        self.read(move |db| rows(db, sql, [owner], record)).await
    }

    async fn add(
        &self,
        owner: i64,
        lists: Vec<ListRecord>,
        most: usize,
    ) -> Result<Option<Vec<bool>>> {
        self.write(move |db| add(db, owner, &lists, most)).await
    }

    async fn forget(&self, owner: i64, decks: Vec<Deck>) -> Result<()> {
        let sql = "DELETE FROM learnt_lists WHERE (owner, main, extra, side) = (?, ?, ?, ?)";
        self.write(move |db| {
            for (main, extra, side) in decks.iter().map(columns) {
                run(db, sql, (owner, main, extra, side))?;
            }
            Ok(())
        })
        .await
    }
}

fn add(
    db: &Connection,
    owner: i64,
    lists: &[ListRecord],
    most: usize,
) -> rusqlite::Result<Option<Vec<bool>>> {
    let sql = "SELECT main, extra, side FROM learnt_lists WHERE owner = ?";
    let mut known = HashSet::<_>::from_iter(rows(db, sql, [owner], |row| row.try_into())?);
    let are_new: Vec<bool> = lists.iter().map(|list| known.insert(columns(&list.deck))).collect();
    if known.len() > most {
        return Ok(None);
    }
    let sql = "INSERT INTO learnt_lists VALUES (NULL, ?, ?, ?, ?, ?, ?)";
    for (list, _) in lists.iter().zip(&are_new).filter(|&(_, &is_new)| is_new) {
        let (main, extra, side) = columns(&list.deck);
        run(db, sql, (owner, &list.name, &list.source, main, extra, side))?;
    }
    Ok(Some(are_new))
}

fn columns(deck: &Deck) -> (String, String, String) {
    let column = |passcodes: &[Passcode]| passcode_list(passcodes.iter().copied());
    (column(&deck.main), column(&deck.extra), column(&deck.side))
}

fn record(row: &Row<'_>) -> rusqlite::Result<ListRecord> {
    let section = |column| -> rusqlite::Result<Vec<Passcode>> {
        Ok(from_json::<Vec<u32>>(text(row, column)?)?.into_iter().map(Passcode).collect())
    };
    let deck = Deck { main: section(2)?, extra: section(3)?, side: section(4)? };
    Ok(ListRecord::new(text(row, 0)?, text(row, 1)?, deck))
}
