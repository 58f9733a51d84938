//! Two decks side by side.

use serde_json::json;

use super::forty::{self, DARK_HOLE, MIRROR_FORCE, at_least_one, chances};
use crate::support::{Scratch, assert_close, assert_mentions, list};
use crate::web_client::{Site, encoded};

/// `e` is `d` with two Dark Holes and two Mirror Forces exchanged.
fn library() -> Scratch {
    let scratch = forty::library();
    scratch.ok("deck copy d e");
    scratch.ok("deck move e 'dark hole' --copies 2 --swap mirror");
    scratch
}

#[test]
fn a_name_a_file_and_a_link_give_the_same_cards_and_odds() {
    let scratch = library();
    scratch.ok("deck export e --out e.ydk");
    let link = scratch.ok("deck export e --format ydke");
    for pair in ["d e", "d.txt e.ydk", &format!("d {link}")] {
        let compared = scratch.json(&format!("deck compare {pair} --want trap"));
        let cards = list(&compared["cards"]).iter();
        let cards: Vec<_> =
            cards.map(|it| json!([it["section"], it["id"], it["before"], it["after"]])).collect();
        assert_eq!(cards.len(), 4);
        assert_eq!(
            cards[..2],
            [json!(["main", DARK_HOLE, 3, 1]), json!(["main", MIRROR_FORCE, 0, 2])]
        );
        let [before, after] = chances(&compared, "trap", "second");
        assert_close(before, at_least_one(6, 6));
        assert_close(after, at_least_one(8, 6));
    }
    assert_mentions(&scratch.ok("deck compare d d.txt"), &["They have the same cards"]);
}

#[test]
fn each_deck_keeps_its_own_terms_and_borrows_the_others() {
    let scratch = library();
    scratch.ok("deck hand d --group 'answers=Dark Hole' --want 'good=answers' --save");
    scratch.ok("deck hand e --group 'answers=Mirror Force' --want 'wall=Mirror Force' --save");
    let compared = scratch.json("deck compare d e");
    for (name, before, after) in [("answers", 3, 2), ("good", 3, 2), ("wall", 0, 2)] {
        let found = chances(&compared, name, "first");
        assert_close(found[0], at_least_one(before, 5));
        assert_close(found[1], at_least_one(after, 5));
    }
    assert_mentions(&compared["notes"].to_string(), &["its own meaning of \\\"answers\\\""]);
    assert_close(
        chances(&scratch.json("deck compare d.txt e"), "wall", "first")[1],
        at_least_one(2, 5),
    );

    scratch.ok("deck hand d --forget answers");
    assert_eq!(scratch.json("deck compare d d.txt")["broken"][0]["name"], "good");
}

#[test]
fn a_loss_too_small_to_show_has_no_sign() {
    let scratch = library();
    // From 3 of the 658,008 hands to none.
    scratch.ok("deck move e waboku --swap ash");
    let shown = scratch.ok("deck compare d e --want 'waboku = 3 and Trap Hole = 2'");
    assert!(shown.contains(" 0.00") && !shown.contains("-0.00"), "{shown}");
}

#[test]
fn a_deck_too_small_for_a_hand_still_has_its_cards_compared() {
    let scratch = library();
    scratch.ok("deck new empty");
    assert_mentions(&scratch.ok("deck compare empty d"), &["Main Deck: 0 → 40", "no hand of 5"]);
    scratch.refused("deck compare empty d --want trap", &["empty has 0 cards"]);
}

#[test]
fn the_web_app_compares_with_a_deck_or_a_pasted_list() {
    let site = Site::start_in(library().into_folder(), "");
    let owner = site.owner();
    let link = encoded(&site.cli(&["deck", "export", "e", "--format", "ydke"], ""));
    let odds = format!("{:.2}% → {:.2}%", 100.0 * at_least_one(6, 5), 100.0 * at_least_one(8, 5));
    for other in ["other=e".to_owned(), format!("list={link}")] {
        let page = owner.get(&format!("/deck/compare?deck=d&want=trap&{other}")).body;
        assert_mentions(&page, &["with 38 in common", &odds]);
    }
    let pasted = site.cli(&["deck", "export", "e", "--format", "text"], "");
    let page = owner.post("/deck/compare?deck=d", &[("want", "trap"), ("list", &pasted)]).body;
    assert_mentions(&page, &["with 38 in common", &odds, "post\" action=\"/deck/compare?deck=d"]);
    assert_eq!(owner.get(&format!("/deck/compare?deck=d&other=e&list={link}")).status, 400);
}
