//! Yu-Gi-Oh! cards as facts, and the port that supplies them.

mod definition;
mod facts;
mod matching;
mod repository;
mod traits;

pub use definition::{Card, Passcode};
pub use facts::{Facts, Material, Need};
pub use repository::CardRepository;
pub use traits::{Attribute, CardKind, CardType, Marker, Race, Region, Stat};
