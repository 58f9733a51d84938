//! The sheet's rolls: checks, saving throws, skills and weapons.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::build::{Held, trained_by};
use super::figures::{Derivation, Derived};
use super::{
    Ability, Category, CharacterError, Effect, Equipment, Proficiency, RollLine, Size, Skill,
    SkillLine, Target, WeaponLine, Weapons,
};
use crate::check::{Check, Modifier, Strike};
use crate::expression::Expression;

impl Derived<'_> {
    /// An ability check, which may be that of a skill or of initiative.
    pub(super) fn check(
        &self,
        ability: Ability,
        particular: Option<&Target>,
    ) -> Derivation<RollLine> {
        let skill = if let Some(Target::Skill(id)) = particular { Some(id) } else { None };
        let trained = skill.and_then(|id| trained_by(self.held, id));
        let expert = skill.and_then(|id| self.origin_of(&Effect::Expertise(id.clone())));
        self.roll(ability, trained, expert, |target| match target {
            Target::Checks(of) => of.is_none_or(|of| of == ability),
            Target::UntrainedChecks => trained.is_none(),
            _ => particular == Some(target),
        })
    }

    pub(super) fn save(&self, ability: Ability) -> Derivation<RollLine> {
        let trained = self.origin_of(&Effect::Proficiency(Proficiency::Save(ability)));
        let applies = |target: &Target| matches!(target, Target::Saves(of) if of.is_none_or(|of| of == ability));
        self.roll(ability, trained, None, applies)
    }

    pub(super) fn skill(&self, skill: &Skill) -> Derivation<SkillLine> {
        let mut roll = self.check(skill.ability, Some(&Target::Skill(skill.id.clone())))?;
        let hindering =
            self.character.equipment.iter().filter(|item| item.hinders.contains(&skill.id));
        roll.check.disadvantages.extend(hindering.map(|item| item.name.clone()));
        Ok(SkillLine { skill: skill.clone(), roll })
    }

    pub(super) fn weapon(&self, weapon: &Equipment) -> Derivation<WeaponLine> {
        let in_both_hands = |dice| self.strike(weapon, Some(dice), true);
        Ok(WeaponLine {
            id: weapon.id.clone(),
            name: weapon.name.clone(),
            strike: self.strike(weapon, weapon.damage.as_ref(), weapon.two_handed)?,
            two_handed: weapon.versatile.as_ref().map(in_both_hands).transpose()?,
        })
    }

    fn strike(
        &self,
        weapon: &Equipment,
        dice: Option<&Expression>,
        both_hands: bool,
    ) -> Derivation<Strike> {
        let nimble = self.modifier(Ability::Dexterity) > self.modifier(Ability::Strength);
        let agile = if weapon.finesse { nimble } else { weapon.ranged };
        let ability = if agile { Ability::Dexterity } else { Ability::Strength };
        let covers = |weapons: &Weapons| match weapons {
            Weapons::Any => true,
            Weapons::Melee => !weapon.ranged,
            Weapons::Ranged => weapon.ranged,
            Weapons::OneHanded => !weapon.ranged && !both_hands,
        };
        let to_hit =
            |target: &Target| matches!(target, Target::Attacks(weapons) if covers(weapons));
        let mut check = self.roll(ability, self.trained_with(weapon), None, to_hit)?.check;
        if weapon.heavy && self.character.species.size <= Size::Small {
            check.disadvantages.push(format!("{} is too heavy", weapon.name));
        }
        let mut damage = Vec::new();
        if let Some(dice) = dice {
            damage.push(Modifier::new(&weapon.name, dice.clone()));
            damage.push(Modifier::new(ability.name(), self.modifier(ability)));
            damage.extend(
                self.bonuses(
                    |target| matches!(target, Target::Damage(weapons) if covers(weapons)),
                )?,
            );
        }
        let mut strike = Strike::new(check, damage);
        for Held { origin, effect } in self.held {
            let fault = |error: crate::OutOfRange| CharacterError::Amount {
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
                Effect::CriticalDice(count) if !weapon.ranged => {
                    let more = dice.and_then(|dice| dice.more_dice(count));
                    strike.on_critical.extend(more.map(|more| Modifier::new(origin, more)));
                }
                _ => {}
            }
        }
        Ok(strike)
    }

    /// A d20 roll. `trained` and `expert` are the origins of proficiency and of expertise.
    fn roll(
        &self,
        ability: Ability,
        trained: Option<&str>,
        expert: Option<&str>,
        applies: impl Fn(&Target) -> bool,
    ) -> Derivation<RollLine> {
        let mut check =
            Check::default().with_modifier(Modifier::new(ability.name(), self.modifier(ability)));
        for (what, origin) in [("proficiency", trained), ("expertise", expert)] {
            let bonus =
                |origin| Modifier::new(&format!("{what} ({origin})"), self.values.proficiency);
            check.modifiers.extend(origin.map(bonus));
        }
        check.modifiers.extend(self.bonuses(&applies)?);
        for Held { origin, effect } in self.held {
            match effect {
                Effect::Advantage(target) if applies(target) => {
                    check.advantages.push(origin.clone())
                }
                Effect::Disadvantage(target) if applies(target) => {
                    check.disadvantages.push(origin.clone())
                }
                _ => {}
            }
        }
        if matches!(ability, Ability::Strength | Ability::Dexterity) {
            let worn = self
                .character
                .carried(|category| category.is_armor() || category == Category::Shield);
            let unfamiliar = worn.filter(|item| self.trained_with(item).is_none());
            check
                .disadvantages
                .extend(unfamiliar.map(|item| format!("{} without proficiency", item.name)));
        }
        Ok(RollLine { check, proficient: trained.is_some(), expertise: expert.is_some() })
    }

    fn bonuses(&self, applies: impl Fn(&Target) -> bool) -> Derivation<Vec<Modifier>> {
        let each = self.held.iter().filter_map(|Held { origin, effect }| match effect {
            Effect::Bonus(target, amount) if applies(target) => {
                Some(self.amount(origin, amount).map(|amount| Modifier::new(origin, amount)))
            }
            _ => None,
        });
        each.collect()
    }

    fn trained_with(&self, item: &Equipment) -> Option<&str> {
        let ways = [Proficiency::Category(item.category), Proficiency::Equipment(item.id.clone())];
        ways.into_iter().find_map(|way| self.origin_of(&Effect::Proficiency(way)))
    }

    fn origin_of(&self, effect: &Effect) -> Option<&str> {
        self.held.iter().find(|held| held.effect == *effect).map(|held| held.origin.as_str())
    }
}
