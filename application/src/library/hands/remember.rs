//! Saving groups and conditions with a deck.
//!
//! A group and a condition are different things even if they have one name, so saving one never
//! touches the other. One that has the name of its own kind takes its place only if that is allowed.

use std::collections::BTreeSet;

use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{self, NameKind};

use super::glossary::Definition;
use super::inquiry::{Inquiry, NamedGroup, same_wording};
use super::prepare::{Prepared, prepare_record};
use crate::library::decks::{self, DeckRecord};
use crate::library::model::{ENGLISH, Reference, Selection};
use crate::library::naming::{checked_name, same_name};
use crate::library::{Actor, Library};
use crate::{Error, Hint, Problem, Problems, Result, names};

/// The most groups and conditions of one deck, whose overview solves them all.
const MOST_SAVED: usize = 100;

/// How groups and conditions are saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saving {
    /// The groups and conditions to drop first: `NAME`, `group:NAME` or `condition:NAME`.
    pub forget: Vec<String>,
    /// Whether what is saved may take the place of another of its kind and name.
    pub replace: bool,
    /// The language in which cards are named, if it is not English.
    pub language: Option<String>,
}

/// Saves the inquiry's groups and conditions with the deck, and forgets those with these names.
///
/// Each replaces any of its kind and name. [`save`] can refuse that, and says what it did.
pub async fn remember(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    forget: &[String],
) -> Result<DeckRecord> {
    let saving = Saving { forget: forget.to_vec(), replace: true, language: None };
    let before = decks::find(library, actor, deck).await?;
    let mut prepared = prepare_record(library, actor, before, inquiry, &[], ENGLISH).await?;
    prepared.strategy = None;
    Ok(store(library, actor, deck, &prepared, &saving).await?.0)
}

/// Saves the inquiry's groups, conditions and strategy with the deck, with notes on what that did.
pub async fn save(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    saving: &Saving,
) -> Result<Vec<Problem>> {
    let before = decks::find(library, actor, deck).await?;
    let language = saving.language.as_deref().unwrap_or(ENGLISH);
    let prepared = prepare_record(library, actor, before, inquiry, &[], language).await?;
    must_each_have_one_meaning(&prepared)?;
    let (_, notes) = store(library, actor, deck, &prepared, saving).await?;
    Ok([prepared.namesakes, notes].concat())
}

async fn store(
    library: &Library,
    actor: &Actor,
    deck: &str,
    prepared: &Prepared,
    saving: &Saving,
) -> Result<(DeckRecord, Vec<Problem>)> {
    if let Some(broken) = prepared.deck.broken.iter().find(|broken| broken.place.is_some()) {
        return Err(broken.problem.clone().in_entry(&broken.name).into());
    }
    let mut notes = Vec::new();
    let record = decks::change(library, actor, deck, None, |record, _| {
        let mut change = Change { record, replace: saving.replace, problems: Problems::default() };
        change.apply(prepared, &saving.forget)?;
        notes = change.problems.notes;
        Ok(())
    })
    .await?;
    Ok((record, notes))
}

/// Of two that are given one name, only the later could be kept.
fn must_each_have_one_meaning(prepared: &Prepared) -> Result<()> {
    let groups = prepared.groups.iter().map(|(name, _)| ("group", name));
    let named = prepared.asked.iter().filter(|want| want.name != want.text);
    let mut seen = BTreeSet::new();
    for (noun, name) in groups.chain(named.map(|want| ("condition", &want.name))) {
        if !seen.insert((noun, names::key(name))) {
            return Err(Error::invalid(format!("the {noun} \"{name}\" is given twice")));
        }
    }
    Ok(())
}

/// One try at changing what a deck has saved.
struct Change<'a> {
    record: &'a mut DeckRecord,
    replace: bool,
    problems: Problems,
}

impl Change<'_> {
    fn apply(&mut self, prepared: &Prepared, forget: &[String]) -> Result<()> {
        if prepared.groups.len() + prepared.asked.len() > MOST_SAVED {
            return Err(too_many());
        }
        let lacking_before = self.lacking();
        let mut forgotten: Vec<&String> = Vec::new();
        for name in forget {
            if !forgotten.iter().any(|earlier| same_wording(earlier, name)) {
                self.forget(name)?;
                forgotten.push(name);
            }
        }
        for group in &prepared.groups {
            self.put_group(group, &prepared.selections[&names::key(&group.0)])?;
        }
        for definition in &prepared.asked {
            self.put_condition(definition)?;
        }
        if let Some(code) = &prepared.strategy {
            self.put_strategy(code);
        }
        if self.record.groups.len() + self.record.conditions.len() > MOST_SAVED {
            return Err(too_many());
        }
        self.tell_what_broke(&lacking_before, &prepared.asked);
        self.problems.check()?;
        let conditions = &self.record.conditions;
        self.record.references.retain(|condition, _| conditions.contains(condition));
        Ok(())
    }

    fn forget(&mut self, typed: &str) -> Result<()> {
        let (group, condition) = self.called(typed)?;
        if let Some(name) = group {
            self.record.remove_group(&name);
            self.note(format!("the group \"{name}\" is forgotten"));
        }
        if let Some(name) = condition {
            self.record.conditions.retain(|(saved, _)| *saved != name);
            self.note(format!("the condition \"{name}\" is forgotten"));
        }
        Ok(())
    }

    /// The names of the group and of the condition that `typed` asks to forget.
    fn called(&self, typed: &str) -> Result<(Option<String>, Option<String>)> {
        let DeckRecord { groups, conditions, .. } = &*self.record;
        if let Some((kind, rest)) = NameKind::split(typed) {
            let unquoted = hand::parse(rest).ok().filter(|_| rest.starts_with(['"', '\'', '“']));
            let unquoted = unquoted.map(|condition| condition.groups()[0].text.clone());
            for name in [Some(rest), unquoted.as_deref()].into_iter().flatten() {
                match (kind, find(groups, name), find(conditions, name)) {
                    (NameKind::Group, Some((name, _)), _) => return Ok((Some(name.clone()), None)),
                    (NameKind::Condition, _, Some((name, _))) => {
                        return Ok((None, Some(name.clone())));
                    }
                    _ => {}
                }
            }
        }
        let group = find(groups, typed).map(|(name, _)| name.clone());
        match (group, find(conditions, typed)) {
            (None, None) => {
                let saved = names_of(groups).chain(names_of(conditions));
                Err(Error::NotFound(names::unknown("group or condition", typed, saved)))
            }
            // A condition that is nothing but the group's name goes with the group.
            (Some(group), Some((name, text))) if name != text => {
                match (group == typed.trim(), name == typed.trim()) {
                    (true, false) => Ok((Some(group), None)),
                    (false, true) => Ok((None, Some(name.clone()))),
                    _ => Err(Error::invalid(format!(
                        "\"{typed}\" could be {} or {}; say which to forget",
                        hand::spell(Some(NameKind::Group), &group),
                        hand::spell(Some(NameKind::Condition), name)
                    ))),
                }
            }
            (group, condition) => Ok((group, condition.map(|(name, _)| name.clone()))),
        }
    }

    fn put_group(&mut self, (name, members): &NamedGroup, selections: &[Selection]) -> Result<()> {
        let name = checked_name("group or condition", name)?;
        let old_selections = self.record.selections_of(&name).to_vec();
        if let Some((old_name, old)) = find(&self.record.groups, &name).cloned()
            && (BTreeSet::from_iter(&old) != BTreeSet::from_iter(members)
                || BTreeSet::from_iter(&old_selections) != BTreeSet::from_iter(selections))
        {
            let contents = described_group(&old, &old_selections);
            self.take_place(&format!("the group \"{old_name}\" of {contents}"));
        }
        self.record.put_group(&name, members.clone(), selections.to_vec());
        Ok(())
    }

    fn put_condition(&mut self, definition: &Definition) -> Result<()> {
        let new = (definition.name.clone(), definition.text.clone());
        let is_named = new.0 != new.1;
        if is_named {
            checked_name("group or condition", &new.0)?;
        }
        let references = definition.references();
        // One with no name is called by its text, and so stands in the way of no named one.
        let is_namesake = |(name, text): &(String, String)| {
            let is_same = if is_named { same_name } else { same_wording };
            (name != text) == is_named && is_same(name, &new.0)
        };
        if let Some(old) = self.record.conditions.iter().rfind(|old| is_namesake(old)).cloned() {
            let saved = self.record.references.get(&old);
            if !same_wording(&old.1, &new.1) || saved.is_some_and(|saved| *saved != references) {
                self.take_place(&format!("the condition \"{}\" ({})", old.0, old.1));
            }
        }
        self.record.conditions.retain(|old| !is_namesake(old));
        self.record.conditions.push(new.clone());
        self.record.references.insert(new, references);
        Ok(())
    }

    /// A deck takes a strategy if it has none, and else keeps its own unless it may be replaced.
    fn put_strategy(&mut self, code: &str) {
        match self.record.present_strategy() {
            Some(present) if same_name(present, code) => {}
            Some(present) if !self.replace => {
                let message = format!(
                    "saved conditions keep to the roles of the deck's strategy \"{present}\"; \
                     give it \"{code}\" instead"
                );
                self.problems.note(Problem::new(message).with_hint(Hint::With("replace")));
            }
            _ => {
                self.record.strategy = Some(code.to_owned());
                self.record.removed_strategy = None;
                self.note(format!("the deck's strategy is now \"{code}\""));
            }
        }
    }

    fn take_place(&mut self, old: &str) {
        if self.replace {
            self.note(format!("{old} is replaced"));
        } else {
            let message = format!("the deck already has {old}; choose another name, or replace it");
            self.problems.error(Problem::new(message).with_hint(Hint::With("replace")));
        }
    }

    /// The names of the conditions that use a group or a condition which the deck lacks.
    fn lacking(&self) -> BTreeSet<String> {
        let DeckRecord { groups, conditions, references, .. } = &*self.record;
        let group_keys: BTreeSet<String> = names_of(groups).map(names::key).collect();
        let named = conditions.iter().filter(|(name, text)| name != text);
        let condition_keys: BTreeSet<String> = named.map(|(name, _)| names::key(name)).collect();
        let is_lacking = |reference: &Reference| match reference {
            Reference::Group(key) => !group_keys.contains(key),
            Reference::Condition(key) => !condition_keys.contains(key),
            _ => false,
        };
        let lacks = |condition: &&(String, String)| {
            references.get(*condition).is_some_and(|used| used.iter().any(is_lacking))
        };
        conditions.iter().filter(lacks).map(|(name, _)| name.clone()).collect()
    }

    fn tell_what_broke(&mut self, lacking_before: &BTreeSet<String>, saved_now: &[Definition]) {
        let lacking = self.lacking();
        let is_new = |name: &str| saved_now.iter().any(|definition| definition.name == name);
        for name in &lacking {
            let uses = format!("the condition \"{name}\" uses what is forgotten");
            if is_new(name) {
                self.problems.error(Problem::new(uses));
            } else if !lacking_before.contains(name) {
                self.note(format!("{uses}, and is broken until that is saved again"));
            }
        }
        for name in lacking_before.difference(&lacking) {
            if !is_new(name) && find(&self.record.conditions, name).is_some() {
                self.note(format!("the broken condition \"{name}\" now uses what was just saved"));
            }
        }
    }

    fn note(&mut self, message: String) {
        self.problems.note(Problem::new(message));
    }
}

/// What a group holds, as in `2 cards and archetype:Branded`.
#[doc(hidden)]
pub fn described_group(members: &[Passcode], selections: &[Selection]) -> String {
    let lists_cards = !members.is_empty() || selections.is_empty();
    let listed = lists_cards.then(|| names::counted(members.len(), "card"));
    let parts: Vec<String> =
        listed.into_iter().chain(selections.iter().map(Selection::to_string)).collect();
    parts.join(" and ")
}

/// The entry with just this name, or else the last one with the same name.
fn find<'a, T>(named: &'a [(String, T)], name: &str) -> Option<&'a (String, T)> {
    let exact = named.iter().rfind(|(saved, _)| saved == name.trim());
    exact.or_else(|| named.iter().rfind(|(saved, _)| same_wording(saved, name)))
}

fn names_of<T>(named: &[(String, T)]) -> impl Iterator<Item = &str> {
    named.iter().map(|(name, _)| name.as_str())
}

fn too_many() -> Error {
    Error::TooLarge(format!("a deck is past the limit of {MOST_SAVED} groups and conditions"))
}
