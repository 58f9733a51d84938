//! Decks that can be played: built around related cards, each with the partners that it names.
//!
//! Cards drawn evenly from a large pool do not make a deck, because most of them are written for a
//! few other cards, which their text names in quotes. So the generator follows those quotes:
//!
//! 1. Once for a recipe, it keeps the cards that are legal and fit the plan (`pool`), and finds
//!    which of them name which (`phrases`).
//! 2. For each deck, the plan asks for one kind of card after another (`plans`). Each is drawn by a
//!    weight that favours cards tied to those already there (`pick`, `weights`), and comes with the
//!    partners that it needs (`package`), as far as the deck has room (`draft`).
//! 3. The Extra Deck is drawn last, among the monsters that the Main Deck can summon (`extra`).
//!
//! Nothing is taken back once it is in the deck. When a small pool leaves nothing to pick, the
//! generator gives up its shares of monsters and Traps, and only then the partners.

mod draft;
mod error;
mod extra;
mod generate;
mod generated;
mod package;
mod phrases;
mod pick;
mod plans;
mod pool;
mod recipe;
mod weights;

pub use error::GeneratorError;
pub use generate::Generator;
pub use generated::{Generated, Pick, Reason};
pub use recipe::{Plan, Recipe};
