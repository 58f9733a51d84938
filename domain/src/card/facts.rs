//! What a card's text says, as data. Generators read only this, never the text.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Ability, Material, Need, Reach, Summoning};

/// What is derived from a card's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// The ids of its effects, in order.
    pub effects: Vec<String>,
    /// The names that it quotes, other than its own and those of the Tokens that it makes.
    pub mentions: Vec<String>,
    /// The names that it is treated as.
    pub treated_as: Vec<String>,
    /// Whether it can be played from an opening hand onto an empty field.
    pub playable: bool,
    /// The names of a Ritual Monster's Spell, or of a Ritual Spell's monsters.
    pub ritual: Vec<String>,
    /// Whether it makes a Fusion Summon.
    pub fuses: bool,
    /// The kinds of monster that it works with.
    pub supports: Vec<Need>,
    /// An Extra Deck monster's materials, or none if they were not understood.
    pub materials: Vec<Material>,
    /// What each of its effects reaches, needs and locks, in the order of its text.
    pub abilities: Vec<Ability>,
    /// How a monster may be Summoned.
    pub summoning: Summoning,
}

impl Facts {
    /// The reaches of all its abilities.
    pub fn reaches(&self) -> impl Iterator<Item = &Reach> {
        self.abilities.iter().flat_map(|ability| &ability.reaches)
    }
}
