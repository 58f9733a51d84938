//! Reading files as people really save them, and writing them whole or not at all.

pub mod banlists;
mod baseline;
#[cfg(feature = "library")]
pub mod cards;
mod character;
pub mod decks;
pub(crate) mod document;
pub(crate) mod fields;
mod input;
pub mod strategies;
pub(crate) mod table;
pub(crate) mod text;
mod write;

pub use baseline::Baseline;
pub use character::CharacterFile;
pub use input::InputFile;
pub use text::TextFile;
pub use write::write_whole;
