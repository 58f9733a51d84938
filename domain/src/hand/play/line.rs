//! Playing one hand out, in the best way.

use alloc::vec::Vec;
use core::mem::take;

use super::bits::{Cards, places};
use super::position::Position;
use super::rule::{Destination, Step};
use super::solver::{Progress, Solved, Solver};
use crate::DiceRoller;
use crate::card::Passcode;

/// Chances that are nearer than this differ only by rounding.
const ROUNDING: f64 = 1e-12;

/// The most lines of one length that are followed. All of them win, so past this it is only the
/// shortest that may be missed.
const MOST_LINES: usize = 200;

/// How a hand was played.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The chance that the hand had, before anything was played.
    pub chance: f64,
    /// The plays, in order. They end once the condition is met, or no longer can be.
    pub moves: Vec<Move>,
    /// The hand after them.
    pub hand: Vec<Passcode>,
    /// Whether that meets the condition.
    pub is_met: bool,
}

/// One play, as it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Its place among the plays.
    pub play: usize,
    /// What each of its steps did.
    pub steps: Vec<Moved>,
}

/// The cards that one step moved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moved {
    /// Those that left the hand.
    pub from_hand: Vec<Passcode>,
    /// Those of the Deck that were lost or seen, and not added.
    pub from_deck: Vec<Passcode>,
    /// Those that were added to the hand.
    pub added: Vec<Passcode>,
}

impl Solver<'_, f64> {
    pub(super) fn line(&mut self, start: Position, dice: &mut impl DiceRoller) -> Solved<Line> {
        let mut position = start;
        let mut moves = Vec::new();
        loop {
            if self.of_searches_alone(position)? == 1.0 {
                let (searches, end) = self.fewest_searches(position)?;
                moves.extend(searches);
                position = end;
                break;
            }
            // Of equal plays, one that draws comes before a search that changes nothing.
            let mut playable: Vec<usize> = self.layout.playable(&position).collect();
            playable.sort_by_key(|play| self.layout.by_chance >> play & 1 == 0);
            let best =
                self.first_of_best(playable, |solver, play| solver.of_play(position, play))?;
            let Some((play, _)) = best.filter(|&(_, chance)| chance > 0.0) else { break };
            let (made, after) = self.make(position, play, dice)?;
            moves.push(made);
            position = after;
        }
        let (hand, is_met) = (self.named(position.hand), self.layout.is_met_by(position.hand));
        Ok(Line { chance: self.of_position(start)?, moves, hand, is_met })
    }

    fn make(
        &mut self,
        position: Position,
        play: usize,
        dice: &mut impl DiceRoller,
    ) -> Solved<(Move, Position)> {
        let mut position = self.starting(position, play);
        let mut steps = Vec::new();
        for (place, step) in self.layout.plays[play].steps.iter().enumerate() {
            let progress = Progress { play, step: place };
            let mut seen = 0;
            let choices = match *step {
                Step::LoseTop(count) => Vec::from([position.without(top(&position, count, dice))]),
                Step::Draw(count) => Vec::from([position.adding(top(&position, count, dice))]),
                Step::Dig { look, only, rest } => {
                    seen = top(&position, look, dice);
                    choices_of_dig(position, seen, only, rest)
                }
                _ => position.choices(step, &*self.classes_after(&position, progress)?),
            };
            let best =
                self.first_of_best(choices, |solver, it| solver.of_step(it, progress.next()))?;
            // What the play has drawn may leave it with nothing to do for this step.
            let after = best.map_or(position, |(after, _)| after);
            steps.push(self.moved(&position, &after, seen));
            position = after;
        }
        Ok((Move { play: self.layout.plays[play].place, steps }, position))
    }

    /// The shortest way to meet the condition from a position that needs no draw for it.
    fn fewest_searches(&mut self, start: Position) -> Solved<(Vec<Move>, Position)> {
        let open = start.open & !self.layout.by_chance;
        let mut lines = Vec::from([(Vec::new(), Position { open, ..start })]);
        while !lines.is_empty() {
            if let Some(met) = lines.iter().position(|(_, end)| self.layout.is_met_by(end.hand)) {
                return Ok(lines.swap_remove(met));
            }
            for (moves, position) in take(&mut lines) {
                for play in self.layout.playable(&position) {
                    for (made, after) in self.winning_ways(position, play)? {
                        if is_worth_following(&lines, after) {
                            lines.push(([&moves[..], &[made]].concat(), after));
                        }
                    }
                }
            }
        }
        Ok((Vec::new(), start))
    }

    /// The ways to make a search after which the condition can still be met.
    fn winning_ways(&mut self, position: Position, play: usize) -> Solved<Vec<(Move, Position)>> {
        let begun = Move { play: self.layout.plays[play].place, steps: Vec::new() };
        let mut ways = Vec::from([(begun, self.starting(position, play))]);
        for (place, step) in self.layout.plays[play].steps.iter().enumerate() {
            let progress = Progress { play, step: place };
            for (so_far, before) in take(&mut ways) {
                for after in before.choices(step, &*self.classes_after(&before, progress)?) {
                    if is_worth_following(&ways, after)
                        && self.of_step(after, progress.next())? == 1.0
                    {
                        let mut made = so_far.clone();
                        made.steps.push(self.moved(&before, &after, 0));
                        ways.push((made, after));
                    }
                }
            }
        }
        Ok(ways)
    }

    fn first_of_best<T: Copy>(
        &mut self,
        choices: Vec<T>,
        chance_of: impl Fn(&mut Self, T) -> Solved<f64>,
    ) -> Solved<Option<(T, f64)>> {
        let mut best: Option<(T, f64)> = None;
        for choice in choices {
            let chance = chance_of(self, choice)?;
            if best.is_none_or(|(_, so_far)| chance > so_far * (1.0 + ROUNDING)) {
                best = Some((choice, chance));
            }
        }
        Ok(best)
    }

    fn moved(&self, before: &Position, after: &Position, seen: Cards) -> Moved {
        let lost = before.whole_deck() & !after.whole_deck();
        Moved {
            from_hand: self.named(before.hand & !after.hand),
            from_deck: self.named((lost | seen) & !after.hand),
            added: self.named(after.hand & !before.hand),
        }
    }

    fn named(&self, cards: Cards) -> Vec<Passcode> {
        places(cards).map(|place| self.layout.cards[place]).collect()
    }
}

fn is_worth_following<T>(lines: &[(T, Position)], end: Position) -> bool {
    lines.len() < MOST_LINES && lines.iter().all(|(_, known)| *known != end)
}

/// The top cards of the Deck, with one die for each.
fn top(position: &Position, count: u8, dice: &mut impl DiceRoller) -> Cards {
    let mut left: Vec<usize> = places(position.deck).collect();
    let count = left.len().min(count.into());
    (0..count).fold(0, |top, _| top | 1 << left.remove(dice.roll(left.len() as u32) as usize - 1))
}

fn choices_of_dig(
    position: Position,
    seen: Cards,
    only: Option<Cards>,
    rest: Destination,
) -> Vec<Position> {
    let cards = places(seen & only.unwrap_or(Cards::MAX)).map(|place| 1 << place);
    let nothing = only.map(|_| 0);
    cards.chain(nothing).map(|taken| position.after_dig(seen, taken, rest)).collect()
}
