//! The keys of a feature that act on a roll as it is made, and those that say when it applies.

use std::ops::RangeInclusive;

use oddsmith_application::character::find_ability;
use oddsmith_application::names;
use oddsmith_domain::character::{
    AttackWith, Effect, Feature, MoreAttacks, OFF_HAND, Target, Weapons,
};

use super::values::{amount, fixed_amount, flagged};
use crate::content::characters::citations::EntryReader;
use crate::files::fields::Field;
use crate::number;

const FACES: RangeInclusive<u32> = 1..=20;
/// Far above any game's, and low enough that a round stays quick to put together.
const FURTHER_ATTACKS: RangeInclusive<u32> = 1..=20;

impl EntryReader<'_> {
    pub(super) fn effects_in_play(&self, fields: &Field<'_>) -> Vec<Effect> {
        let mut effects = self.knacks(fields);
        effects.extend(fields.each("evasion", |it| it.parse(find_ability).map(Effect::Evasion)));
        effects.extend(fields.each("resists", |it| id(it).map(Effect::Resists)));
        effects.extend(fields.each("immune", |it| id(it).map(Effect::Immune)));
        let ability = |it: &Field<'_>| it.parse(find_ability).map(Effect::AttackAbility);
        effects.extend(fields.each("attack_ability", ability));
        let dice = |key| amount(&fields.get(key)?);
        let of_attacks = [
            dice("first_hit").map(Effect::FirstHit),
            dice("after_hit").map(Effect::AfterHit),
            dice("weapon_dice").map(Effect::WeaponDice),
            fields.optional_whole("more_actions", FURTHER_ATTACKS).map(Effect::MoreActions),
            fields.get("more_attacks").and_then(|it| more_attacks(&it)).map(Effect::MoreAttacks),
            flagged(fields, "best_of_two", Effect::BestOfTwo),
            flagged(fields, "off_hand_modifier", Effect::OffHandModifier),
            flagged(fields, "ignores_loading", Effect::IgnoresLoading),
        ];
        effects.extend(of_attacks.into_iter().flatten());
        effects
    }

    /// What is done to a die, a total or a failure.
    fn knacks(&self, fields: &Field<'_>) -> Vec<Effect> {
        let target = |name: &str, field: &Field<'_>, fits: fn(&Target) -> bool, kind: &str| {
            let target = self.target(name, field)?;
            if fits(&target) {
                Some(target)
            } else {
                field.fail(format!("\"{name}\" is not {kind}"))
            }
        };
        let d20 = |name: &str, field: &Field<'_>| {
            target(name, field, Target::is_d20, "a roll of the d20")
        };
        let mut effects = fields.members("reroll", |name, field| {
            let rolled = target(name, field, |it| !it.is_figure(), "rolled")?;
            Some(Effect::Reroll(rolled, field.whole(FACES)?))
        });
        effects.extend(fields.members("least_roll", |name, field| {
            Some(Effect::LeastFace(d20(name, field)?, field.whole(FACES)?))
        }));
        effects.extend(fields.members("least_total", |name, field| {
            Some(Effect::LeastTotal(d20(name, field)?, fixed_amount(field)?))
        }));
        effects
            .extend(fields.each("turn_failure", |it| self.d20_roll(it).map(Effect::TurnFailure)));
        effects.extend(fields.each("reroll_failure", |it| {
            let is_no_attack = |it: &Target| it.is_d20() && !matches!(it, Target::Attacks(_));
            target(it.text()?, it, is_no_attack, "a check or a saving throw")
                .map(Effect::RerollFailure)
        }));
        effects.extend(fields.each("double_proficiency", |it| {
            let is_check =
                |it: &Target| it.is_d20() && !matches!(it, Target::Attacks(_) | Target::Saves(_));
            target(it.text()?, it, is_check, "a check").map(Effect::DoubleProficiency)
        }));
        effects
    }
}

/// Gives a feature, whose effects have been read, its switches and the attacks that it bears on.
pub(super) fn read_moment(feature: &mut Feature, fields: &Field<'_>) {
    feature.switches = fields.each("switch", |field| switch(field, &feature.name));
    feature.spends_slot = fields.optional_flag("spends_slot") == Some(true);
    feature.instead_of = fields.get("instead_of").and_then(|it| id(&it));
    feature.description =
        fields.get("description").and_then(|it| it.as_written()).map(str::to_owned);
    feature.weapons = fields.each("with", kinds_of_weapons);
    feature.damage_type = fields.get("damage_type").and_then(|it| id(&it));

    if (feature.spends_slot || feature.instead_of.is_some()) && feature.switches.is_empty() {
        fields.report(
            "only a feature with a \"switch\" spends a slot, or is used instead of another",
        );
    }
    if !feature.weapons.is_empty() && feature.effects.iter().any(is_of_the_sheet) {
        fields.report(
            "\"with\" narrows attacks, and not choices, scores, hit points, armour class or speed",
        );
    }
    if feature.damage_type.is_some() && !feature.effects.iter().any(adds_damage) {
        fields.report(
            "\"damage_type\" is that of the damage that a feature adds, and this adds none",
        );
    }
    if !feature.switches.is_empty() && feature.effects.iter().any(is_of_the_sheet) {
        fields.report(
            "a switch changes rolls, and not choices, scores, hit points, armour class or speed; \
             put those in a feature without one",
        );
    }
}

fn adds_damage(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Bonus(Target::Damage(_), _) | Effect::FirstHit(_) | Effect::AfterHit(_)
    )
}

fn is_of_the_sheet(effect: &Effect) -> bool {
    match effect {
        Effect::Bonus(target, _) => target.is_figure(),
        Effect::HpPerLevel(_) | Effect::ArmorClass(_) | Effect::Increase { .. } => true,
        other => other.is_choice(),
    }
}

/// An id, or `true` for that of the feature's name without any brackets.
fn switch(field: &Field<'_>, name: &str) -> Option<String> {
    let text = field.text()?;
    let id = names::key(match number::flag(text) {
        Ok(true) => name.split(" (").next().unwrap_or(name),
        Ok(false) => return None,
        Err(_) => text,
    });
    if id == OFF_HAND || id.contains('=') {
        return field.fail(format!("a switch cannot be called \"{id}\""));
    }
    Some(id)
}

/// `finesse or ranged`.
fn kinds_of_weapons(field: &Field<'_>) -> Option<Vec<Weapons>> {
    let named: Vec<Weapons> =
        Weapons::ALL.iter().copied().filter(|&it| it != Weapons::Any).collect();
    let kind = |name| field.check(names::choose("kind of attack", name, &named, Weapons::id));
    field.text()?.split(" or ").map(kind).collect()
}

/// A bare count, or a table.
fn more_attacks(field: &Field<'_>) -> Option<MoreAttacks> {
    if !field.is_table() {
        return Some(MoreAttacks::new(field.whole(FURTHER_ATTACKS)?, AttackWith::Weapon, false));
    }
    field.allow(&["count", "with", "bonus_action"])?;
    let with =
        field.get("with").and_then(|it| it.choice("attack", AttackWith::ALL, AttackWith::id));
    Some(MoreAttacks::new(
        field.optional_whole("count", FURTHER_ATTACKS).unwrap_or(1),
        with.unwrap_or(AttackWith::Weapon),
        field.optional_flag("bonus_action") == Some(true),
    ))
}

fn id(field: &Field<'_>) -> Option<String> {
    field.text().map(names::key)
}
