//! The sheet's rolls of the d20: checks, saving throws and skills.

use alloc::format;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::held::{HeldEffect, origin_of_training};
use super::{
    Ability, Category, Effect, Equipment, Proficiency, RollLine, Skill, SkillLine, Target,
};
use crate::check::{Check, Knack, Modifier};

/// The origins of a roll's proficiency and expertise, where it has them.
#[derive(Clone, Copy, Default)]
pub(super) struct Training<'a> {
    pub(super) proficiency: Option<&'a str>,
    pub(super) expertise: Option<&'a str>,
}

impl Derived<'_> {
    /// An ability check, which may be that of a skill or of initiative in `particular`.
    pub(super) fn check(
        &self,
        ability: Ability,
        particular: Option<&Target>,
    ) -> Derivation<RollLine> {
        let mut training = match particular {
            Some(Target::Skill(id)) => Training {
                proficiency: origin_of_training(self.held, id),
                expertise: self.origin_of(&Effect::Expertise(id.clone())),
            },
            _ => Training::default(),
        };
        let is_trained = training.proficiency.is_some();
        let applies = |target: &Target| match *target {
            Target::Checks(only) => only.is_none_or(|only| only == ability),
            Target::UntrainedChecks => !is_trained,
            Target::UntrainedChecksOf(only) => !is_trained && only == ability,
            Target::TrainedChecks => is_trained,
            _ => particular == Some(target),
        };
        let doubles = |held: &&HeldEffect<'_>| match &held.effect {
            Effect::DoubleProficiency(target) => is_trained && applies(target),
            _ => false,
        };
        training.expertise =
            training.expertise.or(self.held.iter().find(doubles).map(|held| held.origin.as_str()));
        self.d20_roll(ability, training, |_, target| applies(target))
    }

    pub(super) fn save(&self, ability: Ability) -> Derivation<RollLine> {
        let proficiency = self.origin_of(&Effect::Proficiency(Proficiency::Save(ability)));
        self.d20_roll(ability, Training { proficiency, expertise: None }, |_, target| match *target
        {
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

    /// A d20 roll with each effect whose target `applies` to it.
    pub(super) fn d20_roll(
        &self,
        ability: Ability,
        training: Training<'_>,
        applies: impl Fn(&HeldEffect<'_>, &Target) -> bool,
    ) -> Derivation<RollLine> {
        let mut check =
            Check::default().with_modifier(Modifier::new(ability.name(), self.modifier(ability)));
        for (noun, origin) in
            [("proficiency", training.proficiency), ("expertise", training.expertise)]
        {
            let modifier =
                |origin| Modifier::new(&format!("{noun} ({origin})"), self.values.proficiency);
            check.modifiers.extend(origin.map(modifier));
        }
        let mut shares_of_proficiency = Vec::new();
        for held in self
            .held
            .iter()
            .filter(|held| target_of(&held.effect).is_some_and(|it| applies(held, it)))
        {
            let origin = held.origin.clone();
            match &held.effect {
                Effect::Bonus(Target::UntrainedChecks | Target::UntrainedChecksOf(_), amount)
                    if amount.text().contains("proficiency") && !amount.has_dice() =>
                {
                    shares_of_proficiency.push((
                        check.modifiers.len(),
                        origin,
                        self.number(held, amount)?,
                    ));
                }
                Effect::Bonus(_, amount) => {
                    check.modifiers.push(Modifier::new(&origin, self.amount(held, amount)?))
                }
                Effect::Advantage(_) => check.advantages.push(origin),
                Effect::Disadvantage(_) => check.disadvantages.push(origin),
                Effect::Reroll(_, face) => check.knacks.push((origin, Knack::Reroll(*face))),
                Effect::LeastFace(_, face) => check.knacks.push((origin, Knack::LeastFace(*face))),
                Effect::LeastTotal(_, total) => {
                    check.knacks.push((origin, Knack::LeastTotal(self.number(held, total)?)))
                }
                Effect::RerollFailure(_) => check.knacks.push((origin, Knack::RerollFailure)),
                Effect::TurnFailure(_) => check.knacks.push((origin, Knack::TurnFailure)),
                _ => {}
            }
        }
        // A roll takes the proficiency bonus once, so of two shares of it only the larger counts.
        if let Some((place, origin, share)) =
            shares_of_proficiency.into_iter().max_by_key(|it| it.2)
        {
            check.modifiers.insert(place, Modifier::new(&origin, share));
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

    /// The origin of proficiency with an item's category, or else with the item itself.
    pub(super) fn proficiency_with(&self, item: &Equipment) -> Option<&str> {
        let ways = [Proficiency::Category(item.category), Proficiency::Equipment(item.id.clone())];
        ways.into_iter().find_map(|way| self.origin_of(&Effect::Proficiency(way)))
    }

    fn worn_without_proficiency(&self) -> impl Iterator<Item = &Equipment> {
        let is_worn = |category: Category| category.is_armor() || category.is_shield();
        self.character.carried(is_worn).filter(|item| self.proficiency_with(item).is_none())
    }
}

fn target_of(effect: &Effect) -> Option<&Target> {
    match effect {
        Effect::Bonus(target, _)
        | Effect::Advantage(target)
        | Effect::Disadvantage(target)
        | Effect::Reroll(target, _)
        | Effect::LeastFace(target, _)
        | Effect::LeastTotal(target, _)
        | Effect::RerollFailure(target)
        | Effect::TurnFailure(target) => Some(target),
        _ => None,
    }
}
