//! What a trait or a class feature does, as data.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Ability, Amount, Category, Target, Weapons};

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
    /// The level from which it is had. For a class's or a subclass's, that is the level in the class.
    pub level: u32,
    /// If it depends on the moment, the switch that turns it on, and then any others which that one
    /// turns on too.
    pub switches: Vec<String>,
    /// Whether each use of its switch spends a spell slot, whose level its amounts call `slot`.
    pub spends_slot: bool,
    /// The attacks that it bears on: those that are of at least one kind in each of these lists.
    pub weapons: Vec<Vec<Weapons>>,
    /// The type of the damage that it adds, if that is not the weapon's.
    pub damage_type: Option<String>,
    /// Features that come with it, each with a level, conditions and switches of its own.
    pub also: Vec<Feature>,
    /// What its content says of it, which the sheet gives for a switch.
    pub description: Option<String>,
    /// If it is an option, the name of another that has to be chosen too.
    pub needs_option: Option<String>,
    /// A switch that cannot be on together with its own.
    pub instead_of: Option<String>,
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
            level: 1,
            switches: Vec::new(),
            spends_slot: false,
            weapons: Vec::new(),
            damage_type: None,
            also: Vec::new(),
            description: None,
            needs_option: None,
            instead_of: None,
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
        }
        all.extend(self.switch().map(|_| "switch"));
        all.extend(self.inner().flat_map(Self::mechanisms));
        all
    }

    /// The features that come with it, and those among which it offers a choice.
    pub fn inner(&self) -> impl Iterator<Item = &Self> {
        self.also.iter().chain(self.effects.iter().flat_map(Effect::options))
    }

    /// The switch that turns it on, if it depends on the moment.
    pub fn switch(&self) -> Option<&str> {
        self.switches.first().map(String::as_str)
    }

    /// The mechanisms that it declares and the engine lacks.
    pub fn lacking(&self) -> impl Iterator<Item = &str> {
        self.requires.iter().map(String::as_str).filter(|id| !Effect::MECHANISMS.contains(id))
    }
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
    /// Lets the player choose so many of these features.
    ChooseSeveral(Amount, Vec<Feature>),
    /// Lets the player choose a subclass of the class that gives it.
    ChooseSubclass,
    /// Lets the player choose so many feats.
    ChooseFeats(u32),
    /// Adds the proficiency bonus a second time, to a check that has it once.
    DoubleProficiency(Target),
    /// Rolls a d20, or each of a weapon's dice, again once if it shows at most this.
    Reroll(Target, u32),
    /// Counts a d20 as at least this.
    LeastFace(Target, u32),
    /// Counts a roll's total as at least this.
    LeastTotal(Target, Amount),
    /// Makes a check or a saving throw again if it fails.
    RerollFailure(Target),
    /// Counts the d20 of a failure as a 20, or turns one miss in a round into a hit.
    TurnFailure(Target),
    /// Where a saving throw of this ability halves damage, takes none on a success and half on a
    /// failure.
    Evasion(Ability),
    /// Takes half the damage of this type.
    Resists(String),
    /// Takes no damage of this type.
    Immune(String),
    /// Adds damage to the first hit of a round, or to one hit for each slot that is spent.
    FirstHit(Amount),
    /// The same, for damage that follows the hit and is not doubled by a critical one.
    AfterHit(Amount),
    /// Offers an ability to attack with. The best on offer counts.
    AttackAbility(Ability),
    /// Offers dice in the place of a weapon's. Those with the highest mean count.
    WeaponDice(Amount),
    /// Rolls the weapon's dice twice for the first hit of a round, and keeps the higher sum.
    BestOfTwo,
    /// Takes the attacks of a round so many more times.
    MoreActions(u32),
    /// Adds attacks to a round.
    MoreAttacks(MoreAttacks),
    /// Adds the ability's modifier to the damage of the off hand.
    OffHandModifier,
    /// Attacks as often with a weapon that has to be loaded as with any other.
    IgnoresLoading,
}

/// Attacks beyond those of a round's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoreAttacks {
    /// How many.
    pub count: u32,
    /// What they are made with.
    pub with: AttackWith,
    /// Whether they take the bonus action, of which a round has one.
    pub is_bonus_action: bool,
}

named! {
    /// What further attacks are made with.
    #[non_exhaustive]
    AttackWith {
        /// The weapon of the round's action.
        Weapon = "weapon",
        /// Unarmed strikes.
        Unarmed = "unarmed",
    }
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

impl MoreAttacks {
    /// So many attacks, which take the bonus action or nothing at all.
    pub const fn new(count: u32, with: AttackWith, is_bonus_action: bool) -> Self {
        Self { count, with, is_bonus_action }
    }
}

impl Effect {
    /// The ids of the mechanisms that the engine has.
    pub const MECHANISMS: &[&str] = &[
        "ability-increase",
        "ability-increase-choice",
        "advantage",
        "armor-class-formula",
        "attack-ability",
        "bonus",
        "casting-ability",
        "critical-hits",
        "damage-resistance",
        "evasion",
        "expertise",
        "extra-attacks",
        "feat",
        "feature-choice",
        "first-hit",
        "heavy-armor-speed",
        "hp-per-level",
        "least-roll",
        "proficiency",
        "reroll",
        "subclass",
        "switch",
        "two-weapon-fighting",
        "weapon-dice",
    ];

    /// The ids of mechanisms that the engine lacks, and that would change no check, saving throw or
    /// attack which a character makes from their own sheet.
    pub const BESIDE_THE_ROLLS: &[&str] = &[
        "attacks-against",
        "conditions",
        "darkvision",
        "falling",
        "flight",
        "healing",
        "magical-damage",
        "other-forms",
        "others-rolls",
        "senses",
        "several-targets",
        "turn-order",
    ];

    pub(super) fn mechanism(&self) -> &'static str {
        match self {
            Self::Increase { .. } => "ability-increase",
            Self::ChooseIncreases { .. } => "ability-increase-choice",
            Self::Proficiency(_) | Self::ChooseSkills { .. } => "proficiency",
            Self::Expertise(_) | Self::ChooseExpertise(_) | Self::DoubleProficiency(_) => {
                "expertise"
            }
            Self::ChooseOne(_) | Self::ChooseSeveral(..) => "feature-choice",
            Self::ChooseSubclass => "subclass",
            Self::ChooseFeats(_) => "feat",
            Self::Bonus(..) => "bonus",
            Self::Advantage(_) | Self::Disadvantage(_) => "advantage",
            Self::HpPerLevel(_) => "hp-per-level",
            Self::ArmorClass(_) => "armor-class-formula",
            Self::Attacks(_)
            | Self::MoreActions(_)
            | Self::MoreAttacks(_)
            | Self::IgnoresLoading => "extra-attacks",
            Self::CriticalOn(_) | Self::CriticalDice(_) => "critical-hits",
            Self::CastingAbility(_) => "casting-ability",
            Self::Unhindered => "heavy-armor-speed",
            Self::Reroll(..) | Self::RerollFailure(_) => "reroll",
            Self::LeastFace(..) | Self::LeastTotal(..) | Self::TurnFailure(_) => "least-roll",
            Self::Evasion(_) => "evasion",
            Self::Resists(_) | Self::Immune(_) => "damage-resistance",
            Self::FirstHit(_) | Self::AfterHit(_) => "first-hit",
            Self::AttackAbility(_) => "attack-ability",
            Self::WeaponDice(_) | Self::BestOfTwo => "weapon-dice",
            Self::OffHandModifier => "two-weapon-fighting",
        }
    }

    /// The features among which it offers a choice.
    pub fn options(&self) -> &[Feature] {
        match self {
            Self::ChooseOne(options) | Self::ChooseSeveral(_, options) => options,
            _ => &[],
        }
    }

    /// Whether it leaves something to the player.
    pub fn is_choice(&self) -> bool {
        matches!(
            self,
            Self::ChooseIncreases { .. }
                | Self::ChooseSkills { .. }
                | Self::ChooseExpertise(_)
                | Self::ChooseOne(_)
                | Self::ChooseSeveral(..)
                | Self::ChooseSubclass
                | Self::ChooseFeats(_)
        )
    }
}
