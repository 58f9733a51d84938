//! An administrator's changes to cards and effects.

use std::collections::BTreeSet;

use oddsmith_domain::card::{Card, CardKind, CardType, Passcode};

use super::effects::Matcher;
use super::{
    Changes, Comparison, ENGLISH, EffectRule, Entry, Figure, Patch, Query, Search, Snapshot, Term,
    check_effects, reading, resolve,
};
use crate::library::{Actor, Library, RETRIES, checked_name, too_busy};
use crate::{Error, Hint, Problem, Problems, Result, names};

/// Cards that are added without a passcode get one from here up, where no printed card is.
const OWN_PASSCODES: u32 = 900_000_000;
const LONGEST_TEXT: usize = 10_000;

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
    let kind = edit
        .patch
        .kind
        .ok_or_else(|| Error::invalid("say whether the card is a monster, a spell or a trap"))?;
    for _ in 0..RETRIES {
        let revision = library.cards.snapshot(Some(Vec::new())).await?.revision;
        let id = match passcode {
            Some(passcode) => passcode,
            None => {
                let own =
                    Query::Term(Term::Figure(Figure::Passcode, Comparison::AtLeast, OWN_PASSCODES));
                let taken: BTreeSet<u32> = library
                    .cards
                    .search(Search::new(own))
                    .await?
                    .cards
                    .iter()
                    .map(|card| card.id.0)
                    .collect();
                let removed = library.cards.snapshot(Some(Vec::new())).await?.removed;
                // Decks may still hold a removed card's passcode.
                Passcode(
                    (OWN_PASSCODES..)
                        .find(|id| !taken.contains(id) && !removed.contains(&Passcode(*id)))
                        .unwrap_or(u32::MAX),
                )
            }
        };
        let snapshot = library.cards.snapshot(Some(vec![id])).await?;
        if let Some(taken) = snapshot.entries.first().filter(|_| snapshot.revision == revision) {
            return Err(Error::invalid(format!(
                "the passcode {id} is already that of {}",
                taken.card.name
            )));
        }
        let entry = edited(Entry::new(Card::new(id, "", kind)), edit, &snapshot, true)?;
        if library
            .cards
            .apply(revision, Changes { put: vec![entry.clone()], ..Changes::default() })
            .await?
        {
            return Ok(entry);
        }
    }
    Err(too_busy())
}

/// Changes a card. Later imports leave what is set here alone.
pub async fn edit(library: &Library, actor: &Actor, card: &str, edit: &CardEdit) -> Result<Entry> {
    actor.must_be_admin("edit cards")?;
    let passcode = resolve(library, card, false).await?;
    transact(library, Some(vec![passcode]), |mut snapshot| {
        let entry = edited(only(&mut snapshot, passcode)?, edit, &snapshot, false)?;
        Ok((Changes { put: vec![entry.clone()], ..Changes::default() }, entry))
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
    let passcode = resolve(library, card, false).await?;
    let entry = only(&mut library.cards.snapshot(Some(vec![passcode])).await?, passcode)?;
    let decks = library.decks.count(Some(entry.card.passcodes().collect())).await?;
    if decks > 0 && !force {
        let decks = names::counted(decks as usize, "deck");
        let in_use = Problem::new(format!("{} is in {decks}", entry.card.name));
        return Err(in_use.with_hint(Hint::ForceCardRemoval).into());
    }
    transact(library, Some(Vec::new()), |_| {
        Ok((Changes { removed: vec![entry.card.id], ..Changes::default() }, ()))
    })
    .await?;
    Ok((entry, decks))
}

/// Adds an effect or replaces its rule, reads every card again, and says how many have it.
pub async fn define_effect(
    library: &Library,
    actor: &Actor,
    mut rule: EffectRule,
) -> Result<(EffectRule, usize)> {
    actor.must_be_admin("define effects")?;
    rule.name =
        checked_name("new effect", if rule.name.is_empty() { &rule.id } else { &rule.name })?;
    rule.id = names::key(&rule.id);
    if rule.id.is_empty() || !rule.id.chars().all(|c| c.is_alphanumeric() || c == '-') {
        return Err(Error::invalid("the id of an effect is made of letters, digits and hyphens"));
    }
    set_effect(library, &rule.id, Some(&rule)).await.map(|cards| (rule, cards))
}

/// Removes an administrator's effect. A built-in one gets its own rule back.
pub async fn remove_effect(
    library: &Library,
    actor: &Actor,
    name: &str,
    built_in: &[EffectRule],
) -> Result<String> {
    actor.must_be_admin("remove effects")?;
    let (rules, mut id) = (library.cards.effects().await?, name.to_owned());
    check_effects(&rules, [&mut id])?;
    let original = built_in.iter().find(|rule| rule.id == id);
    if original.is_some_and(|original| rules.contains(original)) {
        return Err(Error::invalid(format!("{id} is built in, and cannot be removed")));
    }
    let strategies = library.strategies.strategies().await?;
    if let Some(user) =
        strategies.iter().find(|strategy| original.is_none() && strategy.effects().contains(&id))
    {
        return Err(Error::invalid(format!("the strategy {} uses {id}", user.code)));
    }
    set_effect(library, &id, original).await.map(|_| id)
}

async fn set_effect(library: &Library, id: &str, rule: Option<&EffectRule>) -> Result<usize> {
    transact(library, None, |mut snapshot| {
        snapshot.effects.retain(|own| own.id != id);
        snapshot.effects.extend(rule.cloned());
        let mut entries = snapshot.entries.clone();
        reading::derive_all(&mut entries, &Matcher::new(&snapshot.effects)?);
        let count = entries.iter().filter(|entry| entry.card.has_effect(id)).count();
        let put = entries
            .into_iter()
            .zip(&snapshot.entries)
            .filter(|(new, old)| new != *old)
            .map(|(new, _)| new)
            .collect();
        Ok((
            Changes { put, effect: Some((id.to_owned(), rule.cloned())), ..Changes::default() },
            count,
        ))
    })
    .await
}

/// Reads entries and stores the changes made from them, and starts again if another writer came between.
pub(super) async fn transact<T>(
    library: &Library,
    passcodes: Option<Vec<Passcode>>,
    change: impl Fn(Snapshot) -> Result<(Changes, T)>,
) -> Result<T> {
    for _ in 0..RETRIES {
        let snapshot = library.cards.snapshot(passcodes.clone()).await?;
        let revision = snapshot.revision;
        let (changes, result) = change(snapshot)?;
        if library.cards.apply(revision, changes).await? {
            return Ok(result);
        }
    }
    Err(too_busy())
}

fn only(snapshot: &mut Snapshot, passcode: Passcode) -> Result<Entry> {
    snapshot.entries.pop().ok_or_else(|| {
        Error::NotFound(format!("no card of the library has the passcode {passcode}"))
    })
}

fn edited(mut entry: Entry, edit: &CardEdit, snapshot: &Snapshot, new: bool) -> Result<Entry> {
    let (mut edit, mut problems) = (edit.clone(), Problems::default());
    if new || edit.patch.name.is_some() {
        edit.patch.name =
            problems.keep(checked_name("card", edit.patch.name.as_deref().unwrap_or_default()));
    }
    problems.keep(check_effects(
        &snapshot.effects,
        edit.add_effects.iter_mut().chain(&mut edit.remove_effects),
    ));
    if edit.revert {
        entry.card.facts.effects.retain(|id| entry.corrections.get(id) != Some(&true));
        (entry.edited, entry.corrections) = Default::default();
    }
    let language = edit.language.as_deref().unwrap_or(ENGLISH);
    entry.apply(&edit.patch, language, &BTreeSet::new());
    entry.edited.extend(edit.patch.fields(language));
    entry.corrections.extend(edit.add_effects.iter().map(|id| (id.clone(), true)));
    entry.corrections.extend(edit.remove_effects.iter().map(|id| (id.clone(), false)));
    reading::derive(&mut entry, &Matcher::new(&snapshot.effects)?);
    faults(&entry.card, &edit, new)
        .into_iter()
        .for_each(|fault| problems.error(Problem::new(fault)));
    problems.check().map(|()| entry)
}

/// What is wrong with a card. Real cards break some of these rules, so only what is edited is held to them.
fn faults(
    card: &Card,
    CardEdit { patch, remove_effects, .. }: &CardEdit,
    new: bool,
) -> Vec<String> {
    let mut faults = Vec::new();
    let reshaped = new || patch.kind.is_some() || patch.types.is_some();
    let (monster, link) = (card.is_monster(), card.is(CardType::Link));
    for (what, applies, present, given) in [
        ("race", monster, card.race.is_some(), patch.race.is_some()),
        ("attribute", monster, card.attribute.is_some(), patch.attribute.is_some()),
        ("Level", monster, card.level.is_some(), patch.level.is_some()),
        ("ATK", monster, card.atk.is_some(), patch.atk.is_some()),
        ("DEF", monster && !link, card.def.is_some(), patch.def.is_some()),
        ("scale", card.is(CardType::Pendulum), card.scales.is_some(), patch.scales.is_some()),
        (
            "markers",
            link,
            !card.markers.is_empty(),
            patch.markers.as_ref().is_some_and(|markers| !markers.is_empty()),
        ),
    ] {
        if applies && !present && reshaped {
            faults.push(format!("a card of this type needs its {what}"));
        } else if given && !applies {
            faults.push(format!("a card of this type has no {what}"));
        }
    }
    let unsuited = card.types.iter().filter(|kind| reshaped && !kind.suits(card.kind));
    faults.extend(unsuited.map(|kind| format!("a {} cannot be {}", card.kind.id(), kind.id())));
    if let Some(level) = patch.level.filter(|level| !(1..=12).contains(level)) {
        faults.push(format!("a Level is from 1 to 12, not {level}"));
    }
    if patch.text.as_ref().is_some_and(|text| text.chars().count() > LONGEST_TEXT) {
        faults.push(format!("the text is past the limit of {LONGEST_TEXT} characters"));
    }
    let touched = reshaped || patch.text.is_some() || !remove_effects.is_empty();
    if card.kind == CardKind::Spell && card.facts.effects.is_empty() && touched {
        faults.push(
            "a Spell needs an effect; name one, or give English text from which one can be read"
                .to_owned(),
        );
    }
    faults
}
