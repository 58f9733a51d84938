//! A round of attack rolls against an armour class, which may mix weapons.
//!
//! Attacks are independent but for what a round has only once: the damage of a first hit, riders,
//! and turning a miss into a hit (`spent`). Rolling carries that from one attack to the next, and
//! solving follows each way in which it can be spent (`odds`).

mod odds;
mod spent;

use alloc::vec::Vec;

pub use self::odds::{RoundOdds, StrikeChances};
use self::spent::Spent;
use super::defenses::Taken;
use super::modifier::DiceLeft;
use super::{Adjusted, Applied, CheckError, CheckRoll, Defenses, Knack, Landing, Strike};
use crate::DiceRoller;
use crate::odds::{Budget, TooLarge, Weight};

/// The attacks of a round in order, and what their target takes less or more of.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Routine {
    /// The attacks. Only the round's first hit gets the `first_hit` of its strike.
    pub strikes: Vec<Strike>,
    /// The target's defences.
    pub defenses: Defenses,
}

/// One rolled attack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swing {
    /// The place of its strike in the routine.
    pub strike: usize,
    /// The roll to hit.
    pub roll: CheckRoll,
    /// How it landed.
    pub landing: Landing,
    /// What each part of the damage came to.
    pub parts: Vec<Applied>,
    /// What defences made of them.
    pub adjusted: Vec<Adjusted>,
    /// The damage dealt, which is never below 0.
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

impl Routine {
    /// These attacks, against a target with no defences.
    pub fn new(strikes: Vec<Strike>) -> Self {
        Self { strikes, defenses: Defenses::default() }
    }

    /// Rolls each attack in turn: its check, and then its damage if it hits.
    pub fn roll(&self, armor_class: i64, dice: &mut impl DiceRoller) -> Result<Round, CheckError> {
        roll(&self.strikes, &self.defenses, armor_class, dice)
    }

    /// The odds of each strike's attacks landing, and of the round's damage.
    pub fn solve<W: Weight>(
        &self,
        armor_class: i64,
        budget: &mut Budget,
    ) -> Result<RoundOdds<W>, CheckError> {
        odds::solve(&self.strikes, &self.defenses, armor_class, budget)
    }
}

impl Strike {
    /// Rolls each attack in turn: its check, and then its damage if it hits.
    pub fn roll(&self, armor_class: i64, dice: &mut impl DiceRoller) -> Result<Round, CheckError> {
        roll(core::slice::from_ref(self), &Defenses::default(), armor_class, dice)
    }

    /// The odds of one attack landing, and of the round's damage.
    pub fn solve<W: Weight>(
        &self,
        armor_class: i64,
        budget: &mut Budget,
    ) -> Result<RoundOdds<W>, CheckError> {
        odds::solve(core::slice::from_ref(self), &Defenses::default(), armor_class, budget)
    }
}

fn roll(
    strikes: &[Strike],
    defenses: &Defenses,
    armor_class: i64,
    dice: &mut impl DiceRoller,
) -> Result<Round, CheckError> {
    let mut round = Round { swings: Vec::new(), damage: 0 };
    let mut spent = Spent::default();
    let dice_left = &mut DiceLeft::new();
    for (place, strike) in strikes.iter().enumerate() {
        for _ in 0..strike.attacks() {
            let mut roll = strike.check.roll_once(dice, dice_left)?;
            let by_total = if roll.succeeds(armor_class) { Landing::Hit } else { Landing::Miss };
            let as_rolled = strike.by_face(roll.kept.into()).unwrap_or(by_total);
            let landing = spent.landing(strike, as_rolled);
            if landing != as_rolled {
                roll.changes.push(strike.check.knacks().changed(
                    Knack::TurnFailure,
                    roll.kept,
                    roll.kept,
                ));
            }
            let Taken { parts, adjusted, damage } =
                defenses.roll(&spent.parts(strike, landing), 1, dice, dice_left)?;
            spent = spent.after(strike, as_rolled);
            round.damage = round.damage.checked_add(damage).ok_or(TooLarge::Overflow)?;
            round.swings.push(Swing { strike: place, roll, landing, parts, adjusted, damage });
        }
    }
    Ok(round)
}
