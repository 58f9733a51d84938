//! The names that a condition on one deck may use, other than those of cards.
//!
//! A bare name may call several things. It is read as the first of: a condition, a group, a role, a
//! kind, an effect. Only if it is none of them is it a card, which takes a search of the library.

use std::collections::BTreeMap;

use oddsmith_domain::card::CardKind;
use oddsmith_domain::hand::{self, Name, NameKind};
use oddsmith_domain::strategy::{HAND_TRAP, Role};

use super::deck::DeckRecord;
use super::effect::EffectRule;
use super::reference::Reference;
use crate::names;

/// The name that a condition was given. One that was given none is called by its text.
pub(crate) fn given_name<'a>(name: &'a str, text: &str) -> Option<&'a str> {
    (name != text).then_some(name)
}

pub(crate) struct Vocabulary {
    /// The names of the conditions and of the groups, by their keys.
    conditions: BTreeMap<String, String>,
    groups: BTreeMap<String, String>,
    /// The ids of the effects that each key calls, of which a bare name is the first.
    effects: BTreeMap<String, Vec<String>>,
    effect_ids: Vec<String>,
    /// Without a strategy, the only role that cards have is that of a hand trap.
    pub(crate) has_strategy: bool,
}

impl Vocabulary {
    pub(crate) fn new(record: &DeckRecord, rules: &[EffectRule]) -> Self {
        let mut vocabulary = Self {
            conditions: BTreeMap::new(),
            groups: BTreeMap::new(),
            effects: BTreeMap::new(),
            effect_ids: rules.iter().map(|rule| rule.id.clone()).collect(),
            has_strategy: record.present_strategy().is_some(),
        };
        for (name, text) in &record.conditions {
            vocabulary.add_condition(name, text);
        }
        for (name, _) in &record.groups {
            vocabulary.add_group(name);
        }
        // An administrator's rules come last, and win a name that they share with a built-in one.
        for rule in rules.iter().rev() {
            for name in rule.aliases.iter().chain([&rule.name, &rule.id]) {
                let ids = vocabulary.effects.entry(names::key(name)).or_default();
                if !ids.contains(&rule.id) {
                    ids.push(rule.id.clone());
                }
            }
        }
        vocabulary
    }

    pub(crate) fn add_condition(&mut self, name: &str, text: &str) {
        if let Some(name) = given_name(name, text) {
            self.conditions.insert(names::key(name), name.to_owned());
        }
    }

    pub(crate) fn add_group(&mut self, name: &str) {
        self.groups.insert(names::key(name), name.to_owned());
    }

    /// What a name may call within a condition that was named `holder`, the reading that wins first.
    pub(crate) fn readings(&self, name: &Name, holder: Option<&str>) -> Vec<Reference> {
        if let Some(kind) = name.kind {
            return self.of_kind(kind, &name.text).into_iter().collect();
        }
        let mut readings = self.called(&name.text);
        // A condition cannot use itself or be counted, so there a namesake is meant.
        if name.is_counted || holder.map(names::key) == Some(names::key(&name.text)) {
            readings.retain(|reading| !matches!(reading, Reference::Condition(_)));
        }
        readings
    }

    /// All that has this name, in the order in which a bare name is read.
    pub(crate) fn called(&self, name: &str) -> Vec<Reference> {
        let role = self.of_kind(NameKind::Role, name);
        let role_has_cards = self.has_strategy || role == Some(Reference::Role(Role::HandTrap));
        let mut readings = Vec::new();
        readings.extend(self.of_kind(NameKind::Condition, name));
        readings.extend(self.of_kind(NameKind::Group, name));
        if role_has_cards {
            readings.extend(role.clone());
        }
        readings.extend(self.of_kind(NameKind::Kind, name));
        for id in self.effects.get(&names::key(name)).into_iter().flatten() {
            // The role of a hand trap is to have that effect, so the two are one reading.
            if id != HAND_TRAP || role != Some(Reference::Role(Role::HandTrap)) {
                readings.push(Reference::Effect(id.clone()));
            }
        }
        if !role_has_cards && readings.is_empty() {
            readings.extend(role);
        }
        readings
    }

    /// The thing of this kind that has this name. An effect's id wins over another's name.
    pub(crate) fn of_kind(&self, kind: NameKind, name: &str) -> Option<Reference> {
        let key = names::key(name);
        let is_called = |id: &str| key.strip_suffix('s').unwrap_or(&key) == names::key(id);
        match kind {
            NameKind::Condition if self.conditions.contains_key(&key) => {
                Some(Reference::Condition(key))
            }
            NameKind::Group if self.groups.contains_key(&key) => Some(Reference::Group(key)),
            NameKind::Role => {
                Role::ALL.iter().find(|role| is_called(role.id())).copied().map(Reference::Role)
            }
            NameKind::Kind => {
                CardKind::ALL.iter().find(|kind| is_called(kind.id())).copied().map(Reference::Kind)
            }
            NameKind::Effect if self.effect_ids.contains(&key) => Some(Reference::Effect(key)),
            NameKind::Effect => self.effects.get(&key)?.first().cloned().map(Reference::Effect),
            _ => None,
        }
    }

    /// A name that was lost is mended by the player's own group or condition, and by nothing else.
    pub(crate) fn mended(
        &self,
        name: &Name,
        holder: Option<&str>,
        reference: &Reference,
    ) -> Reference {
        if *reference == Reference::Lost
            && let Some(term @ (Reference::Group(_) | Reference::Condition(_))) =
                self.readings(name, holder).first()
        {
            return term.clone();
        }
        reference.clone()
    }

    pub(crate) fn has_effect(&self, id: &str) -> bool {
        self.effect_ids.iter().any(|known| known == id)
    }

    /// The names of one kind, or of all, to suggest in place of a misspelling.
    pub(crate) fn known_names(&self, kind: Option<NameKind>) -> Vec<&str> {
        let mut known = Vec::new();
        for &listed in if kind.is_some() { kind.as_slice() } else { NameKind::ALL } {
            match listed {
                NameKind::Condition => known.extend(self.conditions.values().map(String::as_str)),
                NameKind::Group => known.extend(self.groups.values().map(String::as_str)),
                NameKind::Role => known.extend(Role::ALL.iter().map(|role| role.id())),
                NameKind::Kind => known.extend(CardKind::ALL.iter().map(|kind| kind.id())),
                NameKind::Effect => known.extend(self.effect_ids.iter().map(String::as_str)),
                _ => {}
            }
        }
        known
    }

    /// The explicit form that calls just this thing today.
    pub(crate) fn spell(&self, reference: &Reference) -> Option<String> {
        let (kind, name) = match reference {
            Reference::Card { passcodes, name } => {
                // A name that is a number would be read as a passcode.
                if name.is_empty() || name.parse::<u32>().is_ok() {
                    (NameKind::Card, &*passcodes.first()?.to_string())
                } else {
                    (NameKind::Card, name.as_str())
                }
            }
            Reference::Effect(id) => (NameKind::Effect, id.as_str()),
            Reference::Group(key) => (NameKind::Group, &**self.groups.get(key).unwrap_or(key)),
            Reference::Condition(key) => {
                (NameKind::Condition, &**self.conditions.get(key).unwrap_or(key))
            }
            Reference::Role(role) => (NameKind::Role, role.id()),
            Reference::Kind(kind) => (NameKind::Kind, kind.id()),
            Reference::Selection(selection) => return Some(selection.to_string()),
            Reference::Lost => return None,
        };
        Some(hand::spell(Some(kind), name))
    }
}
