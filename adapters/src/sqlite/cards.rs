//! The store of cards.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use async_trait::async_trait;
use oddsmith_application::Result;
use oddsmith_application::library::cards::{
    Changes, EffectRule, Found, Query, Search, Snapshot, Stats,
};
use oddsmith_application::library::{CardStore, Cards};
use oddsmith_domain::card::{Card, CardKind, CardRepository, Passcode};
use rusqlite::Connection;

use super::card_rows::{self, cards_in_language};
use super::criteria::barred;
use super::sql::{rows, run, text};
use super::store::Store;
use super::{answering, effort, facts, search};

/// Cards in memory, found by any of their passcodes.
struct LoadedCards {
    /// The cards stay in the batches that they were decoded in, as they are large to move.
    batches: Vec<Vec<Card>>,
    /// Each card once, in the order of passcodes.
    order: Vec<Position>,
    positions: HashMap<Passcode, Position>,
}

/// A batch, and a place in it.
type Position = (usize, usize);

impl LoadedCards {
    fn at(&self, (batch, place): Position) -> &Card {
        &self.batches[batch][place]
    }
}

impl CardRepository for LoadedCards {
    fn card(&self, passcode: Passcode) -> Option<&Card> {
        self.positions.get(&passcode).map(|&position| self.at(position))
    }

    fn cards(&self) -> Vec<&Card> {
        self.order.iter().map(|&position| self.at(position)).collect()
    }
}

fn repository(batches: Vec<Vec<Card>>) -> Cards {
    let mut ids = Vec::with_capacity(batches.iter().map(Vec::len).sum());
    let mut positions = HashMap::with_capacity(ids.capacity());
    for (batch, cards) in batches.iter().enumerate() {
        for (place, card) in cards.iter().enumerate() {
            ids.push((card.id, (batch, place)));
            positions.extend(card.passcodes().map(|passcode| (passcode, (batch, place))));
        }
    }
    // Batches are runs in order, which the stable sort merges.
    ids.sort_by_key(|&(id, _)| id);
    ids.dedup_by_key(|&mut (id, _)| id);
    let order = ids.into_iter().map(|(_, position)| position).collect();
    Box::new(LoadedCards { batches, order, positions })
}

#[async_trait]
impl CardStore for Store {
    async fn cards(&self, passcodes: Vec<Passcode>, language: String) -> Result<Cards> {
        let passcodes = BTreeSet::from_iter(passcodes);
        self.scan(effort::of_cards(passcodes.len()), move |db| {
            let mut cards = cards_in_language(db, passcodes, &language)?;
            let aliases = cards.iter().filter_map(|card| card.alias);
            cards.extend(cards_in_language(db, aliases, &language)?);
            Ok(repository(vec![cards]))
        })
        .await
    }

    async fn pool(&self, query: Query) -> Result<Cards> {
        self.scan(effort::of_pool(&query), move |db| {
            Ok(repository(search::all_matching(db, &query)?))
        })
        .await
    }

    async fn search(&self, search: Search) -> Result<Found> {
        self.scan(effort::of_search(&search), move |db| search::page(db, &search)).await
    }

    async fn snapshot(&self, passcodes: Option<Vec<Passcode>>) -> Result<Snapshot> {
        self.read(move |db| snapshot(db, passcodes)).await
    }

    async fn apply(&self, revision: i64, changes: Changes) -> Result<bool> {
        self.write(move |db| {
            let sql = "UPDATE library SET revision = revision + 1 WHERE revision = ?";
            let is_current = run(db, sql, [revision])? > 0;
            if is_current {
                apply(db, &changes)?;
            }
            Ok(is_current)
        })
        .await
    }

    async fn effects(&self) -> Result<Vec<EffectRule>> {
        self.read(effects).await
    }

    async fn names(&self) -> Result<Vec<String>> {
        self.scan(effort::OF_ALL_NAMES, |db| {
            rows(db, "SELECT name FROM texts", [], |row| row.get(0))
        })
        .await
    }

    async fn stats(&self) -> Result<Stats> {
        self.read(stats).await
    }

    async fn languages(&self) -> Result<Vec<String>> {
        // It is asked before each page, so it steps through the index and does not read every text.
        let sql = "
            WITH RECURSIVE found (language) AS (
                SELECT min(language) FROM texts
                UNION ALL
                SELECT (SELECT min(language) FROM texts WHERE language > found.language)
                FROM found WHERE language IS NOT NULL
            )
            SELECT language FROM found WHERE language IS NOT NULL";
        self.read(move |db| rows(db, sql, [], |row| row.get(0))).await
    }

    async fn removed_names(
        &self,
        passcodes: Vec<Passcode>,
        language: String,
    ) -> Result<BTreeMap<Passcode, String>> {
        self.read(move |db| card_rows::removed_names(db, passcodes, &language)).await
    }

    async fn answering_to(&self, keys: Vec<String>) -> Result<Vec<Passcode>> {
        self.read(move |db| answering::answering_to(db, &keys)).await
    }
}

pub(super) fn snapshot(
    db: &Connection,
    passcodes: Option<Vec<Passcode>>,
) -> rusqlite::Result<Snapshot> {
    let mut snapshot = Snapshot::default();
    snapshot.revision = db.query_row("SELECT revision FROM library", [], |row| row.get(0))?;
    if passcodes.is_none() {
        add_what_imports_need(db, &mut snapshot)?;
    }
    snapshot.entries = card_rows::entries(db, passcodes)?;
    snapshot.effects = effects(db)?;
    let removed = rows(db, "SELECT passcode FROM removed_cards", [], |row| row.get(0))?;
    snapshot.removed = removed.into_iter().map(Passcode).collect();
    Ok(snapshot)
}

fn add_what_imports_need(db: &Connection, snapshot: &mut Snapshot) -> rusqlite::Result<()> {
    let named_codes = |sql| rows(db, sql, [], |row| <(u16, String)>::try_from(row));
    snapshot.starter_setnames = facts::starter_setnames();
    snapshot.setnames.extend(named_codes("SELECT code, name FROM setnames")?);
    snapshot.replaced_setnames.extend(named_codes("SELECT code, name FROM replaced_setnames")?);
    let sql = "SELECT old, new FROM mappings";
    let mappings = rows(db, sql, [], |row| Ok((Passcode(row.get(0)?), Passcode(row.get(1)?))))?;
    snapshot.mappings.extend(mappings);
    Ok(())
}

fn apply(db: &Connection, changes: &Changes) -> rusqlite::Result<()> {
    for &id in &changes.removed {
        card_rows::mark_removed(db, id)?;
    }
    for &id in changes.removed.iter().chain(&changes.merged) {
        card_rows::delete(db, id)?;
    }
    card_rows::put_all(db, &changes.put)?;
    for (code, name) in &changes.setnames {
        run(db, "REPLACE INTO setnames VALUES (?, ?)", (code, name))?;
    }
    for (code, name) in &changes.replaced_setnames {
        run(db, "INSERT OR IGNORE INTO replaced_setnames VALUES (?, ?)", (code, name))?;
    }
    for (old, new) in &changes.mappings {
        run(db, "REPLACE INTO mappings VALUES (?, ?)", (old.0, new.0))?;
    }
    for (passcode, language, name) in &changes.removed_names {
        card_rows::name_removed(db, *passcode, language, name)?;
    }
    if let Some((id, rule)) = &changes.effect {
        set_effect(db, id, rule.as_ref())?;
    }
    Ok(())
}

/// A rule that is as the release has it is not stored, so that a later release can improve it.
fn set_effect(db: &Connection, id: &str, rule: Option<&EffectRule>) -> rusqlite::Result<()> {
    match rule {
        Some(rule) if !facts::built_in_effects().contains(rule) => {
            run(db, "REPLACE INTO effects VALUES (?, ?)", (id, facts::write_rule(rule)))?
        }
        _ => run(db, "DELETE FROM effects WHERE id = ?", [id])?,
    };
    Ok(())
}

/// The built-in rules that no stored one replaces, and then the stored ones.
fn effects(db: &Connection) -> rusqlite::Result<Vec<EffectRule>> {
    let sql = "SELECT rule FROM effects ORDER BY id";
    let stored = rows(db, sql, [], |row| facts::read_rule(text(row, 0)?))?;
    let is_replaced = |built_in: &EffectRule| stored.iter().any(|rule| rule.id == built_in.id);
    let built_in = facts::built_in_effects().iter().filter(|rule| !is_replaced(rule));
    Ok(built_in.chain(&stored).cloned().collect())
}

fn stats(db: &Connection) -> rusqlite::Result<Stats> {
    let mut stats = Stats::default();
    for &kind in CardKind::ALL {
        let sql = "SELECT count(*) FROM criteria WHERE instr(traits, ?)";
        let count: u32 = db.query_row(sql, [barred([kind.id()])], |row| row.get(0))?;
        stats.kinds.push((kind, count.into()));
    }
    let sql = "SELECT language, count(*) FROM texts WHERE text != '' GROUP BY language";
    stats.languages = rows(db, sql, [], |row| {
        let (language, count): (String, u32) = row.try_into()?;
        Ok((language, count.into()))
    })?;
    Ok(stats)
}
