//! The effects that hold for a character, from which every number of the sheet is worked out.

use alloc::string::String;

use super::{Effect, Proficiency};

/// An effect that holds, with the player's choice in place of any offer.
pub(super) struct HeldEffect {
    /// What the sheet says that it comes from.
    pub(super) origin: String,
    pub(super) effect: Effect,
}

/// The origin of proficiency in a skill, if there is any.
pub(super) fn origin_of_training<'h>(held: &'h [HeldEffect], skill: &str) -> Option<&'h str> {
    held.iter().find_map(|HeldEffect { origin, effect }| match effect {
        Effect::Proficiency(Proficiency::Skill(id)) | Effect::Expertise(id) if id == skill => {
            Some(origin.as_str())
        }
        _ => None,
    })
}
