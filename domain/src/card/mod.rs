//! Yu-Gi-Oh! cards as facts, and the port that supplies them.

mod facts;
mod traits;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub use facts::{Facts, Material, Need};
pub use traits::{Attribute, CardKind, CardType, Marker, Race, Region, Stat};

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
    /// The passcodes of its other artworks, in order.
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

/// Supplies cards to deck rules and generators.
pub trait CardRepository {
    /// The card that has this passcode on any of its artworks.
    fn card(&self, passcode: Passcode) -> Option<&Card>;
    /// Every card, in the order of their passcodes.
    fn cards(&self) -> Vec<&Card>;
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
        self.is_monster() && self.types.iter().any(|kind| CardType::EXTRA.contains(kind))
    }

    /// Whether it has the effect with this id.
    pub fn has_effect(&self, id: &str) -> bool {
        self.facts.effects.iter().any(|own| own == id)
    }

    /// The card whose copies it counts as.
    pub fn identity(&self) -> Passcode {
        self.alias.unwrap_or(self.id)
    }

    /// Its own passcode, and those of its other artworks.
    pub fn passcodes(&self) -> impl Iterator<Item = Passcode> + Clone {
        [self.id].into_iter().chain(self.artworks.iter().copied())
    }

    /// Drops the figures that a card of its kind does not have, and sorts its lists.
    pub fn tidy(&mut self) {
        fn sort<T: Ord>(list: &mut Vec<T>) {
            list.sort_unstable();
            list.dedup();
        }
        if !self.is_monster() {
            (self.race, self.attribute, self.level, self.atk, self.def) =
                (None, None, None, None, None);
        }
        let (link, pendulum) = (self.is(CardType::Link), self.is(CardType::Pendulum));
        (self.def, self.scales) = (self.def.filter(|_| !link), self.scales.filter(|_| pendulum));
        self.markers.retain(|_| link);
        self.artworks.retain(|&artwork| artwork != self.id);
        self.alias = self.alias.filter(|&alias| alias != self.id);
        sort(&mut self.types);
        sort(&mut self.markers);
        sort(&mut self.artworks);
        sort(&mut self.regions);
    }
}

impl fmt::Display for Passcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
