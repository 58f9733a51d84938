//! What playing a card does to the hand and the Deck, and what it then rules out.

use alloc::vec::Vec;

use super::style::Style;
use crate::card::{Passcode, Places};
use crate::hand::Group;

/// A deck, with the ways in which its cards can be played.
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    /// The Main Deck.
    pub main: &'a [Passcode],
    /// How many cards the Extra Deck has.
    pub extra: usize,
    /// The plays. Those of cards that the Main Deck lacks are passed over.
    pub plays: &'a [Play],
    /// Which ways of playing them are tried.
    pub style: Style,
}

/// One way to play a card from the hand. A card may have several. `G` is a set of cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play<G = Group> {
    /// The card.
    pub card: Passcode,
    /// What it costs and does, in order. It cannot be played unless all of them can be done.
    pub steps: Vec<Step<G>>,
    /// How the card is Summoned for this, if it is. A turn has one Normal Summon.
    pub summon: Option<Summon>,
    /// Whether the card is only shown. It is then played once in a turn, whatever its `limit`.
    pub stays_in_hand: bool,
    /// The plays of one card that have the same number share one use in a turn, among all copies.
    pub limit: Option<usize>,
    /// Whether nothing may be played before it.
    pub comes_first: bool,
    /// Whether no monster may have been Summoned before it.
    pub needs_no_monster: bool,
    /// What it keeps its player from doing.
    pub bars: Vec<Bar<G>>,
}

/// One thing that a play costs or does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Step<G = Group> {
    /// The hand has to hold at least `count` of `cards`.
    Hold { cards: G, count: u8 },
    /// One of `cards` leaves the hand or the Deck, as `from` allows.
    Spend { cards: G, from: Places, to: Destination },
    /// One of these leaves the hand. If it has none of them, the whole hand goes.
    DiscardOrLoseHand(G),
    /// So many cards leave the top of the Deck. The player may look at them.
    LoseTop(u8),
    /// So many cards leave the Extra Deck.
    LoseExtra(u8),
    /// So many cards are drawn.
    Draw(u8),
    /// One of the top `look` cards is added to the hand. With `only`, it has to be one of those,
    /// and the player may take none.
    Dig { look: u8, only: Option<G>, rest: Destination },
    /// One of `cards` is added from the Deck, which is then shuffled.
    Search { cards: G, is_optional: bool },
    /// A card of the hand and one of the Deck that is linked to it are lost, and one that is linked
    /// to the second is added. Each pair is a card and those that are linked to it.
    Bridge(Vec<(G, G)>),
}

named! {
    /// Where cards go that do not end up in the hand.
    Destination {
        /// Into the Deck, which is shuffled.
        Deck = "deck",
        /// Under the Deck, where only a search finds them until it is shuffled.
        Bottom = "bottom",
        /// To the Graveyard, or anywhere else from which they do not come back.
        Graveyard = "graveyard",
    }
}

named! {
    /// How a monster comes onto the field.
    Summon {
        /// By the turn's one Normal Summon.
        Normal = "normal",
        /// By a Special Summon.
        Special = "special",
    }
}

/// Something that a play keeps its player from doing for the rest of the turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bar<G = Group> {
    /// What may not be done.
    pub deed: Deed,
    /// With which cards, if not with all.
    pub cards: Option<G>,
    /// Whether it may not have been done earlier in the turn either.
    pub is_for_whole_turn: bool,
}

/// What a [`Bar`] forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Drawing by an effect.
    Draw,
    /// Drawing, digging, or anything else that takes cards from the top of the Deck.
    TakeFromTop,
    /// A Summon of this sort.
    Summon(Summon),
    /// Using a card's effect at all.
    Activate,
}

impl<G> Play<G> {
    /// One that takes the card from the hand, and has no limit.
    pub fn new(card: Passcode, steps: Vec<Step<G>>) -> Self {
        Self {
            card,
            steps,
            summon: None,
            stays_in_hand: false,
            limit: None,
            comes_first: false,
            needs_no_monster: false,
            bars: Vec::new(),
        }
    }

    /// The same play over other sets of cards.
    pub fn map<H>(&self, set: impl Fn(&G) -> H) -> Play<H> {
        let Self { card, summon, stays_in_hand, limit, comes_first, needs_no_monster, .. } = *self;
        let steps = self.steps.iter().map(|step| step.map(&set)).collect();
        let bar = |&Bar { deed, ref cards, is_for_whole_turn }: &Bar<G>| Bar {
            deed,
            cards: cards.as_ref().map(&set),
            is_for_whole_turn,
        };
        let bars = self.bars.iter().map(bar).collect();
        Play { card, steps, summon, stays_in_hand, limit, comes_first, needs_no_monster, bars }
    }
}

impl Play {
    /// The sets of cards that it treats otherwise than the rest, apart from its own card.
    pub(super) fn sets(&self) -> impl Iterator<Item = &Group> {
        self.steps.iter().flat_map(Step::sets)
    }

    /// Whether `later` cannot be made in a turn in which this play has been.
    pub(super) fn rules_out(&self, later: &Self) -> bool {
        let shares_limit = self.limit.is_some() && self.limit == later.limit;
        let is_used_up = self.card == later.card && (shares_limit || self.stays_in_hand);
        is_used_up
            || later.comes_first
            || self.summon.is_some() && later.needs_no_monster
            || self.summon == Some(Summon::Normal) && later.summon == Some(Summon::Normal)
            || self.bars.iter().any(|bar| bar.forbids(later))
            || later.bars.iter().any(|bar| bar.is_for_whole_turn && bar.forbids(self))
    }
}

impl Bar {
    fn forbids(&self, play: &Play) -> bool {
        let does_it = match self.deed {
            Deed::Draw => play.steps.iter().any(|step| matches!(step, Step::Draw(_))),
            Deed::TakeFromTop => play.steps.iter().any(Step::is_by_chance),
            Deed::Summon(summon) => play.summon == Some(summon),
            Deed::Activate => true,
        };
        does_it && self.cards.as_ref().is_none_or(|cards| cards.contains(&play.card))
    }
}

impl<G> Step<G> {
    /// The same step over other sets of cards.
    pub(super) fn map<H>(&self, set: impl Fn(&G) -> H) -> Step<H> {
        match *self {
            Self::Hold { ref cards, count } => Step::Hold { cards: set(cards), count },
            Self::Spend { ref cards, from, to } => Step::Spend { cards: set(cards), from, to },
            Self::DiscardOrLoseHand(ref cards) => Step::DiscardOrLoseHand(set(cards)),
            Self::LoseTop(count) => Step::LoseTop(count),
            Self::LoseExtra(count) => Step::LoseExtra(count),
            Self::Draw(count) => Step::Draw(count),
            Self::Dig { look, ref only, rest } => {
                Step::Dig { look, only: only.as_ref().map(set), rest }
            }
            Self::Search { ref cards, is_optional } => {
                Step::Search { cards: set(cards), is_optional }
            }
            Self::Bridge(ref links) => {
                Step::Bridge(links.iter().map(|(card, linked)| (set(card), set(linked))).collect())
            }
        }
    }

    /// The sets of cards that it treats otherwise than the rest.
    pub(super) fn sets(&self) -> Vec<&G> {
        match self {
            Self::LoseTop(_) | Self::LoseExtra(_) | Self::Draw(_) => Vec::new(),
            Self::Spend { cards, .. } | Self::Search { cards, .. } => Vec::from([cards]),
            Self::Hold { cards, .. } | Self::DiscardOrLoseHand(cards) => Vec::from([cards]),
            Self::Dig { only, .. } => only.iter().collect(),
            // Links go both ways, so cards that are in the same of these sets have the same links.
            Self::Bridge(links) => links.iter().map(|(_, linked)| linked).collect(),
        }
    }

    /// Whether it may add a card to the hand.
    pub fn is_gain(&self) -> bool {
        matches!(self, Self::Draw(_) | Self::Dig { .. } | Self::Search { .. } | Self::Bridge(_))
    }

    /// Whether it takes cards from the top of the Deck.
    pub fn is_by_chance(&self) -> bool {
        matches!(self, Self::LoseTop(_) | Self::Draw(_) | Self::Dig { .. })
    }
}
