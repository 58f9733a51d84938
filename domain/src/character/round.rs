//! The attacks of a whole round: its actions, its one bonus action, and any that come free.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::attacks::{Attack, Grip, Wielded, fault};
use super::derived::{Derivation, Derived};
use super::{AttackWith, CharacterError, Effect, Equipment};
use crate::check::{Check, Strike};

/// The switch of fighting with two weapons, which everyone has.
pub const OFF_HAND: &str = "off-hand";

/// What a character attacks with in a round.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RoundPlan<'a> {
    /// The weapon of each attack of an action. The last makes all that are left, and without any the
    /// character is unarmed.
    pub weapons: Vec<&'a Equipment>,
    /// Whether versatile weapons are held in both hands.
    pub two_handed: bool,
    /// The weapon in the other hand, which attacks with the bonus action.
    pub off_hand: Option<&'a Equipment>,
    /// The attacks of an action, if not those of the sheet.
    pub attacks: Option<u32>,
    /// What the moment adds to each roll to hit.
    pub to_hit: Check,
}

impl Derived<'_> {
    /// The strikes of a round, in which neighbouring attacks that are alike are one.
    pub(super) fn round(&self, plan: &RoundPlan<'_>) -> Derivation<Vec<Strike>> {
        let unarmed = &self.character.rules.unarmed;
        let weapons = if plan.weapons.is_empty() { &[unarmed][..] } else { &plan.weapons };
        let is_among_monk_weapons = weapons.iter().chain(&plan.off_hand).all(|weapon| weapon.monk);
        let attack_with = |weapon, grip| {
            self.attack(Wielded { weapon, grip, is_among_monk_weapons, to_hit: &plan.to_hit })
        };
        let main = weapons
            .iter()
            .map(|&weapon| attack_with(weapon, grip_of(weapon, plan)))
            .collect::<Derivation<Vec<_>>>()?;

        let action = self.action(&main, plan.attacks)?;
        let mut attacks = action.clone();
        let mut bonus_action = None;
        if let Some(weapon) = plan.off_hand {
            vet_two_weapons(weapons, weapon)?;
            bonus_action = Some("the off hand");
        }
        let mut further = Vec::new();
        for held in self.held {
            let Some((_, with_weapon)) =
                main.iter().find(|(attack, _)| attack.is_borne_on_by(held))
            else {
                continue;
            };
            match held.effect {
                Effect::MoreActions(count) => {
                    (0..count).for_each(|_| attacks.extend_from_slice(&action))
                }
                Effect::MoreAttacks(more) => {
                    if more.is_bonus_action
                        && let Some(other) = bonus_action.replace(&held.origin)
                    {
                        let cause =
                            format!("{} and {other} both take the one bonus action", held.origin);
                        return Err(CharacterError::Round(cause));
                    }
                    let strike = match more.with {
                        AttackWith::Weapon => with_weapon.clone(),
                        AttackWith::Unarmed => attack_with(unarmed, Grip::OneHand)?.1,
                    };
                    further.push((named_after(strike, &held.origin), more.count));
                }
                _ => {}
            }
        }
        if let Some(weapon) = plan.off_hand {
            further.push((named_after(attack_with(weapon, Grip::OffHand)?.1, "off hand"), 1));
        }
        merged(attacks.into_iter().map(|strike| (strike.clone(), 1)).chain(further))
    }

    /// The attacks of one action.
    fn action<'s>(
        &self,
        main: &'s [(Attack<'_>, Strike)],
        asked: Option<u32>,
    ) -> Derivation<Vec<&'s Strike>> {
        let count = asked.unwrap_or_else(|| self.attacks_of_an_action(&main[0].0));
        // This refuses a count that no round can have.
        main[0]
            .1
            .clone()
            .with_attacks(count)
            .map_err(|error| CharacterError::Round(format!("{error}")))?;
        if main.len() > count as usize {
            let cause = format!(
                "{} weapons are named, and an action has only {count} of their attacks",
                main.len()
            );
            return Err(CharacterError::Round(cause));
        }
        let mut made: Vec<&(Attack<'_>, Strike)> = Vec::new();
        for place in 0..count as usize {
            let next @ (attack, _) = &main[place.min(main.len() - 1)];
            let has_shot = made.iter().any(|(earlier, _)| earlier.weapon() == attack.weapon());
            if asked.is_some() || !(has_shot && self.is_slow_to_load(attack)) {
                made.push(next);
            }
        }
        Ok(made.into_iter().map(|(_, strike)| strike).collect())
    }
}

fn grip_of(weapon: &Equipment, plan: &RoundPlan<'_>) -> Grip {
    if weapon.two_handed || plan.two_handed && weapon.versatile.is_some() {
        Grip::BothHands
    } else if plan.off_hand.is_some() {
        Grip::MainHand
    } else {
        Grip::OneHand
    }
}

fn vet_two_weapons(main: &[&Equipment], off_hand: &Equipment) -> Derivation<()> {
    let is_armed = |weapon: &&&Equipment| !weapon.is_unarmed() || main.len() == 1;
    match main.iter().filter(is_armed).chain([&off_hand]).find(|weapon| !weapon.is_light_melee()) {
        Some(weapon) => Err(CharacterError::Round(format!(
            "fighting with two weapons needs light melee ones, which {} is not",
            weapon.name
        ))),
        None => Ok(()),
    }
}

fn named_after(mut strike: Strike, origin: &str) -> Strike {
    strike.name = format!("{} ({origin})", strike.name);
    strike
}

/// Each strike comes with its number of attacks.
fn merged(all: impl Iterator<Item = (Strike, u32)>) -> Derivation<Vec<Strike>> {
    let mut counted: Vec<(Strike, u32)> = Vec::new();
    for (strike, count) in all {
        match counted.last_mut() {
            Some((last, so_far)) if *last == strike => *so_far += count,
            _ => counted.push((strike, count)),
        }
    }
    let with_count = |(strike, count): (Strike, u32)| {
        let name = String::clone(&strike.name);
        strike.with_attacks(count).map_err(|error| fault(&name, error))
    };
    counted.into_iter().map(with_count).collect()
}
