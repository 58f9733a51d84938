//! Small World's routes, listed and played.

use serde_json::json;

use super::{Table, monster, spell};
use crate::support::{assert_mentions, list};

/// Ash shares only a Level with Bee, and Bee only an ATK with Cat. Dud shares two things with Bee.
fn table() -> Table {
    let card = |name, race, attribute, level, atk, def| {
        let figures =
            json!({"race": race, "attribute": attribute, "level": level, "atk": atk, "def": def});
        monster(name, "It gains 100 ATK.", figures)
    };
    Table::new([
        spell("Small World", "Normal", "?"),
        card("Ash", "Zombie", "FIRE", 3, 0, 1800),
        card("Bee", "Insect", "WIND", 3, 500, 300),
        card("Cat", "Beast", "EARTH", 1, 500, 200),
        card("Dud", "Insect", "WIND", 8, 2900, 2400),
    ])
}

#[test]
fn bridges_list_each_route_and_what_is_out_of_reach() {
    let table = table();
    let scratch = table.deck(&["2 Ash", "1 Bee", "1 Cat", "1 Dud", "1 Filler"]);
    let routes = |options: &str| -> Vec<String> {
        let found = scratch.json(&format!("deck bridges d.txt {options}"));
        let name = |card: &serde_json::Value| card["name"].as_str().unwrap().to_owned();
        list(&found["routes"])
            .iter()
            .map(|it| [&it["from"], &it["bridge"], &it["to"]].map(name).join(" "))
            .collect()
    };
    assert_eq!(routes(""), ["Ash Bee Cat", "Cat Bee Ash"]);
    assert_eq!(routes("--to 7"), ["Ash Bee Cat"]);
    assert!(routes("--from Dud").is_empty());
    assert_eq!(scratch.json("deck bridges d.txt")["routes"][0]["shared"], json!(["level", "atk"]));
    assert_mentions(
        &scratch.ok("deck bridges d.txt"),
        &["2 routes", "Bee (Level)", "Cat (ATK)", "Cannot find"],
    );
    scratch.refused("deck bridges d.txt --to Filler", &["no monster of the Main Deck"]);
}

#[test]
fn small_world_needs_a_monster_in_the_hand_and_its_bridge_in_the_deck() {
    let table = table();
    let main = ["1 Small World", "1 Ash", "1 Bee", "1 Cat", "1 Dud"];
    // Four of the ten pairs have the Cat, and one is Small World with Ash.
    assert_eq!(table.played(&main, 2, "--want Cat"), "1/2");
    // Six of the ten hands of three have it. Of the two with that pair, one holds the bridge.
    assert_eq!(table.played(&main, 3, "--want Cat"), "7/10");
}
