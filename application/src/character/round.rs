//! A character's round of attacks, from the names of weapons and switches.

use oddsmith_domain::character::{Category, Character, Equipment, OFF_HAND, RoundPlan};
use oddsmith_domain::check::{Check, Strike};

use super::compendium::Compendium;
use super::profile::{Profile, error_of};
use super::switches::{FIELD, Ready, Switches};
use crate::{Error, Hint, Problem, Result, names};

/// The most weapons that a message lists.
const LISTED_WEAPONS: usize = 10;

/// How a character fights in one round.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RoundChoices {
    /// The weapon of each attack, of which the last makes all that are left. Any of the game will
    /// do, as will `unarmed`. Without any, it is the one kind that is carried, or else none.
    pub weapons: Vec<String>,
    /// Whether versatile weapons are held in both hands.
    pub two_handed: bool,
    /// The attacks of an action, if not those of the sheet.
    pub attacks: Option<u32>,
    /// What the moment adds to each roll to hit.
    pub to_hit: Check,
    /// The features that are used.
    pub switches: Switches,
}

impl Profile {
    /// The attacks of a round in order, with those that are alike as one strike.
    pub fn round(
        &self,
        compendium: &Compendium,
        choices: &RoundChoices,
    ) -> Result<Ready<Vec<Strike>>> {
        let character = self.character(compendium)?;
        let mut switched = choices.switches.read(self, compendium)?;
        let mut plan = RoundPlan::default();
        plan.two_handed = choices.two_handed;
        plan.attacks = choices.attacks;
        plan.to_hit.clone_from(&choices.to_hit);
        plan.off_hand = match switched.off_hand {
            None | Some("") => None,
            Some(name) => Some(find_weapon(compendium, name)?),
        };
        let named = choices.weapons.iter().map(|name| find_weapon(compendium, name));
        plan.weapons = named.collect::<Result<_>>()?;
        if plan.weapons.is_empty() {
            let has_two = switched.off_hand.is_some();
            let carried = usual_weapons(&character, has_two, plan.off_hand);
            plan.weapons.push(self.first_of(&carried, &choices.switches, &mut switched.notes)?);
        }
        let attacks =
            choices.attacks.unwrap_or(self.sheet.unarmed.strike.attacks()).max(1) as usize;
        if choices.switches.may_be_lacking && plan.weapons.len() > attacks {
            let message = format!(
                "{} has no attack left for {}",
                self.choices.name, plan.weapons[attacks].name
            );
            choices.switches.lacking(message, &mut switched)?;
            plan.weapons.truncate(attacks);
        }
        if switched.off_hand == Some("") {
            plan.off_hand = character.spare_light_weapon(&plan.weapons);
            if plan.off_hand.is_none() {
                let name = &self.choices.name;
                let message = format!("{name} carries no second light weapon for {OFF_HAND}");
                let noted = choices.switches.lacking(message, &mut switched);
                noted.map_err(|error| error.in_request(FIELD))?;
            }
        }
        let takes_both = |weapon: &&Equipment| weapon.two_handed || weapon.versatile.is_some();
        if plan.two_handed && !plan.weapons.iter().any(takes_both) {
            let message = format!("{} is not versatile", plan.weapons[0].name);
            choices.switches.lacking(message, &mut switched)?;
        }
        let prepared = character.round(&plan, &switched.uses).map_err(error_of)?;
        Ok(Ready {
            title: format!("{}: {}", self.choices.name, title(&character, &plan)),
            roll: prepared.roll,
            left_out: prepared.left_out,
            notes: switched.notes,
        })
    }

    /// The only one of these weapons. In a comparison, where each has their own, the first will do.
    fn first_of<'a>(
        &self,
        carried: &[&'a Equipment],
        switches: &Switches,
        notes: &mut Vec<Problem>,
    ) -> Result<&'a Equipment> {
        let (name, first) = (&self.choices.name, carried[0]);
        if carried.len() > 1 && switches.may_be_lacking {
            notes.push(Problem::new(format!(
                "{name} strikes with the first weapon carried, {}",
                first.name
            )));
        } else if carried.len() > 1 {
            let ids: Vec<&str> = carried.iter().map(|weapon| weapon.id.as_str()).collect();
            let unclear =
                Problem::new(format!("{name} carries {}", names::listed(&ids, LISTED_WEAPONS)));
            return Err(unclear.with_hint(Hint::NameWeapon).into());
        }
        Ok(first)
    }
}

/// The kinds of weapon that are carried, or else the fists. Of two that are fought with together, it
/// is the one for the main hand.
fn usual_weapons<'a>(
    character: &Character<'a>,
    has_two: bool,
    off_hand: Option<&Equipment>,
) -> Vec<&'a Equipment> {
    let mut carried: Vec<&Equipment> = Vec::new();
    for &item in character.equipment.iter().filter(|item| item.category.is_weapon()) {
        carried.extend(Some(item).filter(|item| !carried.contains(item)));
    }
    let light = carried.iter().copied().filter(|it| has_two && it.is_light_melee());
    match light.collect::<Vec<_>>()[..] {
        [first, second] => vec![if Some(first) == off_hand { second } else { first }],
        [only] => vec![only],
        _ if carried.is_empty() => vec![&character.rules.unarmed],
        _ => carried,
    }
}

fn find_weapon<'a>(compendium: &'a Compendium, name: &str) -> Result<&'a Equipment> {
    let unarmed = &compendium.creation.unarmed;
    let is_unarmed = ["unarmed", &unarmed.id].contains(&names::key(name).as_str());
    if is_unarmed && compendium.equipment.get(name).is_none() {
        return Ok(unarmed);
    }
    match compendium.equipment.find(name)? {
        weapon if weapon.category.is_weapon() => Ok(weapon),
        other => Err(Error::invalid(format!("{} is not a weapon", other.name))),
    }
}

/// `Longsword in both hands, with the shield put aside`.
fn title(character: &Character<'_>, plan: &RoundPlan<'_>) -> String {
    let all = plan.weapons.iter().chain(&plan.off_hand);
    let mut title = all.map(|weapon| weapon.name.as_str()).collect::<Vec<_>>().join(" and ");
    let is_gripped = plan.two_handed && plan.weapons.iter().any(|it| it.versatile.is_some());
    if is_gripped {
        title += " in both hands";
    }
    let has_no_hand_free =
        is_gripped || plan.off_hand.is_some() || plan.weapons.iter().any(|it| it.two_handed);
    if has_no_hand_free && character.equipment.iter().any(|it| it.category == Category::Shield) {
        title += ", with the shield put aside";
    }
    title
}
