//! The ports through which rules ask for chance.

/// Where critical factors come from.
pub trait CritSource {
    /// Returns a whole number in `low..=high`, each equally likely. `low` is never above `high`.
    fn crit(&mut self, low: i64, high: i64) -> i64;
}

/// Where dice come from.
pub trait DiceRoller {
    /// Returns a face in `1..=sides`, each equally likely. `sides` is never 0.
    fn roll(&mut self, sides: u32) -> u32;
}
