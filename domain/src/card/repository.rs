//! The port that supplies cards.

use alloc::vec::Vec;

use super::{Card, Passcode};

/// Supplies cards to deck rules and generators.
pub trait CardRepository {
    /// The card that has this passcode on any of its artworks.
    fn card(&self, passcode: Passcode) -> Option<&Card>;
    /// Every card, in the order of their passcodes.
    fn cards(&self) -> Vec<&Card>;
}
