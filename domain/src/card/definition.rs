//! One card, and the number that identifies it.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::{fmt, iter};

use super::{Attribute, CardKind, CardType, Facts, Marker, Race, Region, Stat};

/// A printed passcode has at most eight digits.
const FIRST_UNPRINTED_PASSCODE: u32 = 100_000_000;
/// Simulators number a card `10…`, in nine digits, from its announcement to its release.
const PROVISIONAL_PASSCODES: Range<u32> = FIRST_UNPRINTED_PASSCODE..110_000_000;

/// The number printed on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Passcode(pub u32);

/// A card, whichever its artwork.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// Its passcode.
    pub id: Passcode,
    /// Its name, in English where that is known.
    pub name: String,
    /// Monster, Spell or Trap.
    pub kind: CardKind,
    /// Its frames, abilities and icons, in order.
    pub types: Vec<CardType>,
    /// A monster's race.
    pub race: Option<Race>,
    /// A monster's attribute.
    pub attribute: Option<Attribute>,
    /// A monster's Level, Rank or Link rating.
    pub level: Option<u8>,
    /// A monster's ATK.
    pub atk: Option<Stat>,
    /// A monster's DEF. A Link has none.
    pub def: Option<Stat>,
    /// A Pendulum's left and right scales.
    pub scales: Option<(u8, u8)>,
    /// A Link's markers, in order.
    pub markers: Vec<Marker>,
    /// The passcodes of its other artworks, and any that it had before its release, in order.
    pub artworks: Vec<Passcode>,
    /// The other card that it is always treated as.
    pub alias: Option<Passcode>,
    /// Its archetypes.
    pub archetypes: Vec<String>,
    /// Where it was released. An unofficial card was released nowhere.
    pub regions: Vec<Region>,
    /// What its text says.
    pub facts: Facts,
}

impl Passcode {
    /// Artworks are nearer than this to their original, as in EDOPro. The other text of a card that
    /// had an erratum in only one region is just this far from it, so that a list can tell them apart.
    #[doc(hidden)]
    pub const ARTWORK_RANGE: u32 = 10;

    /// Whether it is short enough to be printed on a card.
    pub fn is_printed(self) -> bool {
        self.0 < FIRST_UNPRINTED_PASSCODE
    }

    /// Whether it is of the kind that stands in for a card's own until the card is released.
    pub fn is_provisional(self) -> bool {
        PROVISIONAL_PASSCODES.contains(&self.0)
    }
}

impl Card {
    /// A card that is released everywhere, and has no other trait yet.
    pub fn new(id: Passcode, name: &str, kind: CardKind) -> Self {
        Self {
            id,
            name: name.into(),
            kind,
            types: Vec::new(),
            race: None,
            attribute: None,
            level: None,
            atk: None,
            def: None,
            scales: None,
            markers: Vec::new(),
            artworks: Vec::new(),
            alias: None,
            archetypes: Vec::new(),
            regions: Region::ALL.into(),
            facts: Facts::default(),
        }
    }

    /// Whether it has this type.
    pub fn is(&self, kind: CardType) -> bool {
        self.types.contains(&kind)
    }

    /// Whether it is a monster.
    pub fn is_monster(&self) -> bool {
        self.kind == CardKind::Monster
    }

    /// Whether it belongs in the Extra Deck.
    pub fn is_extra(&self) -> bool {
        self.is_monster() && self.types.iter().any(|frame| CardType::EXTRA.contains(frame))
    }

    /// Whether it has the effect with this id.
    pub fn has_effect(&self, id: &str) -> bool {
        self.facts.effects.iter().any(|effect| effect == id)
    }

    /// The card whose copies it counts as.
    pub fn identity(&self) -> Passcode {
        self.alias.unwrap_or(self.id)
    }

    /// Its own passcode, and those of its other artworks.
    pub fn passcodes(&self) -> impl Iterator<Item = Passcode> + Clone {
        iter::once(self.id).chain(self.artworks.iter().copied())
    }

    /// Drops the figures that a card of its kind does not have, and sorts its lists.
    pub fn tidy(&mut self) {
        if !self.is_monster() {
            self.race = None;
            self.attribute = None;
            self.level = None;
            self.atk = None;
            self.def = None;
        }
        if self.is(CardType::Link) {
            self.def = None;
        } else {
            self.markers.clear();
        }
        if !self.is(CardType::Pendulum) {
            self.scales = None;
        }
        if self.alias == Some(self.id) {
            self.alias = None;
        }
        self.artworks.retain(|&artwork| artwork != self.id);
        sort_and_dedup(&mut self.types);
        sort_and_dedup(&mut self.markers);
        sort_and_dedup(&mut self.artworks);
        sort_and_dedup(&mut self.regions);
    }

    /// Its own name, and those that it is treated as.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        iter::once(&self.name).chain(&self.facts.treated_as)
    }
}

fn sort_and_dedup<T: Ord>(list: &mut Vec<T>) {
    list.sort_unstable();
    list.dedup();
}

impl fmt::Display for Passcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
