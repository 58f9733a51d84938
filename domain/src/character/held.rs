//! The effects that hold for a character, from which every number of the sheet is worked out.

use alloc::string::String;
use alloc::vec::Vec;

use super::gained::GainedFeature;
use super::{Effect, Proficiency};

/// An effect that holds, with the player's choice in place of any offer.
#[derive(Clone)]
pub(super) struct HeldEffect<'a> {
    /// What the sheet says that it comes from.
    pub(super) origin: String,
    pub(super) effect: Effect,
    pub(super) source: GainedFeature<'a>,
    /// The level of each spell slot that is spent on it, or a single 1 if none is.
    pub(super) slots: Vec<u32>,
}

/// The effects of a feature, on which these slots are spent.
pub(super) fn effects_of<'a>(source: GainedFeature<'a>, slots: &[u32]) -> Vec<HeldEffect<'a>> {
    let slots = if slots.is_empty() { &[1] } else { slots };
    let held = |effect: &Effect| HeldEffect {
        origin: source.origin(),
        effect: effect.clone(),
        source,
        slots: slots.into(),
    };
    source.feature.effects.iter().map(held).collect()
}

/// The origin of proficiency in a skill, if there is any.
pub(super) fn origin_of_training<'h>(held: &'h [HeldEffect<'_>], skill: &str) -> Option<&'h str> {
    held.iter().find_map(|HeldEffect { origin, effect, .. }| match effect {
        Effect::Proficiency(Proficiency::Skill(id)) | Effect::Expertise(id) if id == skill => {
            Some(origin.as_str())
        }
        _ => None,
    })
}
