//! Characters: from names to a sheet, and from a sheet to rolls.

mod choices;
mod compendium;
mod profile;
mod rolls;

pub use choices::Choices;
pub use compendium::{Compendium, find_ability};
pub use profile::{Profile, build_sheet, roll_scores};
pub use rolls::Subject;
