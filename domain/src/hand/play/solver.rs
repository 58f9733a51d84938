//! The chance that best play meets the condition from a position.
//!
//! The player takes the best of their choices, and chance the mean of its cases. The player stops as
//! soon as the hand meets the condition. Until then, to stop is to fail, so a play that cannot be
//! finished is simply worth nothing, and needs no other test of whether it is allowed.

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::bits::{Cards, Plays, one_of};
use super::classes::{Classes, deal, possible_counts, some_of};
use super::layout::Layout;
use super::position::Position;
use super::rule::{Destination, Step};
use super::share::{Mean, Share};
use super::style::Style;
use crate::card::Place;
use crate::hand::binomials::Binomials;
use crate::interner::Interner;
use crate::odds::{Budget, TooLarge};

/// This bounds the memory of one question to about 200 MB.
const MOST_POSITIONS: usize = 2_000_000;

// Rough prices, in units of the budget.
/// Coming to a position, and judging one test of the condition on it.
const VISIT_COST: u64 = 600;
const TEST_COST: u64 = 30;
/// Looking a position up, for each class of cards.
const CLASS_COST: u64 = 100;
/// Solving a position that is new, apart from visiting those that it leads to.
const POSITION_COST: u64 = 2000;
/// Splitting the cards by one set.
const SPLIT_COST: u64 = 200;

pub(super) type Solved<S> = Result<S, TooLarge>;

/// A play that is being made, and its next step.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) play: usize,
    pub(super) step: usize,
}

pub(super) struct Solver<'a, S> {
    pub(super) layout: &'a Layout,
    pub(super) binomials: &'a Binomials,
    budget: &'a mut Budget,
    classes: BTreeMap<Plays, Rc<Classes>>,
    /// The positions that have been solved, and the chance of each.
    solved: Interner<u64>,
    chances: Vec<S>,
}

impl Progress {
    pub(super) fn next(self) -> Self {
        Self { step: self.step + 1, ..self }
    }
}

impl<'a, S: Share> Solver<'a, S> {
    pub(super) fn new(
        layout: &'a Layout,
        binomials: &'a Binomials,
        budget: &'a mut Budget,
    ) -> Self {
        let (classes, solved, chances) = Default::default();
        Self { layout, binomials, budget, classes, solved, chances }
    }

    /// The chance over every hand that has that of `opening`, and takes `lacking` more cards from
    /// `undealt`.
    pub(super) fn of_hands(
        &mut self,
        opening: Position,
        undealt: Cards,
        lacking: u32,
    ) -> Solved<S> {
        let (layout, held) = (self.layout, opening.hand);
        if lacking == 0 || layout.stays_met_by(held) {
            return self.of_position(opening);
        }
        self.budget.spend(VISIT_COST)?;
        // The cards so far may rule plays out, and the fewer are left, the fewer classes there are.
        let classes =
            self.classes(layout.worth_making(opening.open, held | undealt, opening.deck))?;
        let class =
            classes.in_deck.within(undealt).find(|class| class & one_of(undealt) != 0).unwrap_or(0);
        let (size, later) = (class.count_ones(), undealt & !class);
        let mut mean = Mean::new();
        for count in possible_counts(size, later.count_ones(), lacking) {
            let chance =
                self.of_hands(opening.adding(some_of(class, count)), later, lacking - count)?;
            let hands = self.choose(size, count) * self.choose(later.count_ones(), lacking - count);
            mean.add(&chance, hands);
        }
        Ok(mean.finish())
    }

    /// The chance from a position between two plays.
    pub(super) fn of_position(&mut self, mut position: Position) -> Solved<S> {
        let layout = self.layout;
        self.budget.spend(S::COST * VISIT_COST + TEST_COST * layout.question.tests)?;
        if layout.is_met_by(position.hand) {
            return Ok(S::certain());
        }
        position.open = layout.worth_making(position.open, position.hand, position.whole_deck());
        if position.open == 0 || layout.is_out_of_reach(position.hand | position.whole_deck()) {
            return Ok(S::impossible());
        }
        if position.open & layout.by_chance == 0 && position.unsettled == 0 {
            // With nothing left to draw, the Deck is only what can still be searched.
            position = Position { draws_left: None, ..position.shuffled() };
            position.deck &= layout.sought_by(position.open);
        }
        self.remembered(position, None, |solver| solver.of_best_play(position))
    }

    /// The chance if this play is made next.
    pub(super) fn of_play(&mut self, position: Position, play: usize) -> Solved<S> {
        self.of_step(self.starting(position, play), Progress { play, step: 0 })
    }

    /// The position as a play starts, before any of its steps.
    pub(super) fn starting(&self, position: Position, play: usize) -> Position {
        let Layout { plays, by_chance, .. } = self.layout;
        let draws = u8::from(by_chance >> play & 1 == 1);
        let play = &plays[play];
        let card = if play.stays_in_hand { 0 } else { one_of(play.copies & position.hand) };
        let draws_left = position.draws_left.map(|left| left.saturating_sub(draws));
        let closed = play.rules_out | if draws_left == Some(0) { *by_chance } else { 0 };
        Position { open: position.open & !closed, draws_left, ..position.without(card) }
    }

    /// Whether the player would now look at the cards that have left the top of the Deck.
    fn may_learn(&self, position: &Position) -> bool {
        position.unsettled > 0
            && (self.layout.style == Style::Best || position.open & self.layout.by_chance == 0)
    }

    /// The chance if the player draws nothing more.
    pub(super) fn of_searches_alone(&mut self, position: Position) -> Solved<S> {
        self.of_position(Position { open: position.open & !self.layout.by_chance, ..position })
    }

    fn of_best_play(&mut self, position: Position) -> Solved<S> {
        let layout = self.layout;
        if self.may_learn(&position) && layout.playable(&position).count() > 1 {
            return self.settling(position, position.open, Self::of_position);
        }
        // A sure win is soon found, and spares every draw.
        let may_draw = position.open & layout.by_chance != 0;
        if may_draw && position.unsettled == 0 && self.of_searches_alone(position)?.is_certain() {
            return Ok(S::certain());
        }
        self.best(layout.playable(&position), |solver, play| solver.of_play(position, play))
    }

    /// The chance from the middle of a play.
    pub(super) fn of_step(&mut self, position: Position, progress: Progress) -> Solved<S> {
        let Some(step) = self.layout.plays[progress.play].steps.get(progress.step) else {
            return self.of_position(position);
        };
        match *step {
            Step::LoseTop(count) | Step::Draw(count) | Step::Dig { look: count, .. }
                if u32::from(count) > position.depth() =>
            {
                Ok(S::impossible())
            }
            Step::LoseTop(count) => {
                let unsettled = position.unsettled + count;
                self.of_step(Position { unsettled, ..position }, progress.next())
            }
            Step::Draw(count) => self.of_draw(position, progress, count),
            _ if position.unsettled > 0 && looks_into_deck(step) => {
                let closed = if self.may_learn(&position) { 0 } else { self.layout.by_chance };
                self.settling_within_play(
                    Position { open: position.open & !closed, ..position },
                    progress,
                )
            }
            Step::Dig { look, only, rest } => self.of_dig(position, progress, look, only, rest),
            // Many draws lead to one hand, and there are many ways to discard from it.
            Step::DiscardOrLoseHand(_) => self.remembered(position, Some(progress), |solver| {
                solver.of_best_choice(position, progress, step)
            }),
            _ => self.of_best_choice(position, progress, step),
        }
    }

    fn of_draw(&mut self, position: Position, progress: Progress, count: u8) -> Solved<S> {
        let classes = self.classes_after(&position, progress)?;
        let piles: Vec<Cards> = classes.in_deck.within(position.deck).collect();
        let mut mean = Mean::new();
        deal(&piles, count.into(), self.binomials, &mut |drawn, ways| {
            mean.add(&self.of_step(position.adding(drawn), progress.next())?, ways);
            Ok(())
        })?;
        Ok(mean.finish())
    }

    fn of_best_choice(
        &mut self,
        position: Position,
        progress: Progress,
        step: &Step<Cards>,
    ) -> Solved<S> {
        let choices = position.choices(step, &*self.classes_after(&position, progress)?);
        if self.may_learn(&position) && choices.len() > 1 {
            return self.settling_within_play(position, progress);
        }
        self.best(choices, |solver, choice| solver.of_step(choice, progress.next()))
    }

    fn best<T>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        chance_of: impl Fn(&mut Self, T) -> Solved<S>,
    ) -> Solved<S> {
        let mut best = S::impossible();
        for choice in choices {
            let chance = chance_of(self, choice)?;
            if chance.is_certain() {
                return Ok(chance);
            } else if chance > best {
                best = chance;
            }
        }
        Ok(best)
    }

    fn settling_within_play(&mut self, position: Position, progress: Progress) -> Solved<S> {
        let plays = position.open | 1 << progress.play;
        self.settling(position, plays, |solver, settled| solver.of_step(settled, progress))
    }

    /// The mean over the cards that may have left the top of the Deck, as far as `plays` care.
    fn settling(
        &mut self,
        position: Position,
        plays: Plays,
        chance_of: impl Fn(&mut Self, Position) -> Solved<S>,
    ) -> Solved<S> {
        let sought = self.layout.sought_by(plays);
        let mut piles: Vec<Cards> =
            self.classes(plays)?.in_deck.within(position.deck & sought).collect();
        piles.push(position.deck & !sought);
        let mut mean = Mean::new();
        deal(&piles, position.unsettled.into(), self.binomials, &mut |lost, ways| {
            mean.add(&chance_of(self, Position { unsettled: 0, ..position.without(lost) })?, ways);
            Ok(())
        })?;
        Ok(mean.finish())
    }

    /// Solves a position unless one like it has been.
    fn remembered(
        &mut self,
        position: Position,
        progress: Option<Progress>,
        solve: impl FnOnce(&mut Self) -> Solved<S>,
    ) -> Solved<S> {
        let Position { hand, deck, bottom, unsettled, extra, draws_left, open } = position;
        let (under_way, play, step) = progress.map_or((0, 0, 0), |it| (1, it.play, it.step + 1));
        let classes = self.classes(open | under_way << play)?;
        self.budget.spend(CLASS_COST * classes.in_deck.all().count() as u64)?;
        let counts =
            u64::from_le_bytes([unsettled, extra, play as u8, draws_left.unwrap_or(0), 0, 0, 0, 0]);
        let counts = counts | (step as u64) << u32::BITS;
        let key = [
            classes.in_hand.tally(hand),
            classes.in_deck.tally(deck),
            classes.in_deck.tally(bottom),
            open,
            counts,
        ];
        if let Some(place) = self.solved.find(&key) {
            return Ok(self.chances[place as usize].clone());
        }
        if self.solved.len() >= MOST_POSITIONS {
            return Err(TooLarge::Work);
        }
        self.budget.spend(S::COST * POSITION_COST)?;
        // Every play uses up a card or itself, so no position leads back to one like it.
        let chance = solve(self)?;
        self.solved.intern(&key);
        self.chances.push(chance.clone());
        Ok(chance)
    }

    /// The plays that may matter once the step at `progress` is done, whatever it brings.
    pub(super) fn plays_after(&self, position: &Position, progress: Progress) -> Plays {
        if progress.step + 1 < self.layout.plays[progress.play].steps.len() {
            return position.open | 1 << progress.play;
        }
        let cards = position.hand | position.whole_deck();
        self.layout.worth_making(position.open, cards, cards)
    }

    pub(super) fn classes_after(
        &mut self,
        position: &Position,
        progress: Progress,
    ) -> Solved<Rc<Classes>> {
        self.budget.spend(VISIT_COST)?;
        self.classes(self.plays_after(position, progress))
    }

    pub(super) fn classes(&mut self, open: Plays) -> Solved<Rc<Classes>> {
        if let Some(classes) = self.classes.get(&open) {
            return Ok(Rc::clone(classes));
        }
        let sets = self.layout.question.sets.len() + self.layout.cards.len();
        self.budget.spend(SPLIT_COST * sets as u64)?;
        let classes = Rc::new(self.layout.classes(open));
        self.classes.insert(open, Rc::clone(&classes));
        Ok(classes)
    }

    pub(super) fn choose(&self, n: u32, k: u32) -> u64 {
        // The largest, 64 choose 32, is below 2^61.
        self.binomials.choose(n, k) as u64
    }
}

/// Whether a step shows the player the Deck, or adds to it.
fn looks_into_deck(step: &Step<Cards>) -> bool {
    match step {
        Step::Spend { from, to, .. } => from.has(Place::Deck) || *to != Destination::Graveyard,
        _ => matches!(step, Step::Dig { .. } | Step::Search { .. } | Step::Bridge(_)),
    }
}
