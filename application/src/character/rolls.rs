//! What a character's sheet brings to a check, a strike or an attack.

use oddsmith_domain::character::{Ability, OFF_HAND, ReadyCheck, Roll};
use oddsmith_domain::check::{Check, Modifier, Strike};
use oddsmith_domain::damage::{Rule, Slot};

use super::compendium::Compendium;
use super::profile::{Profile, error_of};
use super::round::RoundChoices;
use super::switches::{FIELD, Ready, Switches};
use crate::combat::AttackRequest;
use crate::{Error, Result};

/// The attacker's statistics that a character adds to.
const POWER_BONUS: &str = "power_bonus";
const MAGIC_BONUS: &str = "magic_bonus";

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
        let ready = self.check_with(compendium, subject, &[], &Switches::default())?;
        Ok((ready.title, ready.roll.check))
    }

    /// One of the sheet's rolls with some switches on, whose failure may cost this `damage`.
    pub fn check_with(
        &self,
        compendium: &Compendium,
        subject: Subject<'_>,
        damage: &[Modifier],
        switches: &Switches,
    ) -> Result<Ready<ReadyCheck>> {
        let (title, roll) = match subject {
            Subject::Skill(name) => {
                let skill = compendium.skills.find(name)?;
                (skill.name.clone(), Roll::Skill(skill))
            }
            Subject::Save(ability) => (format!("{} save", ability.name()), Roll::Save(ability)),
            Subject::Ability(ability) => {
                (format!("{} check", ability.name()), Roll::Ability(ability))
            }
            Subject::Initiative => ("Initiative".to_owned(), Roll::Initiative),
        };
        let switched = switches.read(self, compendium)?;
        if switched.off_hand.is_some() {
            return Err(Error::invalid(format!("{OFF_HAND} is for attacks")).in_request(FIELD));
        }
        let prepared = self.character(compendium)?.check(roll, damage, &switched.uses);
        let prepared = prepared.map_err(error_of)?;
        Ok(Ready {
            title: format!("{}: {title}", self.choices.name),
            roll: prepared.roll,
            left_out: prepared.left_out,
            notes: switched.notes,
        })
    }

    /// An action's attacks with any weapon of the game, or else with the only one carried, and what
    /// reports call it. [`Self::round`] has switches, and further attacks.
    pub fn strike(
        &self,
        compendium: &Compendium,
        weapon: Option<&str>,
        two_handed: bool,
    ) -> Result<(String, Strike)> {
        let weapons = weapon.into_iter().map(str::to_owned).collect();
        let choices = RoundChoices { weapons, two_handed, ..RoundChoices::default() };
        let mut ready = self.round(compendium, &choices)?;
        Ok((ready.title, ready.roll.swap_remove(0)))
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
