//! What the two sides of a standard attack bring to it.

use crate::range::{OutOfRange, within};

/// The greatest power, bonus or protection. Damage then stays exact in a JSON number.
pub const MAX_POWER: u64 = 1_000_000_000_000;

/// The greatest resistance: all of the damage.
pub(super) const MAX_RESISTANCE: u64 = 100;

/// A weapon or a spell. One with both powers is a hybrid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weapon {
    pub(super) power: u64,
    pub(super) magic_power: u64,
    pub(super) piercing: bool,
}

impl Weapon {
    /// A weapon has each kind of damage whose power is above 0.
    pub fn new(power: u64, magic_power: u64) -> Result<Self, OutOfRange> {
        Ok(Self {
            power: within("power", power, 0..=MAX_POWER)?,
            magic_power: within("magic_power", magic_power, 0..=MAX_POWER)?,
            piercing: false,
        })
    }

    /// A quarter of its physical damage ignores armour that is not reinforced.
    #[must_use]
    pub const fn piercing(self) -> Self {
        Self { piercing: true, ..self }
    }
}

/// Absorbs a percentage of each kind of damage. The default absorbs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Armor {
    pub(super) resistance: u64,
    pub(super) magic_resistance: u64,
    pub(super) from_runes: u64,
    pub(super) reinforced: bool,
}

impl Armor {
    /// Resistances are percentages, from 0 to 100.
    pub fn new(resistance: u64, magic_resistance: u64) -> Result<Self, OutOfRange> {
        Ok(Self {
            resistance: within("resistance", resistance, 0..=MAX_RESISTANCE)?,
            magic_resistance: within("magic_resistance", magic_resistance, 0..=MAX_RESISTANCE)?,
            ..Self::default()
        })
    }

    /// Cancels piercing, and absorbs a further quarter of what other weapons get through.
    #[must_use]
    pub const fn reinforced(self) -> Self {
        Self { reinforced: true, ..self }
    }

    /// Adds the rune's magic resistance. The sum stops at 100.
    #[must_use]
    pub fn with_rune(self, rune: Rune) -> Self {
        let room = MAX_RESISTANCE - self.magic_resistance;
        Self { from_runes: (self.from_runes + rune.magic_resistance).min(room), ..self }
    }
}

/// Gives an armour magic resistance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rune {
    magic_resistance: u64,
}

impl Rune {
    /// The resistance is a percentage, from 0 to 100.
    pub fn new(magic_resistance: u64) -> Result<Self, OutOfRange> {
        within("magic_resistance", magic_resistance, 0..=MAX_RESISTANCE)
            .map(|magic_resistance| Self { magic_resistance })
    }
}

/// Absorbs a fixed amount of every attack. The default absorbs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shield {
    pub(super) protection: u64,
}

impl Shield {
    /// A shield that absorbs up to `protection`.
    pub fn new(protection: u64) -> Result<Self, OutOfRange> {
        within("protection", protection, 0..=MAX_POWER).map(|protection| Self { protection })
    }
}

/// A weapon in someone's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attacker {
    pub(super) weapon: Weapon,
    pub(super) power_bonus: i64,
    pub(super) magic_bonus: i64,
}

impl From<Weapon> for Attacker {
    fn from(weapon: Weapon) -> Self {
        Self { weapon, power_bonus: 0, magic_bonus: 0 }
    }
}

impl Attacker {
    /// Flat bonuses, added before the critical factor to each kind of damage the weapon has.
    /// A penalty never takes a power below 0.
    pub fn with_bonuses(self, power_bonus: i64, magic_bonus: i64) -> Result<Self, OutOfRange> {
        let allowed = -(MAX_POWER as i64)..=MAX_POWER as i64;
        Ok(Self {
            power_bonus: within("power_bonus", power_bonus, allowed.clone())?,
            magic_bonus: within("magic_bonus", magic_bonus, allowed)?,
            ..self
        })
    }
}

/// The target of an attack. The default is unprotected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defender {
    pub(super) armor: Armor,
    pub(super) shield: Shield,
    pub(super) invulnerable: bool,
}

impl Defender {
    /// Wears `armor`.
    #[must_use]
    pub const fn with_armor(self, armor: Armor) -> Self {
        Self { armor, ..self }
    }

    /// Carries `shield`.
    #[must_use]
    pub const fn with_shield(self, shield: Shield) -> Self {
        Self { shield, ..self }
    }

    /// Takes no damage at all.
    #[must_use]
    pub const fn invulnerable(self) -> Self {
        Self { invulnerable: true, ..self }
    }
}
