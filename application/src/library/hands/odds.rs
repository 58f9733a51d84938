//! Drawing a hand from a prepared deck, and solving its odds.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::counted;
use oddsmith_domain::hand::{self, Condition, Group, HandError, HandOdds};
use oddsmith_domain::odds::Budget;
use oddsmith_domain::strategy::Role;

use super::inquiry::OPENING_HAND;
use crate::library::decks::{DeckView, Going, SidingPlan};
use crate::library::model::Selection;
use crate::library::playing::{Played, PlayedLine, Player, Question};
use crate::{Code, Error, Precision, Problem, Result, Solver};

/// On its first try, a saved condition has this part of an equal share of the budget.
const FIRST_TRY_DIVISOR: u64 = 10;

/// A condition on groups of cards, with what it is called.
pub(super) type NamedCondition = (String, Condition<Group>);

/// A deck after any swaps, and the conditions asked of it.
#[non_exhaustive]
pub struct PreparedDeck {
    /// The deck. Each of its Main Deck's passcodes is that of a card's first artwork.
    pub view: DeckView,
    /// The plan by which it was sided.
    pub plan: Option<SidingPlan>,
    /// The cards of a hand.
    pub draw: u32,
    /// The conditions, each with its name or text.
    pub wants: Vec<(String, Condition<Group>)>,
    /// How its cards are played, if the inquiry asked for that.
    pub player: Option<Player>,
    /// The conditions that have no odds: of those that were asked for, or without any, of the saved.
    pub broken: Vec<Broken>,
    /// What the player should know, such as that a name could mean two things.
    pub notes: Vec<Problem>,
    /// Notes on the inquiry's groups and strategy, if no condition that was asked for uses them.
    pub unused: Vec<Problem>,
    /// The cards of each query and archetype that the conditions use.
    pub matches: Vec<Matched>,
    /// What players ask first: the roles and the groups, and then the saved conditions.
    pub(super) usual: Vec<NamedCondition>,
    pub(super) saved: Vec<NamedCondition>,
    /// How many of `wants` were typed, and not taken from what is saved.
    pub(super) typed: usize,
    /// Whether no condition was asked for.
    pub(super) is_overview: bool,
    /// Whether the inquiry gave the size of a hand.
    pub(super) is_draw_given: bool,
}

/// What a query or an archetype has picked from a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matched {
    /// The query or the archetype.
    pub selection: Selection,
    /// Each card with its copies in the Main Deck, in the deck's order. Those that it may only gain
    /// come last, with none.
    pub cards: Vec<(Passcode, usize)>,
}

/// A condition that has no odds, while the others stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Broken {
    /// What it is called.
    pub name: String,
    /// Why it has none.
    pub problem: Problem,
    /// Its place among the inquiry's conditions, if it is one of them.
    pub place: Option<usize>,
}

impl Broken {
    pub(super) fn new(name: &str, error: Error, place: Option<usize>) -> Self {
        let problem = error.into_problems().swap_remove(0);
        Self { name: name.to_owned(), problem, place }
    }
}

/// The odds of one condition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What it is called.
    pub name: String,
    /// The copies that meet it, where any one does.
    pub copies: Option<usize>,
    /// With the hand asked for.
    pub first: HandOdds,
    /// With one more card, if the deck has one.
    pub second: Option<HandOdds>,
    /// With its cards played, if the inquiry asked for that.
    pub played: Option<Played>,
}

impl PreparedDeck {
    /// Draws a hand, and says whether it meets each condition.
    pub fn draw_hand(&self, dice: &mut impl DiceRoller) -> Result<(Vec<Passcode>, Vec<bool>)> {
        let drawn = hand::draw(self.main(), self.draw, dice)?;
        let mut met = Vec::new();
        // This is part of a roll, for which no caller sets a budget.
        let mut budget = Budget::default();
        for (_, condition) in &self.wants {
            // A deck of just these cards has one hand, so counting its hands tests that one.
            let odds = hand::odds(&drawn, self.draw, condition, &mut budget)?;
            met.push(odds.hands > 0);
        }
        Ok((drawn, met))
    }

    /// Plays a hand in the best way for each condition, or without any, for each saved one and then
    /// for a starter. Each line starts from the same hand, and shuffles the rest of the Deck anew.
    #[doc(hidden)]
    pub fn best_lines(
        &self,
        hand: &[Passcode],
        dice: &mut impl DiceRoller,
        solver: &Solver,
    ) -> Result<Vec<PlayedLine>> {
        let Some(player) = &self.player else { return Ok(Vec::new()) };
        let starter = self.usual.iter().filter(|(name, _)| name == Role::Starter.name());
        let mut budget = solver.budget.clone();
        let line = |(name, condition): &NamedCondition| {
            let (line, style) =
                player.best_line(self.question(condition), hand, dice, &mut budget)?;
            Ok(PlayedLine { name: name.clone(), line, style })
        };
        self.wants.iter().chain(&self.saved).chain(starter).map(line).collect()
    }

    /// The odds of each condition, or without any, of each role, saved term and card.
    ///
    /// They share the solver's budget. Hands are counted, so the odds are exact at any precision.
    pub fn odds(&self, solver: &Solver) -> Result<Vec<Line>> {
        let (lines, too_large) = self.solve_each(solver)?;
        match too_large.into_iter().next() {
            Some(broken) => Err(Error::TooLarge(broken.problem.message)),
            None => Ok(lines),
        }
    }

    /// Like [`Self::odds`], but a saved condition that is too much work only joins `broken`.
    pub fn odds_of_the_rest(&mut self, solver: &Solver) -> Result<Vec<Line>> {
        let (lines, too_large) = self.solve_each(solver)?;
        self.broken.extend(too_large);
        Ok(lines)
    }

    /// Whether no condition was asked for, so that the odds are those of each role, term and card.
    pub fn is_overview(&self) -> bool {
        self.is_overview
    }

    /// Has a hand hold the turn's draw too, if the deck was sided for going second and the inquiry
    /// left its size open. This is for a question about one hand, since the odds cover both turns.
    pub fn draw_as_planned(&mut self) {
        let goes_second = self.plan.as_ref().is_some_and(|plan| plan.going == Some(Going::Second));
        if goes_second && !self.is_draw_given {
            self.draw = OPENING_HAND + 1;
        }
    }

    pub(super) fn question<'a>(&'a self, condition: &'a Condition<Group>) -> Question<'a> {
        Question { main: self.main(), draw: self.draw, condition }
    }

    fn main(&self) -> &[Passcode] {
        &self.view.record.deck.main
    }

    /// The lines, and the saved conditions that were too much work.
    fn solve_each(&self, solver: &Solver) -> Result<(Vec<Line>, Vec<Broken>)> {
        if self.draw as usize > self.main().len() {
            return Err(HandError::TooFewCards(self.draw, self.main().len()).into());
        }
        let mut cards = Vec::new();
        let (first, saved) = if self.is_overview && self.wants.is_empty() {
            for (card, _) in counted(self.main().iter().copied()) {
                cards.push((self.view.name_of(card), Condition::any_of([card].into())));
            }
            (&self.usual[..], &self.saved[..])
        } else if self.typed < self.wants.len() {
            self.wants.split_at(self.typed)
        } else {
            (&self.wants[..], &[][..])
        };

        let (precision, mut budget) = (solver.precision, solver.budget.clone());
        let mut lines = self.lines(first, precision, &mut budget)?;
        let card_lines = self.lines(&cards, precision, &mut budget)?;
        let mut too_large = Vec::new();
        for ((name, _), solved) in
            saved.iter().zip(self.saved_lines(saved, precision, &mut budget)?)
        {
            match solved {
                Ok(line) => lines.push(line),
                Err(error) if error.code() == Code::TooLarge => {
                    too_large.push(Broken::new(name, error, None));
                }
                Err(error) => return Err(error),
            }
        }
        lines.extend(card_lines);
        Ok((lines, too_large))
    }

    fn lines(
        &self,
        conditions: &[NamedCondition],
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Vec<Line>> {
        conditions.iter().map(|condition| self.line(condition, precision, budget)).collect()
    }

    /// Each first gets a small share of the budget, so that a heavy one cannot starve the light
    /// ones. Those that need more then take turns with what is left.
    fn saved_lines(
        &self,
        saved: &[NamedCondition],
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Vec<Result<Line>>> {
        let share = budget.left() / FIRST_TRY_DIVISOR / saved.len().max(1) as u64;
        let mut solved = Vec::new();
        for condition in saved {
            // Played odds fit themselves to their budget, so a small one would only make them worse.
            let share = if self.player.is_some() { budget.left() } else { share };
            let mut allowance = budget.resized(share);
            solved.push(self.line(condition, precision, &mut allowance));
            budget.spend(share - allowance.left())?;
        }
        for (condition, line) in saved.iter().zip(&mut solved) {
            if line.is_err() {
                *line = self.line(condition, precision, budget);
            }
        }
        Ok(solved)
    }

    fn line(
        &self,
        (name, condition): &NamedCondition,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Line> {
        let main = self.main();
        let first = hand::odds(main, self.draw, condition, budget)?;
        let mut second = None;
        if main.len() > self.draw as usize {
            second = Some(hand::odds(main, self.draw + 1, condition, budget)?);
        }
        let solve = if self.is_overview { Player::odds_among_many } else { Player::odds };
        let play = |player| solve(player, self.question(condition), precision, budget);
        let played = self.player.as_ref().map(play).transpose()?;
        Ok(Line {
            name: name.clone(),
            copies: self.copies_that_meet(condition),
            first,
            second,
            played,
        })
    }

    /// The copies that meet a condition of the form "at least one of these".
    fn copies_that_meet(&self, condition: &Condition<Group>) -> Option<usize> {
        match condition {
            Condition::Count(group, counts) if *counts == (1..=u32::MAX) => {
                Some(self.main().iter().filter(|card| group.contains(card)).count())
            }
            _ => None,
        }
    }
}
