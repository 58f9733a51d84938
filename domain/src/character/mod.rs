//! Characters: options described by data, a player's choices, and the sheet that they come to.
//!
//! ```
//! use oddsmith_domain::character::*;
//!
//! let mut dwarf = Species::new("Dwarf", Size::Medium, 25);
//! let hardy = Effect::Increase { ability: Ability::Constitution, by: 2, cap: None };
//! dwarf.features.push(Feature::new("Dwarf").with(hardy));
//! let guard = Class::new("Guard", 10, vec![Level::new(2)]);
//! let rules = Creation::new(20, "10 + dexterity".parse()?, "8 + proficiency".parse()?);
//!
//! let scores = Scores::new([15, 12, 14, 8, 10, 13]);
//! let sheet = Character::new(&rules, &dwarf, &guard, scores).sheet();
//! assert_eq!(sheet.map(|sheet| sheet.hp.value), Ok(10 + 3));
//! # Ok::<(), oddsmith_domain::expression::ExpressionError>(())
//! ```

mod ability;
mod allocation;
mod amount;
mod attacks;
mod build;
mod choices;
mod creation;
mod derived;
mod equipment;
mod error;
mod feature;
mod figures;
mod gained;
mod held;
mod left_out;
mod moment;
mod multiclass;
mod offers;
mod options;
mod rolls;
mod round;
mod sheet;
mod summary;
mod target;

pub use ability::{Ability, Scores};
pub use amount::Amount;
pub use choices::Character;
pub use creation::{Creation, Method};
pub use equipment::{Category, Equipment};
pub use error::CharacterError;
pub use feature::{AttackWith, Condition, Effect, Feature, MoreAttacks, Proficiency};
pub use left_out::{LeftOut, Reason};
pub use moment::{Prepared, ReadyCheck, Roll, Use};
pub use options::{
    Background, Class, Feat, Level, Multiclass, Prerequisite, Size, Skill, Species, Subclass,
};
pub use round::{OFF_HAND, RoundPlan};
pub use sheet::{
    AbilityLine, Casting, FeatureLine, Figure, Offer, OpenChoice, Part, RollLine, Sheet, SkillLine,
    Status, SwitchLine, WeaponLine,
};
pub use target::{Target, Weapons};
