//! What is wrong with a legal deck: cards that it cannot use, and cards that work against it.
//!
//! No duel is played. `supply` works out which cards can ever reach the field (`summons`) and which
//! abilities can ever be used (`needs`), if every draw goes well and the opponent obliges. What is
//! left over is `dead`.

mod dead;
mod finding;
mod garnets;
mod locks;
mod made;
mod materials;
mod needs;
mod summons;
mod supply;
mod verdict;

pub use finding::{Finding, FindingKind, Lack};
#[doc(hidden)]
pub use summons::Way;
pub use supply::Supply;
