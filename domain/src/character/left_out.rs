//! What a roll has left out.

use alloc::string::String;
use alloc::vec::Vec;

/// A feature that could have changed a roll, and did not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its name.
    pub name: String,
    /// Why not.
    pub reason: Reason,
    /// The switch that turns it on, if it has one.
    pub switch: Option<String>,
    /// The mechanisms that it needs, where that is the reason.
    pub lacking: Vec<String>,
}

named! {
    /// Why a feature did not change a roll.
    #[non_exhaustive]
    Reason {
        /// Its switch is off.
        SwitchedOff = "switched-off",
        /// Its switch is on, but it does not bear on this roll or this weapon.
        NoBearing = "no-bearing",
        /// What the character wears keeps it from working.
        Equipment = "equipment",
        /// The player has yet to make the choice that it offers.
        NotChosen = "not-chosen",
        /// It needs a mechanism that the engine lacks, or names one and has no effect.
        Unsupported = "unsupported",
    }
}

impl LeftOut {
    /// One that has no switch, and lacks no mechanism.
    pub fn new(name: &str, reason: Reason) -> Self {
        Self { name: name.into(), reason, switch: None, lacking: Vec::new() }
    }

    /// Names its switch.
    #[must_use]
    pub fn with_switch(self, switch: Option<&str>) -> Self {
        Self { switch: switch.map(String::from), ..self }
    }
}
