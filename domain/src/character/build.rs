//! From a player's choices to a sheet.
//!
//! No species or class is known here: each is a list of features, and each feature a list of
//! effects. A sheet is built in three steps, of which each needs the one before.
//!
//! 1. The features are gathered, with those that the player chose among several (`gained`).
//! 2. The effects of the active ones go into one list, where each offer is replaced by what the
//!    player picked (`offers`). Skills come before expertise, which needs them.
//! 3. The scores are worked out from that list (`derived`), and then every other number from the
//!    scores and the list (`figures`, `rolls`, `attacks`). Each effect carries its origin, so each number can
//!    say where its parts come from.
//!
//! A feature that depends on the moment is in no number of the sheet. A roll that switches it on
//! repeats the third step with its effects added (`moment`).
//!
//! The first two steps go on after a fault, so that a player is told of all of them at once. A
//! choice that is not made yet is no fault, and is listed on the sheet as open.

use alloc::vec;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::gained::gained_features;
use super::held::effects_of;
use super::offers::{Settlement, offer};
use super::{Ability, AbilityLine, Category, Character, CharacterError, Offer, Sheet, Target};

impl<'a> Character<'a> {
    /// The sheet, or every fault of the choices.
    pub fn sheet(&self) -> Result<Sheet, Vec<CharacterError>> {
        let settlement = self.settle()?;
        Derived::new(self, &settlement.held).sheet(&settlement).map_err(|fault| vec![fault])
    }

    /// The first two steps.
    pub(super) fn settle(&self) -> Result<Settlement<'a>, Vec<CharacterError>> {
        let mut faults = self.rules.faults(self.scores, self.method);
        if let Some(fault) = self.fault_of_levels() {
            // With no level there is no telling what the character is offered.
            faults.push(fault);
            return Err(faults);
        }
        faults.extend(self.worn_together(Category::is_armor));
        faults.extend(self.worn_together(Category::is_shield));

        let mut settlement =
            Settlement { faults, features: gained_features(self), ..Settlement::default() };
        settlement.choose_subclasses(self);
        settlement.choose_feats(self);
        settlement.choose_features(&self.options);

        let always = settlement
            .features
            .iter()
            .filter(|it| it.feature.switch().is_none() && self.is_active(it.feature));
        settlement.held = always.flat_map(|&gained| effects_of(gained, &[])).collect();
        settlement.choose_increases(&self.increases);
        settlement.choose_skills(&self.skills);
        settlement.choose_expertise(&self.expertise);
        if self.equipment.is_empty() {
            settlement.open.push(offer(Offer::Equipment, &self.class.name, 0, Vec::new()));
        }
        let unmet = Derived::new(self, &settlement.held).unmet_prerequisites();
        let is_unmet = |name: &str| {
            unmet.iter().any(|fault| match fault {
                CharacterError::Prerequisite { choice, .. } => choice == name,
                _ => false,
            })
        };
        if let Some(place) = self.feats.iter().position(|feat| is_unmet(&feat.name))
            && self.drops_what_does_not_fit
        {
            // The feat has to wait for the scores, so the increase whose place it took comes first.
            let mut without = self.clone();
            without.feats.remove(place);
            return without.settle();
        }
        settlement.faults.extend(unmet);
        settlement.faults.retain(|fault| !(self.drops_what_does_not_fit && fault.is_of_a_misfit()));
        if settlement.faults.is_empty() { Ok(settlement) } else { Err(settlement.faults) }
    }

    /// The fault of wearing two things of a kind of which only one can be worn.
    fn worn_together(&self, is_of_kind: fn(Category) -> bool) -> Option<CharacterError> {
        let mut worn = self.carried(is_of_kind);
        let first = worn.next()?;
        let second = worn.next()?;
        Some(CharacterError::WornTogether(first.name.clone(), second.name.clone()))
    }
}

impl Derived<'_> {
    fn sheet(&self, settlement: &Settlement<'_>) -> Derivation<Sheet> {
        let character = self.character;
        let abilities = Ability::ALL.iter().map(|&ability| self.ability_line(ability));
        let skills = character.all_skills.iter().map(|skill| self.skill(skill));
        let weapons = character.carried(Category::is_weapon).map(|weapon| self.weapon(weapon));
        let mut castings = self.castings()?;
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
            casting: castings.pop(),
            other_castings: castings,
            features: settlement
                .features
                .iter()
                .filter_map(|gained| gained.line(character))
                .collect(),
            open_choices: settlement.open.clone(),
            unarmed: self.weapon(&character.rules.unarmed)?,
            defenses: self.defenses(),
            switches: self.switches(&settlement.features)?,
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
