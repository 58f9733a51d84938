//! The content of characters, whose entries cite one another.
//!
//! The records of all its kinds are gathered first, so that `citations` can check a name whatever
//! the order in which the kinds are read. `compendium` then reads each kind with its module.

mod citations;
mod classes;
mod compendium;
mod creation;
mod doubts;
mod equipment;
mod features;
mod mechanisms;
mod species;

pub use citations::Provisional;
pub use mechanisms::Mechanism;

pub(super) use mechanisms::mechanisms;
