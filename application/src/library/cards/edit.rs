//! An administrator's changes to cards.

use std::collections::BTreeSet;

use oddsmith_domain::card::{Card, Passcode};

use super::faults::{Subject, faults};
use super::reading::{Matcher, derive_facts};
use super::resolve::{NameMatch, resolve, unknown_passcode};
use super::transact::transact;
use crate::library::model::{
    Changes, Comparison, ENGLISH, EffectRule, Entry, Figure, Patch, Query, Search, Snapshot, Term,
    replace_with_effect_ids,
};
use crate::library::naming::checked_name;
use crate::library::retry::{MOST_TRIES, too_busy};
use crate::library::{Actor, Library};
use crate::{Error, Hint, Problem, Problems, Result, names};

/// Cards that are added without a passcode get one from here up. A printed one has eight digits.
const FIRST_CUSTOM_PASSCODE: u32 = 900_000_000;

/// What an administrator sets on a card.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardEdit {
    /// The fields.
    pub patch: Patch,
    /// The language of its name and text, if it is not English.
    pub language: Option<String>,
    /// Effects to give it, whatever its text says.
    pub add_effects: Vec<String>,
    /// Effects to take from it.
    pub remove_effects: Vec<String>,
    /// Whether to forget earlier edits first, so that the next import sets their fields again.
    pub revert: bool,
}

/// Adds a card, with this passcode or a new one.
pub async fn add(
    library: &Library,
    actor: &Actor,
    passcode: Option<Passcode>,
    edit: &CardEdit,
) -> Result<Entry> {
    actor.must_be_admin("add cards")?;
    let Some(kind) = edit.patch.kind else {
        return Err(Error::invalid("say whether the card is a monster, a spell or a trap"));
    };
    for _ in 0..MOST_TRIES {
        // The revision is read before a passcode is chosen, so that the store refuses the card if
        // another writer has taken that passcode since.
        let revision = snapshot_without_entries(library).await?.revision;
        let id = match passcode {
            Some(passcode) => passcode,
            None => free_passcode(library).await?,
        };
        let snapshot = library.cards.snapshot(Some(vec![id])).await?;
        if snapshot.revision == revision
            && let Some(taken) = snapshot.entries.first()
        {
            let name = &taken.card.name;
            return Err(Error::invalid(format!("the passcode {id} is already that of {name}")));
        }
        let blank = Entry::new(Card::new(id, "", kind));
        let entry = edited(blank, edit, &snapshot.effects, Subject::NewCard)?;
        if library.cards.apply(revision, storing(&entry)).await? {
            return Ok(entry);
        }
    }
    Err(too_busy())
}

/// Changes a card. Later imports leave what is set here alone.
pub async fn edit(library: &Library, actor: &Actor, card: &str, edit: &CardEdit) -> Result<Entry> {
    actor.must_be_admin("edit cards")?;
    let passcode = resolve(library, card, NameMatch::Whole).await?;
    transact(library, Some(vec![passcode]), |mut snapshot| {
        let stored = snapshot.entries.pop().ok_or_else(|| unknown_passcode(passcode))?;
        let entry = edited(stored, edit, &snapshot.effects, Subject::StoredCard)?;
        Ok((storing(&entry), entry))
    })
    .await
}

/// Removes a card, and says how many decks hold it. If any do it needs `force`, and they keep its
/// passcode as an unknown one.
pub async fn remove(
    library: &Library,
    actor: &Actor,
    card: &str,
    force: bool,
) -> Result<(Entry, u64)> {
    actor.must_be_admin("remove cards")?;
    let passcode = resolve(library, card, NameMatch::Whole).await?;
    let mut snapshot = library.cards.snapshot(Some(vec![passcode])).await?;
    let entry = snapshot.entries.pop().ok_or_else(|| unknown_passcode(passcode))?;
    let decks = library.decks.count(Some(entry.card.passcodes().collect())).await?;
    if decks > 0 && !force {
        let decks = names::counted(decks as usize, "deck");
        let in_use = Problem::new(format!("{} is in {decks}", entry.card.name));
        return Err(in_use.with_hint(Hint::ForceCardRemoval).into());
    }
    let removal = Changes { removed: vec![entry.card.id], ..Changes::default() };
    transact(library, Some(Vec::new()), |_| Ok((removal.clone(), ()))).await?;
    Ok((entry, decks))
}

async fn snapshot_without_entries(library: &Library) -> Result<Snapshot> {
    library.cards.snapshot(Some(Vec::new())).await
}

/// The first custom passcode that no card has or had: decks may still hold a removed card's.
async fn free_passcode(library: &Library) -> Result<Passcode> {
    let is_custom = Term::Figure(Figure::Passcode, Comparison::AtLeast, FIRST_CUSTOM_PASSCODE);
    let custom = library.cards.search(Search::new(Query::Term(is_custom))).await?;
    let mut used = snapshot_without_entries(library).await?.removed;
    used.extend(custom.cards.iter().map(|card| card.id));
    let free = (FIRST_CUSTOM_PASSCODE..).map(Passcode).find(|passcode| !used.contains(passcode));
    Ok(free.unwrap_or(Passcode(u32::MAX)))
}

fn storing(entry: &Entry) -> Changes {
    Changes { put: vec![entry.clone()], ..Changes::default() }
}

/// The entry after the edit, with its facts derived anew, or everything that is wrong with it.
fn edited(
    mut entry: Entry,
    edit: &CardEdit,
    rules: &[EffectRule],
    subject: Subject,
) -> Result<Entry> {
    let mut problems = Problems::default();
    let mut edit = edit.clone();
    if subject == Subject::NewCard || edit.patch.name.is_some() {
        let name = edit.patch.name.as_deref().unwrap_or_default();
        edit.patch.name = problems.keep(checked_name("card", name));
    }
    let effects = edit.add_effects.iter_mut().chain(&mut edit.remove_effects);
    problems.keep(replace_with_effect_ids(rules, effects));

    if edit.revert {
        forget_edits(&mut entry);
    }
    apply_and_remember(&mut entry, &edit);
    derive_facts(&mut entry, &Matcher::new(rules)?);

    for fault in faults(&entry.card, &edit.patch, &edit.remove_effects, subject) {
        problems.error(Problem::new(fault));
    }
    problems.check()?;
    Ok(entry)
}

fn forget_edits(entry: &mut Entry) {
    // A card without English text keeps the effects that it has, so those that were given to it
    // are taken away here.
    entry.card.facts.effects.retain(|id| entry.corrections.get(id) != Some(&true));
    entry.edited.clear();
    entry.corrections.clear();
}

/// Sets the fields, and records them and the corrected effects so that imports leave them alone.
fn apply_and_remember(entry: &mut Entry, edit: &CardEdit) {
    let language = edit.language.as_deref().unwrap_or(ENGLISH);
    entry.apply(&edit.patch, language, &BTreeSet::new());
    entry.edited.extend(edit.patch.fields(language));
    for id in &edit.add_effects {
        entry.corrections.insert(id.clone(), true);
    }
    for id in &edit.remove_effects {
        entry.corrections.insert(id.clone(), false);
    }
}
