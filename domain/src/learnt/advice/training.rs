//! Training the ranker: cards are hidden from real lists, and it learns which signals betray them.
//!
//! Each list is asked about with a tally of other lists only, as a player's deck will be.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter::repeat_n;

use super::descent::{Example, fit};
use super::ranker::Ranker;
use super::shortlist::shortlist;
use super::shuffler::Shuffler;
use super::signals::Weighing;
use super::subject::Subject;
use super::ties::Ties;
use crate::card::{CardRepository, Passcode};
use crate::deck::{Deck, Format};
use crate::learnt::list::Entry;
use crate::learnt::{Learnt, List, Tally};

/// The lists are dealt into so many piles, and each pile is asked about with the tally of the rest.
const PILES: usize = 10;
/// The questions about each list, with its archetype in the tally and without. A deck that is nearly
/// done is the commonest case.
const KNOWN: [Stage; 4] = [Stage::NearlyDone, Stage::NearlyDone, Stage::NearlyDone, Stage::Begun];
const NEW: [Stage; 2] = [Stage::NearlyDone, Stage::Begun];
/// The most different cards of a deck that is only an idea.
const CARDS_OF_AN_IDEA: usize = 5;

/// How far the deck has come that a list is turned into.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// It lacks a quarter of the different cards.
    NearlyDone,
    /// It has any fewer than that, or half the time just a few cards of its archetype.
    Begun,
}

impl Ranker {
    /// Training sets aside the first of each so many lists, and its near copies, so that the
    /// advice can be scored on lists that the ranker has never seen.
    pub const SET_ASIDE_ONE_IN: usize = 5;

    /// The ranker that these lists teach. `cards` should be the whole pool. The same lists and
    /// cards give the same weights on any machine.
    pub fn train(lists: &[List], cards: &dyn CardRepository) -> Self {
        let set_aside = || lists.iter().step_by(Self::SET_ASIDE_ONE_IN);
        let is_free = |list: &&List| !set_aside().any(|other| other.is_near_copy_of(list));
        let lists = Vec::from_iter(lists.iter().filter(is_free).cloned());
        let mut shuffler = Shuffler::default();
        fit(&mut examples(&lists, cards, &mut shuffler), &mut shuffler)
    }
}

pub(super) fn examples(
    lists: &[List],
    cards: &dyn CardRepository,
    shuffler: &mut Shuffler,
) -> Vec<Example> {
    let lists = Tally::without_near_copies(lists);
    let ties = Ties::new(&cards.cards());
    let by_place = Vec::from_iter((0..lists.len()).map(|place| place % PILES));
    let mut examples = Vec::new();
    for (piles, questions) in [(by_place, &KNOWN[..]), (by_archetype(&lists), &NEW[..])] {
        for pile in 0..PILES {
            let (asked, rest): (Vec<_>, Vec<_>) =
                lists.iter().zip(&piles).partition(|&(_, &its_pile)| its_pile == pile);
            let rest = Vec::from_iter(rest.into_iter().map(|(&list, _)| list));
            let learnt = Learnt::new(Arc::new(Tally::of_distinct(&rest)), &[], cards);
            for (list, _) in asked {
                for &stage in questions {
                    let (deck, hidden) = hide(list, stage, cards, shuffler);
                    let subject = Subject::new(&deck, cards, &learnt, &ties);
                    examples.extend(ask(&subject, cards, &hidden));
                }
            }
        }
    }
    examples
}

/// Piles that keep each archetype's lists together. Its cards are then new to the tally of the
/// rest, as those of next year's archetypes will be.
fn by_archetype(lists: &[&List]) -> Vec<usize> {
    let mut piles = BTreeMap::new();
    let pile_of = |list: &&'_ List| {
        let next = piles.len() % PILES;
        *piles.entry(list.archetypes().first().cloned()).or_insert(next)
    };
    lists.iter().map(pile_of).collect()
}

/// What is left of a list, and the cards that were hidden. Half the time it has no Side Deck.
pub(super) fn hide(
    list: &List,
    stage: Stage,
    cards: &dyn CardRepository,
    shuffler: &mut Shuffler,
) -> (Deck, Vec<Passcode>) {
    let has_side = shuffler.below(2) == 0;
    let mut entries = Vec::from_iter(list.entries.iter().filter(|it| has_side || it.played > 0));
    shuffler.shuffle(&mut entries);
    let most = entries.len() - entries.len() / 4;
    let count = match stage {
        Stage::NearlyDone => most,
        Stage::Begun if shuffler.below(2) == 0 => 1 + shuffler.below(most),
        Stage::Begun => {
            let is_member = |entry: &Entry| {
                let card = cards.card(entry.card).zip(list.archetypes().first());
                card.is_some_and(|(card, archetype)| card.archetypes.contains(archetype))
            };
            entries.sort_by_key(|entry| !is_member(entry));
            1 + shuffler.below(CARDS_OF_AN_IDEA)
        }
    };
    let (shown, hidden) = entries.split_at(count.min(most));
    let mut deck = Deck::default();
    for entry in shown {
        let section = if entry.is_extra { &mut deck.extra } else { &mut deck.main };
        section.extend(repeat_n(entry.card, entry.played as usize));
        deck.side.extend(repeat_n(entry.card, if has_side { entry.sided as usize } else { 0 }));
    }
    (deck, hidden.iter().map(|entry| entry.card).collect())
}

pub(super) fn ask<'a>(
    subject: &Subject<'a>,
    cards: &'a dyn CardRepository,
    hidden: &[Passcode],
) -> Vec<Example> {
    let format = Format::default();
    let shortlist = shortlist(subject, cards, |card| format.limit(card) > 0);
    let signals = Weighing::new(subject, &shortlist).signals(&shortlist);
    let were_hidden = shortlist.iter().map(|candidate| hidden.contains(&candidate.card.id));
    let example = |(signals, was_hidden)| Example { signals, was_hidden };
    signals.into_iter().zip(were_hidden).map(example).collect()
}
