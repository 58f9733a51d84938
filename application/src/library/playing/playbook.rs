//! What cards do, where a player or the release says so and their text is not read.

use oddsmith_domain::card::{Filter, Passcode};
use oddsmith_domain::hand::play::{Bar, Deed, Summon};

use crate::Result;
use crate::library::cards::{Entry, Plays, Way, read_way, search_key};

/// Entries for cards. Of two for one card, the later counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playbook {
    /// The entries.
    pub entries: Vec<CardPlay>,
}

/// What one card does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardPlay {
    /// The card's name in any language, and any other names that it may have.
    pub names: Vec<String>,
    /// Its passcode, by which it is found whatever it is called.
    pub passcode: Option<Passcode>,
    /// The limits on all its ways.
    pub limits: Vec<Limit>,
    /// What the odds leave out, for the report.
    pub note: Option<String>,
    /// Whether it is for a card that every player knows. It is then also found by name where its
    /// passcode differs, and a library that lacks the card gets no note.
    pub is_standard: bool,
    ways: Vec<Way>,
}

/// A limit on playing a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// All its copies share one use in a turn.
    OncePerTurn,
    /// Nothing may be played before it.
    First,
    /// No monster may have been Summoned before it.
    NoMonsters,
    /// No card may be drawn by an effect after it.
    NoDrawsAfter,
    /// No card may be drawn by an effect in its turn, before or after.
    NoDraws,
    /// No monster may be Special Summoned in its turn, before or after.
    NoSpecialSummons,
}

impl Limit {
    /// Every limit.
    pub const ALL: &[Self] = &[
        Self::OncePerTurn,
        Self::First,
        Self::NoMonsters,
        Self::NoDrawsAfter,
        Self::NoDraws,
        Self::NoSpecialSummons,
    ];

    /// Its id, as files spell it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::OncePerTurn => "once-per-turn",
            Self::First => "first",
            Self::NoMonsters => "no-monsters",
            Self::NoDrawsAfter => "no-draws-after",
            Self::NoDraws => "no-draws",
            Self::NoSpecialSummons => "no-special-summons",
        }
    }

    fn apply(self, way: &mut Way) {
        let bar = |deed, is_for_whole_turn| Bar::<Filter> { deed, cards: None, is_for_whole_turn };
        match self {
            Self::OncePerTurn => way.limit = Some(0),
            Self::First => way.comes_first = true,
            Self::NoMonsters => way.needs_no_monster = true,
            Self::NoDrawsAfter => way.bars.push(bar(Deed::Draw, false)),
            Self::NoDraws => way.bars.push(bar(Deed::Draw, true)),
            Self::NoSpecialSummons => way.bars.push(bar(Deed::Summon(Summon::Special), true)),
        }
    }
}

impl CardPlay {
    /// An entry that has its card never played, until it is given a way.
    pub fn new(name: &str) -> Self {
        let (passcode, limits, note, ways) = Default::default();
        Self { names: vec![name.to_owned()], passcode, limits, note, is_standard: false, ways }
    }

    /// Adds one way to play the card, such as `discard 1 Level 8 monster; draw 2`.
    pub fn add_way(&mut self, steps: &str) -> Result<()> {
        self.ways.push(read_way(steps)?);
        Ok(())
    }

    pub(super) fn plays_for(&self, card: Passcode) -> Plays {
        let mut ways = self.ways.clone();
        for way in &mut ways {
            way.card = card;
            self.limits.iter().for_each(|limit| limit.apply(way));
        }
        let bars = self.limits.contains(&Limit::NoSpecialSummons);
        let lock = bars.then(|| "bars Special Summons for the turn".to_owned());
        Plays {
            ways,
            locks: lock.into_iter().chain(self.note.clone()).collect(),
            left_out: Vec::new(),
        }
    }

    pub(super) fn is_for(&self, entry: &Entry) -> bool {
        let names = entry.texts.values().map(|text| &text.name).chain([&entry.card.name]);
        match self.passcode {
            Some(passcode) if entry.card.passcodes().any(|own| own == passcode) => true,
            Some(_) if !self.is_standard => false,
            _ => names
                .map(|name| search_key(name))
                .any(|key| self.names.iter().any(|own| search_key(own) == key)),
        }
    }
}
