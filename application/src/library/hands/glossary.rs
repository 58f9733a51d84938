//! What the names in a condition stand for.
//!
//! A name is first looked for among the named conditions, which are put in its place. What is left
//! stands for a group of cards: a player's group, else a role, a kind or an effect, else one card.

use std::collections::BTreeMap;

use oddsmith_domain::card::{Card, CardKind, Passcode};
use oddsmith_domain::deck::Deck;
use oddsmith_domain::hand::{Condition, Group};
use oddsmith_domain::strategy::{HAND_TRAP, Role, Strategy};

use super::inquiry::{Want, parse_condition};
use crate::library::decks::{self, DeckView};
use crate::library::model::{ENGLISH, EffectRule};
use crate::library::naming::same_name;
use crate::library::{Cards, Library};
use crate::{Error, Result, names};

/// The most names in a condition, and cards in a group. A condition can double in size each time
/// that its names are replaced, and each name may cost a search.
pub(super) const MOST_NAMES: usize = 1000;
/// How deep named conditions may use one another. One that goes deeper is taken to use itself.
const MOST_NESTING: usize = 8;

/// What names mean in the conditions on one deck.
pub(super) struct Glossary<'a> {
    library: &'a Library,
    deck: &'a Deck,
    cards: &'a Cards,
    /// The named conditions. Of two with one name, the later counts.
    definitions: Vec<Definition<'a>>,
    /// The cards that each name stands for, by its key. A later meaning replaces an earlier one.
    groups: BTreeMap<String, Group>,
}

/// A condition that is saved with the deck or asked for now.
struct Definition<'a> {
    name: &'a str,
    text: &'a str,
}

impl<'a> Glossary<'a> {
    /// A glossary of the deck's saved conditions and of `wants`, with no groups yet.
    pub(super) fn new(library: &'a Library, view: &'a DeckView, wants: &'a [Want]) -> Self {
        let saved = view.record.conditions.iter().map(|(name, text)| Definition { name, text });
        let asked = wants.iter().map(|want| Definition { name: &want.name, text: &want.text });
        Self {
            library,
            deck: &view.record.deck,
            cards: &view.cards,
            // A condition without a name defines nothing, but a saved one is still suggested in
            // place of a misspelling.
            definitions: saved.chain(asked.filter(Definition::is_named)).collect(),
            groups: BTreeMap::new(),
        }
    }

    /// Lets the id, the name and the aliases of each effect stand for the cards that have it.
    pub(super) fn add_effects(&mut self, rules: &[EffectRule]) {
        for rule in rules {
            let group = cards_that(self.cards, |card| card.has_effect(&rule.id));
            for name in rule.aliases.iter().chain([&rule.name, &rule.id]) {
                self.add_group(name, group.clone());
            }
        }
    }

    /// Lets "monster", "spell" and "trap" stand for the cards of each kind.
    pub(super) fn add_kinds(&mut self) {
        for &kind in CardKind::ALL {
            self.add_group_with_plural(kind.id(), cards_that(self.cards, |card| card.kind == kind));
        }
    }

    pub(super) fn add_group_with_plural(&mut self, name: &str, group: Group) {
        self.groups.insert(names::key(name) + "s", group.clone());
        self.add_group(name, group);
    }

    pub(super) fn add_group(&mut self, name: &str, group: Group) {
        self.groups.insert(names::key(name), group);
    }

    /// The condition with the cards that each of its names stands for.
    pub(super) async fn resolve(&mut self, condition: Condition) -> Result<Condition<Group>> {
        let condition = self.with_definitions_replaced(condition)?;
        for name in condition.groups() {
            if !self.groups.contains_key(&names::key(name)) {
                let card = self.find_card(name).await?;
                self.add_group(name, [card].into());
            }
        }
        Ok(condition.map(&|name| self.groups[&names::key(name)].clone()))
    }

    fn with_definitions_replaced(&self, mut condition: Condition) -> Result<Condition> {
        for _ in 0..MOST_NESTING {
            if condition.groups().len() > MOST_NAMES {
                let message = format!("the condition is past the limit of {MOST_NAMES} names");
                return Err(Error::TooLarge(message));
            }
            condition.expand(&|name| self.definition_of(name));
        }
        // Only a bare name is replaced, so one that is left is in a count or never stops growing.
        if let Some(name) =
            condition.groups().iter().find(|name| self.definition_of(name).is_some())
        {
            return Err(Error::invalid(format!(
                "the condition \"{name}\" uses itself, or is counted as if it were a group"
            )));
        }
        Ok(condition)
    }

    fn definition_of(&self, name: &str) -> Option<Condition> {
        let defines = |known: &&Definition| known.is_named() && same_name(known.name, name);
        parse_condition(self.definitions.iter().rfind(defines)?.text).ok()
    }

    /// The first artwork of the card that `name` calls.
    async fn find_card(&self, name: &str) -> Result<Passcode> {
        if Role::ALL.iter().any(|role| names::key(name).trim_end_matches('s') == role.id()) {
            let message = format!("\"{name}\" needs a strategy, or a group of that name");
            return Err(Error::invalid(message));
        }
        let passcode = match decks::find_card(self.library, self.deck, name).await {
            Err(Error::NotFound(_)) => return Err(self.unknown(name)),
            found => found?,
        };
        let cards = self.library.cards.cards(vec![passcode], ENGLISH.to_owned()).await?;
        Ok(first_artwork(&cards, passcode))
    }

    /// Suggests the nearest name among the deck's cards, the groups and the conditions.
    fn unknown(&self, name: &str) -> Error {
        let cards = self.cards.cards().into_iter().map(|card| card.name.as_str());
        let groups = self.groups.keys().map(String::as_str);
        let conditions = self.definitions.iter().map(|definition| definition.name);
        let nearest = names::nearest(name, cards.chain(groups).chain(conditions));
        Error::NotFound(names::unknown("group, effect or card", name, nearest))
    }
}

impl Definition<'_> {
    fn is_named(&self) -> bool {
        self.name != self.text
    }
}

/// The cards of each role. Without a strategy there are only hand traps.
pub(super) fn role_groups(cards: &Cards, strategy: Option<&Strategy>) -> Vec<(Role, Group)> {
    let Some(strategy) = strategy else {
        return vec![(Role::HandTrap, cards_that(cards, |card| card.has_effect(HAND_TRAP)))];
    };
    let with_role = |role| cards_that(cards, |card| strategy.role(card) == Some(role));
    Role::ALL.iter().map(|&role| (role, with_role(role))).collect()
}

/// The passcode under which every artwork of a card is counted. An unknown one stands for itself.
pub(super) fn first_artwork(cards: &Cards, passcode: Passcode) -> Passcode {
    cards.card(passcode).map_or(passcode, |card| card.id)
}

fn cards_that(cards: &Cards, test: impl Fn(&Card) -> bool) -> Group {
    cards.cards().into_iter().filter(|card| test(card)).map(|card| card.id).collect()
}
