//! The cards that a player owns.

use super::support::*;
use crate::support::assert_mentions;
use crate::web_client::Site;

const PAGE: &str = "/collection";

fn owned(site: &Site) -> String {
    let cards = json(site, "collection list");
    let each = cards["cards"].as_array().unwrap().iter();
    Vec::from_iter(each.map(|it| format!("{} {}", it["copies"], it["name"].as_str().unwrap())))
        .join(", ")
}

#[test]
fn cards_are_added_removed_and_brought_back() {
    let (site, owner) = site();
    let press = |button| Form::at(&owner, "/collection?q=sangan", button).submit(&owner);
    press("One more Sangan");
    assert_eq!(notice(&press("One more Sangan")), "Added 1 Sangan. You own 2.");
    let old_cross = Form::at(&owner, PAGE, "Remove every Sangan");
    let old_clear = Form::at(&owner, PAGE, "Clear the collection");
    press("One more Sangan");
    old_clear.refused(&owner, "changed elsewhere");
    let page = old_cross.submit(&owner);
    assert_eq!(owned(&site), "1 Sangan");
    undo(&owner, &page);
    let page = press("Clear the collection");
    assert_eq!(owned(&site), "");
    undo(&owner, &page);
    assert_eq!(owned(&site), "3 Sangan");
}

#[test]
fn a_download_is_taken_back_in_each_way_and_within_the_stated_limit() {
    let (site, owner) = site();
    let import = |list: &str, merge| {
        Form::at(&owner, PAGE, "Import the cards").with("list", list).with("merge", merge)
    };
    assert_mentions(
        &import("2 Sangan\n5 Dark Hole", "").submit(&owner),
        &["2 new", "9999 copies of each"],
    );
    let file = owner.get(&link(&owner.get(PAGE).body, "collection.csv")).body;
    import(&file, "add").submit(&owner);
    assert_eq!(owned(&site), "10 Dark Hole, 4 Sangan");
    let page = import("1 Waboku", "replace").submit(&owner);
    assert_eq!(owned(&site), "1 Waboku");
    undo(&owner, &page);
    import("9999x Sangan", "add").refused(&owner, "limit of 9999");
    import("1 Sangan\n1 No Such Card", "add").refused(&owner, "tick “Skip bad rows”");
    assert_eq!(owned(&site), "10 Dark Hole, 4 Sangan");
}

#[test]
fn the_editor_lists_what_is_missing_and_takes_it_as_owned() {
    let (site, owner) = site();
    site.cli(&["collection", "add", "Dark Hole", "--copies", "9"], "");
    site.cli(&["collection", "add", VEILER], "");
    let page = owner.get("/deck/missing?deck=d").body;
    assert_mentions(&page, &["lacks 43 cards", "You own 1 of 3"]);
    let page = Form::on(&page, "I own 3 Effect Veiler").submit(&owner);
    assert_eq!(owned(&site), "9 Dark Hole, 3 Effect Veiler");
    assert_mentions(&owner.get("/cards?owned=on").body, &[">2 cards"]);
    assert_mentions(
        &Form::on(&page, "I own the whole deck").submit(&owner),
        &["You own every card"],
    );
}
