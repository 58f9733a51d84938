//! Opening hands: drawn, solved exactly, and made likelier. [`odds`] counts the hand as it is dealt.
//!
//! ```
//! use std::collections::BTreeSet;
//! use oddsmith_domain::card::Passcode;
//! use oddsmith_domain::hand::{Condition, odds};
//! use oddsmith_domain::odds::Budget;
//!
//! let main = [vec![Passcode(1); 3], vec![Passcode(2); 3], vec![Passcode(3); 34]].concat();
//! let only = |passcode| BTreeSet::from([Passcode(passcode)]);
//! let both = Condition::Combo(vec![only(1), only(2)]);
//! let odds = odds(&main, 5, &both, &mut Budget::default())?;
//! assert_eq!((odds.hands, odds.of), (64470, 658008));
//! # Ok::<(), oddsmith_domain::hand::HandError>(())
//! ```

mod binomials;
mod bounds;
mod condition;
mod count;
mod error;
mod name;
mod opening;
mod optimizer;
mod parse;
#[doc(hidden)]
pub mod play;
mod question;
mod slot_group;
mod space;

pub use bounds::{Bounds, Slot};
pub use condition::{Condition, Group};
pub use count::HandOdds;
pub use error::{HandError, MAX_CARDS, MAX_COMBO};
pub use name::{Name, NameKind};
pub use opening::{draw, odds};
pub use optimizer::{Optimum, optimize};
pub use parse::{SyntaxError, parse, spell};
