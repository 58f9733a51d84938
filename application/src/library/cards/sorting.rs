//! Putting the cards of a search in the order that was asked for.

use std::cmp::Reverse;

use oddsmith_domain::card::{Card, CardKind, CardType, Stat};
use oddsmith_domain::deck::{Collection, Format, Status};

use super::judged::{must_have_points, needed_list};
use super::setting::Purpose;
use crate::library::model::{Sort, SortKey, search_key};
use crate::{Error, Result};

/// The frames and icons, in their order after the Normal cards of each kind. Of several that a
/// card has, the last counts.
const FRAMES: [CardType; 12] = [
    CardType::Effect,
    CardType::Ritual,
    CardType::Fusion,
    CardType::Synchro,
    CardType::Xyz,
    CardType::Link,
    CardType::Token,
    CardType::QuickPlay,
    CardType::Continuous,
    CardType::Equip,
    CardType::Field,
    CardType::Counter,
];

/// An order, with what its keys are read from.
pub(super) struct Sorting<'a> {
    pub(super) order: &'a [Sort],
    pub(super) format: &'a Format,
    pub(super) owned: Option<&'a Collection>,
}

/// What a card has under one key. The cards that have it all have the same variant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Number(u32),
    Words(String),
    Frame(CardKind, Option<usize>),
    Status(Status),
}

/// Where a card goes under one key. The order of the variants is that of the results.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Ascending(Value),
    Descending(Reverse<Value>),
    /// Its figure is a printed "?".
    Unknown,
    Lacking,
}

impl Sorting<'_> {
    /// Refuses an order in which some key could decide nothing.
    pub(super) fn check(&self) -> Result<()> {
        for (place, sort) in self.order.iter().enumerate() {
            if self.order[..place].iter().any(|earlier| earlier.key == sort.key) {
                return Err(Error::invalid("a key to sort by is given twice"));
            }
            match sort.key {
                SortKey::Status => _ = needed_list(self.format, Purpose::Search)?,
                SortKey::Points => must_have_points(needed_list(self.format, Purpose::Search)?)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Cards that tie keep their order, which is total, so that no page repeats or skips one.
    pub(super) fn sort(&self, cards: &mut [Card]) {
        let places = |card: &Card| -> Vec<Place> {
            self.order.iter().map(|&sort| self.place(card, sort)).collect()
        };
        cards.sort_by_cached_key(places);
    }

    fn place(&self, card: &Card, Sort { key, descending }: Sort) -> Place {
        match self.value(card, key) {
            Some(value) if descending => Place::Descending(Reverse(value)),
            Some(value) => Place::Ascending(value),
            None if stat(card, key).is_some() => Place::Unknown,
            None => Place::Lacking,
        }
    }

    fn value(&self, card: &Card, key: SortKey) -> Option<Value> {
        let level_if = |has_it: bool| card.level.filter(|_| has_it).map(u32::from);
        let words = |text: &str| Value::Words(search_key(text));
        match key {
            SortKey::Name => Some(words(&card.name)),
            SortKey::Atk | SortKey::Def => match stat(card, key)? {
                Stat::Value(number) => Some(Value::Number(number)),
                _ => None,
            },
            SortKey::Level => level_if(!card.is(CardType::Link)).map(Value::Number),
            SortKey::Rank => level_if(card.is(CardType::Xyz)).map(Value::Number),
            SortKey::Link => level_if(card.is(CardType::Link)).map(Value::Number),
            SortKey::Scale => card.scales.map(|(left, _)| Value::Number(left.into())),
            SortKey::Passcode => Some(Value::Number(card.id.0)),
            SortKey::Type => {
                Some(Value::Frame(card.kind, FRAMES.iter().rposition(|&frame| card.is(frame))))
            }
            SortKey::Race => card.race.map(|race| words(race.id())),
            SortKey::Attribute => card.attribute.map(|attribute| words(attribute.id())),
            SortKey::Archetype => card.archetypes.first().map(|archetype| words(archetype)),
            SortKey::Status => {
                // A card that the format leaves out has no place between Forbidden and Unlimited.
                let status = self.format.standing(card).status;
                (status <= Status::Unlimited).then_some(Value::Status(status))
            }
            SortKey::Points => self.format.standing(card).points.map(Value::Number),
            SortKey::Owned => self.owned.map(|collection| Value::Number(collection.copies(card))),
        }
    }
}

fn stat(card: &Card, key: SortKey) -> Option<Stat> {
    match key {
        SortKey::Atk => card.atk,
        SortKey::Def => card.def,
        _ => None,
    }
}
