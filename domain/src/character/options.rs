//! What a player picks from: species, backgrounds, classes, feats and skills.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{Ability, Feature};

named! {
    /// How large a creature is.
    Size {
        /// Like a cat.
        Tiny = "tiny",
        /// Like a halfling.
        Small = "small",
        /// Like a human.
        Medium = "medium",
        /// Like a horse.
        Large = "large",
        /// Like a giant.
        Huge = "huge",
        /// Anything larger.
        Gargantuan = "gargantuan",
    }
}

/// A species, or a subspecies with all that it inherits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Species {
    /// Its name.
    pub name: String,
    /// Its size.
    pub size: Size,
    /// Its speed, in feet.
    pub speed: u32,
    /// The names of the species that it inherits from, nearest first.
    pub ancestors: Vec<String>,
    /// Its traits.
    pub features: Vec<Feature>,
}

/// What a character did before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Background {
    /// Its name.
    pub name: String,
    /// What it gives.
    pub features: Vec<Feature>,
}

/// A class and its table of levels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// Its name.
    pub name: String,
    /// The sides of its hit die.
    pub hit_die: u32,
    /// The abilities that it relies on most.
    pub primary_abilities: Vec<Ability>,
    /// What it gives from the start, such as proficiencies.
    pub features: Vec<Feature>,
    /// Its levels, from 1.
    pub levels: Vec<Level>,
    /// What it asks and gives as one of several classes.
    pub multiclass: Multiclass,
}

/// What a class asks and gives as one of several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Multiclass {
    /// What must all hold.
    pub needs: Vec<Prerequisite>,
    /// What it gives from the start in the place of its own features, if it is not the first class.
    pub features: Vec<Feature>,
    /// How many of its levels make one level as a caster. Without it, its slots stand apart.
    pub levels_per_caster_level: Option<u32>,
}

/// At least one of some abilities has to have this score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prerequisite {
    /// The abilities.
    pub abilities: Vec<Ability>,
    /// The least score.
    pub score: i64,
}

/// A branch of a class.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subclass {
    /// Its name.
    pub name: String,
    /// The name of its class.
    pub class: String,
    /// What it gives, each from its own level in the class.
    pub features: Vec<Feature>,
}

/// What a character may take in the place of a level's increase of abilities.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feat {
    /// Its name.
    pub name: String,
    /// What must all hold.
    pub needs: Vec<Prerequisite>,
    /// What it gives.
    pub features: Vec<Feature>,
}

/// One row of a class's table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The proficiency bonus.
    pub proficiency_bonus: i64,
    /// What it brings. A name that ends in brackets replaces earlier ones with the same stem.
    pub features: Vec<Feature>,
    /// The spell slots of each spell level, from 1.
    pub spell_slots: Vec<u32>,
}

/// A skill.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skill {
    /// What features call it.
    pub id: String,
    /// What the sheet calls it.
    pub name: String,
    /// The ability that it uses.
    pub ability: Ability,
}

impl Species {
    /// A species with no traits yet.
    pub fn new(name: &str, size: Size, speed: u32) -> Self {
        Self { name: name.into(), size, speed, ancestors: Vec::new(), features: Vec::new() }
    }
}

impl Background {
    /// A background with these features.
    pub fn new(name: &str, features: Vec<Feature>) -> Self {
        Self { name: name.into(), features }
    }
}

impl Class {
    /// A class that gives nothing but its levels.
    pub fn new(name: &str, hit_die: u32, levels: Vec<Level>) -> Self {
        Self {
            name: name.into(),
            hit_die,
            primary_abilities: Vec::new(),
            features: Vec::new(),
            levels,
            multiclass: Multiclass::default(),
        }
    }
}

impl Prerequisite {
    /// This score in one of these abilities.
    pub fn new(abilities: Vec<Ability>, score: i64) -> Self {
        Self { abilities, score }
    }
}

impl fmt::Display for Prerequisite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.abilities.iter().map(|ability| ability.name()).collect();
        write!(f, "{} {}", names.join(" or "), self.score)
    }
}

impl Subclass {
    /// A subclass of the class with this name.
    pub fn new(name: &str, class: &str, features: Vec<Feature>) -> Self {
        Self { name: name.into(), class: class.into(), features }
    }
}

impl Feat {
    /// A feat that anyone may take.
    pub fn new(name: &str, features: Vec<Feature>) -> Self {
        Self { name: name.into(), needs: Vec::new(), features }
    }
}

impl Level {
    /// A level that brings no feature.
    pub fn new(proficiency_bonus: i64) -> Self {
        Self { proficiency_bonus, features: Vec::new(), spell_slots: Vec::new() }
    }
}

impl Skill {
    /// A skill.
    pub fn new(id: &str, name: &str, ability: Ability) -> Self {
        Self { id: id.into(), name: name.into(), ability }
    }
}
