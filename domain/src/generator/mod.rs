//! Decks that a duelist would play: built around a theme, out of cards that the deck can use.
//!
//! 1. Once for a recipe, the generator keeps the cards that are legal and fit the plan (`pool`), and
//!    those that the player gave (`given`).
//! 2. Each deck has themes, which are archetypes: those asked for, those of the given cards, or one
//!    that is drawn (`theme`). Every card gets a chance of being in such a deck (`outlook`), from
//!    real lists as far as there are any, and else from its text (`guess`). Each pick moves the
//!    chances of the others, so that the deck settles on one build.
//! 3. The plan asks for one kind of card after another (`plans`, `combos`). Each is drawn by its
//!    chance (`pick`) and gets its copies (`copies`), as far as the deck has room (`draft`).
//! 4. The cards of a theme need one another, so at first they come in on trust. Each that then has a
//!    flaw (`flaws`) gets the partners that it lacks (`partners`), or is taken out (`mend`). Any
//!    other card has to suit the deck before it comes in (`suitability`).
//! 5. The Side Deck is drawn last (`side`), and each card is given its reason (`finish`).
//!
//! No tuning constant in these modules is a rule of the game. They were chosen by reading decks
//! beside real lists, and changing one changes the deck of every seed.

mod combos;
mod copies;
mod draft;
mod error;
mod finish;
mod flaws;
mod generate;
mod generated;
mod given;
mod guess;
mod lottery;
mod mend;
mod outlook;
mod partners;
mod pick;
mod plans;
mod pool;
mod recipe;
mod side;
mod sizes;
mod suitability;
mod theme;

pub use error::GeneratorError;
pub use generate::Generator;
pub use generated::{Basis, Generated, Origin, Pick, Reason};
pub use recipe::{Plan, Recipe};
