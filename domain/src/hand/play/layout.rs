//! A deck, its plays and a condition, laid out as sets of bits.

use alloc::vec::Vec;

use super::bits::{Cards, Plays, first, places, set_of};
use super::classes::Classes;
use super::position::Position;
use super::rule::{Destination, Play, Setup, Step};
use super::style::Style;
use crate::card::{Passcode, Place};
use crate::hand::error::{MAX_PLAYED_CARDS, MAX_PLAYS};
use crate::hand::question::{Node, Question};
use crate::hand::{Condition, Group, HandError};

pub(super) struct Layout {
    /// The card of each bit.
    pub(super) cards: Vec<Passcode>,
    pub(super) plays: Vec<LaidOutPlay>,
    pub(super) question: Question,
    pub(super) style: Style,
    extra: u8,
    /// The cards that can bring a hand nearer to the condition, and those that can spoil it.
    helping: Cards,
    harming: Cards,
    /// The plays that take cards from the top of the Deck.
    pub(super) by_chance: Plays,
    /// The plays that put cards back into the Deck.
    returning: Plays,
}

pub(super) struct LaidOutPlay {
    /// Its place among the plays of the [`Setup`].
    pub(super) place: usize,
    /// The copies of its card.
    pub(super) copies: Cards,
    pub(super) stays_in_hand: bool,
    pub(super) steps: Vec<Step<Cards>>,
    pub(super) rules_out: Plays,
    /// The cards that it may add to the hand.
    adds: Cards,
    /// The plays that it may add a card for, and does not rule out.
    leads_to: Plays,
    /// The hand has to hold one of these as it starts, if it has such a cost.
    first_cost: Option<Cards>,
    /// The cards of the hand that it can spend, where not any card will do.
    asks_for: Cards,
    /// Whether it may leave the hand larger or the Deck richer, and so help without finding anything.
    gains: bool,
}

impl Layout {
    pub(super) fn new(setup: &Setup<'_>, condition: &Condition<Group>) -> Result<Self, HandError> {
        let is_held = |(_, play): &(usize, &Play)| setup.main.contains(&play.card);
        let (held_places, held): (Vec<usize>, Vec<&Play>) =
            setup.plays.iter().enumerate().filter(is_held).unzip();
        if setup.main.len() > MAX_PLAYED_CARDS || held.len() > MAX_PLAYS {
            return Err(HandError::TooMuchToPlay);
        }
        let cards = in_dealing_order(setup.main, &held, condition);
        let question = Question::new(condition, &cards)?;
        let lay_out = |(play, place)| LaidOutPlay::new(play, place, &cards, &held);
        let mut plays: Vec<_> = held.iter().copied().zip(held_places).map(lay_out).collect();
        for place in 0..plays.len() {
            let LaidOutPlay { adds, rules_out, .. } = plays[place];
            plays[place].leads_to = set_of(&plays, |next| next.copies & adds != 0) & !rules_out;
        }
        let (helping, harming) = helping_and_harming(&question.root, &question);
        let mut layout = Self {
            by_chance: set_of(&plays, |play| play.steps.iter().any(Step::is_by_chance)),
            returning: set_of(&plays, |play| play.steps.iter().any(returns_a_card)),
            extra: setup.extra.try_into().unwrap_or(u8::MAX),
            style: setup.style,
            cards,
            plays,
            question,
            helping,
            harming,
        };
        if layout.style != Style::Best && harming == 0 {
            layout.search_only_what_is_of_use();
        }
        Ok(layout)
    }

    /// Then the other cards that a search could find are no class of their own.
    fn search_only_what_is_of_use(&mut self) {
        let (every_card, open) = (self.every_card(), self.opening(0).open);
        let useful =
            places(self.worth_making(open, every_card, every_card)).map(|it| &self.plays[it]);
        let of_use = useful.fold(self.helping, |cards, play| cards | play.copies | play.asks_for);
        for step in self.plays.iter_mut().flat_map(|play| &mut play.steps) {
            // A play that finds two cards may have to take one that is of no use.
            if let Step::Search { cards, .. } = step
                && *cards & of_use != 0
            {
                *cards &= of_use;
            }
        }
    }

    pub(super) fn every_card(&self) -> Cards {
        first(self.cards.len() as u32)
    }

    /// The start of the turn.
    pub(super) fn opening(&self, hand: Cards) -> Position {
        let (deck, open) = (self.every_card() & !hand, first(self.plays.len() as u32));
        let draws_left = self.style.most_draws();
        Position { hand, deck, bottom: 0, unsettled: 0, extra: self.extra, draws_left, open }
    }

    /// The plays of one card.
    pub(super) fn plays_of(&self, card: Passcode) -> Plays {
        let copies = set_of(&self.cards, |&copy| copy == card);
        set_of(&self.plays, |play| play.copies == copies)
    }

    pub(super) fn is_met_by(&self, hand: Cards) -> bool {
        self.holds(&self.question.root, hand)
    }

    /// Whether the condition holds, whatever else joins these cards.
    pub(super) fn stays_met_by(&self, hand: Cards) -> bool {
        self.harming == 0 && self.is_met_by(hand)
    }

    /// Whether the condition fails, whichever of these cards the hand ends up with.
    pub(super) fn is_out_of_reach(&self, cards: Cards) -> bool {
        self.harming == 0 && !self.is_met_by(cards)
    }

    fn holds(&self, node: &Node, hand: Cards) -> bool {
        match node {
            Node::AtLeast { set, need } => {
                (self.question.sets[*set] as Cards & hand).count_ones() >= *need
            }
            Node::Not(part) => !self.holds(part, hand),
            Node::All(parts) => parts.iter().all(|part| self.holds(part, hand)),
            Node::Any(parts) => parts.iter().any(|part| self.holds(part, hand)),
        }
    }

    /// The open plays that the hand has the card and the first cost for.
    pub(super) fn playable(&self, position: &Position) -> impl Iterator<Item = usize> + use<'_> {
        let hand = position.hand;
        places(position.open).filter(move |&place| {
            let play = &self.plays[place];
            play.copies & hand != 0 && play.can_start_with(hand)
        })
    }

    /// Those of the open plays that could still be made, and could then bear on the condition.
    ///
    /// It may be asked of a hand and a Deck that overlap, and then answers for any hand among them.
    pub(super) fn worth_making(&self, open: Plays, hand: Cards, mut deck: Cards) -> Plays {
        if open & self.returning != 0 {
            deck |= hand;
        }
        let possible = self.possible(open, hand, deck);
        let is_best = self.style == Style::Best;
        // Any search thins the Deck for a later draw, and any play takes a card out of the hand.
        if is_best && possible & self.by_chance != 0 || self.harming != 0 {
            return possible;
        }
        let (mut useful, mut wanted) = (0, self.helping);
        loop {
            let before = useful;
            for place in places(possible & !useful) {
                let play = &self.plays[place];
                if is_best && play.gains || play.adds & deck & wanted != 0 {
                    useful |= 1 << place;
                    wanted |= play.copies | play.asks_for;
                }
            }
            if useful == before {
                return useful;
            }
        }
    }

    /// The open plays whose card and first cost are in the hand, or can be brought there.
    fn possible(&self, open: Plays, hand: Cards, deck: Cards) -> Plays {
        let (mut at_hand, mut in_deck) = (0, 0);
        for place in places(open) {
            at_hand |= Plays::from(self.plays[place].copies & hand != 0) << place;
            in_deck |= Plays::from(self.plays[place].copies & deck != 0) << place;
        }
        let (mut possible, mut reached) = (0, hand);
        loop {
            let before = possible;
            for place in places(at_hand & !possible) {
                let play = &self.plays[place];
                if play.can_start_with(reached) {
                    possible |= 1 << place;
                    reached |= play.adds & deck;
                    at_hand |= play.leads_to & in_deck;
                }
            }
            if possible == before {
                return possible;
            }
        }
    }

    /// The classes of cards while just these plays are open.
    pub(super) fn classes(&self, open: Plays) -> Classes {
        let mut uses: Vec<Cards> = self.question.sets.iter().map(|&set| set as Cards).collect();
        let mut sought = Vec::new();
        for play in places(open).map(|place| &self.plays[place]) {
            uses.push(play.copies);
            for step in &play.steps {
                // Any card of the hand may be one of the Deck again, if a play puts cards back.
                let is_use = cost_in_hand(step).is_some() || open & self.returning != 0;
                if is_use { &mut uses } else { &mut sought }.extend(step.sets());
            }
        }
        Classes::new(self.every_card(), &uses, &sought, self.harming == 0)
    }

    /// The cards of the Deck that these plays can take or spend.
    pub(super) fn sought_by(&self, plays: Plays) -> Cards {
        let steps = places(plays).flat_map(|place| &self.plays[place].steps);
        steps.fold(0, |sought, step| match *step {
            Step::Spend { cards, from, .. } if from.has(Place::Deck) => sought | cards,
            _ => sought | added_by(step),
        })
    }
}

impl LaidOutPlay {
    fn new(play: &Play, place: usize, cards: &[Passcode], all_plays: &[&Play]) -> Self {
        let copies_in = |group: &Group| set_of(cards, |card| group.contains(card));
        let steps: Vec<Step<Cards>> = play.steps.iter().map(|step| step.map(copies_in)).collect();
        let every_card = first(cards.len() as u32);
        let choosy_costs = steps.iter().filter_map(cost_in_hand).filter(|&it| it != every_card);
        let is_search = |step: &&Step<Cards>| matches!(step, Step::Search { .. });
        let first_cost = match steps.first() {
            Some(Step::DiscardOrLoseHand(_)) | None => None,
            Some(Step::Spend { from, .. }) if from.has(Place::Deck) => None,
            Some(step) => cost_in_hand(step),
        };
        let bridged = steps.iter().filter(|step| matches!(step, Step::Bridge(_))).map(added_by);
        Self {
            place,
            copies: set_of(cards, |&card| card == play.card),
            stays_in_hand: play.stays_in_hand,
            rules_out: set_of(all_plays, |later| play.rules_out(later)),
            adds: steps.iter().fold(0, |adds, step| adds | added_by(step)),
            leads_to: 0,
            first_cost,
            asks_for: choosy_costs.chain(bridged).fold(0, |all, cost| all | cost),
            gains: play.stays_in_hand
                || steps.iter().filter(is_search).count() > 1
                || steps.iter().any(returns_a_card),
            steps,
        }
    }

    fn can_start_with(&self, hand: Cards) -> bool {
        self.first_cost.is_none_or(|cost| cost & hand != 0)
    }

    /// Whether all that it does to the Deck is one dig, at its end, that shuffles.
    pub(super) fn only_digs_and_shuffles(&self) -> bool {
        let leaves_deck_alone = |step: &Step<Cards>| matches!(step, Step::LoseExtra(_));
        matches!(
            self.steps.split_last(),
            Some((Step::Dig { rest: Destination::Deck, .. }, costs))
                if costs.iter().all(leaves_deck_alone)
        )
    }
}

/// Hands are dealt class by class in this order. Once it is known that a hand has no card that draws
/// or bridges, most other cards are alike, and once it meets the condition, all are.
fn in_dealing_order(
    main: &[Passcode],
    plays: &[&Play],
    condition: &Condition<Group>,
) -> Vec<Passcode> {
    let is_wide = |step: &Step| step.is_by_chance() || matches!(step, Step::Bridge(_));
    let groups = condition.groups();
    let mut cards = main.to_vec();
    cards.sort_by_cached_key(|card| {
        let mut own_plays = plays.iter().filter(|play| play.card == *card);
        let is_played = own_plays.clone().next().is_some();
        let reaches_far = own_plays.any(|play| play.steps.iter().any(is_wide));
        let is_counted = groups.iter().any(|group| group.contains(card));
        (!reaches_far, !is_counted, !is_played, *card)
    });
    cards
}

fn helping_and_harming(node: &Node, question: &Question) -> (Cards, Cards) {
    match node {
        Node::AtLeast { need: 0, .. } => (0, 0),
        Node::AtLeast { set, .. } => (question.sets[*set] as Cards, 0),
        Node::Not(part) => {
            let (helping, harming) = helping_and_harming(part, question);
            (harming, helping)
        }
        Node::All(parts) | Node::Any(parts) => (parts.iter())
            .map(|part| helping_and_harming(part, question))
            .fold((0, 0), |all, part| (all.0 | part.0, all.1 | part.1)),
    }
}

fn added_by(step: &Step<Cards>) -> Cards {
    match step {
        Step::Draw(_) | Step::Dig { only: None, .. } => Cards::MAX,
        Step::Dig { only: Some(cards), .. } | Step::Search { cards, .. } => *cards,
        Step::Bridge(links) => links.iter().fold(0, |all, (_, linked)| all | linked),
        _ => 0,
    }
}

/// The cards of the hand, of which a step takes or shows one.
fn cost_in_hand(step: &Step<Cards>) -> Option<Cards> {
    match *step {
        Step::Spend { cards, from, .. } if from.has(Place::Hand) => Some(cards),
        Step::Hold { cards, .. } | Step::DiscardOrLoseHand(cards) => Some(cards),
        Step::Bridge(_) => Some(added_by(step)),
        _ => None,
    }
}

fn returns_a_card(step: &Step<Cards>) -> bool {
    matches!(step, Step::Spend { to: Destination::Deck | Destination::Bottom, .. })
}
