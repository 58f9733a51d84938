//! What each switch does, in a few words and with the character's own figures.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::gained::GainedFeature;
use super::held::{HeldEffect, effects_of};
use super::{Amount, AttackWith, Effect, Proficiency, SwitchLine, Weapons};

impl Derived<'_> {
    pub(super) fn switches(&self, features: &[GainedFeature<'_>]) -> Derivation<Vec<SwitchLine>> {
        let mut lines = Vec::new();
        for &gained in features {
            let feature = gained.feature;
            let Some(switch) = feature.switch() else { continue };
            let mut phrases = Vec::new();
            for held in effects_of(gained, &[]) {
                phrases.push(self.phrase(&held)?);
            }
            let mut summary = joined(&phrases);
            if !feature.weapons.is_empty() {
                let any_of = |kinds: &Vec<Weapons>| {
                    kinds.iter().map(|kind| kind.id()).collect::<Vec<_>>().join(" or ")
                };
                summary += &format!(
                    " ({} attacks)",
                    feature.weapons.iter().map(any_of).collect::<Vec<_>>().join(", ")
                );
            }
            if let Some(description) = &feature.description {
                summary += &format!(". {description}");
            }
            let is_of_a_hit = |it: &Effect| matches!(it, Effect::FirstHit(_) | Effect::AfterHit(_));
            let is_repeatable = feature.spends_slot && feature.effects.iter().any(is_of_a_hit);
            let (name, spends_slot) = (feature.name.clone(), feature.spends_slot);
            lines.push(SwitchLine {
                switch: switch.to_owned(),
                name,
                spends_slot,
                is_repeatable,
                summary,
            });
        }
        lines.dedup();
        Ok(lines)
    }

    /// What an effect does, and to what.
    fn phrase(&self, held: &HeldEffect<'_>) -> Derivation<(String, String)> {
        let figure = |amount: &Amount| {
            let amount = self.amount(held, amount)?;
            let sign = if amount.text().starts_with('-') { "" } else { "+" };
            let damage_type = held.source.feature.damage_type.as_ref().map(|it| format!(" {it}"));
            Ok(format!("{sign}{}{}", amount.text(), damage_type.unwrap_or_default()))
        };
        let plain = |verb: &str, object: &str| (verb.to_owned(), object.to_owned());
        Ok(match &held.effect {
            Effect::Bonus(target, amount) => (format!("{} to", figure(amount)?), target.name()),
            Effect::FirstHit(amount) | Effect::AfterHit(amount) => {
                (format!("{} to", figure(amount)?), "one hit".into())
            }
            Effect::BestOfTwo => plain("the better of two rolls of", "the dice of one hit"),
            Effect::Advantage(target) => plain("advantage on", &target.name()),
            Effect::Disadvantage(target) => plain("disadvantage on", &target.name()),
            Effect::Expertise(skill) => plain("twice the proficiency in", skill),
            Effect::DoubleProficiency(target) => plain("twice any proficiency in", &target.name()),
            Effect::Proficiency(Proficiency::Category(category)) => {
                plain("proficiency with any", category.id())
            }
            Effect::Reroll(target, face) => (format!("rerolls up to {face} on"), target.name()),
            Effect::LeastFace(target, face) => {
                (format!("a d20 of at least {face} on"), target.name())
            }
            Effect::LeastTotal(target, total) => {
                (format!("at least {} on", self.number(held, total)?), target.name())
            }
            Effect::RerollFailure(target) => plain("a second try at", &target.name()),
            Effect::TurnFailure(target) => plain("turns one failure of", &target.name()),
            Effect::Resists(damage_type) => plain("resists", damage_type),
            Effect::Immune(damage_type) => plain("immune to", damage_type),
            Effect::Attacks(count) => plain("attacks in an action:", &format!("{count}")),
            Effect::MoreActions(count) => plain("more actions:", &format!("{count}")),
            Effect::MoreAttacks(more) => {
                let kind =
                    if more.with == AttackWith::Unarmed { "unarmed strike" } else { "attack" };
                let plural = if more.count == 1 { "" } else { "s" };
                let when = if more.is_bonus_action { " as a bonus action" } else { "" };
                (format!("{} more", more.count), format!("{kind}{plural}{when}"))
            }
            other => plain("changes", other.mechanism()),
        })
    }
}

/// `advantage on strength checks, strength saves; resists fire`.
fn joined(phrases: &[(String, String)]) -> String {
    let alike = phrases.chunk_by(|one, other| one.0 == other.0).map(|phrases| {
        let objects: Vec<&str> = phrases.iter().map(|(_, object)| object.as_str()).collect();
        format!("{} {}", phrases[0].0, objects.join(", "))
    });
    alike.collect::<Vec<_>>().join("; ")
}
