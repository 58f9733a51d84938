//! d20 checks, attack rolls and saving throws: a die, its modifiers and a threshold.
//!
//! ```
//! use oddsmith_domain::check::{Check, Modifier};
//! use oddsmith_domain::odds::Budget;
//!
//! let dexterity = Modifier::new("Dexterity", 5);
//! let check = Check::default().with_modifier(dexterity).with_advantage("help");
//! let total = check.solve::<f64>(&mut Budget::default())?;
//! assert!((total.at_least(&15).to_f64() - 0.7975).abs() < 1e-12);
//! # Ok::<(), oddsmith_domain::check::CheckError>(())
//! ```

mod cases;
mod d20;
mod defenses;
mod difficulty;
mod knack;
mod modifier;
mod routine;
mod save;
mod strike;

pub use d20::{Check, CheckRoll, Stance};
pub use defenses::{Adjusted, Defenses};
pub use difficulty::{DifficultyScale, NotIncreasing, Tier};
pub use knack::{Changed, Knack};
pub use modifier::{Applied, CheckError, Modifier};
pub use routine::{Round, RoundOdds, Routine, StrikeChances, Swing};
pub use save::{SaveOdds, SaveRoll, SavingThrow};
pub use strike::{Landing, Rider, Strike};
