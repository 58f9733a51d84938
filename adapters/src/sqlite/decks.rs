//! The store of decks.

mod groups;
mod plans;
mod references;

use std::sync::Arc;

use async_trait::async_trait;
use oddsmith_application::library::decks::{DeckRecord, KeptFormat, Saved};
use oddsmith_application::library::{CollectionStore, DeckStore, FileStore, LinkStore, ListStore};
use oddsmith_application::{Result, names};
use oddsmith_domain::card::{Passcode, Region};
use oddsmith_domain::deck::{Deck, Section};
use rusqlite::{Connection, Row};

use super::effort;
use super::sql::{from_json, passcode_list, rows, run, term, text, to_json};
use super::store::Store;

#[async_trait]
impl DeckStore for Store {
    fn collections(&self) -> Option<Arc<dyn CollectionStore>> {
        Some(Arc::new(self.clone()))
    }

    fn lists(&self) -> Option<Arc<dyn ListStore>> {
        Some(Arc::new(self.clone()))
    }

    fn files(&self) -> Option<Arc<dyn FileStore>> {
        Some(Arc::new(self.clone()))
    }

    fn links(&self) -> Option<Arc<dyn LinkStore>> {
        Some(Arc::new(self.clone()))
    }

    async fn decks(&self, owner: i64) -> Result<Vec<DeckRecord>> {
        let sql = "SELECT count(*) FROM deck_cards JOIN decks ON id = deck WHERE owner = ?";
        let held: u32 = self.read(move |db| db.query_row(sql, [owner], |row| row.get(0))).await?;
        self.scan(effort::of_decks(held as usize), move |db| records(db, owner, None)).await
    }

    async fn deck(&self, owner: i64, name: String) -> Result<Option<DeckRecord>> {
        self.read(move |db| Ok(records(db, owner, Some(names::key(&name)))?.pop())).await
    }

    async fn save(&self, record: DeckRecord) -> Result<Saved> {
        self.write(move |db| save(db, &record, record.id.is_none())).await
    }

    async fn save_within(&self, record: DeckRecord, most: usize) -> Result<Option<Saved>> {
        self.write(move |db| save_within(db, &record, record.id.is_none(), most)).await
    }

    async fn reinstate(&self, record: DeckRecord, most: usize) -> Result<Option<Saved>> {
        self.write(move |db| {
            // An id is never given twice, so a deck that has this one is the same deck.
            if db.prepare_cached("SELECT 1 FROM decks WHERE id = ?")?.exists([record.id])? {
                return Ok(Some(Saved::Stale));
            }
            save_within(db, &record, true, most)
        })
        .await
    }

    async fn delete(&self, id: i64) -> Result<()> {
        self.execute("DELETE FROM decks WHERE id = ?", [id]).await
    }

    async fn delete_at(&self, id: i64, revision: i64) -> Result<bool> {
        let sql = "DELETE FROM decks WHERE id = ? AND revision = ?";
        self.write(move |db| Ok(run(db, sql, [id, revision])? == 1)).await
    }

    async fn has_main(&self, mut main: Vec<Passcode>) -> Result<bool> {
        main.sort_unstable();
        // Two sorted lists are the same if their JSON is. Only the decks that hold the first card
        // are compared, and an index finds those.
        let sql = "
            SELECT EXISTS (
                SELECT 1 FROM deck_cards
                WHERE section = 'main'
                AND deck IN (SELECT deck FROM deck_cards WHERE passcode = ?1 ->> 0)
                GROUP BY deck HAVING json_group_array(passcode ORDER BY passcode) = ?1
            )";
        self.read(move |db| db.query_row(sql, [passcode_list(main)], |row| row.get(0))).await
    }

    async fn count(&self, holding: Option<Vec<Passcode>>) -> Result<u64> {
        let sql = "
            SELECT count(*) FROM decks WHERE ?1 IS NULL OR id IN (
                SELECT deck FROM deck_cards WHERE passcode IN (SELECT value FROM json_each(?1))
            )";
        let holding = holding.map(passcode_list);
        let count: u32 = self.read(|db| db.query_row(sql, [holding], |row| row.get(0))).await?;
        Ok(count.into())
    }

    async fn count_under(&self, banlist: String) -> Result<u64> {
        let sql = "SELECT count(*) FROM decks WHERE banlist_key = ?";
        let key = names::key(&banlist);
        let count: u32 = self.read(|db| db.query_row(sql, [key], |row| row.get(0))).await?;
        Ok(count.into())
    }
}

fn save_within(
    db: &Connection,
    record: &DeckRecord,
    is_new: bool,
    most: usize,
) -> rusqlite::Result<Option<Saved>> {
    let sql = "SELECT count(*) FROM decks WHERE owner = ?";
    let held: u32 = db.query_row(sql, [record.owner], |row| row.get(0))?;
    ((held as usize) < most).then(|| save(db, record, is_new)).transpose()
}

fn save(db: &Connection, record: &DeckRecord, is_new: bool) -> rusqlite::Result<Saved> {
    if is_name_taken(db, record)? {
        return Ok(Saved::NameTaken);
    }
    let Some(id) = save_row(db, record, is_new)? else { return Ok(Saved::Stale) };
    replace_cards(db, id, &record.deck)?;
    Ok(Saved::Done)
}

/// Whether another of the owner's decks has this one's name.
fn is_name_taken(db: &Connection, record: &DeckRecord) -> rusqlite::Result<bool> {
    let sql = "SELECT 1 FROM decks WHERE owner = ? AND name_key = ? AND id IS NOT ?";
    db.prepare_cached(sql)?.exists((record.owner, names::key(&record.name), record.id))
}

/// Stores all but the cards, and returns the deck's id. `None` if it is no longer at its revision.
fn save_row(db: &Connection, record: &DeckRecord, is_new: bool) -> rusqlite::Result<Option<i64>> {
    let insert = "
        INSERT INTO decks (
            id, owner, name, name_key, revision, strategy, groups, saved_conditions, meanings,
            removed_strategy, banlist_key, banlist_name, region, points, plans
        ) VALUES (?1, ?2, ?3, ?4, ?5 + 1, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
        RETURNING id";
    let update = "
        UPDATE decks
        SET name = ?3, name_key = ?4, revision = ?5 + 1, strategy = ?6, groups = ?7,
            saved_conditions = ?8, meanings = ?9, removed_strategy = ?10, banlist_key = ?11,
            banlist_name = ?12, region = ?13, points = ?14, plans = ?15
        WHERE id = ?1 AND owner = ?2 AND revision = ?5 RETURNING id";
    let values = (
        record.id,
        record.owner,
        &record.name,
        names::key(&record.name),
        record.revision,
        &record.strategy,
        groups::write(record)?,
        to_json(&record.conditions),
        references::write(record)?,
        removed_strategy(db, record)?,
        record.format.banlist.as_deref().map(names::key),
        &record.format.banlist,
        record.format.region.map(Region::id),
        record.format.points,
        plans::write(&record.plans),
    );
    let sql = if is_new { insert } else { update };
    Ok(rows(db, sql, values, |row| row.get(0))?.pop())
}

/// The deck's strategy if it is removed, which may have happened while the deck was being made.
fn removed_strategy(db: &Connection, record: &DeckRecord) -> rusqlite::Result<Option<String>> {
    let Some(code) = record.present_strategy() else { return Ok(record.strategy.clone()) };
    let sql = "SELECT 1 FROM removed_strategies WHERE code_key = ?";
    Ok(db.prepare_cached(sql)?.exists([names::key(code)])?.then(|| code.to_owned()))
}

fn replace_cards(db: &Connection, id: i64, deck: &Deck) -> rusqlite::Result<()> {
    run(db, "DELETE FROM deck_cards WHERE deck = ?", [id])?;
    for &section in Section::ALL {
        // The `key` of an item of a JSON list is its position.
        let sql = "INSERT INTO deck_cards SELECT ?, ?, key, value FROM json_each(?)";
        let passcodes = passcode_list(deck.section(section).iter().copied());
        run(db, sql, (id, section.id(), passcodes))?;
    }
    Ok(())
}

/// An owner's decks, or only the one whose name has this key.
pub(super) fn records(
    db: &Connection,
    owner: i64,
    name_key: Option<String>,
) -> rusqlite::Result<Vec<DeckRecord>> {
    // Both forms take the second value, so that they can be run alike.
    let is_asked = if name_key.is_some() { "name_key = ?2" } else { "?2 IS NULL" };
    let sql = format!(
        "SELECT id, name, revision, strategy, removed_strategy, groups, saved_conditions, meanings,
             banlist_name, region, points, plans,
             (SELECT name FROM banlists WHERE banlists.name_key = banlist_key) AS present_banlist
         FROM decks WHERE owner = ?1 AND {is_asked} ORDER BY name_key"
    );
    rows(db, &sql, (owner, name_key), |row| {
        let id = row.get("id")?;
        let name: String = row.get("name")?;
        let mut record = DeckRecord::new(owner, &name, cards_of(db, id)?);
        record.id = Some(id);
        record.revision = row.get("revision")?;
        record.strategy = row.get("strategy")?;
        record.conditions = from_json(&row.get::<_, String>("saved_conditions")?)?;
        record.removed_strategy = row.get("removed_strategy")?;
        references::read(&row.get::<_, String>("meanings")?, &mut record)?;
        groups::read(&row.get::<_, String>("groups")?, &mut record)?;
        record.format = format_of(row)?;
        record.plans = plans::read(&row.get::<_, String>("plans")?)?;
        Ok(record)
    })
}

/// A deck's format, whose list is spelled as in its latest import if the library has it.
fn format_of(row: &Row<'_>) -> rusqlite::Result<KeptFormat> {
    let kept: Option<String> = row.get("banlist_name")?;
    let present: Option<String> = row.get("present_banlist")?;
    let region: Option<String> = row.get("region")?;
    let mut format = KeptFormat::default();
    format.is_banlist_removed = kept.is_some() && present.is_none();
    format.banlist = present.or(kept);
    format.region = region.map(|id| term(&id, Region::ALL, Region::id)).transpose()?;
    format.points = row.get("points")?;
    Ok(format)
}

fn cards_of(db: &Connection, id: i64) -> rusqlite::Result<Deck> {
    let sql = "SELECT section, passcode FROM deck_cards WHERE deck = ? ORDER BY section, position";
    let cards = rows(db, sql, [id], |row| {
        let section = term(text(row, 0)?, Section::ALL, Section::id)?;
        Ok((section, Passcode(row.get(1)?)))
    })?;
    let mut deck = Deck::default();
    for (section, passcode) in cards {
        deck.section_mut(section).push(passcode);
    }
    Ok(deck)
}
