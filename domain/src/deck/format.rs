//! What a deck is held to besides the basic rules: a list, a region and a cap on points.

use super::passcodes::is_unofficial_version;
use super::{Banlist, Collection, Deck, ListKind, MAX_COPIES, Violation};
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
    /// The copies that there are to build with. It lowers each [`limit`](Self::limit), but a deck
    /// with more is no less legal.
    pub owned: Option<Collection>,
}

impl Default for Format {
    fn default() -> Self {
        Self { banlist: None, region: None, points: USUAL_POINT_CAP, owned: None }
    }
}

impl Format {
    /// The copies of `card` that a deck may hold: 0 if it may hold none.
    pub fn limit(&self, card: &Card) -> u32 {
        self.artwork_limit(card, card.id)
    }

    /// The [`limit`](Self::limit) of `card` under one of its passcodes, which a list may set apart.
    pub fn artwork_limit(&self, card: &Card, artwork: Passcode) -> u32 {
        if card.is(CardType::Token)
            || self.type_violation(card).is_some()
            || self.release_violation(card, artwork).is_some()
        {
            return 0;
        }
        let owned = self.owned.as_ref().map_or(MAX_COPIES, |collection| collection.copies(card));
        self.listed_limit(card, artwork).unwrap_or(0).min(MAX_COPIES).min(owned)
    }

    /// What one copy of `card` costs.
    pub fn cost(&self, card: &Card) -> u32 {
        self.artwork_cost(card, card.id)
    }

    /// The [`cost`](Self::cost) of `card` under one of its passcodes, which a list may set apart.
    pub fn artwork_cost(&self, card: &Card, artwork: Passcode) -> u32 {
        self.banlist.as_ref().map_or(0, |list| list.artwork_points(card, artwork))
    }

    /// What a deck costs, if the list is one of points.
    pub fn deck_cost(&self, deck: &Deck, cards: &dyn CardRepository) -> Option<u32> {
        let list = self.banlist.as_ref().filter(|list| list.kind == ListKind::Points)?;
        let cost = |passcode| match cards.card(passcode) {
            Some(card) => list.artwork_points(card, passcode),
            None => list.entries.get(&passcode).copied().unwrap_or(0),
        };
        Some(deck.all().map(cost).fold(0, u32::saturating_add))
    }

    /// The copies that the list gives to this very passcode.
    pub(super) fn passcode_limit(&self, passcode: Passcode) -> Option<u32> {
        self.banlist.as_ref()?.limits().get(&passcode).copied()
    }

    /// The violation of a card of a type that the format does not allow.
    pub(super) fn type_violation(&self, card: &Card) -> Option<Violation> {
        Some(Violation::BarredType(card.id, self.banlist.as_ref()?.barred_type(card)?))
    }

    /// The copies that the list allows of one artwork, or `None` if a whitelist lacks it.
    pub(super) fn listed_limit(&self, card: &Card, artwork: Passcode) -> Option<u32> {
        match &self.banlist {
            Some(list) => list.limit(card, artwork),
            None => Some(MAX_COPIES),
        }
    }

    /// The violation of a card that was released nowhere, or not in the format's region.
    pub(super) fn release_violation(&self, card: &Card, artwork: Passcode) -> Option<Violation> {
        let is_namesake = is_unofficial_version(artwork, card);
        if card.regions.is_empty() || is_namesake {
            // A whitelist may name cards that were never printed, such as the old texts of GOAT.
            if self.has_list_of(ListKind::Whitelist) {
                return None;
            }
            return Some(Violation::NotReleased(if is_namesake { artwork } else { card.id }, None));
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
