//! One attack with one weapon: its roll and its damage.

use alloc::format;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::held::HeldEffect;
use super::rolls::Training;
use super::{
    Ability, CharacterError, Effect, Equipment, Proficiency, Size, Target, WeaponLine, Weapons,
};
use crate::check::{Check, Modifier, Rider, Stance, Strike};
use crate::expression::Expression;
use crate::odds::Budget;

/// A weapon as it is held, and what its round has besides.
#[derive(Clone, Copy)]
pub(super) struct Wielded<'a> {
    pub(super) weapon: &'a Equipment,
    pub(super) grip: Grip,
    /// Whether the round has no weapon that is not a monk weapon.
    pub(super) is_among_monk_weapons: bool,
    /// What the moment adds to the roll to hit.
    pub(super) to_hit: &'a Check,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    OneHand,
    BothHands,
    /// In one hand, with a weapon in the other.
    MainHand,
    OffHand,
}

/// An attack as far as it is known. Its ability may depend on its weapon, its roll on those two, and
/// its damage on all three.
#[derive(Clone, Copy)]
pub(super) struct Attack<'a> {
    wielded: Wielded<'a>,
    ability: Option<Ability>,
    stance: Stance,
}

impl<'a> Attack<'a> {
    fn is_among(&self, weapons: Weapons) -> bool {
        let Wielded { weapon, grip, is_among_monk_weapons, .. } = self.wielded;
        let is_melee_weapon = !weapon.ranged && !weapon.is_unarmed();
        match weapons {
            Weapons::Any => true,
            Weapons::Melee => !weapon.ranged,
            Weapons::Ranged => weapon.ranged,
            Weapons::OneHanded => is_melee_weapon && grip == Grip::OneHand,
            Weapons::TwoHanded => is_melee_weapon && grip == Grip::BothHands,
            Weapons::Weapon => !weapon.is_unarmed(),
            Weapons::Unarmed => weapon.is_unarmed(),
            Weapons::Finesse => weapon.finesse,
            Weapons::Heavy => weapon.heavy,
            Weapons::Light => weapon.light,
            Weapons::Monk => weapon.monk && is_among_monk_weapons,
            Weapons::OffHand => grip == Grip::OffHand,
            Weapons::Strength => self.ability == Some(Ability::Strength),
            Weapons::Dexterity => self.ability == Some(Ability::Dexterity),
            Weapons::Unhampered => self.stance != Stance::Disadvantage,
        }
    }

    /// Whether an effect's feature bears on this attack.
    pub(super) fn is_borne_on_by(&self, held: &HeldEffect<'_>) -> bool {
        held.source
            .feature
            .weapons
            .iter()
            .all(|kinds| kinds.iter().any(|&kind| self.is_among(kind)))
    }

    pub(super) fn weapon(&self) -> &'a Equipment {
        self.wielded.weapon
    }
}

impl Derived<'_> {
    /// A round with just this weapon, as the sheet has it.
    pub(super) fn weapon(&self, weapon: &Equipment) -> Derivation<WeaponLine> {
        let round = |grip| {
            let wielded =
                Wielded { weapon, grip, is_among_monk_weapons: true, to_hit: &Check::default() };
            let (attack, strike) = self.attack(wielded)?;
            let attacks =
                if self.is_slow_to_load(&attack) { 1 } else { self.attacks_of_an_action(&attack) };
            strike.with_attacks(attacks).map_err(|error| fault(&weapon.name, error))
        };
        let strike = round(if weapon.two_handed { Grip::BothHands } else { Grip::OneHand })?;
        let two_handed = weapon.versatile.as_ref().map(|_| round(Grip::BothHands)).transpose()?;
        Ok(WeaponLine { id: weapon.id.clone(), name: weapon.name.clone(), strike, two_handed })
    }

    /// One attack.
    pub(super) fn attack<'w>(&self, wielded: Wielded<'w>) -> Derivation<(Attack<'w>, Strike)> {
        let mut attack = Attack { wielded, ability: None, stance: Stance::Normal };
        let ability = self.attack_ability(&attack);
        attack.ability = Some(ability);
        let check = self.attack_roll(&attack, ability)?;
        attack.stance = check.stance();

        let mut strike = Strike::new(check, Vec::new());
        strike.name.clone_from(&wielded.weapon.name);
        for held in self.bearing_on(&attack) {
            if let Effect::CriticalOn(face) = held.effect
                && face < strike.critical_on()
            {
                strike =
                    strike.with_critical_on(face).map_err(|error| fault(&held.origin, error))?;
            }
        }
        // A weapon without dice, such as a net, deals nothing: not even the ability's modifier.
        if let Some(dice) = self.weapon_dice(&attack)? {
            self.add_damage(&mut strike, &attack, ability, dice)?;
        }
        Ok((attack, strike))
    }

    /// The best on offer, or one.
    pub(super) fn attacks_of_an_action(&self, attack: &Attack<'_>) -> u32 {
        let offered = |held: &HeldEffect<'_>| {
            if let Effect::Attacks(count) = held.effect { count } else { 1 }
        };
        self.bearing_on(attack).map(offered).fold(1, u32::max)
    }

    /// Whether its weapon attacks only once in an action.
    pub(super) fn is_slow_to_load(&self, attack: &Attack<'_>) -> bool {
        attack.weapon().loading
            && self.bearing_on(attack).all(|held| held.effect != Effect::IgnoresLoading)
    }

    fn bearing_on(&self, attack: &Attack<'_>) -> impl Iterator<Item = &HeldEffect<'_>> {
        self.held.iter().filter(|held| attack.is_borne_on_by(held))
    }

    /// The best of those that the weapon and the features offer. Of equals, the first is taken.
    fn attack_ability(&self, attack: &Attack<'_>) -> Ability {
        let weapon = attack.weapon();
        let usual =
            if weapon.ranged && !weapon.finesse { Ability::Dexterity } else { Ability::Strength };
        let offered = self.bearing_on(attack).filter_map(|held| match held.effect {
            Effect::AttackAbility(ability) => Some(ability),
            _ => None,
        });
        let better =
            |best, other| if self.modifier(other) > self.modifier(best) { other } else { best };
        weapon.finesse.then_some(Ability::Dexterity).into_iter().chain(offered).fold(usual, better)
    }

    fn attack_roll(&self, attack: &Attack<'_>, ability: Ability) -> Derivation<Check> {
        let Wielded { weapon, to_hit, .. } = attack.wielded;
        let covers_it = |held: &&HeldEffect<'_>| match &held.effect {
            Effect::Proficiency(Proficiency::Category(category)) => *category == weapon.category,
            Effect::Proficiency(Proficiency::Equipment(id)) => *id == weapon.id,
            _ => false,
        };
        let proficiency = match weapon.is_unarmed() {
            true => Some("unarmed"),
            false => self.bearing_on(attack).find(covers_it).map(|held| held.origin.as_str()),
        };
        let applies = |held: &HeldEffect<'_>, target: &Target| {
            matches!(*target, Target::Attacks(kind) if attack.is_among(kind))
                && attack.is_borne_on_by(held)
        };
        let mut check =
            self.d20_roll(ability, Training { proficiency, expertise: None }, applies)?.check;
        if weapon.heavy && self.character.species.size <= Size::Small {
            check.disadvantages.push(format!("{} is too heavy", weapon.name));
        }
        check.modifiers.extend_from_slice(&to_hit.modifiers);
        check.advantages.extend_from_slice(&to_hit.advantages);
        check.disadvantages.extend_from_slice(&to_hit.disadvantages);
        check.knacks.extend_from_slice(&to_hit.knacks);
        Ok(check)
    }

    /// The weapon's own dice, or those of a feature if their mean is higher.
    fn weapon_dice(&self, attack: &Attack<'_>) -> Derivation<Option<Modifier>> {
        let Wielded { weapon, grip, .. } = attack.wielded;
        let own = weapon
            .versatile
            .as_ref()
            .filter(|_| grip == Grip::BothHands)
            .or(weapon.damage.as_ref());
        let Some(own) = own else { return Ok(None) };
        let mean = |dice: &Expression, origin: &str| {
            let odds = dice.solve::<f64>(&mut Budget::new(WORK_OF_A_MEAN));
            odds.map(|odds| odds.mean())
                .map_err(|_| fault(origin, "these are too many dice to compare"))
        };
        let mut best = Modifier::new(&weapon.name, own.clone());
        for held in self.bearing_on(attack) {
            if let Effect::WeaponDice(amount) = &held.effect {
                let offered = self.amount(held, amount)?;
                if mean(&offered, &held.origin)? > mean(&best.amount, &best.origin)? + ROUNDING {
                    best = Modifier::new(&format!("{}, {}", weapon.name, held.origin), offered);
                }
            }
        }
        Ok(Some(best.of_type(weapon.damage_type.as_deref())))
    }

    fn add_damage(
        &self,
        strike: &mut Strike,
        attack: &Attack<'_>,
        ability: Ability,
        dice: Modifier,
    ) -> Derivation<()> {
        let modifier = self.modifier(ability);
        let adds_modifier = attack.wielded.grip != Grip::OffHand
            || modifier < 0
            || self.bearing_on(attack).any(|held| held.effect == Effect::OffHandModifier);
        strike.damage = vec![self.rerolled(attack, dice.clone())?];
        strike.damage.extend(adds_modifier.then(|| Modifier::new(ability.name(), modifier)));

        for held in self.bearing_on(attack) {
            let part = |amount: Expression| {
                Modifier::new(&held.origin, amount)
                    .of_type(held.source.feature.damage_type.as_deref())
            };
            match &held.effect {
                Effect::Bonus(Target::Damage(kind), amount) if attack.is_among(*kind) => {
                    strike.damage.push(part(self.amount(held, amount)?));
                }
                Effect::FirstHit(amount) | Effect::AfterHit(amount) => {
                    let hits = held
                        .slots
                        .iter()
                        .map(|&slot| self.amount_with_slot(held, amount, slot).map(part));
                    let mut rider = Rider::new(&held.origin, hits.collect::<Derivation<_>>()?);
                    rider.is_doubled = matches!(held.effect, Effect::FirstHit(_));
                    strike.riders.push(rider);
                }
                Effect::BestOfTwo => {
                    let own = &strike.damage[0];
                    let twice = format!("max({0}, {0})", own.amount.text()).parse::<Expression>();
                    let amount = twice.map_err(|error| fault(&held.origin, error))?;
                    let origin = format!("{}, {}", own.origin, held.origin);
                    let mut rider =
                        Rider::new(&held.origin, vec![Modifier { origin, amount, ..own.clone() }]);
                    rider.replaces_first_part = true;
                    strike.riders.push(rider);
                }
                Effect::CriticalDice(count) if !attack.weapon().ranged => {
                    if let Some(more) = dice.amount.more_dice(*count) {
                        strike.on_critical.push(self.rerolled(attack, part(more))?);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Some of the weapon's own dice, with the low faces that a feature rolls again.
    fn rerolled(&self, attack: &Attack<'_>, mut dice: Modifier) -> Derivation<Modifier> {
        let rerolls = self.bearing_on(attack).filter_map(|held| match held.effect {
            Effect::Reroll(Target::Damage(kind), face) if attack.is_among(kind) => {
                Some((face, &held.origin))
            }
            _ => None,
        });
        if let Some((face, origin)) = rerolls.max().filter(|_| dice.amount.constant().is_none()) {
            dice.amount = dice.amount.rerolling(face).map_err(|error| fault(origin, error))?;
            dice.origin = format!("{}, {origin}", dice.origin);
        }
        Ok(dice)
    }
}

/// Enough for any weapon's dice, and little enough to spend for each attack of each roll.
const WORK_OF_A_MEAN: u64 = 5_000_000;
/// Two means that are nearer than this are the same.
const ROUNDING: f64 = 1e-9;

pub(super) fn fault(origin: &str, cause: impl ToString) -> CharacterError {
    CharacterError::Amount { origin: origin.into(), cause: cause.to_string() }
}
