//! The odds of the same conditions in two decks, which is what siding and comparing both ask.

use std::collections::BTreeSet;

use oddsmith_domain::card::{CardKind, Passcode};
use oddsmith_domain::hand::{Condition, Group};

use super::inquiry::{Inquiry, OPENING_HAND, same_wording};
use super::odds::{Broken, Line, Matched, NamedCondition, PreparedDeck};
use super::prepare::prepare_record;
use crate::library::decks::{CARDS_NAMED, DeckRecord};
use crate::library::model::Selection;
use crate::library::{Actor, Library};
use crate::{Error, Hint, Problem, Problems, Result, Solver, names};

/// A question about two decks.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ChangeInquiry<'a> {
    /// What is wanted of a hand. Without a condition: the roles, and all that the decks have saved.
    pub inquiry: &'a Inquiry,
    /// The language in which cards are named.
    pub language: &'a str,
    /// Each deck has its whole budget.
    pub solver: &'a Solver,
}

/// The odds before and after a change of cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OddsChange {
    /// The cards of a hand.
    pub draw: u32,
    /// Each condition that has odds in both decks.
    pub lines: Vec<ChangedLine>,
    /// The conditions that have none in one of them.
    pub broken: Vec<Broken>,
    /// The cards of each query and archetype that the conditions use.
    pub matches: Vec<ChangedMatch>,
    /// What the player should know.
    pub notes: Vec<Problem>,
}

/// The odds of one condition in two decks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChangedLine {
    /// In the first.
    pub before: Line,
    /// In the second.
    pub after: Line,
}

/// What a query or an archetype has picked from two decks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChangedMatch {
    /// The query or the archetype.
    pub selection: Selection,
    /// The cards that it has picked from either.
    pub cards: Vec<ChangedCard>,
}

/// A card that a query or an archetype has picked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChangedCard {
    /// Its first artwork.
    pub card: Passcode,
    /// Its name.
    pub name: String,
    /// The copies that count in the first deck.
    pub before: usize,
    /// Those in the second.
    pub after: usize,
}

impl<'a> ChangeInquiry<'a> {
    /// A question.
    pub fn new(inquiry: &'a Inquiry, language: &'a str, solver: &'a Solver) -> Self {
        Self { inquiry, language, solver }
    }
}

/// Solves the same conditions in two decks. If none is asked for, `also` joins the usual ones.
pub(super) async fn odds_change(
    library: &Library,
    actor: &Actor,
    [before, after]: [&DeckRecord; 2],
    also: Option<NamedCondition>,
    ChangeInquiry { inquiry, language, solver }: ChangeInquiry<'_>,
) -> Result<OddsChange> {
    let draw = inquiry.draw.unwrap_or(OPENING_HAND);
    if let Some(small) = [before, after].iter().find(|it| it.deck.main.len() < draw as usize) {
        let cards = names::counted(small.deck.main.len(), "card");
        let message = format!("{} has {cards} to draw from, and so no hand of {draw}", small.name);
        // The cards are still worth showing, unless it is the odds that were asked for.
        if *inquiry != Inquiry::default() {
            return Err(Error::invalid(message));
        }
        return Ok(OddsChange {
            draw,
            notes: vec![Problem::new(message)],
            ..OddsChange::default()
        });
    }

    let mut problems = Problems::default();
    let mut broken: Vec<Broken> = Vec::new();
    let mut solved = Vec::new();
    let mut matches = Vec::new();
    for (place, (own, other)) in [(before, after), (after, before)].into_iter().enumerate() {
        let record = with_terms_of(own.clone(), other);
        // A card that only the other deck has is no mistake, and earns no note.
        let others = &other.deck.main;
        let mut deck =
            prepare_record(library, actor, record, inquiry, others, language).await?.deck;
        if deck.is_overview {
            want_the_usual(&mut deck, also.clone());
        } else {
            deck.notes.append(&mut deck.unused);
        }
        solved.push(deck.odds_of_the_rest(solver)?);
        add_matches(&mut matches, &deck, place);
        deck.notes.into_iter().for_each(|note| problems.note(note));
        deck.broken.retain(|new| broken.iter().all(|known| known.name != new.name));
        broken.append(&mut deck.broken);
    }
    if let Some(note) = note_own_meanings(before, after) {
        problems.note(note);
    }
    let lines = paired(solved.remove(0), solved.remove(0));
    Ok(OddsChange { draw, lines, broken, matches, notes: problems.notes })
}

/// Adds what was matched in the deck that has this `place` of the two.
fn add_matches(matches: &mut Vec<ChangedMatch>, deck: &PreparedDeck, place: usize) {
    for Matched { selection, cards } in &deck.matches {
        let known = matches.iter().position(|known| known.selection == *selection);
        let known = known.unwrap_or_else(|| {
            matches.push(ChangedMatch { selection: selection.clone(), cards: Vec::new() });
            matches.len() - 1
        });
        let both = &mut matches[known].cards;
        for &(card, copies) in cards.iter().filter(|(_, copies)| *copies > 0) {
            let entry = both.iter().position(|entry| entry.card == card).unwrap_or_else(|| {
                both.push(ChangedCard { card, name: deck.view.name_of(card), before: 0, after: 0 });
                both.len() - 1
            });
            let ChangedCard { before, after, .. } = &mut both[entry];
            *(if place == 0 { before } else { after }) = copies;
        }
    }
}

/// The deck with those of the other's groups, conditions and strategy that it has none of its own for.
fn with_terms_of(mut record: DeckRecord, other: &DeckRecord) -> DeckRecord {
    let groups = other.groups.iter().filter(|(name, _)| record.members_of(name).is_none());
    for (name, members) in Vec::from_iter(groups) {
        record.put_group(name, members.clone(), other.selections_of(name).to_vec());
    }
    let is_new = |(name, _): &&(String, String)| called(&record.conditions, name).is_none();
    for condition in Vec::from_iter(other.conditions.iter().filter(is_new)) {
        record.conditions.push(condition.clone());
        if let Some(references) = other.references.get(condition) {
            record.references.insert(condition.clone(), references.clone());
        }
    }
    if let (None, Some(code)) = (record.present_strategy(), other.present_strategy()) {
        (record.strategy, record.removed_strategy) = (Some(code.to_owned()), None);
    }
    record
}

/// The text of the condition with this name.
fn called<'a>(conditions: &'a [(String, String)], name: &str) -> Option<&'a str> {
    conditions.iter().rfind(|(known, _)| same_wording(known, name)).map(|(_, text)| text.as_str())
}

/// A note on the names that both decks have saved, each with another meaning.
fn note_own_meanings(one: &DeckRecord, other: &DeckRecord) -> Option<Problem> {
    let set = |cards: &[Passcode]| BTreeSet::from_iter(cards.iter().copied());
    let groups = one.groups.iter().filter(|(name, members)| {
        other.members_of(name).is_some_and(|theirs| {
            set(theirs) != set(members) || one.selections_of(name) != other.selections_of(name)
        })
    });
    let conditions = one.conditions.iter().filter(|(name, text)| {
        called(&other.conditions, name).is_some_and(|theirs| !same_wording(theirs, text))
    });
    let differing = groups.map(|(name, _)| name).chain(conditions.map(|(name, _)| name));
    let quoted: Vec<String> = differing.map(|name| format!("\"{name}\"")).collect();
    let listed = names::listed(&quoted, CARDS_NAMED);
    (!quoted.is_empty()).then(|| Problem::new(format!("each deck has its own meaning of {listed}")))
}

/// Asks for the roles, the groups and the saved conditions, but not for each card as an overview
/// does. A deck that has saved nothing gets the kinds of card.
fn want_the_usual(deck: &mut PreparedDeck, also: Option<NamedCondition>) {
    deck.wants.extend(also);
    deck.wants.append(&mut deck.usual);
    let view = &deck.view;
    if view.record.conditions.is_empty() && view.record.groups.is_empty() {
        for &kind in CardKind::ALL {
            let is_of_kind =
                |card: &Passcode| view.cards.card(*card).is_some_and(|it| it.kind == kind);
            let cards: Group = view.record.deck.main.iter().copied().filter(is_of_kind).collect();
            deck.wants.push((kind.id().to_owned(), Condition::any_of(cards)));
        }
        let advice = "these are the odds of at least one such card; ask for a hand of your own";
        deck.notes.push(Problem::new(advice).with_hint(Hint::With("want")));
    }
    deck.typed = deck.wants.len();
    deck.wants.append(&mut deck.saved);
}

/// Each line of the first deck with that of the second which has its name.
fn paired(before: Vec<Line>, mut after: Vec<Line>) -> Vec<ChangedLine> {
    let with_partner = |before: Line| {
        let exact = after.iter().position(|line| line.name == before.name);
        let place =
            exact.or_else(|| after.iter().position(|it| same_wording(&it.name, &before.name)))?;
        Some(ChangedLine { before, after: after.remove(place) })
    };
    before.into_iter().filter_map(with_partner).collect()
}
