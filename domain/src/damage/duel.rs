//! Two fighters striking in turn until one falls.
//!
//! A fighter's hits do not depend on the wounds that they have taken. So a duel need not be solved
//! over pairs of hit points: each fighter's hits to kill are solved apart, and turned into the turn
//! on which they would strike the last blow. The duel ends on the earlier of the two turns, and
//! whether that is odd or even says who won.

use alloc::vec::Vec;

use super::{Damage, Hit, HitPoints, RuleError, Wound};
use crate::odds::{Bounds, Budget, Distribution, Probability, TooLarge, Weight};
use crate::{CritSource, DiceRoller, Trace};

/// One of the two fighters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Strikes on odd turns.
    First,
    /// Strikes on even turns.
    Second,
}

impl Side {
    /// The other fighter.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The turn of this fighter's hit of that number. Both count from 1.
    fn turn_of_hit(self, hit: i64) -> i64 {
        match self {
            Self::First => 2 * hit - 1,
            Self::Second => 2 * hit,
        }
    }

    /// The fighter who strikes on this turn. Nobody does on turn 0, where a draw ends.
    fn striking_on(turn: i64) -> Option<Self> {
        match turn {
            ..=0 => None,
            _ if turn % 2 == 1 => Some(Self::First),
            _ => Some(Self::Second),
        }
    }
}

/// A fight in which a turn is one attack. If neither can hurt the other, it is a draw at once.
#[derive(Clone, Debug)]
pub struct Duel {
    first: Attacks,
    second: Attacks,
}

/// One fighter's hit, and the hit points of the other, which it has to take.
#[derive(Clone, Debug)]
struct Attacks {
    hit: Hit,
    target_hp: HitPoints,
}

/// [`Attacks`] with the hit solved.
struct SolvedAttacks<W> {
    damage: Damage<W>,
    target_hp: u64,
}

/// The odds of the number of hits that a fighter needs, or `None` if they cannot kill.
type HitsToKill<W> = Option<Distribution<W>>;

/// One attack of a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who struck.
    pub attacker: Side,
    /// What it did to the other.
    pub wound: Wound,
}

/// The odds of a duel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DuelOdds<W> {
    /// The first fighter wins.
    pub first_wins: Probability<W>,
    /// The second fighter wins.
    pub second_wins: Probability<W>,
    /// Neither can hurt the other.
    pub draw: Probability<W>,
    /// The number of turns, 0 for a draw.
    pub length: Distribution<W>,
}

impl Duel {
    /// A duel that is expected to last longer than this many turns is not played.
    pub const MAX_TURNS: u64 = 1_000_000;

    /// Each fighter is their hit on the other, and their own hit points.
    pub fn new(first: (Hit, HitPoints), second: (Hit, HitPoints)) -> Self {
        let (first_hit, first_hp) = first;
        let (second_hit, second_hp) = second;
        Self {
            first: Attacks { hit: first_hit, target_hp: second_hp },
            second: Attacks { hit: second_hit, target_hp: first_hp },
        }
    }

    /// Plays the fight and returns the winner, or `None` for a draw.
    pub fn play<C: CritSource + DiceRoller>(
        &self,
        chance: &mut C,
        budget: &mut Budget,
        trace: &mut impl Trace<Turn>,
    ) -> Result<Option<Side>, RuleError> {
        // Only the odds can tell that a fight would never end, or not for too long.
        let first = self.first.solve::<f64>(budget)?;
        let second = self.second.solve::<f64>(budget)?;
        if !first.damage.can_hurt() && !second.damage.can_hurt() {
            return Ok(None);
        }
        let usual_turns = 2.0 * first.usual_hits().min(second.usual_hits());
        if usual_turns > Self::MAX_TURNS as f64 {
            return Err(RuleError::LongDuel { limit: Self::MAX_TURNS });
        }

        let mut first_hp = self.second.target_hp;
        let mut second_hp = self.first.target_hp;
        let mut attacker = Side::First;
        loop {
            let (hit, target_hp) = match attacker {
                Side::First => (&self.first.hit, &mut second_hp),
                Side::Second => (&self.second.hit, &mut first_hp),
            };
            let wound = target_hp.lose(hit.roll(chance)?);
            trace.record(|| Turn { attacker, wound });
            match wound.survivor() {
                Some(left) => *target_hp = left,
                None => return Ok(Some(attacker)),
            }
            attacker = attacker.opponent();
        }
    }

    /// Solves the fight. Each fighter's hits to kill are independent, and the first wins ties.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<DuelOdds<W>, RuleError> {
        let first = self.first.solve::<W>(budget)?;
        let second = self.second.solve::<W>(budget)?;
        let (first_hits, second_hits) = if first.pace() >= second.pace() {
            hits_to_kill(&first, &second, budget)?
        } else {
            let (second_hits, first_hits) = hits_to_kill(&second, &first, budget)?;
            (first_hits, second_hits)
        };
        let first_can_kill = first_hits.is_some();
        let second_can_kill = second_hits.is_some();
        let length = length(first_hits, second_hits);

        let wins = |side: Side| {
            let mut wins = length.probability(|&turn| Side::striking_on(turn) == Some(side));
            let can_kill = |side| match side {
                Side::First => first_can_kill,
                Side::Second => second_can_kill,
            };
            // What was cut off belongs to whoever can still kill.
            if length.tail.is_some() {
                wins.possible = can_kill(side);
                wins.certain = can_kill(side) && !can_kill(side.opponent());
            }
            wins
        };
        Ok(DuelOdds {
            first_wins: wins(Side::First),
            second_wins: wins(Side::Second),
            draw: length.probability(|&turns| turns == 0),
            length,
        })
    }
}

impl Attacks {
    fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<SolvedAttacks<W>, RuleError> {
        Ok(SolvedAttacks { damage: self.hit.solve(budget)?, target_hp: self.target_hp.get() })
    }
}

impl<W: Weight> SolvedAttacks<W> {
    /// The share of the target's hit points that a hit takes on average.
    fn pace(&self) -> f64 {
        self.damage.odds().mean() / self.target_hp as f64
    }

    /// Roughly how many hits a kill takes.
    fn usual_hits(&self) -> f64 {
        self.target_hp as f64 / self.damage.odds().mean()
    }
}

/// The hits to kill of the faster fighter and of the slower. No duel outlasts either's, so each is
/// solved only as far as the other can go, and a hopelessly weak fighter costs little.
fn hits_to_kill<W: Weight>(
    faster: &SolvedAttacks<W>,
    slower: &SolvedAttacks<W>,
    budget: &mut Budget,
) -> Result<(HitsToKill<W>, HitsToKill<W>), TooLarge> {
    let horizon = slower.damage.odds().most_hits(slower.target_hp);
    let faster_hits = faster.damage.odds().hits_to_kill(faster.target_hp, horizon, budget)?;
    let horizon = faster_hits.as_ref().and_then(|hits| hits.values.last()).map(|&last| last as u64);
    let slower_hits = slower.damage.odds().hits_to_kill(slower.target_hp, horizon, budget)?;
    Ok((faster_hits, slower_hits))
}

/// The odds of the turn on which the duel ends.
fn length<W: Weight>(first_hits: HitsToKill<W>, second_hits: HitsToKill<W>) -> Distribution<W> {
    let first = first_hits.map(|hits| hits.map_rising(|hit| Side::First.turn_of_hit(hit)));
    let second = second_hits.map(|hits| hits.map_rising(|hit| Side::Second.turn_of_hit(hit)));
    match (first, second) {
        (Some(first), Some(second)) => earlier(&first, &second),
        (Some(turns), None) | (None, Some(turns)) => turns,
        (None, None) => Distribution::certain(0),
    }
}

/// The earlier of two independent turns, which are never the same.
fn earlier<W: Weight>(first: &Distribution<W>, second: &Distribution<W>) -> Distribution<W> {
    let mut outcomes = winning_turns(first, second);
    outcomes.extend(winning_turns(second, first));
    let mut length = Distribution::from_weights(outcomes, first.total.times(&second.total));
    if let (Some(first), Some(second)) = (&first.tail, &second.tail) {
        let low = first.bounds.low.min(second.bounds.low);
        let high = first.bounds.high.into_iter().chain(second.bounds.high).min();
        length.add_within(Bounds { low, high }, first.weight.times(&second.weight));
    }
    length
}

/// Each turn of `winner` that can come before that of `loser`, with the weight that it does.
fn winning_turns<W: Weight>(winner: &Distribution<W>, loser: &Distribution<W>) -> Vec<(i64, W)> {
    let losers_last_turn = loser.max();
    let mut outcomes = Vec::new();
    // Going backwards keeps the weight of the loser's later turns precise where it is tiny.
    let mut later = loser.tail.as_ref().map_or(W::count(0), |tail| tail.weight.clone());
    let mut losers_turns = loser.pairs().rev().peekable();
    for (&turn, weight) in winner.pairs().rev() {
        while let Some((_, losers_weight)) = losers_turns.next_if(|&(&other, _)| other > turn) {
            later.add(losers_weight);
        }
        if losers_last_turn.is_none_or(|last| last > turn) {
            outcomes.push((turn, weight.times(&later)));
        }
    }
    outcomes
}
