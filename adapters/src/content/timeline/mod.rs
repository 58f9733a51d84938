//! Invincibility frames: their rules as content, and scenarios.

mod rules;
mod scenario;
mod vary;

pub use rules::{GameProfile, ImmunityRules};
pub use scenario::{ScenarioFile, ScenarioReader};
