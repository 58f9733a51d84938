//! Changing the very deck that a player saw, in one step that can be taken back.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Difference;

use super::storage::{find, full, name_taken, quota, with_todays_names};
use super::view::with_cards;
use crate::library::model::{DeckRecord, Saved};
use crate::library::retry::{MOST_TRIES, too_busy};
use crate::library::{Actor, DeckStore, Library};
use crate::{Error, Result};

/// The deck that a change is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// What it was called.
    pub name: String,
    /// Its number. With it the deck is found under any new name, and no namesake is taken for it.
    pub id: Option<i64>,
    /// The revision that it must still be at, for a change that could undo one that was not seen.
    pub revision: Option<i64>,
}

/// A deck before and after a change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revised {
    /// As it was.
    pub before: DeckRecord,
    /// As it is.
    pub after: DeckRecord,
}

impl Revised {
    /// The cards whose copies differ, each with its name in `language`.
    pub async fn differences(
        &self,
        library: &Library,
        language: &str,
    ) -> Result<Vec<(Difference, String)>> {
        let Self { before, after } = self;
        let mut both = before.clone();
        both.deck.side.extend(after.deck.all());
        let view = with_cards(library, both, language).await?;
        let differences = before.deck.differences(&after.deck, &*view.cards);
        Ok(differences.into_iter().map(|it| (it, view.name_of(it.card))).collect())
    }
}

/// The actor's deck that `target` means, unless it has changed in a way that `target` rules out.
pub async fn locate(library: &Library, actor: &Actor, target: &Target) -> Result<DeckRecord> {
    let Some(id) = target.id else { return find(library, actor, &target.name).await };
    let is_it = |record: &DeckRecord| record.id == Some(id);
    let mut found = library.decks.deck(actor.id, target.name.clone()).await?.filter(is_it);
    if found.is_none() {
        found = library.decks.decks(actor.id).await?.into_iter().find(is_it);
    }
    let deleted = || Error::NotFound("that deck has been deleted, so nothing was done".to_owned());
    let record = found.ok_or_else(deleted)?;
    if target.revision.is_some_and(|seen| seen != record.revision) {
        return Err(changed_elsewhere(&record));
    }
    with_todays_names(library, record).await
}

/// Runs use cases that change one deck, and stores all that they do or nothing.
///
/// `edit` is given a library in which that deck is a draft, and the deck. It may be run again.
pub async fn revise<T>(
    library: &Library,
    actor: &Actor,
    target: &Target,
    edit: impl AsyncFn(&Library, &DeckRecord) -> Result<T>,
) -> Result<(Revised, T)> {
    for _ in 0..MOST_TRIES {
        let before = locate(library, actor, target).await?;
        let draft = Arc::new(Draft(Mutex::new(before.clone())));
        let outcome = edit(&Library { decks: draft.clone(), ..library.clone() }, &before).await?;
        let after = draft.record().clone();
        if after == before {
            return Ok((Revised { before, after }, outcome));
        }
        match library.decks.save(after.clone()).await? {
            Saved::Done => return Ok((Revised { before, after }, outcome)),
            Saved::NameTaken => return Err(name_taken(&after.name)),
            Saved::Stale => {}
        }
    }
    Err(too_busy())
}

/// Deletes the deck that `target` means. [`restore`] takes what this returns.
pub async fn discard(library: &Library, actor: &Actor, target: &Target) -> Result<DeckRecord> {
    for _ in 0..MOST_TRIES {
        let record = locate(library, actor, target).await?;
        if library.decks.delete_at(record.id.unwrap_or_default(), record.revision).await? {
            return Ok(record);
        }
    }
    Err(too_busy())
}

/// Stores a deleted deck again, with all that it kept but its link. It has its old id, so that its
/// earlier changes can still be undone.
pub async fn restore(library: &Library, actor: &Actor, deleted: &DeckRecord) -> Result<()> {
    let record = DeckRecord { owner: actor.id, ..deleted.clone() };
    match library.decks.reinstate(record, quota(actor)).await?.ok_or_else(full)? {
        Saved::Done => Ok(()),
        Saved::NameTaken => Err(name_taken(&deleted.name)),
        Saved::Stale => Err(Error::invalid(format!("\"{}\" is back already", deleted.name))),
    }
}

fn changed_elsewhere(record: &DeckRecord) -> Error {
    Error::invalid(format!(
        "\"{}\" was changed elsewhere after this page showed it, so nothing was done; \
         look at it as it is now, and try again",
        record.name
    ))
}

/// A store of one deck, which keeps its changes in memory.
struct Draft(Mutex<DeckRecord>);

impl Draft {
    fn record(&self) -> MutexGuard<'_, DeckRecord> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl DeckStore for Draft {
    async fn decks(&self, _owner: i64) -> Result<Vec<DeckRecord>> {
        Ok(vec![self.record().clone()])
    }

    async fn deck(&self, _owner: i64, _name: String) -> Result<Option<DeckRecord>> {
        Ok(Some(self.record().clone()))
    }

    async fn save(&self, deck: DeckRecord) -> Result<Saved> {
        let mut record = self.record();
        if deck.id != record.id {
            return Err(beyond_a_draft());
        }
        *record = deck;
        Ok(Saved::Done)
    }

    async fn delete(&self, _id: i64) -> Result<()> {
        Err(beyond_a_draft())
    }

    async fn has_main(&self, _main: Vec<Passcode>) -> Result<bool> {
        Err(beyond_a_draft())
    }

    async fn count(&self, _holding: Option<Vec<Passcode>>) -> Result<u64> {
        Err(beyond_a_draft())
    }
}

fn beyond_a_draft() -> Error {
    Error::Unavailable("a revision can only read and change its own deck".to_owned())
}
