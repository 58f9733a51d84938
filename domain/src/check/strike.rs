//! A round of attack rolls against an armour class.

use alloc::vec::Vec;

use super::d20::SIDES;
use super::modifier::{branch, reaches, roll_damage, solve_all, solve_damage};
use super::{Applied, Check, CheckError, CheckRoll, Modifier};
use crate::odds::{Bounds, Budget, Distribution, Probability, TooLarge, Weight};
use crate::range::within;
use crate::{DiceRoller, OutOfRange};

/// The attacks of one round.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The roll to hit.
    pub check: Check,
    /// The damage of each hit. A critical hit rolls its dice twice.
    pub damage: Vec<Modifier>,
    /// More damage for the first hit of the round, whose dice a critical hit also rolls twice.
    pub first_hit: Vec<Modifier>,
    /// More damage for a critical hit, rolled once.
    pub on_critical: Vec<Modifier>,
    attacks: u32,
    critical_on: u32,
}

/// How one attack lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// No damage.
    Miss,
    /// The damage.
    Hit,
    /// The damage, with twice the dice.
    Critical,
}

/// One rolled attack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swing {
    /// The roll to hit.
    pub roll: CheckRoll,
    /// How it landed.
    pub landing: Landing,
    /// What each part of the damage came to.
    pub parts: Vec<Applied>,
    /// Their sum, or 0 if that is more.
    pub damage: i64,
}

/// A rolled round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// Each attack in turn.
    pub swings: Vec<Swing>,
    /// The damage of them all.
    pub damage: i64,
}

/// A solved round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoundOdds<W> {
    /// The chance that one attack hits, critically or not.
    pub hit: Probability<W>,
    /// The chance that one attack is a critical hit.
    pub critical: Probability<W>,
    /// The damage of the whole round.
    pub damage: Distribution<W>,
}

impl Strike {
    /// The most attacks of one round.
    pub const MAX_ATTACKS: u32 = 100;

    /// One attack, which is critical on a natural 20.
    pub fn new(check: Check, damage: Vec<Modifier>) -> Self {
        Self {
            check,
            damage,
            first_hit: Vec::new(),
            on_critical: Vec::new(),
            attacks: 1,
            critical_on: SIDES,
        }
    }

    /// Sets the number of attacks.
    pub fn with_attacks(self, attacks: u32) -> Result<Self, OutOfRange> {
        within("attacks", attacks, 1..=Self::MAX_ATTACKS).map(|attacks| Self { attacks, ..self })
    }

    /// Sets the lowest face that is a critical hit, whatever the armour class.
    pub fn with_critical_on(self, face: u32) -> Result<Self, OutOfRange> {
        within("the lowest critical face", face, 2..=SIDES)
            .map(|critical_on| Self { critical_on, ..self })
    }

    /// The number of attacks.
    pub fn attacks(&self) -> u32 {
        self.attacks
    }

    /// The lowest face that is a critical hit.
    pub fn critical_on(&self) -> u32 {
        self.critical_on
    }

    /// Rolls each attack in turn: its check, and then its damage if it hits.
    pub fn roll(&self, armor_class: i64, dice: &mut impl DiceRoller) -> Result<Round, CheckError> {
        let mut round = Round { swings: Vec::new(), damage: 0 };
        for _ in 0..self.attacks {
            let roll = self.check.roll(dice)?;
            let by_total = if roll.succeeds(armor_class) { Landing::Hit } else { Landing::Miss };
            let landing = self.by_face(roll.kept.into()).unwrap_or(by_total);
            let first = round.swings.iter().all(|swing| swing.landing == Landing::Miss);
            let (parts, damage) = roll_damage(&self.parts(landing, first), dice)?;
            round.damage = round.damage.checked_add(damage).ok_or(TooLarge::Overflow)?;
            round.swings.push(Swing { roll, landing, parts, damage });
        }
        Ok(round)
    }

    /// The odds of one attack landing, and of the round's damage.
    pub fn solve<W: Weight>(
        &self,
        armor_class: i64,
        budget: &mut Budget,
    ) -> Result<RoundOdds<W>, CheckError> {
        let sum = solve_all(&self.check.modifiers, budget)?;
        let lands = |&face: &i64, budget: &mut Budget| match self.by_face(face) {
            Some(landing) => Ok(Distribution::certain(landing as i64)),
            None => reaches(face, &sum, armor_class, budget),
        };
        let landing = self.check.stance().die().then(budget, lands, |_| Bounds::ENDLESS)?;
        let mut damage = |landing, first| solve_damage::<W>(&self.parts(landing, first), budget);
        let none = Distribution::certain(0);
        let later = [none.clone(), damage(Landing::Hit, false)?, damage(Landing::Critical, false)?];
        let first = [damage(Landing::Hit, true)?, damage(Landing::Critical, true)?];
        let one = branch(&landing, &later, budget)?;

        let round = if self.first_hit.is_empty() {
            one.repeated(self.attacks.into(), budget)?
        } else {
            // From the last attack back: the damage still to come, before any hit and after one.
            let (mut before, mut after) = (none.clone(), none);
            for _ in 0..self.attacks {
                let next = [before, first[0].plus(&after, budget)?, first[1].plus(&after, budget)?];
                (before, after) = (branch(&landing, &next, budget)?, after.plus(&one, budget)?);
            }
            before
        };
        Ok(RoundOdds {
            hit: landing.at_least(&(Landing::Hit as i64)),
            critical: landing.at_least(&(Landing::Critical as i64)),
            damage: round.trimmed(),
        })
    }

    /// How the attack lands, where the die alone decides.
    fn by_face(&self, face: i64) -> Option<Landing> {
        match face {
            1 => Some(Landing::Miss),
            _ => (face >= self.critical_on.into()).then_some(Landing::Critical),
        }
    }

    fn parts(&self, landing: Landing, first: bool) -> Vec<Modifier> {
        let own = self.damage.iter().chain(self.first_hit.iter().filter(|_| first));
        match landing {
            Landing::Miss => Vec::new(),
            Landing::Hit => own.cloned().collect(),
            Landing::Critical => {
                let doubled = own.map(|part| Modifier::new(&part.origin, part.amount.doubled()));
                doubled.chain(self.on_critical.iter().cloned()).collect()
            }
        }
    }
}
