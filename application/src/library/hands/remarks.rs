//! What a player should know about a question: what it left unused, and what it could not count.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_domain::card::Passcode;

use super::glossary::{Glossary, first_artwork};
use super::inquiry::{Inquiry, NamedGroup, Want};
use crate::library::decks::{DeckRecord, DeckView};
use crate::{Hint, Problem, Problems, names};

/// The most cards that one note lists.
const MOST_LISTED: usize = 10;

/// Notes each group and named condition that a later one of the same name replaces.
pub(super) fn note_repeats(problems: &mut Problems, groups: &[NamedGroup], wants: &[Want]) {
    let groups = groups.iter().map(|(name, _)| ("group", name));
    let named = wants.iter().filter(|want| want.is_named()).map(|want| ("condition", &want.name));
    let mut seen = BTreeSet::new();
    for (noun, name) in groups.chain(named) {
        if !seen.insert((noun, names::key(name))) {
            let message = format!("the {noun} \"{name}\" is given twice; its name calls the last");
            problems.note(Problem::new(message));
        }
    }
}

/// Notes the cards that the conditions which were resolved name or need, and could not count.
pub(super) fn note_gaps(
    problems: &mut Problems,
    view: &DeckView,
    glossary: &mut Glossary<'_>,
    groups: &[&NamedGroup],
) {
    problems.notes.append(&mut glossary.problems.notes);
    // Of two groups with one name, the later is the one that counts.
    let by_key: BTreeMap<_, _> = groups.iter().map(|group| (names::key(&group.0), group)).collect();
    for group in glossary.used_groups.iter().filter_map(|key| by_key.get(key)) {
        note_absent_members(problems, view, glossary, group);
    }
    if glossary.used_facts {
        note_unknown_cards(problems, view);
    }
}

/// Notes that a deck has no roles because its strategy is gone.
pub(super) fn note_removed_strategy(problems: &mut Problems, record: &DeckRecord) {
    if let Some(code) = &record.strategy {
        let message = format!(
            "the deck's strategy \"{code}\" was removed, so it has no starters or extenders; \
             choose one"
        );
        problems.note(Problem::new(message).with_hint(Hint::With("strategy")));
    }
}

/// Notes the members of a group that no hand can hold.
fn note_absent_members(
    problems: &mut Problems,
    view: &DeckView,
    glossary: &Glossary<'_>,
    (name, members): &NamedGroup,
) {
    let (present, selections) = glossary.members(name);
    let is_absent = |member: &&Passcode| !present.contains(&first_artwork(&view.cards, **member));
    let absent: Vec<String> =
        members.iter().filter(is_absent).map(|&member| view.name_of(member)).collect();
    if members.is_empty() && selections.is_empty() {
        problems.note(Problem::new(format!("the group \"{name}\" has no card")));
    } else if !absent.is_empty() {
        let absent = names::listed(&absent, MOST_LISTED);
        problems
            .note(Problem::new(format!("of the group \"{name}\", the Main Deck lacks {absent}")));
    }
}

/// Notes the cards of the Main Deck that the library lacks.
fn note_unknown_cards(problems: &mut Problems, view: &DeckView) {
    let mut unknown = view.unknown();
    unknown.retain(|passcode| view.record.deck.main.contains(passcode));
    if !unknown.is_empty() {
        let unknown = names::listed(&unknown, MOST_LISTED);
        problems.note(Problem::new(format!(
            "the library lacks these cards, so they count for no effect, kind, role or query: {unknown}"
        )));
    }
}

/// The inquiry's groups and strategy, if the conditions that were resolved have not used them.
pub(super) fn unused(inquiry: &Inquiry, glossary: &Glossary<'_>) -> Vec<Problem> {
    let mut problems = Problems::default();
    for (name, _) in &inquiry.groups {
        if !glossary.used_groups.contains(&names::key(name)) {
            let name = name.trim();
            problems.note(Problem::new(format!("no condition uses the group \"{name}\"")));
        }
    }
    if let Some(code) = &inquiry.strategy
        && !glossary.used_a_role
    {
        let message = format!("the strategy \"{code}\" is not used, as no condition names a role");
        problems.note(Problem::new(message));
    }
    problems.notes
}
