//! What a format says of one card, as a search shows it.

use super::{Format, ListKind, MAX_COPIES};
use crate::card::{Card, CardType, Passcode};

named! {
    /// How many copies of a card a format allows, or else why it allows none.
    #[non_exhaustive]
    Status {
        /// The list allows no copy.
        Forbidden = "forbidden",
        /// One copy.
        Limited = "limited",
        /// Two copies.
        SemiLimited = "semi-limited",
        /// Three copies.
        Unlimited = "unlimited",
        /// A whitelist lacks it.
        Unlisted = "unlisted",
        /// It is a Token, or of a type that the format does not allow.
        Barred = "barred",
        /// It is unofficial, or was not released in the format's region.
        Unreleased = "unreleased",
    }
}

/// What a format says of a card under one of its passcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The passcode that was judged.
    pub artwork: Passcode,
    /// How many copies a deck may hold.
    pub status: Status,
    /// What a copy costs, if the list is one of points.
    pub points: Option<u32>,
}

impl Status {
    /// The copies that a deck may hold.
    pub fn copies(self) -> u32 {
        match self {
            Self::Limited => 1,
            Self::SemiLimited => 2,
            Self::Unlimited => MAX_COPIES,
            Self::Forbidden | Self::Unlisted | Self::Barred | Self::Unreleased => 0,
        }
    }
}

impl Format {
    /// The standing of a card under its own passcode. If a whitelist has it only under others, as
    /// GOAT has the old texts of some cards, it is that of the one which allows the most copies.
    pub fn standing(&self, card: &Card) -> Standing {
        let own = self.artwork_standing(card, card.id);
        if own.status != Status::Unlisted {
            return own;
        }
        let others = card.artworks.iter().map(|&artwork| self.artwork_standing(card, artwork));
        let listed = others.filter(|standing| standing.status != Status::Unlisted);
        listed.min_by_key(|standing| MAX_COPIES - standing.status.copies()).unwrap_or(own)
    }

    /// The standing of a card in a deck that holds it under this passcode.
    pub fn artwork_standing(&self, card: &Card, artwork: Passcode) -> Standing {
        let counts_points = self.banlist.as_ref().is_some_and(|list| list.kind == ListKind::Points);
        let points = counts_points.then(|| self.artwork_cost(card, artwork));
        Standing { artwork, status: self.status(card, artwork), points }
    }

    fn status(&self, card: &Card, artwork: Passcode) -> Status {
        if self.release_violation(card, artwork).is_some() {
            return Status::Unreleased;
        }
        if card.is(CardType::Token) || self.type_violation(card).is_some() {
            return Status::Barred;
        }
        match self.listed_limit(card, artwork) {
            None => Status::Unlisted,
            Some(0) => Status::Forbidden,
            Some(1) => Status::Limited,
            Some(2) => Status::SemiLimited,
            Some(_) => Status::Unlimited,
        }
    }
}
