//! Playing a hand the slow way: card by card, with every rule judged on the turn so far.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use oddsmith_domain::card::{Passcode, Place};
use oddsmith_domain::hand::play::{Bar, Deed, Destination, Play, Setup, Step, Summon};
use oddsmith_domain::hand::{Condition, Group};

use crate::hands::holds;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    hand: Vec<Passcode>,
    deck: Vec<Passcode>,
    bottom: Vec<Passcode>,
    extra: usize,
    /// The places of the plays that have been made.
    made: BTreeSet<usize>,
}

struct BruteForce<'a> {
    plays: &'a [Play],
    condition: &'a Condition<Group>,
    /// The chance from the middle of each play, by its place and its next step.
    known: RefCell<BTreeMap<(Turn, usize, usize), f64>>,
}

pub fn odds(setup: &Setup<'_>, draw: u32, condition: &Condition<Group>) -> f64 {
    let player = BruteForce { plays: setup.plays, condition, known: RefCell::default() };
    let turn = Turn { deck: setup.main.into(), extra: setup.extra, ..Turn::default() };
    off_the_top(&turn, draw as u8, &[], &|turn, hand| player.best(&turn.with(hand)))
}

impl BruteForce<'_> {
    fn best(&self, turn: &Turn) -> f64 {
        if holds(self.condition, &turn.hand) {
            return 1.0;
        }
        let made: Vec<&Play> = turn.made.iter().map(|&place| &self.plays[place]).collect();
        let playable =
            |(_, play): &(usize, &Play)| turn.hand.contains(&play.card) && is_allowed(play, &made);
        highest(self.plays.iter().enumerate().filter(playable).map(|(place, play)| {
            let mut turn = turn.clone();
            if !play.stays_in_hand {
                take(&mut turn.hand, play.card);
            }
            turn.made.insert(place);
            self.remembered(turn, place, 0)
        }))
    }

    fn remembered(&self, mut turn: Turn, play: usize, step: usize) -> f64 {
        for pile in [&mut turn.hand, &mut turn.deck, &mut turn.bottom] {
            pile.sort();
        }
        let key = (turn, play, step);
        let known = self.known.borrow().get(&key).copied();
        let chance = known.unwrap_or_else(|| self.doing(&key.0, play, step));
        self.known.borrow_mut().insert(key, chance);
        chance
    }

    fn doing(&self, turn: &Turn, play: usize, place: usize) -> f64 {
        let Some(step) = self.plays[play].steps.get(place) else { return self.best(turn) };
        let then = |turn: Turn| self.remembered(turn, play, place + 1);
        match step {
            Step::LoseTop(count) => off_the_top(turn, *count, &[], &|turn, _| then(turn.clone())),
            Step::Draw(count) => off_the_top(turn, *count, &[], &|turn, top| then(turn.with(top))),
            Step::Dig { look, only, rest } => off_the_top(turn, *look, &[], &|turn, top| {
                let takeable =
                    top.iter().filter(|card| only.as_ref().is_none_or(|it| it.contains(card)));
                let taken = takeable.map(|&card| {
                    let mut others = top.to_vec();
                    take(&mut others, card);
                    turn.with(&[card]).sending(&others, *rest)
                });
                highest(taken.chain(only.is_some().then(|| turn.sending(top, *rest))).map(then))
            }),
            _ => highest(choices(turn, step).into_iter().map(then)),
        }
    }
}

fn choices(turn: &Turn, step: &Step) -> Vec<Turn> {
    match step {
        Step::Hold { cards, count } => {
            let held = turn.hand.iter().filter(|card| cards.contains(card)).count();
            Vec::from_iter((held >= usize::from(*count)).then(|| turn.clone()))
        }
        Step::LoseExtra(count) if turn.extra >= usize::from(*count) => {
            vec![Turn { extra: turn.extra - usize::from(*count), ..turn.clone() }]
        }
        Step::Spend { cards, from, to } => {
            let held = turn.out_of_hand(cards).into_iter().filter(|_| from.has(Place::Hand));
            let found = turn.out_of_deck(cards).into_iter().filter(|_| from.has(Place::Deck));
            held.chain(found).map(|(turn, card)| turn.sending(&[card], *to)).collect()
        }
        Step::DiscardOrLoseHand(cards) if turn.out_of_hand(cards).is_empty() => {
            vec![Turn { hand: Vec::new(), ..turn.clone() }]
        }
        Step::DiscardOrLoseHand(cards) => {
            turn.out_of_hand(cards).into_iter().map(|(turn, _)| turn).collect()
        }
        Step::Search { cards, is_optional } => {
            let found = turn.out_of_deck(cards).into_iter().map(|(turn, card)| turn.with(&[card]));
            found.chain(is_optional.then(|| turn.clone())).collect()
        }
        Step::Bridge(links) => {
            let linked_to = |card| -> Group {
                let links = links.iter().filter(|(cards, _)| cards.contains(&card));
                links.flat_map(|(_, linked)| linked.clone()).collect()
            };
            let held = turn.out_of_hand(&turn.hand.iter().copied().collect()).into_iter();
            let bridges = held.flat_map(|(turn, card)| turn.out_of_deck(&linked_to(card)));
            let ends = bridges.flat_map(|(turn, card)| turn.out_of_deck(&linked_to(card)));
            ends.map(|(turn, card)| turn.with(&[card])).collect()
        }
        _ => Vec::new(),
    }
}

fn is_allowed(play: &Play, made: &[&Play]) -> bool {
    let breaks = |play: &Play, bar: &Bar| {
        bar.cards.as_ref().is_none_or(|cards| cards.contains(&play.card))
            && match bar.deed {
                Deed::Draw => play.steps.iter().any(|step| matches!(step, Step::Draw(_))),
                Deed::TakeFromTop => (play.steps.iter()).any(|step| {
                    matches!(step, Step::Draw(_) | Step::Dig { .. } | Step::LoseTop(_))
                }),
                Deed::Summon(summon) => play.summon == Some(summon),
                Deed::Activate => true,
            }
    };
    made.iter().all(|earlier| {
        let is_same_card = earlier.card == play.card;
        let is_barred = earlier.bars.iter().any(|bar| breaks(play, bar))
            || play.bars.iter().any(|bar| bar.is_for_whole_turn && breaks(earlier, bar));
        let is_used_up = is_same_card && play.limit.is_some() && play.limit == earlier.limit
            || is_same_card && earlier.stays_in_hand
            || play.summon == Some(Summon::Normal) && earlier.summon == play.summon;
        let is_late = play.comes_first || play.needs_no_monster && earlier.summon.is_some();
        !(is_barred || is_used_up || is_late)
    })
}

/// The mean over every order of the top cards, or 0 if there are too few.
fn off_the_top(
    turn: &Turn,
    count: u8,
    top: &[Passcode],
    then: &dyn Fn(&Turn, &[Passcode]) -> f64,
) -> f64 {
    if count == 0 {
        return then(turn, top);
    }
    let different: Group = turn.deck.iter().copied().collect();
    let chance_with = |card: Passcode| {
        let copies = turn.deck.iter().filter(|&&copy| copy == card).count();
        let mut rest = turn.clone();
        take(&mut rest.deck, card);
        let chance = off_the_top(&rest, count - 1, &[top, &[card]].concat(), then);
        chance * copies as f64 / turn.deck.len() as f64
    };
    different.into_iter().map(chance_with).sum()
}

fn highest(chances: impl Iterator<Item = f64>) -> f64 {
    chances.fold(0.0, f64::max)
}

fn take(pile: &mut Vec<Passcode>, card: Passcode) {
    pile.remove(pile.iter().position(|&copy| copy == card).unwrap());
}

impl Turn {
    fn with(&self, cards: &[Passcode]) -> Self {
        Self { hand: [&self.hand, cards].concat(), ..self.clone() }
    }

    fn sending(&self, cards: &[Passcode], to: Destination) -> Self {
        let mut turn = self.clone();
        if to != Destination::Graveyard {
            turn.bottom.extend(cards);
        }
        if to == Destination::Deck {
            turn.deck.append(&mut turn.bottom);
        }
        turn
    }

    /// Each way to take one of the cards out of the hand.
    fn out_of_hand(&self, cards: &Group) -> Vec<(Self, Passcode)> {
        let without = |&card: &Passcode| {
            let mut turn = self.clone();
            take(&mut turn.hand, card);
            (turn, card)
        };
        cards.iter().filter(|card| self.hand.contains(card)).map(without).collect()
    }

    /// Each way to take one of the cards out of the Deck, which is shuffled.
    fn out_of_deck(&self, cards: &Group) -> Vec<(Self, Passcode)> {
        let shuffled = self.sending(&[], Destination::Deck);
        let without = |&card: &Passcode| {
            let mut turn = shuffled.clone();
            take(&mut turn.deck, card);
            (turn, card)
        };
        cards.iter().filter(|card| shuffled.deck.contains(card)).map(without).collect()
    }
}
