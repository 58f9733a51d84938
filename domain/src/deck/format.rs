//! What a deck is held to besides the basic rules: a list, a region and a cap on points.

use super::{Banlist, Deck, ListKind, MAX_COPIES, Violation};
use crate::card::{Card, CardRepository, CardType, Passcode, Region};

/// The usual cap of Genesys, the format that lists of points are written for.
const USUAL_POINT_CAP: u32 = 100;

/// What a deck is held to besides the basic rules. The default is nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// A list.
    pub banlist: Option<Banlist>,
    /// Where every card must have been released.
    pub region: Option<Region>,
    /// The most points of a deck, under a list of points.
    pub points: u32,
}

impl Default for Format {
    fn default() -> Self {
        Self { banlist: None, region: None, points: USUAL_POINT_CAP }
    }
}

impl Format {
    /// The copies of `card` that a deck may hold: 0 if it may hold none.
    pub fn limit(&self, card: &Card) -> u32 {
        if card.is(CardType::Token) || self.release_violation(card).is_some() {
            return 0;
        }
        self.listed_limit(card, card.id).unwrap_or(0).min(MAX_COPIES)
    }

    /// What one copy of `card` costs.
    pub fn cost(&self, card: &Card) -> u32 {
        self.banlist.as_ref().map_or(0, |list| list.points(card))
    }

    /// What a deck costs, if the list is one of points.
    pub fn deck_cost(&self, deck: &Deck, cards: &dyn CardRepository) -> Option<u32> {
        if !self.has_list_of(ListKind::Points) {
            return None;
        }
        let known = deck.all().filter_map(|passcode| cards.card(passcode));
        Some(known.map(|card| self.cost(card)).fold(0, u32::saturating_add))
    }

    /// The copies that the list allows of one artwork, or `None` if a whitelist lacks it.
    pub(super) fn listed_limit(&self, card: &Card, artwork: Passcode) -> Option<u32> {
        match &self.banlist {
            Some(list) => list.limit(card, artwork),
            None => Some(MAX_COPIES),
        }
    }

    /// The violation of a card that was released nowhere, or not in the format's region.
    pub(super) fn release_violation(&self, card: &Card) -> Option<Violation> {
        if card.regions.is_empty() {
            // A whitelist may name cards that were never printed, such as the old texts of GOAT.
            if self.has_list_of(ListKind::Whitelist) {
                return None;
            }
            return Some(Violation::NotReleased(card.id, None));
        }
        match self.region {
            Some(region) if !card.regions.contains(&region) => {
                Some(Violation::NotReleased(card.id, Some(region)))
            }
            _ => None,
        }
    }

    fn has_list_of(&self, kind: ListKind) -> bool {
        self.banlist.as_ref().is_some_and(|list| list.kind == kind)
    }
}
