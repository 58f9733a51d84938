//! Two fighters striking in turn until one falls.

use alloc::vec::Vec;

use super::{Hit, HitPoints, RuleError, Wound};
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
}

/// A fight in which a turn is one attack. If neither can hurt the other, it is a draw at once.
#[derive(Clone, Debug)]
pub struct Duel {
    hits: [Hit; 2],
    hp: [HitPoints; 2],
}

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
        Self { hits: [first.0, second.0], hp: [first.1, second.1] }
    }

    /// Plays the fight and returns the winner, or `None` for a draw.
    pub fn play<C: CritSource + DiceRoller>(
        &self,
        chance: &mut C,
        budget: &mut Budget,
        trace: &mut impl Trace<Turn>,
    ) -> Result<Option<Side>, RuleError> {
        let (first, second) =
            (self.hits[0].solve::<f64>(budget)?, self.hits[1].solve::<f64>(budget)?);
        if !first.can_hurt() && !second.can_hurt() {
            return Ok(None);
        }
        let rounds = |mean: f64, hp: HitPoints| hp.get() as f64 / mean;
        let rounds =
            rounds(first.odds().mean(), self.hp[1]).min(rounds(second.odds().mean(), self.hp[0]));
        if 2.0 * rounds > Self::MAX_TURNS as f64 {
            return Err(RuleError::LongDuel { limit: Self::MAX_TURNS });
        }
        let (mut hp, mut attacker) = (self.hp, Side::First);
        loop {
            let target = &mut hp[attacker.opponent() as usize];
            let wound = target.lose(self.hits[attacker as usize].roll(chance)?);
            trace.record(|| Turn { attacker, wound });
            match wound.survivor() {
                Some(left) => *target = left,
                None => return Ok(Some(attacker)),
            }
            attacker = attacker.opponent();
        }
    }

    /// Solves the fight. Each fighter's hits to kill are independent, and the first wins ties.
    pub fn solve<W: Weight>(&self, budget: &mut Budget) -> Result<DuelOdds<W>, RuleError> {
        let (first, second) = (self.hits[0].solve::<W>(budget)?, self.hits[1].solve::<W>(budget)?);
        let (first, second) = (first.odds(), second.odds());
        let (first_hp, second_hp) = (self.hp[0].get(), self.hp[1].get());
        let (first, second) = if first.mean() / second_hp as f64 >= second.mean() / first_hp as f64
        {
            race((first, second_hp), (second, first_hp), budget)?.into()
        } else {
            let [second, first] = race((second, first_hp), (first, second_hp), budget)?;
            (first, second)
        };
        let (first_can, second_can) = (first.is_some(), second.is_some());
        let first = first.map(|hits| hits.map_rising(|hits| 2 * hits - 1));
        let second = second.map(|hits| hits.map_rising(|hits| 2 * hits));
        let length = match (first, second) {
            (Some(first), Some(second)) => earlier(&first, &second),
            (first, second) => first.or(second).unwrap_or_else(|| Distribution::certain(0)),
        };
        let wins = |parity, can: bool, other_can: bool| {
            let mut wins = length.probability(|&turns| turns > 0 && turns % 2 == parity);
            // What was cut off belongs to whoever can still kill.
            if length.tail.is_some() {
                (wins.possible, wins.certain) = (can, can && !other_can);
            }
            wins
        };
        Ok(DuelOdds {
            first_wins: wins(1, first_can, second_can),
            second_wins: wins(0, second_can, first_can),
            draw: length.probability(|&turns| turns == 0),
            length,
        })
    }
}

/// Both fighters' hits to kill. No duel outlasts the faster one's, so the other is solved only
/// that far, however weak it is.
fn race<W: Weight>(
    (faster, faster_needs): (&Distribution<W>, u64),
    (slower, slower_needs): (&Distribution<W>, u64),
    budget: &mut Budget,
) -> Result<[Option<Distribution<W>>; 2], TooLarge> {
    let faster = faster.hits_to_kill(faster_needs, slower.most_hits(slower_needs), budget)?;
    let reached = faster.as_ref().and_then(|hits| hits.values.last()).map(|&hits| hits as u64);
    Ok([faster, slower.hits_to_kill(slower_needs, reached, budget)?])
}

/// The earlier of two independent turns, which are never the same.
fn earlier<W: Weight>(a: &Distribution<W>, b: &Distribution<W>) -> Distribution<W> {
    let mut outcomes = Vec::new();
    // Going backwards keeps each sum of later weights precise where it is tiny.
    for (winner, loser) in [(a, b), (b, a)] {
        let mut later = loser.tail.as_ref().map_or(W::count(0), |tail| tail.weight.clone());
        let mut losing = loser.pairs().rev().peekable();
        let latest = loser.max();
        for (&turn, weight) in winner.pairs().rev() {
            while let Some((_, weight)) = losing.next_if(|&(&other, _)| other > turn) {
                later.add(weight);
            }
            if latest.is_none_or(|latest| latest > turn) {
                outcomes.push((turn, weight.times(&later)));
            }
        }
    }
    let mut length = Distribution::from_weights(outcomes, a.total.times(&b.total));
    if let (Some(a), Some(b)) = (&a.tail, &b.tail) {
        let high = a.bounds.high.into_iter().chain(b.bounds.high).min();
        let bounds = Bounds { low: a.bounds.low.min(b.bounds.low), high };
        length.add_within(bounds, a.weight.times(&b.weight));
    }
    length
}
