//! Predicting each card from all the others, which tells a card's own partners from the cards that
//! merely turn up in the same lists.
//!
//! This is EASE (Steck, "Embarrassingly Shallow Autoencoders for Sparse Data", 2019): a ridge
//! regression of each card on the rest, all read from one inverse of the matrix of shared lists.
//! It is solved for each question, over just the deck and its shortlist. So no weights have to be
//! shipped, and a list that was learnt a moment ago counts at once.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::subject::Subject;
use super::ties::tightness;
use crate::card::Card;

// These three were chosen by trial.
/// The ridge of a card is this, and a share of its lists.
const RIDGE: f32 = 15.0;
const RIDGE_PER_LIST: f32 = 0.2;
/// How many lists the tightest tie counts for.
const LISTS_PER_TIE: f32 = 3.0;

/// A symmetric matrix, of which the lower half is kept.
#[derive(Clone)]
pub(super) struct Symmetric(Vec<Vec<f32>>);

/// The regressions among the cards of a deck, which come first, and of its shortlist.
pub(super) struct Regression {
    /// The weight of the lists that hold both of two cards.
    pub(super) shared: Symmetric,
    held: usize,
    /// For each card of the shortlist, its prediction from the deck's cards alone.
    from_deck_alone: Vec<f32>,
    /// The inverse, with its sign changed.
    swept: Symmetric,
}

impl Regression {
    pub(super) fn new<'a>(subject: &Subject<'a>, cards: &[&'a Card]) -> Self {
        let held = subject.held.len();
        let shared = shared_lists(subject, cards);
        let mut swept = shared.clone();
        for (place, row) in swept.0.iter_mut().enumerate() {
            row[place] += RIDGE + RIDGE_PER_LIST * row[place];
        }
        add_ties(&mut swept, subject, cards);
        (0..held).for_each(|pivot| swept.sweep(pivot));
        let from_deck_alone = swept.0[held..].iter().map(|row| row[..held].iter().sum()).collect();
        (held..cards.len()).for_each(|pivot| swept.sweep(pivot));
        Self { shared, held, from_deck_alone, swept }
    }

    /// What holding the card at `given` adds to the prediction of the one at `card`.
    pub(super) fn weight(&self, given: usize, card: usize) -> f32 {
        if given == card { 0.0 } else { -self.swept.at(given, card) / self.swept.at(card, card) }
    }

    /// The prediction of a card from the deck, given that the rest of the shortlist is not in it.
    /// It is about 1 for a certain card and 0 for a stranger. No card helps to predict itself.
    pub(super) fn prediction(&self, card: usize) -> f32 {
        (0..self.held).map(|given| self.weight(given, card)).sum()
    }

    /// The prediction of a card of the shortlist, with nothing supposed of the rest of it.
    pub(super) fn prediction_from_deck_alone(&self, card: usize) -> f32 {
        self.from_deck_alone[card - self.held]
    }
}

impl Symmetric {
    pub(super) fn at(&self, one: usize, other: usize) -> f32 {
        self.0[one.max(other)][one.min(other)]
    }

    /// The sweep operator of statistics. After some pivots, each other row holds its regression on
    /// them. After all, the matrix is minus its inverse.
    fn sweep(&mut self, pivot: usize) {
        let column: Vec<f32> = (0..self.0.len()).map(|row| self.at(row, pivot)).collect();
        // Only rounding could bring a pivot below the ridge.
        let divisor = column[pivot].max(RIDGE);
        for (row, factor) in self.0.iter_mut().zip(&column) {
            let factor = factor / divisor;
            for (entry, other) in row.iter_mut().zip(&column) {
                *entry -= factor * other;
            }
        }
        for (place, entry) in column.iter().enumerate() {
            self.0[place.max(pivot)][place.min(pivot)] = entry / divisor;
        }
        self.0[pivot][pivot] = -1.0 / divisor;
    }
}

fn shared_lists(subject: &Subject<'_>, cards: &[&Card]) -> Symmetric {
    let learnt = subject.learnt;
    let mut places = vec![usize::MAX; learnt.numbers()];
    let mut rows = Vec::new();
    for (place, card) in cards.iter().enumerate() {
        let mut row = vec![0.0; place + 1];
        if let Some(number) = learnt.number(card) {
            learnt.visit_partners(number, |partner, both| {
                if let Some(lists) = row.get_mut(places[partner]) {
                    *lists += both;
                }
            });
            row[place] = learnt.weight(number);
            places[number] = place;
        }
        rows.push(row);
    }
    Symmetric(rows)
}

/// Counts the cards that answer to one name as further lists.
fn add_ties<'a>(matrix: &mut Symmetric, subject: &Subject<'a>, cards: &[&'a Card]) {
    let mut tied: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (place, card) in cards.iter().enumerate() {
        for name in subject.names_of(card) {
            tied.entry(name).or_default().push(place);
        }
    }
    for (name, places) in tied.into_iter().filter(|(_, places)| places.len() > 1) {
        // Only the deck's own names are sure to have had all their cards loaded.
        let size = subject.answers(name).tied.len().max(places.len());
        for (count, &row) in places.iter().enumerate() {
            for &column in &places[..=count] {
                matrix.0[row][column] += LISTS_PER_TIE * tightness(size);
            }
        }
    }
}
