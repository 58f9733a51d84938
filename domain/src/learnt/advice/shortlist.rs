//! The first, rough choice: the cards that are worth weighing with care.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::subject::Subject;
use super::ties::tightness;
use crate::card::{Card, CardRepository, Passcode};
use crate::learnt::fit::Fit;
use crate::learnt::knowledge::Learnt;

/// The most cards that are weighed for one deck, and so the most suggestions. The work grows with
/// its cube, and a longer shortlist finds hardly any more.
pub const SHORTLIST: usize = 250;
/// What a card's ties and its popularity count for, beside its fit.
const WEIGHT_OF_TIES: f32 = 0.01;
const WEIGHT_OF_POPULARITY: f32 = 0.02;
/// Ties count for far more where few lists know the deck's cards, as nothing else speaks then.
const WEIGHT_OF_UNFAMILIAR_TIES: f32 = 0.1;

/// A card of the shortlist.
pub(super) struct Candidate<'a> {
    pub(super) card: &'a Card,
    /// Its [`Fit::chance`].
    pub(super) fit: f32,
    /// Over the names that it shares with the deck, their tightness times the deck's cards.
    pub(super) ties: f32,
    /// The same, where each of those counts for less the more lists hold it.
    pub(super) unfamiliar_ties: f32,
}

impl Learnt {
    /// Every card that is in some list, the likeliest to go with `deck` first.
    ///
    /// An [`Adviser`](super::Adviser) needs only the first [`SHORTLIST`] that could be added.
    #[doc(hidden)]
    pub fn leads<'a>(&self, deck: impl IntoIterator<Item = &'a Card>) -> Vec<Passcode> {
        let mut fit = Fit::new(self);
        deck.into_iter().for_each(|card| fit.add(card));
        leads(self, &fit).into_iter().map(|(_, number)| self.passcode(number)).collect()
    }
}

/// The likeliest of the cards that are allowed and not in the deck.
pub(super) fn shortlist<'a>(
    subject: &Subject<'a>,
    cards: &'a dyn CardRepository,
    is_allowed: impl Fn(&Card) -> bool,
) -> Vec<Candidate<'a>> {
    let learnt = subject.learnt;
    let mut fit = Fit::new(learnt);
    subject.held.iter().for_each(|held| fit.add(held.card));
    let is_open = |card: &&Card| !subject.holds(card) && is_allowed(card);
    let untied = |card| Candidate { card, fit: fit.chance(card), ties: 0.0, unfamiliar_ties: 0.0 };

    let led = leads(learnt, &fit).into_iter().filter_map(|(_, it)| cards.card(learnt.passcode(it)));
    let mut found: BTreeMap<Passcode, Candidate<'a>> =
        led.filter(is_open).take(SHORTLIST).map(|card| (card.id, untied(card))).collect();
    for (name, answers) in &subject.names {
        let is_tied = |card: &&'a Card| subject.names_of(card).contains(name);
        for card in answers.tied.iter().copied().filter(is_open).filter(is_tied) {
            let candidate = found.entry(card.id).or_insert_with(|| untied(card));
            candidate.ties += answers.cards as f32 * tightness(answers.tied.len());
            candidate.unfamiliar_ties += answers.unfamiliar * tightness(answers.tied.len());
        }
    }
    let with_score = |candidate: Candidate<'a>| {
        let led = learnt.number(candidate.card).map_or(0.0, |number| lead(&fit, number));
        let tied =
            WEIGHT_OF_TIES * candidate.ties + WEIGHT_OF_UNFAMILIAR_TIES * candidate.unfamiliar_ties;
        (led + tied, candidate)
    };
    let mut scored: Vec<_> = found.into_values().map(with_score).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    scored.into_iter().take(SHORTLIST).map(|(_, candidate)| candidate).collect()
}

/// The number of each card that is in some list, after its score, the best first.
fn leads(learnt: &Learnt, fit: &Fit<'_>) -> Vec<(f32, usize)> {
    let mut leads: Vec<_> = (0..learnt.numbers()).map(|it| (lead(fit, it), it)).collect();
    leads.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    leads
}

fn lead(fit: &Fit<'_>, number: usize) -> f32 {
    fit.chance_of(number) + WEIGHT_OF_POPULARITY * fit.share_of_all(number)
}
