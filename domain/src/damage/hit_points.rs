//! Hit points, and what a hit does to them.

use crate::range::{OutOfRange, within};

/// The hit points of a living target: at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HitPoints(u64);

/// What one hit did to a target's hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wound {
    /// The hit points taken, never more than the target had.
    pub lost: u64,
    /// The hit points that remain. At 0 the target is dead.
    pub left: u64,
    /// The damage beyond what it took to kill.
    pub overkill: u64,
}

impl HitPoints {
    /// The most hit points a target may have.
    pub const MAX: u64 = 1_000_000_000_000;

    /// Checks that `hp` is from 1 to [`Self::MAX`].
    pub fn new(hp: u64) -> Result<Self, OutOfRange> {
        within("hp", hp, 1..=Self::MAX).map(Self)
    }

    /// The number of hit points.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// Takes `damage`, stopping at 0.
    pub fn lose(self, damage: u64) -> Wound {
        let lost = damage.min(self.0);
        Wound { lost, left: self.0 - lost, overkill: damage - lost }
    }
}

impl Wound {
    /// The target's hit points after the hit, unless it died.
    pub(crate) fn survivor(self) -> Option<HitPoints> {
        HitPoints::new(self.left).ok()
    }
}
