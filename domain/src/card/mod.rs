//! Yu-Gi-Oh! cards as facts, and the port that supplies them.

mod ability;
mod definition;
mod facts;
mod filter;
mod finding;
mod matching;
mod opening;
mod places;
mod repository;
mod traits;
mod words;

pub use ability::{
    Ability, Action, Barred, Change, Lasts, Lock, Purpose, Reach, Requirement, Summoning, Timing,
};
pub use definition::{Card, Passcode};
pub use facts::Facts;
pub use filter::{Filter, Likeness, Material, Need};
pub use finding::{Closeness, Scope};
pub use places::{Place, Places};
pub use repository::CardRepository;
pub use traits::{Attribute, CardKind, CardType, Marker, Race, Region, Stat};
#[doc(hidden)]
pub use words::titled;
