//! Drawing a hand from a prepared deck, and solving its odds.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::counted;
use oddsmith_domain::hand::{self, Condition, Group, HandError, HandOdds};
use oddsmith_domain::odds::Budget;

use crate::library::decks::DeckView;
use crate::{Result, Solver};

/// A condition on groups of cards, with what it is called.
pub(super) type NamedCondition = (String, Condition<Group>);

/// A deck after any swaps, and the conditions asked of it.
#[non_exhaustive]
pub struct PreparedDeck {
    /// The deck. Each of its Main Deck's passcodes is that of a card's first artwork.
    pub view: DeckView,
    /// The cards of a hand.
    pub draw: u32,
    /// The conditions, each with its name or text.
    pub wants: Vec<(String, Condition<Group>)>,
    /// What players ask first: the roles, and what is saved with the deck.
    pub(super) usual: Vec<NamedCondition>,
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
}

impl PreparedDeck {
    /// Draws a hand, and says whether it meets each condition.
    pub fn draw_hand(&self, dice: &mut impl DiceRoller) -> Result<(Vec<Passcode>, Vec<bool>)> {
        let drawn = hand::draw(self.main(), self.draw, dice)?;
        let mut met = Vec::new();
        for (_, condition) in &self.wants {
            // A deck of just these cards has one hand, so counting its hands tests that one. This
            // is part of a roll, for which no caller sets a budget.
            let odds = hand::odds(&drawn, self.draw, condition, &mut Budget::default())?;
            met.push(odds.hands > 0);
        }
        Ok((drawn, met))
    }

    /// The odds of each condition, or without any, of each role, saved term and card.
    ///
    /// They share the solver's budget. Hands are counted, so the odds are exact at any precision.
    pub fn odds(&self, solver: &Solver) -> Result<Vec<Line>> {
        if self.draw as usize > self.main().len() {
            return Err(HandError::TooFewCards(self.draw, self.main().len()).into());
        }
        let asked = if self.wants.is_empty() { self.overview() } else { self.wants.clone() };
        let mut budget = solver.budget.clone();
        let mut lines = Vec::new();
        for (name, condition) in asked {
            lines.push(self.line(name, &condition, &mut budget)?);
        }
        Ok(lines)
    }

    fn main(&self) -> &[Passcode] {
        &self.view.record.deck.main
    }

    /// The usual conditions, and then one for each card.
    fn overview(&self) -> Vec<NamedCondition> {
        let mut conditions = self.usual.clone();
        for (card, _) in counted(self.main().iter().copied()) {
            conditions.push((self.view.name_of(card), Condition::any_of([card].into())));
        }
        conditions
    }

    fn line(
        &self,
        name: String,
        condition: &Condition<Group>,
        budget: &mut Budget,
    ) -> Result<Line> {
        let main = self.main();
        let first = hand::odds(main, self.draw, condition, budget)?;
        let mut second = None;
        if main.len() > self.draw as usize {
            second = Some(hand::odds(main, self.draw + 1, condition, budget)?);
        }
        Ok(Line { name, copies: self.copies_that_meet(condition), first, second })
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
