//! What can be asked about the hands of one deck.

use alloc::vec::Vec;

use super::bits::{one_of, set_of};
use super::layout::Layout;
use super::line::Line;
use super::rule::Setup;
use super::share::Share;
use super::solver::Solver;
use crate::DiceRoller;
use crate::card::Passcode;
use crate::hand::binomials::Binomials;
use crate::hand::{Condition, Group, HandError};
use crate::odds::Budget;

/// The rough price of laying a deck out, in units of the budget.
const SETUP_COST: u64 = 500_000;

/// One question about the hands of a deck.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// The cards of a hand.
    pub draw: u32,
    /// A card that is never played.
    pub unplayed: Option<Passcode>,
}

/// The chance that a hand of `draw` cards can be played until it meets a condition.
pub fn odds<S: Share>(
    setup: &Setup<'_>,
    draw: u32,
    condition: &Condition<Group>,
    budget: &mut Budget,
) -> Result<S, HandError> {
    let case = Case { draw, unplayed: None };
    Ok(odds_of_each(setup, &[case], condition, budget)?.remove(0))
}

/// The same chance in several cases, which share most of their positions and so of their work.
pub fn odds_of_each<S: Share>(
    setup: &Setup<'_>,
    cases: &[Case],
    condition: &Condition<Group>,
    budget: &mut Budget,
) -> Result<Vec<S>, HandError> {
    let (layout, binomials) = lay_out(setup, condition, budget)?;
    let mut solver = Solver::new(&layout, &binomials, budget);
    let solve = |&Case { draw, unplayed }: &Case| {
        if draw as usize > setup.main.len() {
            return Err(HandError::TooFewCards(draw, setup.main.len()));
        }
        let mut opening = layout.opening(0);
        opening.open &= !unplayed.map_or(0, |card| layout.plays_of(card));
        Ok(solver.of_hands(opening, layout.every_card(), draw)?)
    };
    cases.iter().map(solve).collect()
}

/// Plays a hand of the deck in the best way for a condition, with one die for each card that
/// leaves the top of the Deck. A card that the deck lacks is no part of the hand.
pub fn best_line(
    setup: &Setup<'_>,
    hand: &[Passcode],
    condition: &Condition<Group>,
    dice: &mut impl DiceRoller,
    budget: &mut Budget,
) -> Result<Line, HandError> {
    let (layout, binomials) = lay_out(setup, condition, budget)?;
    let mut held = 0;
    for card in hand {
        held |= one_of(set_of(&layout.cards, |copy| copy == card) & !held);
    }
    Ok(Solver::new(&layout, &binomials, budget).line(layout.opening(held), dice)?)
}

fn lay_out(
    setup: &Setup<'_>,
    condition: &Condition<Group>,
    budget: &mut Budget,
) -> Result<(Layout, Binomials), HandError> {
    let layout = Layout::new(setup, condition)?;
    budget.spend(SETUP_COST + layout.question.cost)?;
    let cards = layout.cards.len() as u32;
    Ok((layout, Binomials::new(cards, cards)))
}
