//! Taking back one change of a deck, while those that came after it stay.

use std::collections::BTreeMap;

use oddsmith_domain::card::{CardRepository, Passcode};
use oddsmith_domain::deck::{Deck, Section, counted};

use super::revising::{Revised, Target, revise};
use super::storage::change_with;
use crate::library::model::{DeckRecord, Reference, Selection};
use crate::library::undoing::{changed_since, undone, undone_list};
use crate::library::{Actor, Library};
use crate::{Error, Result, names};

type Group = (String, Vec<Passcode>, Vec<Selection>);

/// Undoes a change, unless a card, a plan or any other part that it changed has changed again.
pub async fn undo(library: &Library, actor: &Actor, revised: &Revised) -> Result<()> {
    let Revised { before, after } = revised;
    let target = Target { name: after.name.clone(), id: after.id, revision: None };
    let named = Vec::from_iter(before.deck.all().chain(after.deck.all()));
    let go_back = async |draft: &Library, now: &DeckRecord| {
        change_with(draft, actor, &now.name, &named, |record, cards| {
            *record = undone_record([before, after, now], &**cards)?;
            Ok(())
        })
        .await
    };
    revise(library, actor, &target, go_back).await.map(drop)
}

fn undone_record(all: [&DeckRecord; 3], cards: &dyn CardRepository) -> Result<DeckRecord> {
    let [before, _, now] = all;
    let mut record = now.clone();
    record.name = undone(all.map(|it| &it.name), "the deck's name")?.clone();
    record.format = undone(all.map(|it| &it.format), "the deck's format")?.clone();
    let strategies = all.map(|it| (it.strategy.clone(), it.removed_strategy.clone()));
    (record.strategy, record.removed_strategy) = undone(strategies, "the deck's strategy")?;
    record.deck = undone_cards(all.map(|it| &it.deck), cards)?;
    record.plans = undone_list(
        all.map(|it| &it.plans[..]),
        |plan| names::key(&plan.name),
        |plan| format!("the plan \"{}\"", plan.name),
    )?;

    record.conditions = undone_list(
        all.map(|it| &it.conditions[..]),
        |(name, _)| names::key(name),
        |(name, _)| format!("the condition \"{name}\""),
    )?;
    for (condition, references) in &before.references {
        record.references.entry(condition.clone()).or_insert_with(|| references.clone());
    }
    record.references.retain(|condition, _| record.conditions.contains(condition));

    let groups = undone_list(
        all.map(groups_of).each_ref().map(Vec::as_slice),
        |(name, ..)| names::key(name),
        |(name, ..)| format!("the group \"{name}\""),
    )?;
    (record.groups, record.selections) = Default::default();
    for (name, members, selections) in groups {
        record.restore_group(&name, members, selections);
    }
    check_references(&record, all)?;
    Ok(record)
}

/// Refuses to take away a group or a condition that a later condition has come to use.
fn check_references(undone: &DeckRecord, [before, _, now]: [&DeckRecord; 3]) -> Result<()> {
    let has = |record: &DeckRecord, reference: &Reference| match reference {
        Reference::Group(key) => record.groups.iter().any(|(name, _)| names::key(name) == *key),
        Reference::Condition(key) => record.conditions.iter().any(|(it, _)| names::key(it) == *key),
        _ => true,
    };
    let mut later = undone.references.iter().filter(|(it, _)| !before.conditions.contains(it));
    match later.find(|(_, used)| used.iter().any(|it| has(now, it) && !has(undone, it))) {
        Some(((name, _), _)) => Err(Error::invalid(format!(
            "the condition \"{name}\" has come to use it, so this cannot be undone"
        ))),
        None => Ok(()),
    }
}

fn groups_of(record: &DeckRecord) -> Vec<Group> {
    let whole = |(name, members): &(String, Vec<Passcode>)| {
        (name.clone(), members.clone(), record.selections_of(name).to_vec())
    };
    record.groups.iter().map(whole).collect()
}

fn undone_cards(all: [&Deck; 3], cards: &dyn CardRepository) -> Result<Deck> {
    let name = |&(passcode, _): &(Passcode, u32)| {
        let name = cards.card(passcode).map_or(passcode.to_string(), |card| card.name.clone());
        format!("the number of {name}")
    };
    // The limit on copies spans the sections, so a later change in any of them counts.
    let [before, after, now] = all.map(copies_by_section);
    let touched = before.keys().chain(after.keys()).filter(|it| before.get(it) != after.get(it));
    for passcode in touched {
        if now.get(passcode) != after.get(passcode) && now.get(passcode) != before.get(passcode) {
            return Err(changed_since(&name(&(*passcode, 0))));
        }
    }
    let mut deck = Deck::default();
    for &section in Section::ALL {
        let [before, after, now] = all.map(|deck| deck.section(section));
        // Counting would gather copies that a file had apart, and a seed draws by their order.
        if before == after || now == after {
            *deck.section_mut(section) = if before == after { now } else { before }.to_vec();
            continue;
        }
        let counts = [before, after, now].map(|cards| counted(cards.iter().copied()));
        for (passcode, copies) in
            undone_list(counts.each_ref().map(Vec::as_slice), |it| it.0, name)?
        {
            deck.section_mut(section).extend(std::iter::repeat_n(passcode, copies as usize));
        }
    }
    Ok(deck)
}

/// The sections that hold each card, with its copies in each.
fn copies_by_section(deck: &Deck) -> BTreeMap<Passcode, Vec<(Section, u32)>> {
    let mut all: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &section in Section::ALL {
        for (passcode, copies) in counted(deck.section(section).iter().copied()) {
            all.entry(passcode).or_default().push((section, copies));
        }
    }
    all
}
