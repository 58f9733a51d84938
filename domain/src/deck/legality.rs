//! What makes a deck illegal.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Banlist, Deck, ListKind, MAX_COPIES, Section, counted};
use crate::card::{Card, CardRepository, CardType, Passcode, Region};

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

/// One way in which a deck is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Violation {
    /// A section has too few or too many cards.
    Size { section: Section, cards: usize },
    /// No card has this passcode.
    Unknown(Passcode),
    /// This card is a Token.
    Token(Passcode),
    /// This card is in the Main Deck and belongs in the Extra Deck, or the reverse.
    Misplaced(Passcode, Section),
    /// There are more copies of a card, with all that count as it, than its limit.
    Copies { card: Passcode, copies: u32, limit: u32 },
    /// A whitelist lacks this card.
    NotListed(Passcode),
    /// This card was not released in this region, or in any.
    NotReleased(Passcode, Option<Region>),
    /// The deck costs more points than its cap.
    Points { points: u32, cap: u32 },
}

impl Default for Format {
    fn default() -> Self {
        Self { banlist: None, region: None, points: 100 }
    }
}

impl Format {
    /// The copies of `card` that a deck may hold: 0 if it may hold none.
    pub fn limit(&self, card: &Card) -> u32 {
        if card.is(CardType::Token) || self.unreleased(card).is_some() {
            return 0;
        }
        self.banlist
            .as_ref()
            .map_or(Some(MAX_COPIES), |list| list.limit(card, card.id))
            .unwrap_or(0)
            .min(MAX_COPIES)
    }

    /// What one copy of `card` costs.
    pub fn cost(&self, card: &Card) -> u32 {
        self.banlist.as_ref().map_or(0, |list| list.points(card))
    }

    /// What a deck costs, if the list is one of points.
    pub fn deck_cost(&self, deck: &Deck, cards: &dyn CardRepository) -> Option<u32> {
        self.banlist.as_ref().filter(|list| list.kind == ListKind::Points)?;
        let each =
            deck.all().filter_map(|passcode| cards.card(passcode)).map(|card| self.cost(card));
        Some(each.fold(0, u32::saturating_add))
    }

    fn unreleased(&self, card: &Card) -> Option<Violation> {
        // A whitelist may name cards that were never printed, such as the old texts of GOAT.
        let vouched = self.banlist.as_ref().is_some_and(|list| list.kind == ListKind::Whitelist);
        match self.region {
            _ if card.regions.is_empty() => {
                (!vouched).then_some(Violation::NotReleased(card.id, None))
            }
            region => region
                .filter(|region| !card.regions.contains(region))
                .map(|_| Violation::NotReleased(card.id, region)),
        }
    }
}

impl Deck {
    /// Every violation, each once: sizes, then card by card, then copies and points.
    pub fn violations(&self, format: &Format, cards: &dyn CardRepository) -> Vec<Violation> {
        let mut found = Vec::new();
        for &section in Section::ALL {
            let size = self.section(section).len();
            found.extend(
                (!section.sizes().contains(&size))
                    .then_some(Violation::Size { section, cards: size }),
            );
        }
        let mut add = |violation: Violation| {
            if !found.contains(&violation) {
                found.push(violation);
            }
        };
        let limit = |card: &Card, passcode| {
            format.banlist.as_ref().map_or(Some(MAX_COPIES), |list| list.limit(card, passcode))
        };
        for &section in Section::ALL {
            for &passcode in self.section(section) {
                let Some(card) = cards.card(passcode) else {
                    add(Violation::Unknown(passcode));
                    continue;
                };
                let faults = [
                    card.is(CardType::Token).then_some(Violation::Token(card.id)),
                    (section != Section::Side && card.is_extra() != (section == Section::Extra))
                        .then_some(Violation::Misplaced(card.id, section)),
                    limit(card, passcode).is_none().then_some(Violation::NotListed(card.id)),
                    format.unreleased(card),
                ];
                faults.into_iter().flatten().for_each(&mut add);
            }
        }
        let identity = |passcode| cards.card(passcode).map_or(passcode, Card::identity);
        for (card, copies) in counted(self.all().map(identity)) {
            let members = self.all().filter(|&own| identity(own) == card);
            let strictest = members
                .filter_map(|own| Some((limit(cards.card(own)?, own)?, cards.card(own)?.id)))
                .min();
            let (limit, card) =
                strictest.filter(|(limit, _)| *limit < MAX_COPIES).unwrap_or((MAX_COPIES, card));
            if copies > limit {
                add(Violation::Copies { card, copies, limit });
            }
        }
        let points = format.deck_cost(self, cards).filter(|&points| points > format.points);
        found.extend(points.map(|points| Violation::Points { points, cap: format.points }));
        found
    }
}

impl Violation {
    /// Its kind, as JSON spells it.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Size { .. } => "size",
            Self::Unknown(_) => "unknown-card",
            Self::Token(_) => "token",
            Self::Misplaced(..) => "wrong-section",
            Self::Copies { limit: 0, .. } => "forbidden",
            Self::Copies { .. } => "too-many-copies",
            Self::NotListed(_) => "not-listed",
            Self::NotReleased(..) => "not-released",
            Self::Points { .. } => "points",
        }
    }

    /// The card at fault.
    pub fn card(&self) -> Option<Passcode> {
        match *self {
            Self::Size { .. } | Self::Points { .. } => None,
            Self::Unknown(card)
            | Self::Token(card)
            | Self::NotListed(card)
            | Self::Misplaced(card, _)
            | Self::NotReleased(card, _)
            | Self::Copies { card, .. } => Some(card),
        }
    }

    /// A sentence that names the card.
    pub fn describe(&self, cards: &dyn CardRepository) -> String {
        let name = self
            .card()
            .map(|own| cards.card(own).map_or_else(|| own.to_string(), |card| card.name.clone()))
            .unwrap_or_default();
        match *self {
            Self::Size { section, cards } => {
                let (least, most) = section.sizes().into_inner();
                let sizes = if least == 0 {
                    format!("at most {most}")
                } else {
                    format!("{least} to {most}")
                };
                format!("{cards} cards in the {}, which holds {sizes}", section.name())
            }
            Self::Unknown(_) => format!("no card of the library has the passcode {name}"),
            Self::Token(_) => format!("{name} is a Token, which never goes in a deck"),
            Self::Misplaced(_, section) => {
                format!("{name} does not belong in the {}", section.name())
            }
            Self::Copies { limit: 0, .. } => format!("{name} is forbidden"),
            Self::Copies { copies, limit, .. } => {
                format!(
                    "{copies} copies of {name}, counting all that is treated as it; the limit is {limit}"
                )
            }
            Self::NotListed(_) => format!("{name} is not on the list of legal cards"),
            Self::NotReleased(_, Some(region)) => {
                format!("{name} was not released in the {}", region.id().to_uppercase())
            }
            Self::NotReleased(_, None) => format!("{name} is not an official card"),
            Self::Points { points, cap } => format!("{points} points, where the cap is {cap}"),
        }
    }
}
