//! What a character carries.

use alloc::string::String;
use alloc::vec::Vec;

use crate::expression::Expression;

/// The id of [`Equipment::unarmed`].
const UNARMED: &str = "unarmed-strike";

named! {
    /// A family of equipment, which one proficiency can cover.
    #[non_exhaustive]
    Category {
        /// Weapons that most can use.
        SimpleWeapon = "simple weapon",
        /// Weapons that take training.
        MartialWeapon = "martial weapon",
        /// Light armour.
        LightArmor = "light armor",
        /// Medium armour.
        MediumArmor = "medium armor",
        /// Heavy armour.
        HeavyArmor = "heavy armor",
        /// Shields.
        Shield = "shield",
        /// Tools and instruments.
        Tool = "tool",
        /// Mounts, vehicles and their harness.
        Transport = "transport",
        /// Anything else.
        Gear = "gear",
    }
}

/// A piece of equipment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equipment {
    /// What features call it.
    pub id: String,
    /// What the sheet calls it.
    pub name: String,
    /// Its family.
    pub category: Category,
    /// A weapon's dice.
    pub damage: Option<Expression>,
    /// Its dice in both hands, where they differ.
    pub versatile: Option<Expression>,
    /// Whether it attacks with Dexterity, from afar.
    pub ranged: bool,
    /// Whether it attacks with the better of Strength and Dexterity.
    pub finesse: bool,
    /// Whether a small creature has disadvantage with it.
    pub heavy: bool,
    /// Whether it takes both hands.
    pub two_handed: bool,
    /// An armour's class, or a shield's bonus.
    pub armor_class: i64,
    /// The most that Dexterity adds to an armour. At 0 it takes nothing away either.
    pub max_dexterity: Option<i64>,
    /// The Strength below which an armour slows its wearer.
    pub strength: i64,
    /// The ids of the skills in which it gives disadvantage.
    pub hinders: Vec<String>,
    /// The type of a weapon's damage.
    pub damage_type: Option<String>,
    /// Whether it may be one of two weapons that are fought with together.
    pub light: bool,
    /// Whether it has to be loaded, and so attacks once in an action.
    pub loading: bool,
    /// Whether it is a monk weapon.
    pub monk: bool,
}

impl Category {
    /// Whether it is a family of weapons.
    pub fn is_weapon(self) -> bool {
        matches!(self, Self::SimpleWeapon | Self::MartialWeapon)
    }

    /// Whether it is a family of armour, which a shield is not.
    pub fn is_armor(self) -> bool {
        matches!(self, Self::LightArmor | Self::MediumArmor | Self::HeavyArmor)
    }

    pub(super) fn is_shield(self) -> bool {
        self == Self::Shield
    }
}

impl Equipment {
    /// A piece that does nothing yet.
    pub fn new(id: &str, name: &str, category: Category) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            category,
            damage: None,
            versatile: None,
            ranged: false,
            finesse: false,
            heavy: false,
            two_handed: false,
            armor_class: 0,
            max_dexterity: None,
            strength: 0,
            hinders: Vec::new(),
            damage_type: None,
            light: false,
            loading: false,
            monk: false,
        }
    }

    /// What everyone can strike with, and is proficient with.
    pub fn unarmed() -> Self {
        let plain = Self::new(UNARMED, "Unarmed strike", Category::SimpleWeapon);
        Self {
            damage: Some(1.into()),
            damage_type: Some("bludgeoning".into()),
            monk: true,
            ..plain
        }
    }

    pub(super) fn is_unarmed(&self) -> bool {
        self.id == UNARMED
    }

    /// Whether it can be fought with beside another weapon.
    pub fn is_light_melee(&self) -> bool {
        self.category.is_weapon() && self.light && !self.ranged
    }
}
