//! The cards that the references of a condition stand for today.
//!
//! A reference to another condition is replaced by that condition. Ten conditions that each use the
//! last one twice would so make a thousand names, so the work is counted as it is done.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::counted;
use oddsmith_domain::hand::{Condition, Group, Name};
use oddsmith_domain::strategy::{HAND_TRAP, Role, Strategy};

use super::odds::Matched;
use super::selector::Picks;
use crate::library::Cards;
use crate::library::decks::DeckView;
use crate::library::model::{Reference, Selection, Vocabulary, given_name};
use crate::{Error, Hint, Problem, Problems, Result, names};

/// The most names in a condition with all that it uses, and the most cards in a group.
pub(super) const MOST_NAMES: usize = 1000;
/// How deep brackets, `not` and conditions within conditions may go in all. Solving recurses.
const MOST_DEPTH: usize = 600;
/// A condition's size is the cards of its groups, and this for each part, which takes more memory.
const SIZE_OF_A_PART: usize = 5;
/// The most size of one condition, and of a question, which has room for all that a deck may save.
const MOST_SIZE: usize = 200_000;
const MOST_SIZE_IN_ALL: usize = 101 * MOST_SIZE;

/// A condition, with what each of its names calls.
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) is_saved: bool,
    /// Why it has no meaning, if it was saved without one and cannot be read.
    pub(super) meaning: Result<Condition<(Name, Reference)>>,
}

/// What references stand for in the conditions on one deck.
pub(super) struct Glossary<'a> {
    view: &'a DeckView,
    vocabulary: &'a Vocabulary,
    strategy: Option<&'a Strategy>,
    /// The cards that a hand may hold. No other card matters to a group.
    candidates: Group,
    /// The groups and the named conditions, by their keys. A later one replaces an earlier one.
    groups: BTreeMap<String, (Group, &'a [Selection])>,
    definitions: BTreeMap<String, &'a Definition>,
    picks: &'a Picks,
    size_in_all: usize,
    /// The queries and archetypes that conditions have used, in the order of their first use.
    pub(super) matches: Vec<Matched>,
    /// The keys of the groups that conditions have used, and whether they have used a role.
    pub(super) used_groups: BTreeSet<String>,
    pub(super) used_a_role: bool,
    /// Whether they have used what only a card that the library knows can have.
    pub(super) used_facts: bool,
    /// Whether the last condition that had no meaning owed that to a saved one.
    pub(super) fault_is_saved: bool,
    pub(super) problems: Problems,
}

/// How far the replacing of one condition's references has come.
#[derive(Default)]
struct Progress<'a> {
    /// The names of the conditions that are being replaced.
    open: BTreeSet<&'a str>,
    names: usize,
    size: usize,
}

impl Definition {
    /// `references` are those of the condition's names, in their order.
    pub(super) fn new(
        name: &str,
        text: &str,
        bound: Result<(Condition<Name>, Vec<Reference>)>,
    ) -> Self {
        let meaning = bound.and_then(|(condition, references)| {
            let starts = condition.groups().into_iter().map(|name| name.span.start);
            if starts.len() != references.len() {
                return Err(Error::invalid("its names cannot be told apart; quote them"));
            }
            let by_start: BTreeMap<usize, Reference> = starts.zip(references).collect();
            Ok(condition.map(&|name| (name.clone(), by_start[&name.span.start].clone())))
        });
        Self { name: name.to_owned(), text: text.to_owned(), is_saved: false, meaning }
    }

    pub(super) fn references(&self) -> Vec<Reference> {
        let names = self.meaning.iter().flat_map(Condition::groups);
        names.map(|(_, reference)| reference.clone()).collect()
    }
}

impl<'a> Glossary<'a> {
    /// Conditions also count `other_cards`, which the Main Deck may gain.
    pub(super) fn new(
        view: &'a DeckView,
        vocabulary: &'a Vocabulary,
        strategy: Option<&'a Strategy>,
        other_cards: &[Passcode],
        picks: &'a Picks,
    ) -> Self {
        let candidates = view.record.deck.main.iter().chain(other_cards);
        Self {
            view,
            vocabulary,
            strategy,
            candidates: candidates.map(|&card| first_artwork(&view.cards, card)).collect(),
            groups: BTreeMap::new(),
            definitions: BTreeMap::new(),
            picks,
            size_in_all: 0,
            matches: Vec::new(),
            used_groups: BTreeSet::new(),
            used_a_role: false,
            used_facts: false,
            fault_is_saved: false,
            problems: Problems::default(),
        }
    }

    pub(super) fn add_group(
        &mut self,
        name: &str,
        members: &[Passcode],
        selections: &'a [Selection],
    ) {
        let members = members.iter().map(|&member| first_artwork(&self.view.cards, member));
        let group = members.filter(|member| self.candidates.contains(member)).collect();
        self.groups.insert(names::key(name), (group, selections));
    }

    pub(super) fn add_definition(&mut self, definition: &'a Definition) {
        if definition.name != definition.text {
            self.definitions.insert(names::key(&definition.name), definition);
        }
    }

    /// Of the group with this name, the listed cards that a hand may hold, and its selections.
    pub(super) fn members(&self, name: &str) -> (Group, &'a [Selection]) {
        self.groups.get(&names::key(name)).cloned().unwrap_or_default()
    }

    /// The cards that a hand may hold of the group with this name, which then counts as used.
    pub(super) fn group(&mut self, name: &str) -> Result<Group> {
        self.used_groups.insert(names::key(name));
        let (mut group, selections) = self.members(name);
        for selection in selections {
            group.extend(self.selected(selection)?);
        }
        Ok(group)
    }

    /// The cards of a role. Without a strategy there are only hand traps.
    pub(super) fn role(&self, role: Role) -> Option<Group> {
        match self.strategy {
            Some(strategy) => Some(self.cards_that(|card| strategy.role(card) == Some(role))),
            None if role == Role::HandTrap => {
                Some(self.cards_that(|card| card.has_effect(HAND_TRAP)))
            }
            None => None,
        }
    }

    /// The condition with the cards that each of its names stands for.
    pub(super) fn resolve(&mut self, definition: &'a Definition) -> Result<Condition<Group>> {
        let mut progress = Progress::default();
        self.fault_is_saved = false;
        let meaning = definition.meaning.as_ref().map_err(Error::clone)?;
        let resolved =
            self.replace(meaning, given_name(&definition.name, &definition.text), 0, &mut progress);
        self.size_in_all += progress.size;
        if self.size_in_all > MOST_SIZE_IN_ALL {
            return Err(Error::TooLarge("the conditions are too large to solve together".into()));
        }
        resolved
    }

    fn replace(
        &mut self,
        condition: &'a Condition<(Name, Reference)>,
        holder: Option<&str>,
        depth: usize,
        progress: &mut Progress<'a>,
    ) -> Result<Condition<Group>> {
        progress.size += SIZE_OF_A_PART;
        if depth > MOST_DEPTH || progress.size > MOST_SIZE {
            let message = "the condition is too large, with the conditions that it uses";
            return Err(Error::TooLarge(message.to_owned()));
        }
        match condition {
            Condition::Count((name, reference), counts) => {
                match self.vocabulary.mended(name, holder, reference) {
                    Reference::Condition(key) if !name.is_counted => {
                        self.replace_condition(name, &key, depth, progress)
                    }
                    other => {
                        Ok(Condition::Count(self.cards(name, &other, progress)?, counts.clone()))
                    }
                }
            }
            Condition::Combo(parts) => {
                let mut groups = Vec::new();
                for (name, reference) in parts {
                    let reference = self.vocabulary.mended(name, holder, reference);
                    groups.push(self.cards(name, &reference, progress)?);
                }
                Ok(Condition::Combo(groups))
            }
            Condition::All(parts) | Condition::Any(parts) => {
                let mut replaced = Vec::new();
                for part in parts {
                    replaced.push(self.replace(part, holder, depth + 1, progress)?);
                }
                let needs_all = matches!(condition, Condition::All(_));
                Ok(if needs_all { Condition::All(replaced) } else { Condition::Any(replaced) })
            }
            Condition::Not(part) => {
                Ok(Condition::Not(Box::new(self.replace(part, holder, depth + 1, progress)?)))
            }
            _ => Err(Error::invalid("this form of condition cannot be solved")),
        }
    }

    fn replace_condition(
        &mut self,
        name: &Name,
        key: &str,
        depth: usize,
        progress: &mut Progress<'a>,
    ) -> Result<Condition<Group>> {
        let Some(&definition) = self.definitions.get(key) else {
            return Err(gone("condition", name, "was forgotten"));
        };
        let called = definition.name.as_str();
        if !progress.open.insert(called) {
            return Err(Error::invalid(format!("the condition \"{called}\" uses itself")));
        }
        let replaced = match &definition.meaning {
            Ok(meaning) => self.replace(meaning, Some(called), depth + 1, progress),
            Err(error) => Err(error.clone()),
        };
        progress.open.remove(called);
        self.fault_is_saved |= replaced.is_err() && definition.is_saved;
        replaced
    }

    fn cards(
        &mut self,
        name: &Name,
        reference: &Reference,
        progress: &mut Progress<'_>,
    ) -> Result<Group> {
        progress.names += 1;
        if progress.names > MOST_NAMES {
            return Err(too_many_names());
        }
        self.used_facts |=
            matches!(reference, Reference::Effect(_) | Reference::Kind(_) | Reference::Role(_));
        let group = match reference {
            Reference::Card { passcodes, name } => self.card(passcodes, name)?,
            Reference::Effect(id) if self.vocabulary.has_effect(id) => {
                self.cards_that(|card| card.has_effect(id))
            }
            Reference::Effect(_) => return Err(gone("effect", name, "was removed")),
            Reference::Kind(kind) => self.cards_that(|card| card.kind == *kind),
            Reference::Role(role) => {
                self.used_a_role = true;
                self.role(*role).ok_or_else(|| self.needs_a_strategy(name))?
            }
            Reference::Group(key) if self.groups.contains_key(key) => self.group(key)?,
            Reference::Group(_) => return Err(gone("group", name, "was forgotten")),
            Reference::Selection(selection) => self.selected(selection)?,
            Reference::Condition(_) => {
                let called = &name.text;
                return Err(Error::invalid(format!(
                    "the condition \"{called}\" is counted as if it were a group; \
                     if another thing is meant, give its kind, as in role:starter"
                )));
            }
            Reference::Lost => return Err(gone("group, effect or card", name, "is gone")),
        };
        progress.size += group.len();
        Ok(group)
    }

    fn selected(&mut self, selection: &Selection) -> Result<Group> {
        self.used_facts = true;
        let picked = match &self.picks[selection] {
            Ok(picked) => picked,
            // One that was typed has been refused before now.
            Err(error) => {
                self.fault_is_saved = true;
                let mut problem = error.clone().into_problems().swap_remove(0);
                problem.message = format!("in {selection}, {}", problem.message);
                return Err(problem.into());
            }
        };
        let group: Group = picked.intersection(&self.candidates).copied().collect();
        if self.matches.iter().all(|earlier| earlier.selection != *selection) {
            let main = &self.view.record.deck.main;
            let held = counted(main.iter().copied().filter(|card| group.contains(card)));
            let mut cards: Vec<_> =
                held.into_iter().map(|(card, copies)| (card, copies as usize)).collect();
            cards.extend(group.iter().filter(|card| !main.contains(card)).map(|&card| (card, 0)));
            self.matches.push(Matched { selection: selection.clone(), cards });
        }
        if group.is_empty() {
            let remark = if !picked.is_empty() {
                ", only of the Extra or Side Deck"
            } else if is_only_words(selection) {
                "; words alone are looked for in names, unlike type:dragon or effect:draw"
            } else {
                ""
            };
            let message = format!("{selection} matches no card of the Main Deck{remark}");
            self.problems.note(Problem::new(message));
        }
        Ok(group)
    }

    /// A card that the library has lost still counts for as long as the deck holds it.
    fn card(&mut self, passcodes: &[Passcode], name: &str) -> Result<Group> {
        if let Some(card) = passcodes.iter().find_map(|&passcode| self.view.cards.card(passcode)) {
            if !self.candidates.contains(&card.id) {
                let message = format!("{} is not in the Main Deck, so no hand has it", card.name);
                self.problems.note(Problem::new(message));
            }
            return Ok([card.id].into());
        }
        let deck = &self.view.record.deck;
        let is_held = |passcode: &Passcode| deck.all().any(|held| held == *passcode);
        let held: Group = passcodes.iter().copied().filter(is_held).collect();
        match (held.is_empty(), name) {
            (true, "") => {
                let passcode = names::listed(passcodes, 1);
                Err(Error::NotFound(format!("no card has the passcode {passcode}")))
            }
            (true, _) => Err(Error::NotFound(format!("the card \"{name}\" was removed"))),
            (false, "") => Ok(held),
            (false, _) => {
                let message = format!("the card \"{name}\" was removed; the deck's copies count");
                self.problems.note(Problem::new(message));
                Ok(held)
            }
        }
    }

    fn needs_a_strategy(&self, name: &Name) -> Error {
        let role = &name.text;
        let message = match &self.view.record.strategy {
            Some(code) => format!(
                "\"{role}\" needs a strategy, and the deck's, \"{code}\", was removed; choose one"
            ),
            None => format!("\"{role}\" needs a strategy, or a group of that name; choose one"),
        };
        Problem::new(message).with_hint(Hint::With("strategy")).into()
    }

    fn cards_that(&self, test: impl Fn(&Card) -> bool) -> Group {
        let passes = |passcode: &Passcode| self.view.cards.card(*passcode).is_some_and(&test);
        self.candidates.iter().copied().filter(passes).collect()
    }
}

/// The passcode under which every artwork of a card is counted. An unknown one stands for itself.
pub(super) fn first_artwork(cards: &Cards, passcode: Passcode) -> Passcode {
    cards.card(passcode).map_or(passcode, |card| card.id)
}

fn is_only_words(selection: &Selection) -> bool {
    matches!(selection, Selection::Query { text, .. } if !text.contains([':', '=', '<', '>']))
}

pub(super) fn too_many_names() -> Error {
    Error::TooLarge(format!("the condition is past the limit of {MOST_NAMES} names"))
}

fn gone(noun: &str, name: &Name, fate: &str) -> Error {
    Error::NotFound(format!("the {noun} \"{}\" {fate}", names::shortened(&name.text)))
}
