//! From a player's choices to a sheet.
//!
//! No species or class is known here: each is a list of features, and each feature a list of
//! effects. A sheet is built in three steps, of which each needs the one before.
//!
//! 1. The features are gathered, with those that the player chose among several (`gained`).
//! 2. The effects of the active ones go into one list, where each offer is replaced by what the
//!    player picked (`offers`). Skills come before expertise, which needs them.
//! 3. The scores are worked out from that list (`derived`), and then every other number from the
//!    scores and the list (`figures`, `rolls`). Each effect carries its origin, so each number can
//!    say where its parts come from.
//!
//! The first two steps go on after a fault, so that a player is told of all of them at once. A
//! choice that is not made yet is no fault, and is listed on the sheet as open.

use alloc::vec;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::gained::{GainedFeature, gained_features};
use super::held::HeldEffect;
use super::offers::{Settlement, offer};
use super::{
    Ability, AbilityLine, Category, Character, CharacterError, FeatureLine, Offer, OpenChoice,
    Sheet, Target,
};

impl Character<'_> {
    /// The sheet, or every fault of the choices.
    pub fn sheet(&self) -> Result<Sheet, Vec<CharacterError>> {
        let mut faults = self.rules.faults(self.scores, self.method);
        let most = self.class.levels.len();
        if !(1..=most).contains(&(self.level as usize)) {
            // With no level there is no telling what the character is offered.
            faults.push(CharacterError::Level { level: self.level, most });
            return Err(faults);
        }
        faults.extend(self.worn_together(Category::is_armor));
        faults.extend(self.worn_together(Category::is_shield));

        let mut settlement = Settlement { faults, ..Settlement::default() };
        let mut features = gained_features(self);
        features.extend(settlement.choose_features(&features, &self.options));

        settlement.held = self.effects_of(&features);
        settlement.choose_increases(&self.increases);
        settlement.choose_skills(&self.skills);
        settlement.choose_expertise(&self.expertise);
        if self.equipment.is_empty() {
            settlement.open.push(offer(Offer::Equipment, &self.class.name, 0, Vec::new()));
        }
        if !settlement.faults.is_empty() {
            return Err(settlement.faults);
        }

        let lines = features.iter().filter_map(|gained| gained.line(self)).collect();
        let derived = Derived::new(self, &settlement.held);
        derived.sheet(lines, settlement.open).map_err(|fault| vec![fault])
    }

    /// The fault of wearing two things of a kind of which only one can be worn.
    fn worn_together(&self, is_of_kind: fn(Category) -> bool) -> Option<CharacterError> {
        let mut worn = self.carried(is_of_kind);
        let first = worn.next()?;
        let second = worn.next()?;
        Some(CharacterError::WornTogether(first.name.clone(), second.name.clone()))
    }

    /// The effects of the active features, with their offers still in them.
    fn effects_of(&self, features: &[GainedFeature<'_>]) -> Vec<HeldEffect> {
        let mut held = Vec::new();
        for gained in features.iter().filter(|gained| self.is_active(gained.feature)) {
            let origin = gained.origin();
            for effect in &gained.feature.effects {
                held.push(HeldEffect { origin: origin.clone(), effect: effect.clone() });
            }
        }
        held
    }
}

impl Derived<'_> {
    fn sheet(
        &self,
        features: Vec<FeatureLine>,
        open_choices: Vec<OpenChoice>,
    ) -> Derivation<Sheet> {
        let character = self.character;
        let abilities = Ability::ALL.iter().map(|&ability| self.ability_line(ability));
        let skills = character.all_skills.iter().map(|skill| self.skill(skill));
        let weapons = character.carried(Category::is_weapon).map(|weapon| self.weapon(weapon));
        Ok(Sheet {
            level: character.level,
            size: character.species.size,
            proficiency_bonus: self.values.proficiency,
            abilities: abilities.collect::<Derivation<_>>()?,
            hp: self.hp()?,
            armor_class: self.armor_class()?,
            speed: self.speed()?,
            initiative: self.check(Ability::Dexterity, Some(&Target::Initiative))?,
            skills: skills.collect::<Derivation<_>>()?,
            weapons: weapons.collect::<Derivation<_>>()?,
            casting: self.casting()?,
            features,
            open_choices,
        })
    }

    fn ability_line(&self, ability: Ability) -> Derivation<AbilityLine> {
        Ok(AbilityLine {
            ability,
            score: self.score(ability).clone(),
            modifier: self.modifier(ability),
            check: self.check(ability, None)?,
            save: self.save(ability)?,
        })
    }
}
