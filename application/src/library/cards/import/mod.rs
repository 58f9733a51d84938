//! Merging the cards of files and feeds into the library.
//!
//! An import reads every entry, merges the files into a copy in memory, derives the facts of the
//! cards that they named, and stores in one step those that came out different. So it is all or
//! nothing, and doing it twice changes nothing.

mod archetypes;
mod language;
mod merger;
mod tally;

use std::collections::BTreeMap;

use oddsmith_domain::card::Passcode;

use super::reading::{Matcher, derive_all_facts};
use super::transact::transact;
use crate::library::model::{Batch, Changes, ENGLISH, Entry, Snapshot};
use crate::library::{Actor, CardFeed, Library};
use crate::{Error, Hint, Problem, Result};
use merger::{Merged, Merger};
pub use tally::Tally;

/// Merges files whose text is in `language`, a later one over an earlier. It is all or nothing.
pub async fn import(
    library: &Library,
    actor: &Actor,
    batches: &[Batch],
    language: &str,
) -> Result<Tally> {
    actor.must_be_admin("import cards")?;
    if language == ENGLISH
        && let Some(batch) = batches.iter().find(|batch| language::is_not_english(batch))
    {
        let foreign = Problem::new("its text is not English").with_hint(Hint::NameLanguage);
        return Err(foreign.in_file(&batch.source, None).into());
    }
    transact(library, None, |snapshot| changes_from(snapshot, batches, language)).await
}

/// Downloads the whole pool, and merges it.
pub async fn fetch(
    library: &Library,
    actor: &Actor,
    feed: &dyn CardFeed,
    language: &str,
) -> Result<Tally> {
    actor.must_be_admin("fetch cards")?;
    let batch = feed.fetch(language.to_owned()).await?;
    if batch.listings.is_empty() {
        return Err(Error::Unavailable(format!("{} gave no card", batch.source)));
    }
    import(library, actor, &[batch], language).await
}

/// What has to be stored for the library to hold the batches.
fn changes_from(snapshot: Snapshot, batches: &[Batch], language: &str) -> Result<(Changes, Tally)> {
    let before: BTreeMap<Passcode, Entry> =
        snapshot.entries.into_iter().map(|entry| (entry.card.id, entry)).collect();
    let mut merger = Merger::new(before.clone(), snapshot.removed, language);
    for batch in batches {
        merger.add_batch(batch);
    }
    let Merged { entries, listed, skipped } = merger.finish();

    let mut changes = Changes {
        merged: before.keys().filter(|id| !entries.contains_key(id)).copied().collect(),
        setnames: archetypes::new_names(&snapshot.setnames, batches, language),
        ..Changes::default()
    };
    let mut setnames = snapshot.setnames;
    setnames.extend(changes.setnames.clone());

    // A new name of an archetype may reach a card that no file listed.
    let may_change = |entry: &Entry| {
        listed.contains(&entry.card.id)
            || (!changes.setnames.is_empty() && !entry.setcodes.is_empty())
    };
    let mut entries: Vec<Entry> = entries.into_values().filter(may_change).collect();
    derive_all_facts(&mut entries, &Matcher::new(&snapshot.effects)?);

    let mut tally = Tally { skipped, ..Tally::default() };
    for mut entry in entries {
        archetypes::name(&mut entry, &setnames);
        let is_listed = listed.contains(&entry.card.id);
        if is_listed {
            tally.count_caveats(&entry, language, &setnames);
        }
        match before.get(&entry.card.id) {
            Some(old) if *old == entry => tally.unchanged += usize::from(is_listed),
            Some(_) => {
                tally.changed += 1;
                changes.put.push(entry);
            }
            None => {
                tally.added += 1;
                changes.put.push(entry);
            }
        }
    }
    Ok((changes, tally))
}
