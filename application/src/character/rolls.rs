//! What a character's sheet brings to a check, a strike or an attack.

use oddsmith_domain::character::{Ability, Category, WeaponLine};
use oddsmith_domain::check::{Check, Strike};
use oddsmith_domain::damage::{Rule, Slot};

use super::choices::Choices;
use super::compendium::Compendium;
use super::profile::{Profile, build_sheet};
use crate::combat::AttackRequest;
use crate::{Error, Hint, Problem, Result, names};

/// The attacker's statistics that a character adds to.
const POWER_BONUS: &str = "power_bonus";
const MAGIC_BONUS: &str = "magic_bonus";
/// The most weapons that a message lists.
const LISTED_WEAPONS: usize = 10;

/// Which of a sheet's d20 rolls to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// The skill with this id or name.
    Skill(&'a str),
    /// A saving throw.
    Save(Ability),
    /// A check with no skill.
    Ability(Ability),
    /// Initiative.
    Initiative,
}

impl Profile {
    /// One of the sheet's rolls, and what reports call it.
    pub fn check(&self, compendium: &Compendium, subject: Subject<'_>) -> Result<(String, Check)> {
        let (title, line) = match subject {
            Subject::Skill(name) => {
                let wanted = compendium.skills.find(name)?;
                let line = self.sheet.skills.iter().find(|line| line.skill == *wanted);
                let line = line
                    .ok_or_else(|| Error::NotFound(format!("the sheet has no {}", wanted.name)))?;
                (wanted.name.clone(), &line.roll)
            }
            Subject::Save(ability) => {
                (format!("{} save", ability.name()), &self.sheet.ability(ability).save)
            }
            Subject::Ability(ability) => {
                (format!("{} check", ability.name()), &self.sheet.ability(ability).check)
            }
            Subject::Initiative => ("Initiative".to_owned(), &self.sheet.initiative),
        };
        Ok((format!("{}: {title}", self.choices.name), line.check.clone()))
    }

    /// A round with any weapon of the game, or else with the only one carried, and what reports
    /// call it.
    pub fn strike(
        &self,
        compendium: &Compendium,
        weapon: Option<&str>,
        two_handed: bool,
    ) -> Result<(String, Strike)> {
        let choices = match weapon {
            Some(weapon) => self.armed_with(compendium, weapon)?,
            None => self.choices.clone(),
        };
        let line = only_weapon(compendium, &choices)?;
        let needs_both_hands = compendium.equipment.find(&line.id)?.two_handed;
        let (grip, strike) = match line.two_handed {
            Some(strike) if two_handed => (" in both hands", strike),
            None if two_handed && !needs_both_hands => {
                return Err(Error::invalid(format!("{} is not versatile", line.name)));
            }
            _ => ("", line.strike),
        };
        let is_shield = |id: &String| {
            compendium.equipment.get(id).is_some_and(|item| item.category == Category::Shield)
        };
        let drops_shield =
            (two_handed || needs_both_hands) && choices.equipment.iter().any(is_shield);
        let aside = if drops_shield { ", with the shield put aside" } else { "" };
        Ok((format!("{}: {}{grip}{aside}", choices.name, line.name), strike))
    }

    /// The choices, with this weapon in place of any others.
    fn armed_with(&self, compendium: &Compendium, weapon: &str) -> Result<Choices> {
        let weapon = compendium.equipment.find(weapon)?;
        if !weapon.category.is_weapon() {
            return Err(Error::invalid(format!("{} is not a weapon", weapon.name)));
        }
        let mut choices = self.choices.clone();
        choices.equipment.retain(|id| {
            compendium.equipment.get(id).is_some_and(|item| !item.category.is_weapon())
        });
        choices.equipment.push(weapon.id.clone());
        Ok(choices)
    }

    /// Adds Strength to the attacker's `power_bonus`, and the casting ability to `magic_bonus`.
    pub fn lend_to(&self, request: &mut AttackRequest, rule: &Rule) -> Result<()> {
        let is_read = |name| rule.statistics(Slot::Attacker).any(|known| known.name == name);
        if !is_read(POWER_BONUS) {
            return Err(Error::invalid(format!(
                "this rule does not read the attacker's {POWER_BONUS}, which a character gives"
            )));
        }
        self.add_modifier(request, POWER_BONUS, Ability::Strength);
        if let Some(casting) = &self.sheet.casting
            && is_read(MAGIC_BONUS)
        {
            self.add_modifier(request, MAGIC_BONUS, casting.ability);
        }
        Ok(())
    }

    fn add_modifier(&self, request: &mut AttackRequest, statistic: &str, ability: Ability) {
        let modifier = self.sheet.ability(ability).modifier;
        let bonuses = &mut request.offense.bonuses;
        let given = bonuses.get(statistic).map_or(0, |bonus| bonus.floor());
        *bonuses = std::mem::take(bonuses).with(statistic, given.saturating_add(modifier));
        let source = format!("the {} of {}", ability.name(), self.choices.name);
        request.origins.push(format!("{statistic} {modifier:+} from {source}"));
    }
}

/// The sheet's line for the one kind of weapon that is carried.
fn only_weapon(compendium: &Compendium, choices: &Choices) -> Result<WeaponLine> {
    let mut weapons = build_sheet(compendium, choices)?.sheet.weapons;
    weapons.dedup_by(|a, b| a.id == b.id);
    if weapons.len() == 1 {
        return Ok(weapons.remove(0));
    }
    let ids: Vec<&str> = weapons.iter().map(|weapon| weapon.id.as_str()).collect();
    let carried =
        if ids.is_empty() { "no weapon".to_owned() } else { names::listed(&ids, LISTED_WEAPONS) };
    let unclear = Problem::new(format!("{} carries {carried}", choices.name));
    Err(unclear.with_hint(Hint::NameWeapon).into())
}
