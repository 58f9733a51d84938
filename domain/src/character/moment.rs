//! A roll at one moment, with some switches on, and with what it has left out.
//!
//! Whether a feature could have changed a roll is not judged by its kind. The roll is worked out
//! again with the feature, and the two are compared, which holds for homebrew as for anything else.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::gained::GainedFeature;
use super::held::{HeldEffect, effects_of, origin_of_training};
use super::offers::Settlement;
use super::round::{OFF_HAND, RoundPlan};
use super::{Ability, Character, CharacterError, Effect, LeftOut, Offer, Reason, Skill, Target};
use crate::check::{Check, Defenses, Modifier, Strike};

/// A switch that is on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Use {
    /// Its id.
    pub switch: String,
    /// The level of the spell slot that is spent, if it spends one. Each use spends its own.
    pub slot: Option<u32>,
}

/// One of a character's rolls of the d20 that is no attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Roll<'a> {
    /// A skill.
    Skill(&'a Skill),
    /// A saving throw.
    Save(Ability),
    /// A check with no skill.
    Ability(Ability),
    /// Initiative.
    Initiative,
}

/// Such a roll, with what the character has against the damage that it may bring.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadyCheck {
    /// The roll.
    pub check: Check,
    /// What lets the character evade damage that a success halves.
    pub evasion: Option<String>,
    /// Those of the character's defences that touch the damage.
    pub defenses: Defenses,
}

/// A roll that is ready to be made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prepared<T> {
    /// The roll.
    pub roll: T,
    /// The features that could have changed it, and did not.
    pub left_out: Vec<LeftOut>,
}

/// A settled character, with some switches on.
struct Moment<'m, 'a> {
    character: &'m Character<'a>,
    settlement: &'m Settlement<'a>,
    uses: &'m [Use],
}

impl Use {
    /// The switch with this id, on which this slot is spent.
    pub fn new(switch: &str, slot: Option<u32>) -> Self {
        Self { switch: switch.into(), slot }
    }
}

impl Character<'_> {
    /// A check or a saving throw whose failure may cost this `damage`. A switch that the character
    /// lacks is passed over.
    pub fn check(
        &self,
        roll: Roll<'_>,
        damage: &[Modifier],
        uses: &[Use],
    ) -> Result<Prepared<ReadyCheck>, Vec<CharacterError>> {
        let ready = |derived: &Derived<'_>| {
            let line = match roll {
                Roll::Skill(skill) => derived.skill(skill)?.roll,
                Roll::Save(ability) => derived.save(ability)?,
                Roll::Ability(ability) => derived.check(ability, None)?,
                Roll::Initiative => derived.check(Ability::Dexterity, Some(&Target::Initiative))?,
            };
            let evasion = match roll {
                Roll::Save(ability) if !damage.is_empty() => {
                    derived.origin_of(&Effect::Evasion(ability))
                }
                _ => None,
            };
            let defenses = derived.defenses().touching(damage);
            Ok(ReadyCheck { check: line.check, evasion: evasion.map(String::from), defenses })
        };
        let settlement = self.settle()?;
        let moment = Moment { character: self, settlement: &settlement, uses };
        let mut prepared = moment.prepare(ready).map_err(|fault| vec![fault])?;
        if let Roll::Skill(skill) = roll {
            prepared.left_out.extend(open_training(&settlement, skill));
        }
        Ok(prepared)
    }

    /// The attacks of a round. A switch that the character lacks is passed over.
    pub fn round(
        &self,
        plan: &RoundPlan<'_>,
        uses: &[Use],
    ) -> Result<Prepared<Vec<Strike>>, Vec<CharacterError>> {
        let moment = Moment { character: self, settlement: &self.settle()?, uses };
        let mut prepared =
            moment.prepare(|derived| derived.round(plan)).map_err(|fault| vec![fault])?;
        if let (None, Some(spare)) = (plan.off_hand, self.spare_light_weapon(&plan.weapons)) {
            let with_two = RoundPlan { off_hand: Some(spare), ..plan.clone() };
            if moment.with(&moment.switched_on(), |derived| derived.round(&with_two)).is_ok() {
                let left_out = LeftOut::new("Fighting with two weapons", Reason::SwitchedOff);
                prepared.left_out.insert(0, left_out.with_switch(Some(OFF_HAND)));
            }
        }
        Ok(prepared)
    }
}

impl<'a> Moment<'_, 'a> {
    fn prepare<T: PartialEq>(
        &self,
        roll: impl Fn(&Derived<'_>) -> Derivation<T>,
    ) -> Derivation<Prepared<T>> {
        let on = self.switched_on();
        let made = self.with(&on, &roll)?;
        // A feature that would make the roll impossible, as by a second bonus action, could not have
        // changed it.
        let differs = |features: &[GainedFeature<'a>]| {
            self.with(features, &roll).is_ok_and(|other| other != made)
        };
        let differs_with = |more: &[GainedFeature<'a>]| differs(&[&on, more].concat());

        let mut left_out = Vec::new();
        for &gained in &self.settlement.features {
            let feature = gained.feature;
            let reason = match (self.character.is_active(feature), feature.switch()) {
                (false, Some(switch)) if self.is_on(switch) => Some(Reason::Equipment),
                (false, _) => differs_with(&[gained]).then_some(Reason::Equipment),
                (true, Some(switch)) if !self.is_on(switch) => {
                    differs_with(&[gained]).then_some(Reason::SwitchedOff)
                }
                (true, Some(switch)) if self.uses.iter().any(|it| it.switch == switch) => {
                    let others: Vec<_> = on
                        .iter()
                        .copied()
                        .filter(|it| it.feature.switch() != Some(switch))
                        .collect();
                    (!differs(&others)).then_some(Reason::NoBearing)
                }
                (true, _) => None,
            };
            left_out.extend(
                reason.map(|reason| {
                    LeftOut::new(&feature.name, reason).with_switch(feature.switch())
                }),
            );
            left_out.extend(unsupported(gained));
        }
        for choice in &self.settlement.open {
            let mut options =
                self.settlement.on_offer.iter().filter(|it| choice.from.contains(&it.feature.name));
            let could_change_it = match choice.kind {
                Offer::Option => options.any(|option| differs_with(&option.with_its_own())),
                kind => matches!(kind, Offer::Subclass | Offer::Feat | Offer::Increase),
            };
            left_out
                .extend(could_change_it.then(|| LeftOut::new(&choice.origin, Reason::NotChosen)));
        }
        let mut once = Vec::new();
        for one in left_out {
            if !once.contains(&one) {
                once.push(one);
            }
        }
        Ok(Prepared { roll: made, left_out: once })
    }

    /// A roll with the effects of these features, besides those that always hold.
    fn with<T>(
        &self,
        features: &[GainedFeature<'a>],
        roll: impl Fn(&Derived<'_>) -> Derivation<T>,
    ) -> Derivation<T> {
        let mut held: Vec<HeldEffect<'a>> = self.settlement.held.clone();
        for &gained in features {
            if let (Some(own), Some(other)) =
                (gained.feature.switch(), gained.feature.instead_of.as_deref())
                && features.iter().any(|it| it.feature.switch() == Some(other))
            {
                return Err(CharacterError::Round(format!(
                    "{own} takes the place of {other}; use only one"
                )));
            }
            let own_uses =
                self.uses.iter().filter(|it| Some(it.switch.as_str()) == gained.feature.switch());
            held.extend(effects_of(gained, &own_uses.filter_map(|it| it.slot).collect::<Vec<_>>()));
        }
        roll(&Derived::new(self.character, &held))
    }

    /// The features whose switch is on, and which what is worn allows.
    fn switched_on(&self) -> Vec<GainedFeature<'a>> {
        let is_on = |it: &GainedFeature<'_>| {
            it.feature.switch().is_some_and(|switch| self.is_on(switch))
                && self.character.is_active(it.feature)
        };
        self.settlement.features.iter().copied().filter(is_on).collect()
    }

    fn is_on(&self, switch: &str) -> bool {
        let is_used = |switch: &str| self.uses.iter().any(|it| it.switch == switch);
        let turns_it_on = |it: &GainedFeature<'_>| {
            it.feature.switch().is_some_and(is_used)
                && it.feature.switches.iter().any(|other| other == switch)
        };
        self.settlement.features.iter().any(turns_it_on)
    }
}

/// A feature that needs something which could bear on a roll, and which it does not have.
fn unsupported(GainedFeature { feature, .. }: GainedFeature<'_>) -> Option<LeftOut> {
    let is_only_named = feature.effects.is_empty() && feature.also.is_empty();
    let is_missed = |id: &&String| {
        !Effect::BESIDE_THE_ROLLS.contains(&id.as_str())
            && (is_only_named || !Effect::MECHANISMS.contains(&id.as_str()))
    };
    let lacking: Vec<String> = feature.requires.iter().filter(is_missed).cloned().collect();
    (!lacking.is_empty())
        .then(|| LeftOut { lacking, ..LeftOut::new(&feature.name, Reason::Unsupported) })
}

/// The first open choice that could give a skill proficiency, or else expertise.
fn open_training(settlement: &Settlement<'_>, skill: &Skill) -> Option<LeftOut> {
    let is_trained = origin_of_training(&settlement.held, &skill.id).is_some();
    let is_expert =
        settlement.held.iter().any(|it| it.effect == Effect::Expertise(skill.id.clone()));
    let name = settlement.open.iter().find_map(|choice| match choice.kind {
        Offer::Skill
            if !is_trained && (choice.from.is_empty() || choice.from.contains(&skill.id)) =>
        {
            Some(format!("Skills of {}", choice.origin))
        }
        Offer::Expertise if is_trained && !is_expert => Some(choice.origin.clone()),
        _ => None,
    });
    Some(LeftOut::new(&name?, Reason::NotChosen))
}
