//! Attacks that are all alike, with their damage.

use alloc::string::String;
use alloc::vec::Vec;

use super::d20::SIDES;
use super::{Check, Modifier};
use crate::OutOfRange;
use crate::range::within;

/// The attacks of one round, or those of a [`Routine`](super::Routine) that are alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// What they are made with, if anything is known.
    pub name: String,
    /// The roll to hit.
    pub check: Check,
    /// The damage of each hit. A critical hit rolls its dice twice.
    pub damage: Vec<Modifier>,
    /// More damage for the first hit of the round, whose dice a critical hit also rolls twice.
    pub first_hit: Vec<Modifier>,
    /// More damage for a critical hit, rolled once.
    pub on_critical: Vec<Modifier>,
    /// More damage that these attacks share with any others of the round that have it too.
    pub riders: Vec<Rider>,
    attacks: u32,
    critical_on: u32,
}

/// More damage for the first hits of a round, among the attacks that can deal it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rider {
    /// Where it comes from, by which the attacks of a round know it for the same one.
    pub origin: String,
    /// What it adds to the first such hit, to the second, and so on.
    pub hits: Vec<Modifier>,
    /// Whether a critical hit rolls its dice twice.
    pub is_doubled: bool,
    /// Whether it takes the place of the first part of the damage, which is the weapon's dice.
    pub replaces_first_part: bool,
}

impl Rider {
    /// One whose dice a critical hit rolls twice.
    pub fn new(origin: &str, hits: Vec<Modifier>) -> Self {
        Self { origin: origin.into(), hits, is_doubled: true, replaces_first_part: false }
    }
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

impl Strike {
    /// The most attacks of one round.
    pub const MAX_ATTACKS: u32 = 100;

    /// One attack, which is critical on a natural 20.
    pub fn new(check: Check, damage: Vec<Modifier>) -> Self {
        Self {
            name: String::new(),
            check,
            damage,
            first_hit: Vec::new(),
            on_critical: Vec::new(),
            riders: Vec::new(),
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

    /// How the attack lands, where the die alone decides.
    pub(super) fn by_face(&self, face: i64) -> Option<Landing> {
        if face == 1 {
            Some(Landing::Miss)
        } else if face >= self.critical_on.into() {
            Some(Landing::Critical)
        } else {
            None
        }
    }
}
