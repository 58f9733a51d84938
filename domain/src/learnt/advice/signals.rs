//! What speaks for and against each card of a shortlist, as numbers for the ranker to weigh.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::regression::Regression;
use super::shortlist::Candidate;
use super::subject::{Answers, Subject};
use super::ties::own_names;
use crate::card::{Card, CardKind, CardType};
use crate::deck::Section;
use crate::learnt::fit::DOUBT;
use crate::learnt::maths::ln;

/// How many signals a card has.
pub(super) const SIGNALS: usize = 10 + 12 + 6 + 9 + 7 + 6;
/// A deck with so many cards is as good as full. Players swap cards too, so being fuller than that
/// must not rule a section out.
const NEARLY_FULL: [(Section, u32); 2] = [(Section::Main, 36), (Section::Extra, 14)];

/// The signals of one card.
pub(super) type Signals = [f32; SIGNALS];

/// A deck and its shortlist, which follows the deck's cards in `cards`.
pub(super) struct Weighing<'s, 'a> {
    subject: &'s Subject<'a>,
    cards: Vec<&'a Card>,
    pub(super) regression: Regression,
    predictions: Vec<f32>,
    rarities: Vec<f32>,
}

impl<'s, 'a> Weighing<'s, 'a> {
    pub(super) fn new(subject: &'s Subject<'a>, shortlist: &[Candidate<'a>]) -> Self {
        let held = subject.held.iter().map(|held| held.card);
        let cards: Vec<&Card> = held.chain(shortlist.iter().map(|it| it.card)).collect();
        let regression = Regression::new(subject, &cards);
        let rarity = |place| subject.learnt.rarity(regression.shared.at(place, place));
        Self {
            subject,
            predictions: (0..cards.len()).map(|place| regression.prediction(place)).collect(),
            rarities: (0..cards.len()).map(rarity).collect(),
            cards,
            regression,
        }
    }

    /// The signals of each card of the shortlist.
    pub(super) fn signals(&self, shortlist: &[Candidate<'a>]) -> Vec<Signals> {
        let of_deck = self.of_deck();
        let mut all = vec![[0.0; SIGNALS]; shortlist.len()];
        for ((signals, candidate), place) in all.iter_mut().zip(shortlist).zip(self.held()..) {
            let groups: [&[f32]; 6] = [
                &self.by_regression(place),
                &self.by_pairs(place, candidate),
                &self.by_usage(candidate.card),
                &self.by_names(candidate),
                &self.by_kind(candidate.card),
                &of_deck,
            ];
            signals.copy_from_slice(&groups.concat());
        }
        all
    }

    fn held(&self) -> usize {
        self.subject.held.len()
    }

    fn by_regression(&self, place: usize) -> [f32; 10] {
        let Self { regression, predictions, .. } = self;
        let prediction = predictions[place];
        let better = || (self.held()..self.cards.len()).filter(|&it| predictions[it] > prediction);
        let is_rival =
            |&other: &usize| self.cards[other].is_extra() == self.cards[place].is_extra();
        let sided = (0..self.held()).filter(|&held| self.subject.held[held].played == 0);
        let towards = |held| regression.weight(held, place);
        let back = |held| regression.weight(place, held);
        let explains = |held: usize| (1.0 - predictions[held]) * back(held);
        let rest = self.held()..self.cards.len();
        let through = |it: usize| predictions[it].clamp(0.0, 1.0) * regression.weight(it, place);
        [
            prediction,
            ln(prediction.max(0.0) + 0.02),
            damped(better().count() as f32),
            damped(better().filter(is_rival).count() as f32),
            sided.map(towards).sum(),
            regression.prediction_from_deck_alone(place),
            greatest((0..self.held()).map(towards)),
            (0..self.held()).map(back).sum(),
            (0..self.held()).map(explains).sum(),
            rest.map(through).sum(),
        ]
    }

    fn by_pairs(&self, place: usize, candidate: &Candidate<'_>) -> [f32; 12] {
        let shared = &self.regression.shared;
        // Of the lists that hold `given`, the share that hold `card`.
        let share = |card, given| shared.at(card, given) / (shared.at(given, given) + DOUBT);
        let held = || 0..self.held();
        let rest = || (self.held()..self.cards.len()).filter(|&other| other != place);
        let rarities: f32 = self.rarities[..self.held()].iter().sum();
        let closeness =
            |other: usize| share(other, place) * share(other, place) * self.rarities[other];
        let (here, elsewhere): (f32, f32) =
            (held().map(closeness).sum(), rest().map(closeness).sum());
        let mutual = |other| share(place, other) * share(other, place);
        let count = self.held() as f32 + 1.0;
        [
            ln(candidate.fit + 0.003),
            greatest(held().map(|it| share(place, it))),
            greatest(held().map(|it| share(it, place))),
            ln(greatest(held().map(mutual)) + 0.003),
            ln(held().map(mutual).sum::<f32>() + 0.003),
            held().map(|it| self.rarities[it] * share(it, place)).sum::<f32>() / (rarities + 1.0),
            held().map(|it| ln(share(place, it) + 0.01)).sum::<f32>() / count,
            here / (here + elsewhere + 0.1),
            ln(here + elsewhere + 0.1),
            greatest(rest().map(|it| share(it, place))),
            greatest(rest().map(mutual)),
            held().filter(|&it| shared.at(it, place) > 0.0).count() as f32 / count,
        ]
    }

    fn by_usage(&self, card: &Card) -> [f32; 6] {
        let learnt = self.subject.learnt;
        let number = learnt.number(card);
        let lists = number.map_or(0.0, |number| learnt.weight(number));
        let usage = learnt.usage_of(number);
        let (mut played, mut sided, mut weights) = (0.0, 0.0, 10.0);
        for theme in &self.subject.themes {
            let (usage, weight) = (theme.lists.usage_of(number), (theme.copies.pow(2)) as f32);
            let trust = theme.lists.lists() as f32 / (theme.lists.lists() as f32 + DOUBT);
            played += weight * trust * usage.chance_played();
            sided += weight * trust * usage.chance_in(Section::Side);
            weights += weight;
        }
        let copies = usage.copies(Section::Main);
        [
            damped(lists),
            flag(number.is_none()),
            usage.chance_in(Section::Side) * learnt.weight_of_all() / (lists + 1.0),
            (copies[1] + 2 * copies[2]) as f32 / (lists + 1.0),
            played / weights,
            sided / weights,
        ]
    }

    fn by_names(&self, candidate: &Candidate<'a>) -> [f32; 9] {
        let (subject, card) = (self.subject, candidate.card);
        let archetypes = Vec::from_iter(subject.archetypes_of(card));
        let called = Vec::from_iter(own_names(card));
        let quoted = Vec::from_iter(card.facts.mentions.iter().map(String::as_str));
        let most = |names: &[&str], count: fn(Answers<'_>) -> u32| {
            damped(greatest(names.iter().map(|name| count(subject.answers(name)) as f32)))
        };
        let is_missing = |name: &&str| {
            let answers = subject.answers(name);
            answers.called + answers.members == 0 && !archetypes.contains(name)
        };
        [
            damped(candidate.ties),
            damped(candidate.unfamiliar_ties),
            flag(!archetypes.is_empty()),
            most(&archetypes, |it| it.members),
            most(&archetypes, |it| it.quoting),
            most(&called, |it| it.quoting),
            most(&quoted, |it| it.called),
            most(&quoted, |it| it.members),
            flag(quoted.iter().any(is_missing)),
        ]
    }

    fn by_kind(&self, card: &Card) -> [f32; 7] {
        let monsters = || self.subject.played().filter(|held| held.is_monster());
        let share = |is_alike: &dyn Fn(&Card) -> bool| {
            let alike = monsters().filter(|held| card.is_monster() && is_alike(held)).count();
            alike as f32 / (monsters().count() + 1) as f32
        };
        let frame = |card: &Card| CardType::EXTRA.into_iter().find(|&frame| card.is(frame));
        let of_its_frame = |held: &&Card| held.kind == card.kind && frame(held) == frame(card);
        let [main, extra] = self.fullness();
        [
            share(&|held| held.race == card.race),
            share(&|held| held.attribute == card.attribute),
            damped(self.subject.played().filter(of_its_frame).count() as f32),
            flag(card.is_extra()),
            flag(card.is_monster()),
            flag(card.kind == CardKind::Trap),
            if card.is_extra() { extra } else { main },
        ]
    }

    /// How full the Main and Extra Decks are, from 0 to 1.
    fn fullness(&self) -> [f32; 2] {
        NEARLY_FULL.map(|(section, full)| self.subject.size(section).min(full) as f32 / full as f32)
    }

    /// These are the same for every card, and tell the ranker which other signals to trust.
    fn of_deck(&self) -> [f32; 6] {
        let subject = self.subject;
        let [main, extra] = self.fullness();
        let count = self.held() as f32 + 1.0;
        [
            main,
            extra,
            flag(subject.size(Section::Side) > 0),
            ln(count),
            subject.held.iter().map(|held| damped(held.lists)).sum::<f32>() / count,
            self.predictions[..self.held()].iter().sum::<f32>() / count,
        ]
    }
}

/// A count on a scale where the first few matter most.
fn damped(count: f32) -> f32 {
    ln(1.0 + count)
}

fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

/// The greatest of some numbers, and at least 0.
fn greatest(numbers: impl Iterator<Item = f32>) -> f32 {
    numbers.fold(0.0, f32::max)
}
