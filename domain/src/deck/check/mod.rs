//! What is wrong with a legal deck: cards that it cannot use, and cards that work against it.
//!
//! No duel is played. `supply` works out which cards can ever reach the field and which abilities
//! can ever be used, if every draw goes well and the opponent obliges. What is left over is dead.

mod finding;
mod garnets;
mod locks;
mod materials;
mod supply;

pub use finding::{Finding, FindingKind, Lack};
pub use supply::{Supply, Way};
