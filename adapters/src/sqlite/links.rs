//! The store of the links of shared decks.

use async_trait::async_trait;
use oddsmith_application::Result;
use oddsmith_application::library::LinkStore;
use oddsmith_application::library::decks::DeckRecord;

use super::decks::records;
use super::sql::rows;
use super::store::Store;

#[async_trait]
impl LinkStore for Store {
    async fn link(&self, deck: i64) -> Result<Option<String>> {
        let sql = "SELECT token FROM deck_links WHERE deck = ?";
        self.read(move |db| Ok(rows(db, sql, [deck], |row| row.get(0))?.pop())).await
    }

    async fn put_link(&self, deck: i64, token: String) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO deck_links SELECT id, ?2 FROM decks WHERE id = ?1";
        self.execute(sql, (deck, token)).await
    }

    async fn delete_link(&self, deck: i64) -> Result<()> {
        self.execute("DELETE FROM deck_links WHERE deck = ?", [deck]).await
    }

    async fn linked(&self, token: String) -> Result<Option<DeckRecord>> {
        let sql = "SELECT owner, name_key FROM deck_links JOIN decks ON id = deck WHERE token = ?";
        self.read(move |db| match rows(db, sql, [token], |row| row.try_into())?.pop() {
            Some((owner, name_key)) => Ok(records(db, owner, Some(name_key))?.pop()),
            None => Ok(None),
        })
        .await
    }
}
