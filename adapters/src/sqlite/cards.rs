//! The store of cards.

use std::collections::{BTreeMap, HashMap};

use async_trait::async_trait;
use oddsmith_application::Result;
use oddsmith_application::library::cards::{
    Changes, ENGLISH, EffectRule, Entry, Found, Query, Search, Snapshot, Stats, Text, search_key,
};
use oddsmith_application::library::{CardStore, Cards};
use oddsmith_domain::card::{Card, CardKind, CardRepository, Passcode};
use rusqlite::{Connection, Row};

use super::{Store, facts, rows, run, search, to_json};

/// Cards in memory, found by any of their passcodes.
struct Loaded {
    cards: Vec<Card>,
    places: HashMap<Passcode, usize>,
}

impl CardRepository for Loaded {
    fn card(&self, passcode: Passcode) -> Option<&Card> {
        self.places.get(&passcode).map(|&place| &self.cards[place])
    }

    fn cards(&self) -> Vec<&Card> {
        self.cards.iter().collect()
    }
}

fn loaded(mut cards: Vec<Card>) -> Cards {
    cards.sort_by_key(|card| card.id);
    cards.dedup_by_key(|card| card.id);
    let places = cards
        .iter()
        .enumerate()
        .flat_map(|(place, card)| card.passcodes().map(move |own| (own, place)))
        .collect();
    Box::new(Loaded { cards, places })
}

/// Passcodes as the JSON list that `json_each` reads.
pub(super) fn listed(passcodes: impl IntoIterator<Item = Passcode>) -> String {
    to_json(&passcodes.into_iter().map(|passcode| passcode.0).collect::<Vec<_>>())
}

fn card(row: &Row<'_>) -> rusqlite::Result<Card> {
    facts::read_card(row.get_ref(0)?.as_str()?)
}

/// The cards of these passcodes, in their order.
pub(super) fn named(
    db: &Connection,
    passcodes: &str,
    language: &str,
) -> rusqlite::Result<Vec<Card>> {
    let sql = "SELECT facts, (SELECT name FROM texts WHERE texts.card = cards.id AND language = ?2)
               FROM json_each(?1) AS asked CROSS JOIN passcodes ON passcode = asked.value CROSS JOIN cards ON cards.id = passcodes.card";
    rows(db, sql, (passcodes, Some(language).filter(|&language| language != ENGLISH)), |row| {
        let mut card = card(row)?;
        card.name = row.get::<_, Option<String>>(1)?.unwrap_or(card.name);
        Ok(card)
    })
}

#[async_trait]
impl CardStore for Store {
    async fn cards(&self, passcodes: Vec<Passcode>, language: String) -> Result<Cards> {
        self.read(move |db| {
            let distinct: std::collections::BTreeSet<Passcode> = passcodes.into_iter().collect();
            let mut cards = named(db, &listed(distinct), &language)?;
            cards.extend(named(
                db,
                &listed(cards.iter().filter_map(|card| card.alias)),
                &language,
            )?);
            Ok(loaded(cards))
        })
        .await
    }

    async fn pool(&self, query: Query) -> Result<Cards> {
        self.read(move |db| {
            let (matching, values) = search::matching(&query);
            let sql =
                format!("SELECT (SELECT facts FROM cards WHERE cards.id = criteria.id) {matching}");
            rows(db, &sql, rusqlite::params_from_iter(values), card).map(loaded)
        })
        .await
    }

    async fn search(&self, search: Search) -> Result<Found> {
        self.read(move |db| search::run(db, &search)).await
    }

    async fn snapshot(&self, passcodes: Option<Vec<Passcode>>) -> Result<Snapshot> {
        self.read(move |db| {
            let mut snapshot = Snapshot::default();
            snapshot.revision =
                db.query_row("SELECT revision FROM library", [], |row| row.get(0))?;
            if passcodes.is_none() {
                snapshot.setnames =
                    rows(db, "SELECT code, name FROM setnames", [], |row| row.try_into())?
                        .into_iter()
                        .collect();
            }
            snapshot.entries = entries(db, passcodes.map(listed))?;
            snapshot.effects = effects(db)?;
            snapshot.removed =
                rows(db, "SELECT passcode FROM removed_cards", [], |row| row.get(0).map(Passcode))?
                    .into_iter()
                    .collect();
            Ok(snapshot)
        })
        .await
    }

    async fn apply(&self, revision: i64, changes: Changes) -> Result<bool> {
        self.write(move |db| {
            if run(db, "UPDATE library SET revision = revision + 1 WHERE revision = ?", [revision])? == 0 {
                return Ok(false);
            }
            for id in &changes.removed {
                run(db, "INSERT OR IGNORE INTO removed_cards SELECT passcode FROM passcodes WHERE card = ?", [id.0])?;
            }
            changes.removed.iter().chain(&changes.merged).try_for_each(|&id| delete(db, id))?;
            put_all(db, &changes.put)?;
            for (code, name) in &changes.setnames {
                run(db, "REPLACE INTO setnames VALUES (?, ?)", (code, name))?;
            }
            if let Some((id, rule)) = &changes.effect {
                match rule.as_ref().filter(|rule| !facts::built_in_effects().contains(rule)) {
                    Some(rule) => run(db, "REPLACE INTO effects VALUES (?, ?)", (id, facts::write_rule(rule)))?,
                    None => run(db, "DELETE FROM effects WHERE id = ?", [id])?,
                };
            }
            Ok(true)
        })
        .await
    }

    async fn effects(&self) -> Result<Vec<EffectRule>> {
        self.read(|db| effects(db)).await
    }

    async fn names(&self) -> Result<Vec<String>> {
        self.read(|db| rows(db, "SELECT name FROM texts", [], |row| row.get(0))).await
    }

    async fn stats(&self) -> Result<Stats> {
        self.read(|db| {
            let mut stats = Stats::default();
            for &kind in CardKind::ALL {
                let sql = "SELECT count(*) FROM criteria WHERE instr(traits, '|' || ? || '|')";
                stats.kinds.push((
                    kind,
                    db.query_row(sql, [kind.id()], |row| row.get::<_, u32>(0))?.into(),
                ));
            }
            let sql = "SELECT language, count(*) FROM texts WHERE text != '' GROUP BY language";
            stats.languages =
                rows(db, sql, [], |row| Ok((row.get(0)?, row.get::<_, u32>(1)?.into())))?;
            Ok(stats)
        })
        .await
    }
}

fn effects(db: &Connection) -> rusqlite::Result<Vec<EffectRule>> {
    let own = rows(db, "SELECT rule FROM effects ORDER BY id", [], |row| {
        facts::read_rule(row.get_ref(0)?.as_str()?)
    })?;
    let built_in =
        facts::built_in_effects().iter().filter(|rule| own.iter().all(|own| own.id != rule.id));
    Ok(built_in.chain(&own).cloned().collect())
}

fn entries(db: &Connection, passcodes: Option<String>) -> rusqlite::Result<Vec<Entry>> {
    let asked = |column| match passcodes {
        Some(_) => format!(
            "{column} IN (SELECT card FROM passcodes WHERE passcode IN (SELECT value FROM json_each(?1)))"
        ),
        None => "?1 IS NULL".to_owned(),
    };
    let entry = |row: &Row<'_>| {
        facts::read_entry(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?)
            .map(|entry| (entry.card.id, entry))
    };
    let sql = format!("SELECT facts, upkeep FROM cards WHERE {}", asked("id"));
    let mut entries: BTreeMap<Passcode, Entry> =
        rows(db, &sql, [&passcodes], entry)?.into_iter().collect();
    rows(
        db,
        &format!("SELECT card, language, name, text FROM texts WHERE {}", asked("card")),
        [&passcodes],
        |row| {
            let (card, language, name, text) = row.try_into()?;
            entries
                .entry(Passcode(card))
                .and_modify(|entry| drop(entry.texts.insert(language, Text { name, text })));
            Ok(())
        },
    )?;
    Ok(entries.into_values().collect())
}

fn delete(db: &Connection, id: Passcode) -> rusqlite::Result<()> {
    if run(db, "DELETE FROM cards WHERE id = ?", [id.0])? > 0 {
        run(db, "DELETE FROM name_index WHERE rowid = ?", [id.0])?;
        run(db, "DELETE FROM text_index WHERE rowid = ?", [id.0])?;
    }
    Ok(())
}

pub(super) fn put_all(db: &Connection, entries: &[Entry]) -> rusqlite::Result<()> {
    // FTS5 writes out its buffer at each statement that may need undoing, so its turn comes last.
    entries.iter().try_for_each(|entry| delete(db, entry.card.id))?;
    let mut words = Vec::new();
    for entry @ Entry { card, texts, .. } in entries {
        let id = card.id.0;
        run(
            db,
            "INSERT INTO cards VALUES (?, ?, ?)",
            (id, facts::write_card(card), facts::write_upkeep(entry)),
        )?;
        for passcode in card.passcodes() {
            run(db, "REPLACE INTO passcodes VALUES (?, ?)", (passcode.0, id))?;
            run(db, "DELETE FROM removed_cards WHERE passcode = ?", [passcode.0])?;
        }
        let (mut names, mut all_text) = (Vec::new(), String::new());
        for (language, Text { name, text }) in texts {
            let (name_key, text_key) = (search_key(name), search_key(text));
            run(
                db,
                "INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?)",
                (id, language, name, &name_key, &text_key, text),
            )?;
            all_text.extend([&text_key, " "]);
            names.push(name_key);
        }
        words.push((id, search::index(db, card, names)?, all_text));
    }
    for (id, names, text) in words {
        run(db, "INSERT INTO name_index (rowid, names) VALUES (?, ?)", (id, names))?;
        run(db, "INSERT INTO text_index (rowid, words) VALUES (?, ?)", (id, text))?;
    }
    Ok(())
}
