//! The store of decks.

use async_trait::async_trait;
use oddsmith_application::library::DeckStore;
use oddsmith_application::library::decks::{DeckRecord, Saved};
use oddsmith_application::{Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Deck, Section};
use rusqlite::Connection;

use super::{Store, cards, facts, from_json, rows, run, to_json};

#[async_trait]
impl DeckStore for Store {
    async fn decks(&self, owner: i64) -> Result<Vec<DeckRecord>> {
        self.read(move |db| records(db, owner, None)).await
    }

    async fn deck(&self, owner: i64, name: String) -> Result<Option<DeckRecord>> {
        self.read(move |db| Ok(records(db, owner, Some(names::key(&name)))?.pop())).await
    }

    async fn save(&self, record: DeckRecord) -> Result<Saved> {
        self.write(move |db| {
            let DeckRecord { id, revision, owner, name, deck, strategy, groups, conditions, .. } = &record;
            let key = names::key(name);
            let rivals = rows(db, "SELECT 1 FROM decks WHERE owner = ? AND name_key = ? AND id IS NOT ?", (owner, &key, id), |_| Ok(()))?;
            if !rivals.is_empty() {
                return Ok(Saved::NameTaken);
            }
            let groups: Vec<(&String, Vec<u32>)> = groups.iter().map(|(name, cards)| (name, cards.iter().map(|card| card.0).collect())).collect();
            let sql = match id {
                None => "INSERT INTO decks VALUES (?1, ?2, ?3, ?4, ?5 + 1, ?6, ?7, ?8) RETURNING id",
                Some(_) => "UPDATE decks SET name = ?3, name_key = ?4, revision = ?5 + 1, strategy = ?6, groups = ?7, conditions = ?8
                            WHERE id = ?1 AND owner = ?2 AND revision = ?5 RETURNING id",
            };
            let values = (id, owner, name, key, revision, strategy, to_json(&groups), to_json(conditions));
            let Some(id) = rows(db, sql, values, |row| row.get::<_, i64>(0))?.pop() else { return Ok(Saved::Stale) };
            run(db, "DELETE FROM deck_cards WHERE deck = ?", [id])?;
            for &section in Section::ALL {
                let passcodes = cards::listed(deck.section(section).iter().copied());
                run(db, "INSERT INTO deck_cards SELECT ?, ?, key, value FROM json_each(?)", (id, section.id(), passcodes))?;
            }
            Ok(Saved::Done)
        })
        .await
    }

    async fn delete(&self, id: i64) -> Result<()> {
        self.write(move |db| run(db, "DELETE FROM decks WHERE id = ?", [id]).map(drop)).await
    }

    async fn has_main(&self, mut main: Vec<Passcode>) -> Result<bool> {
        main.sort_unstable();
        let sql = "SELECT EXISTS (SELECT 1 FROM deck_cards
                   WHERE section = 'main' AND deck IN (SELECT deck FROM deck_cards WHERE passcode = ?1 ->> 0)
                   GROUP BY deck HAVING json_group_array(passcode ORDER BY passcode) = ?1)";
        self.read(move |db| db.query_row(sql, [cards::listed(main)], |row| row.get(0))).await
    }

    async fn count(&self, holding: Option<Vec<Passcode>>) -> Result<u64> {
        let sql = "SELECT count(*) FROM decks WHERE ?1 IS NULL
                   OR id IN (SELECT deck FROM deck_cards WHERE passcode IN (SELECT value FROM json_each(?1)))";
        self.read(move |db| {
            db.query_row(sql, [holding.map(cards::listed)], |row| {
                row.get::<_, u32>(0).map(u64::from)
            })
        })
        .await
    }
}

fn records(db: &Connection, owner: i64, key: Option<String>) -> rusqlite::Result<Vec<DeckRecord>> {
    let only = if key.is_some() { "name_key = ?2" } else { "?2 IS NULL" };
    let sql = format!(
        "SELECT id, name, revision, strategy, groups, conditions FROM decks WHERE owner = ?1 AND {only} ORDER BY name_key"
    );
    rows(db, &sql, (owner, key), |row| {
        let (id, name, revision, strategy, groups, conditions): (
            i64,
            String,
            _,
            _,
            String,
            String,
        ) = row.try_into()?;
        let mut deck = Deck::default();
        rows(
            db,
            "SELECT section, passcode FROM deck_cards WHERE deck = ? ORDER BY section, position",
            [id],
            |row| {
                let section = facts::term(row.get_ref(0)?.as_str()?, Section::ALL, Section::id)?;
                row.get(1).map(|passcode| deck.section_mut(section).push(Passcode(passcode)))
            },
        )?;
        let mut record = DeckRecord::new(owner, &name, deck);
        (record.id, record.revision, record.strategy, record.conditions) =
            (Some(id), revision, strategy, from_json(&conditions)?);
        let groups: Vec<(String, Vec<u32>)> = from_json(&groups)?;
        record.groups = groups
            .into_iter()
            .map(|(name, cards)| (name, cards.into_iter().map(Passcode).collect()))
            .collect();
        Ok(record)
    })
}
