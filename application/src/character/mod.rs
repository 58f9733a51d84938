//! Characters: from names to a sheet, and from a sheet to rolls.

mod choices;
mod compendium;
mod profile;
mod rolls;
mod round;
mod switches;

pub use choices::Choices;
pub use compendium::{Compendium, find_ability};
pub use profile::{ClassLine, Profile, build_sheet, roll_scores};
pub use rolls::Subject;
pub use round::RoundChoices;
pub use switches::{Ready, Switches};
