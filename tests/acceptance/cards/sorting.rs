//! The order of a search's results.

use super::flags::{EFFECT, LINK, MONSTER, SPELL, TRAP, UNKNOWN};
use super::{Row, names, write_cdb};
use crate::support::{Scratch, assert_mentions};
use crate::web_client::Site;

/// Seven cards, each called `Zq` and one letter.
fn library() -> Scratch {
    let monster = |id, name, level, atk, def| Row { level, atk, def, ..Row::monster(id, name, "") };
    let rows = [
        monster(600, "Zq A", 4, 1800, 200),
        monster(500, "Zq B", 8, 900, 2500),
        monster(400, "Zq C", 4, UNKNOWN, 0),
        Row { types: TRAP, ..monster(700, "Zq D", 0, 0, 0) },
        Row { types: MONSTER | EFFECT | LINK, ..monster(200, "Zq E", 1, 1800, 1) },
        Row { types: SPELL, ..monster(100, "Zq F", 0, 0, 0) },
        monster(300, "Zq G", 4, 2000, 200),
    ];
    let scratch = Scratch::new();
    write_cdb(&scratch.path("c.cdb"), &rows);
    scratch.ok("card import c.cdb");
    scratch
}

/// The letter of each card that a search gives, in its order.
fn letters(scratch: &Scratch, options: &str) -> String {
    names(&scratch.json(&format!("card search zq {options}"))).concat().replace("Zq ", "")
}

#[test]
fn cards_without_the_figure_come_last_in_either_direction() {
    let scratch = library();
    for (keys, expected) in [
        ("atk", "BAEGCDF"),
        ("-atk", "GAEBCDF"),
        ("ATK:desc", "GAEBCDF"),
        ("def", "CAGBDEF"),
        ("level", "ACGBDEF"),
        ("-level", "BACGDEF"),
        ("link", "EABCDFG"),
        ("-name", "GFEDCBA"),
        ("passcode", "FEGCBAD"),
        ("type", "ABCGEFD"),
        ("level,-atk", "GACBEDF"),
        ("level --sort -passcode", "ACGBDEF"),
    ] {
        assert_eq!(letters(&scratch, &format!("--sort {keys}")), expected, "{keys}");
    }
}

#[test]
fn pages_of_a_sorted_search_join_up() {
    let scratch = library();
    let page = |offset| letters(&scratch, &format!("--sort -def --limit 2 --offset {offset}"));
    assert_eq!([0, 2, 4, 6, 8].map(page), ["BA", "GC", "DE", "F", ""]);
    assert_eq!(scratch.json("card search zq --sort atk --limit 2")["total"], 7);
}

#[test]
fn a_search_sorts_by_the_copies_that_are_owned() {
    let scratch = library();
    scratch.ok("collection add 300 --copies 2");
    scratch.ok("collection add 100 --copies 5");
    assert_eq!(letters(&scratch, "--sort -owned"), "FGABCDE");
}

#[test]
fn an_order_that_cannot_be_followed_is_refused() {
    let scratch = Scratch::new();
    scratch.refused("card search --sort levl", &["did you mean \"level\""]);
    scratch.refused("card search --sort atk:sideways", &["direction", "desc"]);
    scratch.refused("card search --sort atk,-atk", &["twice"]);
    scratch.refused("card search --sort status", &["--banlist"]);
}

#[test]
fn the_search_page_sorts_by_two_keys() {
    let site = Site::start_in(library().into_folder(), "");
    let page = site.owner().get("/cards?q=zq&sort=level&then=-atk").body;
    let letters: String = page.split(">Zq ").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(letters, "GACBEDF");
    assert_mentions(&page, &["value=\"-atk\" selected"]);
}
