//! What a trait or a class feature does, as data.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Ability, Amount, Category};

/// A trait or a class feature. One without effects is only named.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feature {
    /// What the sheet calls it, and the origin of what it adds.
    pub name: String,
    /// What it does.
    pub effects: Vec<Effect>,
    /// What must all hold for it to apply.
    pub conditions: Vec<Condition>,
    /// The ids of mechanisms that it needs besides its effects.
    pub requires: Vec<String>,
}

/// One thing that a feature does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Changes a score.
    Increase {
        /// Which.
        ability: Ability,
        /// By how much.
        by: i64,
        /// The highest that it may bring the score to, where that is not the usual cap.
        cap: Option<i64>,
    },
    /// Lets the player raise scores.
    ChooseIncreases {
        /// The points to share out.
        points: u32,
        /// The most for one ability.
        most: u32,
        /// The abilities on offer.
        from: Vec<Ability>,
    },
    /// Adds the proficiency bonus to something.
    Proficiency(Proficiency),
    /// Lets the player choose skills to be proficient in.
    ChooseSkills {
        /// How many.
        count: u32,
        /// The ids of the skills on offer, or none for any skill.
        from: Vec<String>,
    },
    /// Gives proficiency in the skill with this id, and adds the bonus twice.
    Expertise(String),
    /// Lets the player choose so many skills, among those of their proficiency, for expertise.
    ChooseExpertise(u32),
    /// Lets the player choose one of these features.
    ChooseOne(Vec<Feature>),
    /// Adds a number or dice.
    Bonus(Target, Amount),
    /// Gives advantage.
    Advantage(Target),
    /// Gives disadvantage.
    Disadvantage(Target),
    /// Adds hit points for each level.
    HpPerLevel(Amount),
    /// Offers an armour class. The best on offer counts.
    ArmorClass(Amount),
    /// Offers a number of attacks in a round. The best on offer counts.
    Attacks(u32),
    /// Offers a lowest critical face. The best on offer counts.
    CriticalOn(u32),
    /// Adds so many of a melee weapon's dice to a critical hit.
    CriticalDice(u32),
    /// Names the ability that spells use.
    CastingAbility(Ability),
    /// Keeps the full speed in armour that is too heavy.
    Unhindered,
}

/// What a character can be proficient in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proficiency {
    /// The skill with this id.
    Skill(String),
    /// The saving throws of an ability.
    Save(Ability),
    /// A whole category of equipment.
    Category(Category),
    /// The piece of equipment with this id.
    Equipment(String),
}

/// What a bonus, an advantage or a disadvantage applies to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The checks of one ability or of all, with their skills and initiative.
    Checks(Option<Ability>),
    /// Every check without the proficiency bonus.
    UntrainedChecks,
    /// The skill with this id.
    Skill(String),
    /// The saving throws of one ability or of all.
    Saves(Option<Ability>),
    /// Initiative.
    Initiative,
    /// Attack rolls.
    Attacks(Weapons),
    /// The damage of a hit.
    Damage(Weapons),
    /// The armour class.
    ArmorClass,
    /// The speed, in feet.
    Speed,
    /// The hit points.
    Hp,
}

named! {
    /// Which weapons something applies to.
    #[non_exhaustive]
    Weapons {
        /// All of them.
        Any = "",
        /// Melee weapons.
        Melee = "melee",
        /// Ranged weapons.
        Ranged = "ranged",
        /// Melee weapons held in one hand.
        OneHanded = "one-handed",
    }
}

named! {
    /// Something that must hold for a feature to apply.
    #[non_exhaustive]
    Condition {
        /// Armour is worn.
        Armor = "armor",
        /// No armour is worn.
        NoArmor = "no armor",
        /// No heavy armour is worn.
        NoHeavyArmor = "no heavy armor",
        /// No shield is carried.
        NoShield = "no shield",
    }
}

impl Feature {
    /// A feature that is only named.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            effects: Vec::new(),
            conditions: Vec::new(),
            requires: Vec::new(),
        }
    }

    /// Adds an effect.
    #[must_use]
    pub fn with(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    /// The ids of the mechanisms that it declares, and of those that its effects use.
    pub fn mechanisms(&self) -> Vec<&str> {
        let mut all: Vec<&str> = self.requires.iter().map(String::as_str).collect();
        for effect in &self.effects {
            all.push(effect.mechanism());
            if let Effect::ChooseOne(options) = effect {
                all.extend(options.iter().flat_map(Self::mechanisms));
            }
        }
        all
    }

    /// The mechanisms that it declares and the engine lacks.
    pub fn lacking(&self) -> impl Iterator<Item = &str> {
        self.requires.iter().map(String::as_str).filter(|id| !Effect::MECHANISMS.contains(id))
    }
}

impl Effect {
    /// The ids of the mechanisms that the engine has.
    pub const MECHANISMS: &[&str] = &[
        "ability-increase",
        "ability-increase-choice",
        "advantage",
        "armor-class-formula",
        "bonus",
        "casting-ability",
        "critical-hits",
        "expertise",
        "extra-attacks",
        "feature-choice",
        "heavy-armor-speed",
        "hp-per-level",
        "proficiency",
    ];

    fn mechanism(&self) -> &'static str {
        match self {
            Self::Increase { .. } => "ability-increase",
            Self::ChooseIncreases { .. } => "ability-increase-choice",
            Self::Proficiency(_) | Self::ChooseSkills { .. } => "proficiency",
            Self::Expertise(_) | Self::ChooseExpertise(_) => "expertise",
            Self::ChooseOne(_) => "feature-choice",
            Self::Bonus(..) => "bonus",
            Self::Advantage(_) | Self::Disadvantage(_) => "advantage",
            Self::HpPerLevel(_) => "hp-per-level",
            Self::ArmorClass(_) => "armor-class-formula",
            Self::Attacks(_) => "extra-attacks",
            Self::CriticalOn(_) | Self::CriticalDice(_) => "critical-hits",
            Self::CastingAbility(_) => "casting-ability",
            Self::Unhindered => "heavy-armor-speed",
        }
    }
}

impl Target {
    /// Whether it is a roll of the d20, which can have advantage.
    pub fn is_d20(&self) -> bool {
        !self.is_figure() && !matches!(self, Self::Damage(_))
    }

    /// Whether it is a figure of the sheet, which cannot hold dice.
    pub fn is_figure(&self) -> bool {
        matches!(self, Self::ArmorClass | Self::Speed | Self::Hp)
    }
}
