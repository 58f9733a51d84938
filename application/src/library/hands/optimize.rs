//! How many copies of each card make a condition likeliest.
//!
//! The search itself is the domain's. This module turns a stored deck, a format and what the player
//! allows into its bounds, and solves what one copy more or fewer of each card would change.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Format, Section, Violation, counted};
use oddsmith_domain::hand::{Bounds, HandError, HandOdds, Optimum, Slot};
use oddsmith_domain::odds::{Budget, TooLarge};

use super::glossary::first_artwork;
use super::inquiry::Inquiry;
use super::judge::Judge;
use super::obstacles::{limit, no_legal_counts};
use super::odds::PreparedDeck;
use super::prepare::{Prepared, prepare_record};
use super::usable::{Guard, Harmless};
use crate::library::banlists::{self, FormatChoice};
use crate::library::decks::{self, CARDS_NAMED, DeckSource, DeckView};
use crate::library::model::ENGLISH;
use crate::library::{Actor, Library};
use crate::{Code, Error, Problem, Problems, Result, Solver, names};

/// Mending the best counts seldom takes more searches than this.
const SEARCHES_TO_BUDGET_FOR: u64 = 6;

/// How far a deck may change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllowedChanges {
    /// The copies of some cards, by passcode or name. These may be new to the deck.
    pub cards: Vec<(String, RangeInclusive<u32>)>,
    /// The most copies that any other card may gain or lose, if there is a most.
    pub step: Option<u32>,
    /// The sizes of the Main Deck, if not its present one.
    pub sizes: Option<RangeInclusive<u32>>,
    /// What it has to stay legal in.
    pub format: FormatChoice,
}

/// What each copy is worth, and the best counts.
///
/// Where the hands are played, their odds are no counts of hands, and are given out of a trillion.
#[non_exhaustive]
pub struct Advice {
    /// The deck and its condition.
    pub table: PreparedDeck,
    /// The odds now.
    pub now: HandOdds,
    /// Each card, in the order of the counts of `best`.
    pub cards: Vec<Worth>,
    /// The best counts.
    pub best: Optimum,
    /// What makes the present deck illegal in the format.
    pub violations: Vec<Violation>,
    /// What is still illegal with the best counts, such as a forbidden card of the Extra Deck.
    pub remaining: Vec<Violation>,
    /// Whether the odds are exact. Those of hands that are played may only be floors.
    pub is_exact: bool,
}

/// What one copy of a card is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worth {
    /// The card.
    pub card: Passcode,
    /// The passcode to play it under: the deck's own, if the format sets that apart.
    pub artwork: Passcode,
    /// Its copies now.
    pub copies: u32,
    /// The odds with one more copy in a larger deck, if its limit allows that.
    pub one_more: Option<HandOdds>,
    /// The odds with one fewer in a smaller deck.
    pub one_fewer: Option<HandOdds>,
}

/// The copies that the player allows of one card.
struct CardRange {
    card: Passcode,
    copies: RangeInclusive<u32>,
}

/// Says what each copy is worth to the inquiry's one condition, and finds the best legal counts.
///
/// If the solver's budget ends during the search, the counts are the best found and not proven.
pub async fn best_counts(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    allowed: &AllowedChanges,
    language: &str,
    solver: &Solver,
) -> Result<Advice> {
    let source = DeckSource::Saved(deck.to_owned());
    best_counts_of_source(library, actor, &source, inquiry, allowed, language, solver).await
}

/// Like [`best_counts`], for a saved deck, a file or a link.
#[doc(hidden)]
pub async fn best_counts_of_source(
    library: &Library,
    actor: &Actor,
    source: &DeckSource,
    inquiry: &Inquiry,
    allowed: &AllowedChanges,
    language: &str,
    solver: &Solver,
) -> Result<Advice> {
    let (mut record, mut notes) = source.record(library, actor).await?;
    let settled = banlists::settle(library, &record.format, &allowed.format).await?;
    notes.extend(settled.notes());
    let format = settled.format.clone();
    // A status in a query goes by the format that the counts are held to.
    record.format = settled.to_keep.clone();
    let mut named_cards = Vec::new();
    for (name, _) in &allowed.cards {
        named_cards.push(decks::find_card(library, &record.deck, name).await?);
    }
    let Prepared { deck: mut prepared, as_held, .. } =
        prepare_record(library, actor, record, inquiry, &named_cards, language).await?;
    prepared.draw_as_planned();
    let ([(_, condition)], []) = (&prepared.wants[..], &prepared.broken[..]) else {
        return Err(Error::invalid("give one condition to make likelier"));
    };

    let view = &prepared.view;
    let ranges = card_ranges(view, &named_cards, allowed)?;
    let sizes = allowed_sizes(view, allowed)?;
    let violations = as_held.violations(&format, &*view.cards);
    let artworks = artworks_set_apart(view, &format, &as_held);
    let bounds = bounds(view, &format, &violations, &artworks, &ranges, allowed.step, sizes);

    let mut budget = solver.budget.clone();
    let (mut judge, note_on_play) = Judge::new(&prepared, condition, &mut budget)?;
    let is_exact = note_on_play.is_none();
    notes.extend(note_on_play);
    let now = judge.odds(&view.record.deck.main, &mut budget)?;
    let mut cards = Vec::new();
    for slot in &bounds.slots {
        let artwork = artworks.get(&slot.card).copied().unwrap_or(slot.card);
        cards.push(worth(&prepared, &mut judge, slot, artwork, &mut budget)?);
    }
    let best = match judge.optimize(&bounds, &mut budget) {
        Err(HandError::NoCounts) => {
            return Err(settled.explain(no_legal_counts(view, &format, &violations, &bounds)));
        }
        found => found?,
    };
    // Texts quote one another by their English names.
    let in_play = view.record.deck.all().chain(named_cards).collect();
    let english = library.cards.cards(in_play, ENGLISH.to_owned()).await?;
    let mut mending_budget = solver.budget.clone();
    let search = |bounds: &Bounds| search_again(bounds, &mut judge, &mut mending_budget);
    let harmless =
        Guard::new(&view.record.deck, &bounds, &*english).mend(bounds.clone(), best, search)?;
    let mut best = harmless.best.clone();
    best.proven &= is_exact;
    let remaining = with_counts(as_held, &cards, &best).violations(&format, &*view.cards);
    notes.extend(unused_changes(view, allowed, &ranges, &bounds));
    notes.extend(harm_notes(view, &harmless));
    prepared.notes.extend(notes);
    Ok(Advice { table: prepared, now, cards, best, violations, remaining, is_exact })
}

/// Searches narrower bounds with a part of the budget, which leaves some for any further search.
fn search_again(
    bounds: &Bounds,
    judge: &mut Judge<'_>,
    budget: &mut Budget,
) -> Result<Option<Optimum>> {
    let allowed = budget.left() / SEARCHES_TO_BUDGET_FOR;
    let mut share = budget.resized(allowed);
    let found = judge.optimize(bounds, &mut share);
    budget.spend(allowed - share.left()).map_err(HandError::from)?;
    match found {
        Ok(best) => Ok(Some(best)),
        Err(error @ HandError::TooLarge(TooLarge::Cancelled)) => Err(error.into()),
        Err(_) => Ok(None),
    }
}

fn harm_notes(view: &DeckView, harmless: &Harmless) -> Vec<Problem> {
    let Harmless { spared, harmed, multiplied, .. } = harmless;
    let note = |start: &str, cards: &[Passcode]| {
        let names: Vec<String> = cards.iter().map(|&card| view.name_of(card)).collect();
        let message = format!("{start}: {}", names::listed(&names, CARDS_NAMED));
        (!cards.is_empty()).then(|| Problem::new(message).with_code(Code::Note))
    };
    let notes = [
        note("counts were passed over that would make a dead card or a harmful lock of", spared),
        note(
            "within these bounds, no counts were found that make no dead card or harmful lock of",
            harmed,
        ),
        note("the best counts have more of what is already dead or locks the deck", multiplied),
    ];
    notes.into_iter().flatten().collect()
}

/// For each card that the Main Deck holds under a passcode with its own limit or cost, that passcode.
fn artworks_set_apart(
    view: &DeckView,
    format: &Format,
    as_held: &Deck,
) -> HashMap<Passcode, Passcode> {
    let mut artworks = HashMap::new();
    for &held in &as_held.main {
        if let Some(card) = view.cards.card(held)
            && (format.artwork_limit(card, held) != format.limit(card)
                || format.artwork_cost(card, held) != format.cost(card))
        {
            artworks.insert(card.id, held);
        }
    }
    artworks
}

/// The deck with the best counts as its Main Deck.
fn with_counts(mut deck: Deck, cards: &[Worth], best: &Optimum) -> Deck {
    deck.main.clear();
    for (worth, &count) in cards.iter().zip(&best.counts) {
        deck.main.extend(std::iter::repeat_n(worth.artwork, count as usize));
    }
    deck
}

/// A note for each thing that the player allowed, and that the search could not use.
fn unused_changes(
    view: &DeckView,
    allowed: &AllowedChanges,
    ranges: &[CardRange],
    bounds: &Bounds,
) -> Vec<Problem> {
    let mut problems = Problems::default();
    let mut step_applies = false;
    for slot in &bounds.slots {
        let name = view.name_of(slot.card);
        let given = ranges.iter().filter(|range| range.card == slot.card).count();
        step_applies |= given == 0;
        if given > 1 {
            problems.note(Problem::new(format!("{name} has several bounds; the last counts")));
        }
        if given > 0 && *slot.copies.end() > slot.shared_limit {
            let limit = slot.shared_limit;
            let message = format!("the bounds of {name} are cut to its limit, which is {limit}");
            problems.note(Problem::new(message));
        }
    }
    if allowed.step.is_some() && !step_applies {
        problems.note(Problem::new("the step is not used, as every card has bounds of its own"));
    }
    problems.notes
}

/// The range of each card that the player named, whose passcodes are `named_cards`.
fn card_ranges(
    view: &DeckView,
    named_cards: &[Passcode],
    allowed: &AllowedChanges,
) -> Result<Vec<CardRange>> {
    let mut ranges = Vec::new();
    for (&passcode, (_, copies)) in named_cards.iter().zip(&allowed.cards) {
        if let Some(card) = view.cards.card(passcode)
            && card.is_extra()
        {
            return Err(Error::invalid(format!("{} does not go in the Main Deck", card.name)));
        }
        let card = first_artwork(&view.cards, passcode);
        ranges.push(CardRange { card, copies: copies.clone() });
    }
    Ok(ranges)
}

/// The sizes that are asked for, or else the legal size nearest to the present one.
fn allowed_sizes(view: &DeckView, allowed: &AllowedChanges) -> Result<RangeInclusive<u32>> {
    let (least, most) = Section::Main.sizes().into_inner();
    let Some(sizes) = &allowed.sizes else {
        let size = view.record.deck.main.len().clamp(least, most) as u32;
        return Ok(size..=size);
    };
    if (*sizes.start() as usize) < least || *sizes.end() as usize > most {
        return Err(Error::invalid(format!("a Main Deck has {least} to {most} cards")));
    }
    Ok(sizes.clone())
}

/// A slot for each card of the Main Deck and each that was named. The Extra and Side Decks stay as
/// they are, so their copies and points are taken off what the format allows.
fn bounds(
    view: &DeckView,
    format: &Format,
    violations: &[Violation],
    artworks: &HashMap<Passcode, Passcode>,
    ranges: &[CardRange],
    step: Option<u32>,
    sizes: RangeInclusive<u32>,
) -> Bounds {
    let deck = &view.record.deck;
    let outside_main = [&deck.extra[..], &deck.side[..]].concat();
    let cost = |passcode: Passcode| {
        view.cards.card(passcode).map_or(0, |card| format.artwork_cost(card, passcode))
    };
    let step = step.unwrap_or(u32::MAX);

    let mut slots = Vec::new();
    let candidates = deck.main.iter().copied().chain(ranges.iter().map(|range| range.card));
    for (card, _) in counted(candidates) {
        let current = deck.main.iter().filter(|&&held| held == card).count() as u32;
        let copies = match ranges.iter().rfind(|range| range.card == card) {
            Some(range) => range.copies.clone(),
            None => current.saturating_sub(step)..=current.saturating_add(step),
        };
        let artwork = artworks.get(&card).copied().unwrap_or(card);
        let limit = limit(view, format, violations, artwork);
        let mut slot = Slot::new(card, current, copies);
        slot.identity = identity(view, card);
        slot.cost = cost(artwork);
        slot.shared_limit = limit.saturating_sub(copies_counting_as(view, card, &outside_main));
        slots.push(slot);
    }

    let mut bounds = Bounds::new(slots, sizes);
    bounds.points = format.points.saturating_sub(outside_main.into_iter().map(cost).sum());
    bounds
}

/// The odds with one copy of a slot's card taken out of the deck, and with one put in.
fn worth(
    prepared: &PreparedDeck,
    judge: &mut Judge<'_>,
    slot: &Slot,
    artwork: Passcode,
    budget: &mut Budget,
) -> Result<Worth> {
    let main = &prepared.view.record.deck.main;
    let mut worth =
        Worth { card: slot.card, artwork, copies: slot.current, one_more: None, one_fewer: None };
    if main.len() > prepared.draw as usize
        && let Some(place) = main.iter().position(|&held| held == slot.card)
    {
        let mut smaller = main.clone();
        smaller.remove(place);
        worth.one_fewer = Some(judge.odds(&smaller, budget)?);
    }
    if copies_counting_as(&prepared.view, slot.card, main) < slot.shared_limit {
        let mut larger = main.clone();
        larger.push(slot.card);
        worth.one_more = Some(judge.odds(&larger, budget)?);
    }
    Ok(worth)
}

/// The card that this one counts as for the limit on copies.
fn identity(view: &DeckView, passcode: Passcode) -> Passcode {
    view.cards.card(passcode).map_or(passcode, Card::identity)
}

/// How many of `passcodes` share the limit of `card`.
fn copies_counting_as(view: &DeckView, card: Passcode, passcodes: &[Passcode]) -> u32 {
    let shared = identity(view, card);
    passcodes.iter().filter(|&&passcode| identity(view, passcode) == shared).count() as u32
}
