//! A part of a name that several cards of the library have, and one of the deck.

use super::forty::{self, at_least_one, chances};
use crate::support::{assert_close, assert_mentions, list, number};

#[test]
fn it_calls_the_card_of_the_deck() {
    let scratch = forty::library();
    for part in ["skull", "mystic", "mirror"] {
        scratch.ok(&format!("card add 'Zq {part}' --type spell --effect draw"));
        scratch.refused(&format!("card show {part}"), &["could be"]);
    }
    for (options, copies) in [
        ("--want skull", 3),
        ("--want card:skull", 3),
        ("--group g=skull,mystic --want g", 6),
        ("--swap skull=mirror --want 'Summoned Skull'", 2),
        ("--swap skull=mirror --want 'Mirror Force'", 1),
        ("--play --hold mystic --want skull", 3),
    ] {
        let odds = scratch.json(&format!("deck hand d --odds {options}"));
        assert_eq!(odds["conditions"][0]["copies"], copies, "{options}");
    }
    let advice = scratch.json("deck optimize d --want skull --step 1 --bounds skull=2..2");
    assert_close(number(&advice["best"]["p"]), at_least_one(2, 5));
    assert_mentions(&scratch.ok("deck bridges d --from skull"), &["Summoned Skull"]);

    scratch.ok("deck copy d e");
    assert_eq!(list(&scratch.json("deck remove e skull --all")["main"]).len(), 37);
    let [before, after] = chances(&scratch.json("deck compare d e --want skull"), "skull", "first");
    assert_close(before, at_least_one(3, 5));
    assert_close(after, 0.0);
}

#[test]
fn a_whole_name_keeps_its_card_and_two_of_the_deck_are_refused() {
    let scratch = forty::library();
    scratch.ok("card add Skull --type spell --effect draw");
    assert_eq!(scratch.json("deck hand d --odds --want skull")["conditions"][0]["copies"], 0);
    scratch.refused("deck hand d --want hole", &["in this deck", "Dark Hole", "Trap Hole"]);
    scratch.refused("deck hand d --want gadget", &["Green Gadget", "Red Gadget"]);
}
