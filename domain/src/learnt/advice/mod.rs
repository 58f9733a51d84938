//! Which cards to add to a deck, and which to cut.
//!
//! A rough score makes a `shortlist`. A `regression` on the tally predicts each of its cards from
//! the deck's. That prediction is the first of each card's `signals`, which the `ranker` weighs.

mod cuts;
mod descent;
mod portion;
mod ranker;
mod reasons;
mod regression;
mod shortlist;
mod shuffler;
mod signals;
mod subject;
mod ties;
mod training;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

pub use cuts::{Cut, Fault};
pub use ranker::Ranker;
pub use reasons::Reason;
pub use shortlist::SHORTLIST;

use self::portion::{Room, portion};
use self::signals::Weighing;
use self::subject::Subject;
use self::ties::Ties;
use super::knowledge::Learnt;
use crate::card::{Card, CardRepository};
use crate::deck::{Deck, Finding, FindingKind, Format, Section};

/// Cards that would be dead go to the end of each so many suggestions.
const PAGE: usize = 20;

/// Gives advice on decks, from what has been learnt and from the cards' texts.
pub struct Adviser<'a> {
    learnt: &'a Learnt,
    cards: &'a dyn CardRepository,
    ties: Ties<'a>,
    ranker: Ranker,
}

/// What to change in a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice<'a> {
    /// The cards to add, the best first. Each is judged as the only change.
    pub suggestions: Vec<Suggestion<'a>>,
    /// The copies to take out, the gravest first.
    pub cuts: Vec<Cut<'a>>,
}

/// A card that a deck lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion<'a> {
    /// The card.
    pub card: &'a Card,
    /// Where it should go.
    pub section: Section,
    /// How many copies.
    pub copies: u32,
    /// One reason or two.
    pub reasons: Vec<Reason<'a>>,
    /// Why it would be dead, unless the deck gains something else too.
    pub dead: Option<Finding<'a>>,
}

impl<'a> Adviser<'a> {
    /// An adviser that suggests from `cards`, whose names have to be the English ones.
    ///
    /// For one deck, a part of the pool gives the same advice as the whole. It has to hold the
    /// deck's cards, its `Learnt::leads`, and those that answer to its `names`.
    pub fn new(learnt: &'a Learnt, cards: &'a dyn CardRepository) -> Self {
        Self { learnt, cards, ties: Ties::new(&cards.cards()), ranker: Ranker::shipped() }
    }

    /// The names that tie other cards to these: their own, their archetypes and those they quote.
    #[doc(hidden)]
    pub fn names<'c>(deck: impl IntoIterator<Item = &'c Card>) -> BTreeSet<&'c str> {
        deck.into_iter().flat_map(ties::stated_names).collect()
    }

    /// Whether these first leads of a deck hold all that it needs of them. `cards` has the deck's.
    #[doc(hidden)]
    pub fn has_enough(
        leads: &[&Card],
        deck: &Deck,
        cards: &dyn CardRepository,
        format: &Format,
    ) -> bool {
        let (learnt, ties) = (Learnt::default(), Ties::new(&[]));
        let subject = Subject::new(deck, cards, &learnt, &ties);
        let room = Room::new(&subject, format);
        let is_open = |card: &Card| !subject.holds(card) && room.copies(card) > 0;
        leads.iter().filter(|card| is_open(card)).count() >= SHORTLIST
    }

    /// At most `limit` cards that the format allows and that do not lock the deck, and what to cut.
    ///
    /// The work grows with the cube of the deck's different cards and a shortlist of 250 together.
    pub fn advise(&self, deck: &Deck, format: &Format, limit: usize) -> Advice<'_> {
        let subject = Subject::new(deck, self.cards, self.learnt, &self.ties);
        let room = Room::new(&subject, format);
        let shortlist = shortlist::shortlist(&subject, self.cards, |card| room.copies(card) > 0);
        let weighing = Weighing::new(&subject, &shortlist);
        let mut order = Vec::from_iter(0..shortlist.len());
        // With nothing to go by, the shortlist has the most played cards first.
        if !subject.held.is_empty() {
            let signals = weighing.signals(&shortlist);
            let scores = Vec::from_iter(signals.iter().map(|it| self.ranker.score(it)));
            order.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
        }
        let regression = &weighing.regression;
        let suggestion = |(place, dead): (usize, _)| {
            let card = shortlist[place].card;
            let (section, copies) = portion(&subject, card);
            let pull = |held| regression.weight(held, subject.held.len() + place);
            let reasons = reasons::reasons(&subject, card, pull);
            Suggestion { card, section, copies: copies.min(room.copies(card)), reasons, dead }
        };
        let order = usable_first(&subject, order.into_iter().map(|it| (it, shortlist[it].card)));
        let mut suggestions =
            Vec::from_iter(order.into_iter().take(limit.max(PAGE)).map(suggestion));
        let coming = Vec::from_iter(suggestions.iter().take(PAGE).map(|it| (it.card, it.copies)));
        let cuts = cuts::cuts(&subject, format, &coming, |held| regression.prediction(held));
        suggestions.truncate(limit);
        Advice { suggestions, cuts }
    }
}

/// Leaves out the cards that would lock the deck, and gives each other's place with why it is dead.
///
/// A card is often dead only for want of another suggestion, as a Fusion Monster is without its
/// Spell. So it stays near, but behind the cards that can be used at once.
fn usable_first<'a>(
    subject: &Subject<'a>,
    ranked: impl Iterator<Item = (usize, &'a Card)>,
) -> Vec<(usize, Option<Finding<'a>>)> {
    let mut order = Vec::new();
    for (place, card) in ranked {
        match subject.supply.findings_on(card).into_iter().find(Finding::is_grave) {
            Some(finding) if finding.kind() == FindingKind::Lock => {}
            dead => order.push((place, dead)),
        }
    }
    let Some(first) = order.iter().position(|(_, dead)| dead.is_none()) else { return Vec::new() };
    order[..=first].rotate_right(1);
    for page in order.chunks_mut(PAGE) {
        page.sort_by_key(|(_, dead)| dead.is_some());
    }
    order
}
