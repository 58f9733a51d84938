//! A legal deck of the starter pool whose odds are easy to work out.

use serde_json::Value;

use crate::support::{Scratch, list, number};

pub const DARK_HOLE: u32 = 53129443;
pub const MIRROR_FORCE: u32 = 44095762;

/// 19 monsters, of which the three Effect Veilers are the hand traps, 15 Spells and 6 Traps.
pub const LIST: &str = "\
3 Effect Veiler\n3 Dark Magician\n3 Summoned Skull\n3 Alexandrite Dragon\n3 Giant Rat
3 Mystic Tomato\n1 Sangan
3 Dark Hole\n3 Fissure\n3 Book of Moon\n3 Hinotama\n3 Ookazi
3 Trap Hole\n3 Waboku
Extra Deck\n1 Stardust Dragon
Side Deck\n3 Mirror Force\n2 Ash Blossom & Joyous Spring\n1 Black Rose Dragon\n";

/// A library with that deck, as `d`.
pub fn library() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("d.txt", LIST).ok("deck import d.txt");
    scratch
}

/// The chance that a hand from 40 cards has at least one of so many copies.
pub fn at_least_one(copies: u32, draw: u32) -> f64 {
    let misses = (0..draw).map(|drawn| f64::from(40 - copies - drawn) / f64::from(40 - drawn));
    1.0 - misses.product::<f64>()
}

/// The chances before and after, of the condition with this name on the `first` or `second` turn.
pub fn chances(report: &Value, name: &str, turn: &str) -> [f64; 2] {
    let found = list(&report["conditions"]).iter().find(|condition| condition["name"] == name);
    let condition = found.unwrap_or_else(|| panic!("no {name} in {report}"));
    ["before", "after"].map(|when| number(&condition[turn][when]["p"]))
}

pub fn copies(deck: &Value, section: &str, card: u32) -> usize {
    list(&deck[section]).iter().filter(|&held| held == card).count()
}
