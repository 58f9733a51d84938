//! What the check of a deck finds.

use crate::card::{Ability, Card, Lock, Reach, Requirement};

/// Something that is wrong with one card in one deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Finding<'a> {
    /// The `card` can never be used, for `lack` of something.
    Dead { card: &'a Card, lack: Lack<'a> },
    /// One `ability` of a `card` can never be used, for `lack` of something.
    NoTarget { card: &'a Card, ability: &'a Ability, lack: Lack<'a> },
    /// A `lock` of the `card` stops `barred` copies, out of the `among` that it could concern.
    Lock { card: &'a Card, lock: &'a Lock, barred: u32, among: u32 },
    /// The `card` is there for the card `taken_by` to take from the Deck, and does little in the hand.
    Garnet { card: &'a Card, taken_by: &'a Card },
}

named! {
    /// A kind of finding, from the gravest down.
    #[non_exhaustive]
    FindingKind {
        /// A card that can never be used.
        Dead = "dead",
        /// A lock that hurts its own deck.
        Lock = "lock",
        /// One effect that can never be used.
        NoTarget = "no-target",
        /// A card that is only good when it is not drawn.
        Garnet = "garnet",
    }
}

/// What a deck lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lack<'a> {
    /// The cards that an ability needs.
    Need(&'a Requirement),
    /// Anything for an ability to take.
    Target(&'a Reach),
    /// The materials of an Extra Deck monster.
    Materials,
    /// A card that can Summon the monster, such as a Fusion or a Ritual Spell.
    Summoner,
}

impl<'a> Finding<'a> {
    /// The card that it is about.
    pub fn card(&self) -> &'a Card {
        match self {
            Self::Dead { card, .. }
            | Self::NoTarget { card, .. }
            | Self::Lock { card, .. }
            | Self::Garnet { card, .. } => card,
        }
    }

    /// Whether it is reason enough not to play its card: that is dead, or its lock hurts.
    pub fn is_grave(&self) -> bool {
        matches!(self, Self::Dead { .. } | Self::Lock { .. })
    }

    /// Its kind.
    pub fn kind(&self) -> FindingKind {
        match self {
            Self::Dead { .. } => FindingKind::Dead,
            Self::NoTarget { .. } => FindingKind::NoTarget,
            Self::Lock { .. } => FindingKind::Lock,
            Self::Garnet { .. } => FindingKind::Garnet,
        }
    }
}
