//! The sheet's rolls: checks, saving throws, skills and weapons.

use alloc::format;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::held::{HeldEffect, origin_of_training};
use super::{
    Ability, Category, CharacterError, Effect, Equipment, Proficiency, RollLine, Size, Skill,
    SkillLine, Target, WeaponLine, Weapons,
};
use crate::OutOfRange;
use crate::check::{Check, Modifier, Strike};
use crate::expression::Expression;

/// The origins of a roll's proficiency and expertise, where it has them.
#[derive(Clone, Copy, Default)]
struct Training<'a> {
    proficiency: Option<&'a str>,
    expertise: Option<&'a str>,
}

/// A weapon as it is held, with the dice that it then has.
#[derive(Clone, Copy)]
struct Wielded<'a> {
    weapon: &'a Equipment,
    grip: Grip,
    dice: Option<&'a Expression>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grip {
    OneHand,
    BothHands,
}

impl Wielded<'_> {
    fn is_among(&self, weapons: Weapons) -> bool {
        match weapons {
            Weapons::Any => true,
            Weapons::Melee => !self.weapon.ranged,
            Weapons::Ranged => self.weapon.ranged,
            Weapons::OneHanded => !self.weapon.ranged && self.grip == Grip::OneHand,
        }
    }
}

impl Derived<'_> {
    /// An ability check, which may be that of a skill or of initiative in `particular`.
    pub(super) fn check(
        &self,
        ability: Ability,
        particular: Option<&Target>,
    ) -> Derivation<RollLine> {
        let training = match particular {
            Some(Target::Skill(id)) => Training {
                proficiency: origin_of_training(self.held, id),
                expertise: self.origin_of(&Effect::Expertise(id.clone())),
            },
            _ => Training::default(),
        };
        self.d20_roll(ability, training, |target| match *target {
            Target::Checks(only) => only.is_none_or(|only| only == ability),
            Target::UntrainedChecks => training.proficiency.is_none(),
            _ => particular == Some(target),
        })
    }

    pub(super) fn save(&self, ability: Ability) -> Derivation<RollLine> {
        let proficiency = self.origin_of(&Effect::Proficiency(Proficiency::Save(ability)));
        self.d20_roll(ability, Training { proficiency, expertise: None }, |target| match *target {
            Target::Saves(only) => only.is_none_or(|only| only == ability),
            _ => false,
        })
    }

    pub(super) fn skill(&self, skill: &Skill) -> Derivation<SkillLine> {
        let mut roll = self.check(skill.ability, Some(&Target::Skill(skill.id.clone())))?;
        for item in &self.character.equipment {
            if item.hinders.contains(&skill.id) {
                roll.check.disadvantages.push(item.name.clone());
            }
        }
        Ok(SkillLine { skill: skill.clone(), roll })
    }

    pub(super) fn weapon(&self, weapon: &Equipment) -> Derivation<WeaponLine> {
        let grip = if weapon.two_handed { Grip::BothHands } else { Grip::OneHand };
        let strike = self.strike(Wielded { weapon, grip, dice: weapon.damage.as_ref() })?;
        let two_handed = match &weapon.versatile {
            Some(dice) => {
                Some(self.strike(Wielded { weapon, grip: Grip::BothHands, dice: Some(dice) })?)
            }
            None => None,
        };
        Ok(WeaponLine { id: weapon.id.clone(), name: weapon.name.clone(), strike, two_handed })
    }

    fn strike(&self, wielded: Wielded<'_>) -> Derivation<Strike> {
        let ability = self.attack_ability(wielded.weapon);
        let check = self.attack_roll(wielded, ability)?;
        let damage = self.damage(wielded, ability)?;
        self.with_round_effects(Strike::new(check, damage), wielded)
    }

    fn attack_ability(&self, weapon: &Equipment) -> Ability {
        let uses_dexterity = if weapon.finesse {
            self.modifier(Ability::Dexterity) > self.modifier(Ability::Strength)
        } else {
            weapon.ranged
        };
        if uses_dexterity { Ability::Dexterity } else { Ability::Strength }
    }

    fn attack_roll(&self, wielded: Wielded<'_>, ability: Ability) -> Derivation<Check> {
        let weapon = wielded.weapon;
        let training = Training { proficiency: self.proficiency_with(weapon), expertise: None };
        let applies =
            |target: &Target| matches!(*target, Target::Attacks(kind) if wielded.is_among(kind));
        let mut check = self.d20_roll(ability, training, applies)?.check;
        if weapon.heavy && self.character.species.size <= Size::Small {
            check.disadvantages.push(format!("{} is too heavy", weapon.name));
        }
        Ok(check)
    }

    /// A weapon without dice, such as a net, deals nothing: not even the ability's modifier.
    fn damage(&self, wielded: Wielded<'_>, ability: Ability) -> Derivation<Vec<Modifier>> {
        let Some(dice) = wielded.dice else { return Ok(Vec::new()) };
        let mut damage = vec![
            Modifier::new(&wielded.weapon.name, dice.clone()),
            Modifier::new(ability.name(), self.modifier(ability)),
        ];
        let applies =
            |target: &Target| matches!(*target, Target::Damage(kind) if wielded.is_among(kind));
        damage.extend(self.bonuses(applies)?);
        Ok(damage)
    }

    /// Applies the effects on the number of attacks and on critical hits.
    fn with_round_effects(&self, mut strike: Strike, wielded: Wielded<'_>) -> Derivation<Strike> {
        for HeldEffect { origin, effect } in self.held {
            let fault = |error: OutOfRange| CharacterError::Amount {
                origin: origin.clone(),
                cause: error.to_string(),
            };
            match *effect {
                Effect::Attacks(attacks) if attacks > strike.attacks() => {
                    strike = strike.with_attacks(attacks).map_err(fault)?;
                }
                Effect::CriticalOn(face) if face < strike.critical_on() => {
                    strike = strike.with_critical_on(face).map_err(fault)?;
                }
                Effect::CriticalDice(count) if !wielded.weapon.ranged => {
                    if let Some(more) = wielded.dice.and_then(|dice| dice.more_dice(count)) {
                        strike.on_critical.push(Modifier::new(origin, more));
                    }
                }
                _ => {}
            }
        }
        Ok(strike)
    }

    /// A d20 roll with the bonuses, advantages and disadvantages whose target `applies` to it.
    fn d20_roll(
        &self,
        ability: Ability,
        training: Training<'_>,
        applies: impl Fn(&Target) -> bool,
    ) -> Derivation<RollLine> {
        let mut check =
            Check::default().with_modifier(Modifier::new(ability.name(), self.modifier(ability)));
        if let Some(origin) = training.proficiency {
            let origin = format!("proficiency ({origin})");
            check.modifiers.push(Modifier::new(&origin, self.values.proficiency));
        }
        if let Some(origin) = training.expertise {
            let origin = format!("expertise ({origin})");
            check.modifiers.push(Modifier::new(&origin, self.values.proficiency));
        }
        check.modifiers.extend(self.bonuses(&applies)?);
        for HeldEffect { origin, effect } in self.held {
            match effect {
                Effect::Advantage(target) if applies(target) => {
                    check.advantages.push(origin.clone());
                }
                Effect::Disadvantage(target) if applies(target) => {
                    check.disadvantages.push(origin.clone());
                }
                _ => {}
            }
        }
        if matches!(ability, Ability::Strength | Ability::Dexterity) {
            for item in self.worn_without_proficiency() {
                check.disadvantages.push(format!("{} without proficiency", item.name));
            }
        }
        Ok(RollLine {
            check,
            proficient: training.proficiency.is_some(),
            expertise: training.expertise.is_some(),
        })
    }

    fn bonuses(&self, applies: impl Fn(&Target) -> bool) -> Derivation<Vec<Modifier>> {
        let mut bonuses = Vec::new();
        for HeldEffect { origin, effect } in self.held {
            if let Effect::Bonus(target, amount) = effect
                && applies(target)
            {
                bonuses.push(Modifier::new(origin, self.amount(origin, amount)?));
            }
        }
        Ok(bonuses)
    }

    fn worn_without_proficiency(&self) -> impl Iterator<Item = &Equipment> {
        let is_worn = |category: Category| category.is_armor() || category.is_shield();
        self.character.carried(is_worn).filter(|item| self.proficiency_with(item).is_none())
    }

    /// The origin of proficiency with an item's category, or else with the item itself.
    fn proficiency_with(&self, item: &Equipment) -> Option<&str> {
        let ways = [Proficiency::Category(item.category), Proficiency::Equipment(item.id.clone())];
        ways.into_iter().find_map(|way| self.origin_of(&Effect::Proficiency(way)))
    }

    fn origin_of(&self, effect: &Effect) -> Option<&str> {
        self.held.iter().find(|held| held.effect == *effect).map(|held| held.origin.as_str())
    }
}
