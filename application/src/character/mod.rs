//! Characters: from names to a sheet, and from a sheet to rolls.

mod compendium;
mod profile;

pub use compendium::{Compendium, find_ability};
pub use profile::{Choices, Profile, Subject, build_sheet, roll_scores};
