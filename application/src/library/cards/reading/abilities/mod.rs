//! Reading what a card reaches, needs and locks.
//!
//! A text is split into sentences (`sentences`), which are gathered into abilities (`reader`). The
//! patterns of the grammar mark the conditions and clauses of each (`draft`), and the cards that
//! they describe (`phrase`). Some sentences only say how often an ability is used (`limits`), or how
//! the monster is Summoned (`summoning`).
//!
//! What is not understood errs on one side: a filter takes in too many cards rather than too few,
//! and a need is left out rather than made up. So a card is not called dead for want of a pattern.

mod draft;
mod limits;
mod materials;
mod phrase;
mod plays;
mod reader;
mod sentences;
mod summoning;

pub(super) use materials::read_materials;
pub use plays::Obstacle;
pub(crate) use plays::{Plays, Way, read_plays, read_way};
pub(super) use reader::read_abilities;
