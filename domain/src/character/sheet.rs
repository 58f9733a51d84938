//! A character's numbers, each with its origin.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{Ability, Size, Skill};
use crate::check::{Check, Defenses, Strike};

/// All that follows from a character's choices.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// The level.
    pub level: u32,
    /// The size.
    pub size: Size,
    /// The proficiency bonus, from the class's table.
    pub proficiency_bonus: i64,
    /// The abilities, in the order of [`Ability::ALL`].
    pub abilities: Vec<AbilityLine>,
    /// The hit points.
    pub hp: Figure,
    /// The armour class.
    pub armor_class: Figure,
    /// The speed, in feet.
    pub speed: Figure,
    /// The roll of initiative.
    pub initiative: RollLine,
    /// Every skill of the game.
    pub skills: Vec<SkillLine>,
    /// The weapons carried.
    pub weapons: Vec<WeaponLine>,
    /// The figures of spells, for one who casts them.
    pub casting: Option<Casting>,
    /// Every feature, applied or not.
    pub features: Vec<FeatureLine>,
    /// What the player has yet to choose.
    pub open_choices: Vec<OpenChoice>,
    /// A round without a weapon.
    pub unarmed: WeaponLine,
    /// The types of damage that the character takes less of.
    pub defenses: Defenses,
    /// The features that depend on the moment, and are in none of these numbers.
    pub switches: Vec<SwitchLine>,
    /// The figures of spells for other classes, which cast with another ability from the same slots.
    pub other_castings: Vec<Casting>,
}

/// A feature that is used by turning a switch on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SwitchLine {
    /// The switch, which may turn on other features too.
    pub switch: String,
    /// The feature's name.
    pub name: String,
    /// Whether each use spends a spell slot.
    pub spends_slot: bool,
    /// Whether a further use is for a further hit.
    pub is_repeatable: bool,
    /// What it does, in words and with the sheet's figures. A slot is taken to be of level 1.
    pub summary: String,
}

/// A number and the parts that add up to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// The sum.
    pub value: i64,
    /// Its parts.
    pub parts: Vec<Part>,
}

/// One part of a [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Where it comes from.
    pub origin: String,
    /// What it adds.
    pub value: i64,
}

/// One ability.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AbilityLine {
    /// Which.
    pub ability: Ability,
    /// Its score.
    pub score: Figure,
    /// What the score adds to a roll.
    pub modifier: i64,
    /// A check with no skill.
    pub check: RollLine,
    /// Its saving throw.
    pub save: RollLine,
}

/// A d20 roll, ready to be made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RollLine {
    /// Its modifiers and sources of advantage.
    pub check: Check,
    /// Whether it has the proficiency bonus.
    pub proficient: bool,
    /// Whether it has that bonus twice.
    pub expertise: bool,
}

/// One skill.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkillLine {
    /// Which.
    pub skill: Skill,
    /// Its check.
    pub roll: RollLine,
}

/// One weapon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponLine {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// A round with it.
    pub strike: Strike,
    /// A round with it in both hands, if it is versatile.
    pub two_handed: Option<Strike>,
}

/// The figures of spells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Casting {
    /// The ability that they use.
    pub ability: Ability,
    /// The DC of saving throws against them.
    pub save_dc: Figure,
    /// The bonus of their attack rolls.
    pub attack: Figure,
    /// The slots of each spell level, from 1.
    pub slots: Vec<u32>,
}

/// One feature, and whether the numbers hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeatureLine {
    /// Its name.
    pub name: String,
    /// The species, background, class, subclass or feat that gives it.
    pub from: String,
    /// The level that brings it.
    pub level: u32,
    /// Whether the numbers hold it.
    pub status: Status,
    /// The mechanisms that it needs and the engine lacks.
    pub lacking: Vec<String>,
}

named! {
    /// Whether a sheet's numbers hold a feature.
    #[non_exhaustive]
    Status {
        /// They do.
        Applied = "applied",
        /// They hold a part; the rest needs a mechanism that the engine lacks.
        Partly = "partly-applied",
        /// Its conditions do not hold.
        Inactive = "inactive",
        /// It is only named.
        Named = "named-only",
        /// It depends on the moment, and is used by turning its switch on.
        Switched = "switch",
    }
}

named! {
    /// A kind of choice.
    #[non_exhaustive]
    Offer {
        /// A point for an ability.
        Increase = "increase",
        /// Proficiency in a skill.
        Skill = "skill",
        /// Expertise in a skill.
        Expertise = "expertise",
        /// One feature among several.
        Option = "option",
        /// What to carry.
        Equipment = "equipment",
        /// A branch of a class.
        Subclass = "subclass",
        /// A feat.
        Feat = "feat",
    }
}

/// A choice that is the player's to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenChoice {
    /// Its kind.
    pub kind: Offer,
    /// What offers it.
    pub origin: String,
    /// How many picks there are.
    pub count: u32,
    /// The most picks of one thing.
    pub most: u32,
    /// What can be picked, or nothing where anything of its kind can.
    pub from: Vec<String>,
}

impl Sheet {
    /// The line of one ability.
    pub fn ability(&self, ability: Ability) -> &AbilityLine {
        &self.abilities[ability as usize]
    }
}

impl Figure {
    pub(super) fn add(&mut self, origin: impl Into<String>, value: i64) {
        self.value = self.value.saturating_add(value);
        self.parts.push(Part { origin: origin.into(), value });
    }

    pub(super) fn with(mut self, origin: impl Into<String>, value: i64) -> Self {
        self.add(origin, value);
        self
    }
}

impl fmt::Display for OpenChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.from.join(", ");
        match self.kind {
            Offer::Equipment => f.write_str("nothing is carried"),
            Offer::Subclass => write!(f, "a subclass of {from}"),
            Offer::Increase => {
                write!(f, "+{} among {from}", self.count)?;
                if self.most < self.count {
                    write!(f, ", at most +{} each", self.most)?;
                }
                Ok(())
            }
            Offer::Expertise => write!(f, "{} of the proficient skills", self.count),
            _ if from.is_empty() => write!(f, "any {}", self.count),
            _ => write!(f, "{} of {from}", self.count),
        }
    }
}
