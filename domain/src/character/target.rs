//! What an effect bears on.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;

use super::Ability;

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
    /// The checks of one ability that are without the proficiency bonus.
    UntrainedChecksOf(Ability),
    /// Every check with the proficiency bonus.
    TrainedChecks,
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
        /// A melee weapon held in one hand, with none in the other.
        OneHanded = "one-handed",
        /// A melee weapon held in both hands.
        TwoHanded = "two-handed",
        /// Any weapon, as against an unarmed strike, which counts as melee.
        Weapon = "weapon",
        /// Unarmed strikes.
        Unarmed = "unarmed",
        /// Finesse weapons.
        Finesse = "finesse",
        /// Heavy weapons.
        Heavy = "heavy",
        /// Light weapons.
        Light = "light",
        /// Monk weapons and unarmed strikes, in a round with no other weapon.
        Monk = "monk",
        /// The weapon in the off hand.
        OffHand = "off-hand",
        /// Attacks that use Strength.
        Strength = "strength",
        /// Attacks that use Dexterity.
        Dexterity = "dexterity",
        /// Attacks that are not rolled with disadvantage.
        Unhampered = "unhampered",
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

    /// What content calls it, such as `strength checks`.
    pub fn name(&self) -> String {
        let of = |ability: Option<Ability>| ability.map_or("", Ability::id);
        let name = match self {
            Self::Checks(ability) => format!("{} checks", of(*ability)),
            Self::UntrainedChecks => "untrained checks".to_owned(),
            Self::UntrainedChecksOf(ability) => format!("untrained {} checks", ability.id()),
            Self::TrainedChecks => "trained checks".to_owned(),
            Self::Skill(id) => id.clone(),
            Self::Saves(ability) => format!("{} saves", of(*ability)),
            Self::Initiative => "initiative".to_owned(),
            Self::Attacks(weapons) => format!("{} attacks", weapons.id()),
            Self::Damage(weapons) => format!("{} damage", weapons.id()),
            Self::ArmorClass => "armor class".to_owned(),
            Self::Speed => "speed".to_owned(),
            Self::Hp => "hp".to_owned(),
        };
        name.trim_start().to_owned()
    }
}
