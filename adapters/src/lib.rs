//! Everything of oddsmith that touches the outside: seeded chance, files and reports.

pub mod arguments;
pub mod content;
pub mod files;
pub mod report;
mod rng;

pub use rng::SeededChance;
