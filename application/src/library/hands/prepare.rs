//! Making a deck ready for questions about its hands.

use std::collections::BTreeMap;

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Deck;
use oddsmith_domain::hand::Condition;
use oddsmith_domain::strategy::{Role, Strategy};

use super::binder::Binder;
use super::glossary::{Definition, Glossary, MOST_NAMES};
use super::inquiry::{Inquiry, NamedGroup, OPENING_HAND, Want, parse_condition};
use super::odds::{Broken, NamedCondition, PreparedDeck};
use super::remarks;
use super::selector::Selector;
use super::swaps::{find_swaps, follow_plan, make_swaps, passcodes_in_play};
use crate::library::decks::{self, DeckRecord, DeckView};
use crate::library::model::{Reference, Selection, Vocabulary};
use crate::library::playing::Player;
use crate::library::{Actor, Library, strategies};
use crate::{Code, Error, Problem, Problems, Result, names};

type Selections = BTreeMap<String, Vec<Selection>>;

/// A prepared deck, with what saving its question or optimising it also needs.
pub(super) struct Prepared {
    pub(super) deck: PreparedDeck,
    /// The cards after the swaps, each under the passcode by which the deck holds it.
    pub(super) as_held: Deck,
    /// The inquiry's groups and conditions, and the code of its strategy.
    pub(super) groups: Vec<NamedGroup>,
    pub(super) asked: Vec<Definition>,
    pub(super) strategy: Option<String>,
    /// The queries and archetypes of each of those groups, by its key.
    pub(super) selections: Selections,
    /// Notes on what else has the name of one of those groups or conditions.
    pub(super) namesakes: Vec<Problem>,
}

/// The conditions of a question, once their references are replaced by cards.
#[derive(Default)]
struct Resolved {
    wants: Vec<NamedCondition>,
    usual: Vec<NamedCondition>,
    saved: Vec<NamedCondition>,
    broken: Vec<Broken>,
}

/// Reads a deck, makes the swaps, and finds what each name of the conditions stands for.
pub async fn prepare(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    language: &str,
) -> Result<PreparedDeck> {
    let record = decks::find(library, actor, deck).await?;
    Ok(prepare_record(library, actor, record, inquiry, &[], language).await?.deck)
}

/// Prepares a deck that is already read. The conditions also know `other_cards`, which it may gain.
pub(super) async fn prepare_record(
    library: &Library,
    actor: &Actor,
    record: DeckRecord,
    inquiry: &Inquiry,
    other_cards: &[Passcode],
    language: &str,
) -> Result<Prepared> {
    let (record, plan) = follow_plan(library, record, inquiry, language).await?;
    let swaps = find_swaps(library, &record.deck, inquiry).await?;
    let strategy = find_strategy(library, actor, &record, inquiry).await?;
    let typed = inquiry.all_conditions()?;
    let mut vocabulary = Vocabulary::new(&record, &library.cards.effects().await?);
    vocabulary.has_strategy = strategy.is_some();
    for (name, _) in &inquiry.groups {
        vocabulary.add_group(name.trim());
    }
    for want in &typed {
        vocabulary.add_condition(&want.name, &want.text);
    }

    let mut passcodes = passcodes_in_play(&record.deck, &swaps, other_cards);
    let selector = Selector::new(library, actor, &record, &passcodes);
    let mut binder = Binder::new(library, &vocabulary, selector, &passcodes, language).await?;
    let (groups, selections) = find_groups(&mut binder, inquiry).await?;
    let asked = bind_typed(&mut binder, &typed).await?;
    let mut problems = std::mem::take(&mut binder.problems);
    let saved = bind_saved(&mut binder, &record).await?;
    let namesakes = namesakes(&binder, &vocabulary, &groups, &typed);

    let in_groups = record.selections.values().chain(selections.values()).flatten();
    let mut to_pick: Vec<Selection> = in_groups.cloned().collect();
    for reference in saved.iter().chain(&asked).flat_map(Definition::references) {
        passcodes.extend(reference.passcodes());
        to_pick.extend(reference.selection().cloned());
    }
    let picks = binder.selector.into_picks(&to_pick).await?;
    passcodes.extend(record.groups.iter().chain(&groups).flat_map(|(_, members)| members));
    let cards = library.cards.cards(passcodes, language.to_owned()).await?;
    let mut view = DeckView::new(library, record, cards, language).await?;
    follow_removed_cards(library, &mut view, language).await?;
    let as_held = make_swaps(&mut view, &swaps)?;

    let mut glossary = Glossary::new(&view, &vocabulary, strategy.as_ref(), other_cards, &picks);
    let all_groups: Vec<&NamedGroup> = view.record.groups.iter().chain(&groups).collect();
    for (name, members) in &all_groups {
        let typed = selections.get(&names::key(name));
        glossary.add_group(name, members, typed.map_or(view.record.selections_of(name), |it| it));
    }
    for definition in saved.iter().chain(&asked) {
        glossary.add_definition(definition);
    }
    let mut resolved = Resolved::default();
    resolved.add_asked(&mut glossary, &asked)?;
    let unused = remarks::unused(inquiry, &glossary);
    let typed_count = resolved.wants.len();
    let is_overview = asked.is_empty() && !inquiry.saved;
    if is_overview {
        resolved.add_usual(&mut glossary, &all_groups);
    }
    if is_overview || inquiry.saved {
        resolved.add_saved(&mut glossary, &saved);
    }
    if inquiry.saved {
        resolved.wants.append(&mut resolved.saved);
    }

    remarks::note_repeats(&mut problems, &groups, &typed);
    remarks::note_gaps(&mut problems, &view, &mut glossary, &all_groups);
    if is_overview && strategy.is_none() {
        remarks::note_removed_strategy(&mut problems, &view.record);
    }
    let matches = glossary.matches;
    let mut player = None;
    if let Some(manner) = &inquiry.play {
        player = Some(Player::new(library, &view, other_cards, manner, &mut problems).await?);
    }
    let deck = PreparedDeck {
        view,
        plan,
        draw: inquiry.draw.unwrap_or(OPENING_HAND),
        wants: resolved.wants,
        player,
        broken: resolved.broken,
        notes: problems.notes,
        unused,
        matches,
        usual: resolved.usual,
        saved: resolved.saved,
        typed: typed_count,
        is_overview,
        is_draw_given: inquiry.draw.is_some(),
    };
    let strategy = strategy.filter(|_| inquiry.strategy.is_some()).map(|chosen| chosen.code);
    Ok(Prepared { deck, as_held, groups, asked, strategy, selections, namesakes })
}

impl Resolved {
    /// A condition that is faulty as it was typed refuses the question. One that only uses a broken
    /// saved one is marked, unless that leaves nothing to answer.
    fn add_asked<'a>(
        &mut self,
        glossary: &mut Glossary<'a>,
        asked: &'a [Definition],
    ) -> Result<()> {
        let mut first_error = None;
        for (place, definition) in asked.iter().enumerate() {
            match glossary.resolve(definition) {
                Ok(condition) => self.wants.push((definition.name.clone(), condition)),
                Err(error) if glossary.fault_is_saved && error.code() != Code::TooLarge => {
                    self.broken.push(Broken::new(&definition.name, error.clone(), Some(place)));
                    first_error.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        match first_error {
            Some(error) if self.wants.is_empty() => Err(error),
            _ => Ok(()),
        }
    }

    fn add_usual(&mut self, glossary: &mut Glossary<'_>, groups: &[&NamedGroup]) {
        glossary.used_facts = true;
        for &role in Role::ALL {
            if let Some(cards) = glossary.role(role) {
                self.usual.push((role.name().to_owned(), Condition::any_of(cards)));
            }
        }
        for (name, _) in groups {
            match glossary.group(name) {
                Ok(cards) => self.usual.push((name.clone(), Condition::any_of(cards))),
                Err(error) => self.broken.push(Broken::new(name, error, None)),
            }
        }
    }

    fn add_saved<'a>(&mut self, glossary: &mut Glossary<'a>, saved: &'a [Definition]) {
        for definition in saved {
            match glossary.resolve(definition) {
                Ok(condition) => self.saved.push((definition.name.clone(), condition)),
                Err(error) => self.broken.push(Broken::new(&definition.name, error, None)),
            }
        }
    }
}

async fn bind_typed(binder: &mut Binder<'_>, typed: &[Want]) -> Result<Vec<Definition>> {
    let mut definitions = Vec::new();
    for want in typed {
        let references = binder.bind(&want.name, &want.text, &want.condition).await?;
        let bound = Ok((want.condition.clone(), references));
        definitions.push(Definition::new(&want.name, &want.text, bound));
    }
    Ok(definitions)
}

/// A condition that a program has saved without its references is read as if it were typed now.
async fn bind_saved(binder: &mut Binder<'_>, record: &DeckRecord) -> Result<Vec<Definition>> {
    let mut definitions = Vec::new();
    for saved @ (name, text) in &record.conditions {
        let bound = match (parse_condition(text), record.references.get(saved)) {
            (Ok(condition), Some(references)) => Ok((condition, references.clone())),
            (Ok(condition), None) => match binder.bind(name, text, &condition).await {
                Err(error @ Error::Unavailable(_)) => return Err(error),
                found => found.map(|references| (condition, references)),
            },
            (Err(error), _) => Err(error),
        };
        definitions.push(Definition { is_saved: true, ..Definition::new(name, text, bound) });
    }
    Ok(definitions)
}

/// A note for each of the groups and the named conditions whose name something else has too.
fn namesakes(
    binder: &Binder<'_>,
    vocabulary: &Vocabulary,
    groups: &[NamedGroup],
    wants: &[Want],
) -> Vec<Problem> {
    let named = wants.iter().filter(|want| want.is_named()).map(|want| &want.name);
    let mut problems = Problems::default();
    for name in groups.iter().map(|(name, _)| name).chain(named) {
        let spell = |reference: &Reference| vocabulary.spell(reference);
        let spellings: Vec<String> = binder.called(name).iter().filter_map(spell).collect();
        if let [first, others @ ..] = &spellings[..]
            && !others.is_empty()
        {
            let others = others.join(" or ");
            let message = format!("typed bare, \"{name}\" now means {first}, and not {others}");
            problems.note(Problem::new(message));
        }
    }
    problems.notes
}

/// The inquiry's groups with the cards that each lists, and the selections of each. It reports
/// every faulty member.
async fn find_groups(
    binder: &mut Binder<'_>,
    inquiry: &Inquiry,
) -> Result<(Vec<NamedGroup>, Selections)> {
    let mut problems = Problems::default();
    let mut groups = Vec::new();
    let mut selections = Selections::new();
    for (name, members) in &inquiry.groups {
        if members.len() > MOST_NAMES {
            let message = format!("the group \"{name}\" is past the limit of {MOST_NAMES} cards");
            return Err(Error::TooLarge(message));
        }
        let (passcodes, selected) =
            problems.keep(binder.members(members).await).unwrap_or_default();
        groups.push((name.trim().to_owned(), passcodes));
        selections.insert(names::key(name), selected);
    }
    problems.check()?;
    Ok((groups, selections))
}

/// The strategy that is asked for, or else the one that made the deck if it still exists.
async fn find_strategy(
    library: &Library,
    actor: &Actor,
    record: &DeckRecord,
    inquiry: &Inquiry,
) -> Result<Option<Strategy>> {
    if let Some(code) = &inquiry.strategy {
        return Ok(Some(strategies::show(library, actor, code).await?));
    }
    match record.present_strategy() {
        Some(code) => strategies::with_code(library, code).await,
        None => Ok(None),
    }
}

/// Has each saved group hold a removed card under the deck's own passcodes of it. The library no
/// longer knows that these are artworks of one card, but it has kept their one name.
async fn follow_removed_cards(
    library: &Library,
    view: &mut DeckView,
    language: &str,
) -> Result<()> {
    if view.removed.is_empty() {
        return Ok(());
    }
    for (_, members) in &mut view.record.groups {
        let removed = library.cards.removed_names(members.clone(), language.to_owned()).await?;
        for (member, name) in removed {
            let held = view.removed.iter().filter(|(_, held_name)| **held_name == name);
            let held: Vec<Passcode> = held.map(|(&passcode, _)| passcode).collect();
            if !held.is_empty() {
                members.retain(|passcode| *passcode != member && !held.contains(passcode));
                members.extend(held);
            }
        }
    }
    Ok(())
}
