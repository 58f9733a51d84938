//! An administrator's changes to cards.

use std::collections::BTreeSet;

use oddsmith_domain::card::{Card, Facts, Passcode};

use super::faults::{faults, patch_faults};
use super::language_code::check_language;
use super::reading::{Matcher, derive_facts};
use super::resolve::{NameMatch, resolve, unknown_passcode};
use super::transact::transact;
use crate::library::model::{Changes, ENGLISH, Entry, Patch, Snapshot, replace_with_effect_ids};
use crate::library::naming::checked_name;
use crate::library::undoing::changed_since;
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
    /// Fields to empty. One that a card of its type needs is refused.
    pub emptied: Vec<MonsterField>,
}

/// A field that only monsters have, and that a [`Patch`] can set but not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MonsterField {
    /// The race.
    Race,
    /// The attribute.
    Attribute,
    /// The Level, Rank or Link rating.
    Level,
    /// The ATK.
    Atk,
    /// The DEF.
    Def,
    /// The Pendulum scales.
    Scales,
}

impl CardEdit {
    fn language(&self) -> &str {
        self.language.as_deref().unwrap_or(ENGLISH)
    }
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
    if passcode == Some(Passcode(0)) {
        return Err(Error::invalid("a passcode is 1 or more: files of cards write 0 for no card"));
    }
    check_language(library, edit.language()).await?;
    transact(library, None, |snapshot| {
        let id = passcode.unwrap_or_else(|| free_passcode(&snapshot));
        if let Some(place) = place_of(id, &snapshot.entries) {
            let name = &snapshot.entries[place].card.name;
            return Err(Error::invalid(format!("the passcode {id} is already that of {name}")));
        }
        let blank = Entry::new(Card::new(id, "", kind));
        let entry = edited(blank, edit, &snapshot, Subject::NewCard)?;
        Ok((storing(&entry), entry))
    })
    .await
}

/// Changes a card. Later imports leave what is set here alone.
pub async fn edit(library: &Library, actor: &Actor, card: &str, edit: &CardEdit) -> Result<Entry> {
    edit_if(library, actor, card, edit, None).await
}

/// Like [`edit`], but only if the card is still just as it was `seen`.
pub async fn revise(
    library: &Library,
    actor: &Actor,
    seen: &Entry,
    edit: &CardEdit,
) -> Result<Entry> {
    edit_if(library, actor, &seen.card.id.to_string(), edit, Some(seen)).await
}

/// Puts a card back as it was `before` an edit, unless it is no longer as it was `after`. Where
/// that is `None`, the card was removed.
pub async fn restore(
    library: &Library,
    actor: &Actor,
    before: &Entry,
    after: Option<&Entry>,
) -> Result<()> {
    actor.must_be_admin("edit cards")?;
    transact(library, Some(before.card.passcodes().collect()), |snapshot| {
        if snapshot.entries.iter().any(|now| Some(now) != after)
            || (after.is_some() && snapshot.entries.is_empty())
        {
            return Err(changed_since(&before.card.name));
        }
        let mut entry = before.clone();
        derive_facts(&mut entry, &Matcher::new(&snapshot.effects)?);
        Ok((storing(&entry), ()))
    })
    .await
}

async fn edit_if(
    library: &Library,
    actor: &Actor,
    card: &str,
    edit: &CardEdit,
    seen: Option<&Entry>,
) -> Result<Entry> {
    actor.must_be_admin("edit cards")?;
    if edit.patch.name.is_some() || edit.patch.text.is_some() {
        check_language(library, edit.language()).await?;
    }
    let passcode = resolve(library, card, NameMatch::Whole).await?;
    // Only a name and an alias can clash with another card.
    let needs_other_cards = edit.patch.name.is_some() || edit.patch.alias.is_some();
    let asked = if needs_other_cards { None } else { Some(vec![passcode]) };
    transact(library, asked, |mut snapshot| {
        let place =
            place_of(passcode, &snapshot.entries).ok_or_else(|| unknown_passcode(passcode))?;
        let stored = snapshot.entries.remove(place);
        if seen.is_some_and(|seen| *seen != stored) {
            let name = &stored.card.name;
            return Err(Error::invalid(format!(
                "{name} was changed just now, so nothing was done"
            )));
        }
        let entry = edited(stored, edit, &snapshot, Subject::StoredCard)?;
        Ok((storing(&entry), entry))
    })
    .await
}

/// Removes a card, and says how many decks hold it. If any do it needs `force`, and they keep its
/// passcode, for which the store remembers its name.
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

/// What an edit is made to.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    NewCard,
    StoredCard,
}

/// Where the entry that has this passcode is.
fn place_of(passcode: Passcode, entries: &[Entry]) -> Option<usize> {
    entries.iter().position(|entry| entry.card.passcodes().any(|artwork| artwork == passcode))
}

/// The first custom passcode that no card has or had: decks may still hold a removed card's.
fn free_passcode(snapshot: &Snapshot) -> Passcode {
    let mut used = snapshot.removed.clone();
    used.extend(snapshot.entries.iter().flat_map(|entry| entry.card.passcodes()));
    let free = (FIRST_CUSTOM_PASSCODE..).map(Passcode).find(|passcode| !used.contains(passcode));
    free.unwrap_or(Passcode(u32::MAX))
}

fn storing(entry: &Entry) -> Changes {
    Changes { put: vec![entry.clone()], ..Changes::default() }
}

/// The entry after the edit, with its facts derived anew, or every fault that the edit brings.
/// The entries of `rest` are the other cards.
fn edited(mut entry: Entry, edit: &CardEdit, rest: &Snapshot, subject: Subject) -> Result<Entry> {
    let mut problems = Problems::default();
    let edit = checked(edit, rest, subject, &mut problems);
    let matcher = Matcher::new(&rest.effects)?;
    let old_faults = match subject {
        Subject::NewCard => Vec::new(),
        Subject::StoredCard => faults(&entry, &rest.entries),
    };
    problems.keep(check_has_text_to_empty(&entry, &edit));

    if edit.revert {
        forget_edits(&mut entry);
    }
    forget_stale_facts(&mut entry, &edit, &matcher);
    apply_and_remember(&mut entry, &edit);
    derive_facts(&mut entry, &matcher);

    for message in patch_faults(&entry.card, &edit.patch) {
        problems.error(Problem::new(message));
    }
    for fault in faults(&entry, &rest.entries) {
        if !old_faults.iter().any(|old| old.identity == fault.identity) {
            problems.error(Problem::new(fault.message));
        }
    }
    problems.check()?;
    Ok(entry)
}

/// The edit with its names trimmed, and its effects and its alias called by their ids.
fn checked(
    edit: &CardEdit,
    rest: &Snapshot,
    subject: Subject,
    problems: &mut Problems,
) -> CardEdit {
    let mut edit = edit.clone();
    if subject == Subject::NewCard || edit.patch.name.is_some() {
        let name = edit.patch.name.as_deref().unwrap_or_default();
        edit.patch.name = problems.keep(checked_name("card", name));
    }
    for archetype in edit.patch.archetypes.iter().flatten() {
        problems.keep(checked_name("card's archetype", archetype));
    }
    if let Some(Some(alias)) = &mut edit.patch.alias
        && let Some(place) = place_of(*alias, &rest.entries)
    {
        *alias = rest.entries[place].card.id;
    }
    let effects = edit.add_effects.iter_mut().chain(&mut edit.remove_effects);
    if problems.keep(replace_with_effect_ids(&rest.effects, effects)).is_some() {
        for id in edit.add_effects.iter().filter(|id| edit.remove_effects.contains(id)) {
            problems.error(Problem::new(format!("the effect {id} is both given and taken away")));
        }
    }
    edit
}

/// A card shows another language's text where it has none, and emptying that would change nothing.
fn check_has_text_to_empty(entry: &Entry, edit: &CardEdit) -> Result<()> {
    let language = edit.language();
    let (_, shown) = entry.text(language);
    let is_borrowed = entry.texts.get(language).is_none_or(|version| version.text != shown);
    if edit.patch.text.as_deref() == Some("") && !shown.is_empty() && is_borrowed {
        return Err(Error::invalid(format!(
            "the card has no text in {language} to empty; the one shown is in another language"
        )));
    }
    Ok(())
}

/// A card without English text keeps the facts that it has, so those whose source the edit takes
/// away are dropped here.
fn forget_stale_facts(entry: &mut Entry, edit: &CardEdit, matcher: &Matcher) {
    let empties_english = edit.language() == ENGLISH && edit.patch.text.as_deref() == Some("");
    if empties_english && entry.english().is_some() {
        entry.card.facts = Facts::default();
    }
    if edit.patch.types.is_some() {
        let by_type: Vec<String> = matcher.effects_by_type(&entry.card).collect();
        entry.card.facts.effects.retain(|effect| !by_type.contains(effect));
    }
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
    let language = edit.language();
    let card = &mut entry.card;
    for field in &edit.emptied {
        match field {
            MonsterField::Race => card.race = None,
            MonsterField::Attribute => card.attribute = None,
            MonsterField::Level => card.level = None,
            MonsterField::Atk => card.atk = None,
            MonsterField::Def => card.def = None,
            MonsterField::Scales => card.scales = None,
        }
    }
    entry.apply(&edit.patch, language, &BTreeSet::new());
    entry.edited.extend(edit.patch.fields(language));
    for id in &edit.add_effects {
        entry.corrections.insert(id.clone(), true);
    }
    for id in &edit.remove_effects {
        entry.corrections.insert(id.clone(), false);
    }
}
