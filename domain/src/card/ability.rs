//! What one effect of a card reaches, what it needs, and what it locks its player into.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Filter, Places};

/// One thing that a card can do: an effect, or its own way of being Summoned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ability {
    /// When it is used.
    pub timing: Timing,
    /// Where the card has to be. A Spell or a Trap that is played is on the field.
    pub from: Places,
    /// Whether all copies of the card share one use of it in a turn.
    pub once_per_turn: bool,
    /// All that has to be there before it can be used.
    pub needs: Vec<Requirement>,
    /// The cards that it moves.
    pub reaches: Vec<Reach>,
    /// What its player may then not do.
    pub locks: Vec<Lock>,
    /// What it changes about monsters, which may make them fit as materials.
    pub changes: Vec<Change>,
    /// Its bytes in the English text.
    pub words: Range<usize>,
}

named! {
    /// When an ability is used.
    #[non_exhaustive]
    Timing {
        /// When the Spell or the Trap is played.
        Played = "played",
        /// At will, in its player's Main Phase.
        MainPhase = "main-phase",
        /// At will, in either player's turn.
        Quick = "quick",
        /// When the monster is Normal Summoned or Special Summoned.
        Summoned = "summoned",
        /// When the monster is Normal Summoned, and not when it is Special Summoned.
        NormalSummoned = "normal-summoned",
        /// When the monster is Special Summoned.
        SpecialSummoned = "special-summoned",
        /// When something else has happened.
        Triggered = "triggered",
        /// All the time, with nothing to activate.
        Continuous = "continuous",
        /// It is the monster's own way of being Summoned.
        OwnSummon = "own-summon",
    }
}

/// Cards that an ability moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// What it does with them.
    pub action: Action,
    /// Where they may come from. A Token comes from nowhere.
    pub from: Places,
    /// The fewest that it takes.
    pub count: u8,
    /// Which cards.
    pub cards: Filter,
    /// Whether the ability can be used without it, as in "then you can add…".
    pub is_optional: bool,
    /// Whether it Summons monsters that otherwise have to be Summoned in their own way.
    pub ignores_conditions: bool,
    /// Its bytes in the English text.
    pub words: Range<usize>,
}

named! {
    /// What an ability does with the cards that it reaches.
    #[non_exhaustive]
    Action {
        /// Adds them to the hand.
        Add = "add",
        /// Special Summons them.
        SpecialSummon = "special-summon",
        /// Normal Summons them.
        NormalSummon = "normal-summon",
        /// Fusion Summons them, with their materials.
        FusionSummon = "fusion-summon",
        /// Ritual Summons them.
        RitualSummon = "ritual-summon",
        /// Synchro, Xyz or Link Summons them, with their materials.
        MaterialSummon = "material-summon",
        /// Sends them to the Graveyard.
        Send = "send",
        /// Sets them.
        Set = "set",
        /// Puts them face-up in a Spell & Trap Zone, equips them, or attaches them as materials.
        Place = "place",
        /// Banishes them.
        Banish = "banish",
        /// Puts them on top of the Deck.
        Stack = "stack",
    }
}

/// Something that has to be there before an ability can be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirement {
    /// What it is needed for.
    pub purpose: Purpose,
    /// Where the cards may be.
    pub from: Places,
    /// The fewest cards that will do.
    pub count: u8,
    /// Which cards.
    pub cards: Filter,
    /// Its bytes in the English text.
    pub words: Range<usize>,
}

named! {
    /// What an ability needs cards for.
    #[non_exhaustive]
    Purpose {
        /// They only have to be there.
        Have = "have",
        /// Something has to happen to them, or they have to do something.
        Event = "event",
        /// They are targeted, or an Equip Spell is equipped to them.
        Target = "target",
        /// They are discarded.
        Discard = "discard",
        /// They are Tributed.
        Tribute = "tribute",
        /// They are sent to the Graveyard, or destroyed.
        Send = "send",
        /// They are banished.
        Banish = "banish",
        /// They are shown.
        Reveal = "reveal",
        /// They go back to the hand or the Deck.
        Return = "return",
        /// They are the materials of a Summon.
        Material = "material",
        /// It is their effect that Summons this monster.
        SummonedBy = "summoned-by",
    }
}

/// What an ability keeps its own player from doing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// What may not be done.
    pub bars: Barred,
    /// With which cards.
    pub cards: Filter,
    /// From where. It is from anywhere if this is empty.
    pub from: Places,
    /// For how long.
    pub lasts: Lasts,
    /// Its bytes in the English text.
    pub words: Range<usize>,
}

named! {
    /// What a lock forbids.
    #[non_exhaustive]
    Barred {
        /// Any Summon.
        Summon = "summon",
        /// Special Summons.
        SpecialSummon = "special-summon",
        /// Normal Summons.
        NormalSummon = "normal-summon",
        /// Activating cards or their effects.
        Activate = "activate",
        /// Using the Graveyard, as cards are banished instead or cannot leave it.
        Graveyard = "graveyard",
        /// Controlling monsters of two Attributes.
        SecondAttribute = "second-attribute",
        /// Controlling monsters of two Types.
        SecondRace = "second-race",
        /// Controlling two monsters of one Type.
        SameRace = "same-race",
    }
}

named! {
    /// How long a lock holds.
    #[non_exhaustive]
    Lasts {
        /// From then until the turn ends.
        RestOfTurn = "rest-of-turn",
        /// The whole of the turn in which the ability is used, before it too.
        Turn = "turn",
        /// While the card, or what it Summoned, is on the field.
        WhileFaceUp = "while-face-up",
        /// Until the Duel ends.
        Duel = "duel",
    }
}

named! {
    /// What an ability can change about a monster.
    #[non_exhaustive]
    Change {
        /// Its Level or its Rank.
        Level = "level",
        /// It counts as a Tuner, or as none.
        Tuner = "tuner",
        /// Its Type.
        Race = "race",
        /// Its Attribute.
        Attribute = "attribute",
        /// Its name, or it stands in for any named Fusion Material.
        Name = "name",
        /// Its controller, so the opponent's monsters may be used.
        Control = "control",
    }
}

named! {
    /// How a monster may come onto the field.
    #[derive(Default)]
    #[non_exhaustive]
    Summoning {
        /// As any other of its frame and Level.
        #[default]
        Usual = "usual",
        /// Not by a Normal Summon, but by any effect.
        ByEffect = "by-effect",
        /// In the way that it states, at least the first time.
        ItsOwnWay = "its-own-way",
        /// Not by a Special Summon.
        NormalOnly = "normal-only",
    }
}

impl Ability {
    /// One that needs, reaches and locks nothing yet.
    pub fn new(timing: Timing, from: Places) -> Self {
        Self {
            timing,
            from,
            once_per_turn: false,
            needs: Vec::new(),
            reaches: Vec::new(),
            locks: Vec::new(),
            changes: Vec::new(),
            words: 0..0,
        }
    }
}

impl Reach {
    /// One card, without which the ability cannot be used.
    pub fn new(action: Action, from: Places, cards: Filter) -> Self {
        Self {
            action,
            from,
            count: 1,
            cards,
            is_optional: false,
            ignores_conditions: false,
            words: 0..0,
        }
    }
}

impl Requirement {
    /// One card.
    pub fn new(purpose: Purpose, from: Places, cards: Filter) -> Self {
        Self { purpose, from, count: 1, cards, words: 0..0 }
    }
}

impl Lock {
    /// One that holds wherever the cards are.
    pub fn new(bars: Barred, cards: Filter, lasts: Lasts) -> Self {
        Self { bars, cards, from: Places::NONE, lasts, words: 0..0 }
    }
}
