//! The six abilities and their scores.

use core::ops::Index;

named! {
    /// One of the six abilities.
    Ability {
        /// Might.
        Strength = "strength",
        /// Agility.
        Dexterity = "dexterity",
        /// Endurance.
        Constitution = "constitution",
        /// Reason.
        Intelligence = "intelligence",
        /// Awareness.
        Wisdom = "wisdom",
        /// Presence.
        Charisma = "charisma",
    }
}

impl Ability {
    /// Its name, as a sheet shows it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Strength => "Strength",
            Self::Dexterity => "Dexterity",
            Self::Constitution => "Constitution",
            Self::Intelligence => "Intelligence",
            Self::Wisdom => "Wisdom",
            Self::Charisma => "Charisma",
        }
    }

    /// What a score adds to a roll: 0 at 10, and 1 more for every 2 above, rounded down.
    pub const fn modifier(score: i64) -> i64 {
        score.div_euclid(2) - 5
    }
}

/// A score for each ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores([u32; 6]);

impl Scores {
    /// Scores in the order of [`Ability::ALL`].
    pub const fn new(scores: [u32; 6]) -> Self {
        Self(scores)
    }

    /// The scores in the order of [`Ability::ALL`].
    pub const fn get(self) -> [u32; 6] {
        self.0
    }
}

impl Index<Ability> for Scores {
    type Output = u32;

    fn index(&self, ability: Ability) -> &u32 {
        &self.0[ability as usize]
    }
}
