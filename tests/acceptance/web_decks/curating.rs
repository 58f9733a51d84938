//! An administrator's forms: what an old one does, and how each removal is undone.

use super::support::*;
use crate::support::assert_mentions;

const EDIT: &str = "/card/edit?id=26202165";
const BURN: &str = "/strategy?code=burn";

#[test]
fn an_old_card_form_changes_only_what_was_typed_in_it() {
    let (site, owner) = site();
    let old = Form::at(&owner, EDIT, "Save the card");
    Form::at(&owner, EDIT, "Save the card")
        .with("atk", "1100")
        .and("effect", "draw")
        .submit(&owner);
    old.clone().with("def", "700").and("type", "tuner").submit(&owner);
    let card = json(&site, "card show Sangan");
    assert_eq!([&card["atk"], &card["def"]], [1100, 700]);
    assert_mentions(&card.to_string(), &["\"draw\"", "\"tuner\""]);
    assert!(!card["edited"].to_string().contains("level"), "{card}");

    let clash = old.with("atk", "1200").refused(&owner, "“ATK”, which is now \"1100\"");
    Form::on(&clash, "Save the card").submit(&owner);
    let card = json(&site, "card show Sangan");
    assert_eq!([&card["atk"], &card["def"]], [1200, 700]);
}

#[test]
fn a_cards_edit_and_its_removal_are_undone() {
    let (site, owner) = site();
    let before = json(&site, "card show Sangan");
    let remove = Form::at(&owner, "/card?id=26202165", "Remove").and("force", "on");
    let edit = |atk| {
        Form::at(&owner, EDIT, "Save the card")
            .with("name", "Critter")
            .with("atk", atk)
            .submit(&owner)
    };
    let [first, second] = ["1", "2"].map(edit);
    remove.refused(&owner, "changed elsewhere");
    Form::on(&first, "Undo").refused(&owner, "changed again");
    undo(&owner, &second);
    undo(&owner, &first);
    assert_eq!(json(&site, "card show Sangan"), before);

    let page = remove.submit(&owner);
    assert_mentions(&owner.get(DECK).body, &["Sangan (removed)"]);
    undo(&owner, &page);
    assert_eq!(json(&site, "card show Sangan"), before);
}

#[test]
fn a_new_card_that_is_sent_twice_is_added_once() {
    let (site, owner) = site();
    let form = Form::at(&owner, "/card/edit", "Save the card")
        .with("name", "Zq Gift")
        .with("kind", "spell");
    let form = form.with("text", "Draw 1 card.");
    assert_eq!([(); 2].map(|()| notice(&form.submit(&owner))), ["Added Zq Gift."; 2]);
    assert_eq!(json(&site, "card search zq")["total"], 1);
}

#[test]
fn an_old_strategy_form_changes_only_what_was_typed_in_it() {
    let (site, owner) = site();
    let old = owner.get(BURN).body;
    owner.post(BURN, &[("action", "link"), ("parent", "draw"), ("child", "burn"), ("weight", "3")]);
    Form::on(&old, "Save the strategy").with("name", "Fire").and("effect", "mill").submit(&owner);
    Form::on(&old, "Save the strategy").with("starter", "40").submit(&owner);
    let merged = json(&site, "strategy show burn");
    assert_mentions(&merged.to_string(), &["Fire", "mill", "40"]);

    Form::on(&old, "Save the strategy")
        .with("name", "Ice")
        .refused(&owner, "which is now \"Fire\"");
    Form::on(&old, "Remove Draw → Effect damage").refused(&owner, "changed elsewhere");
    let link = Form::on(&old, "Set the combo").with("parent", "draw").with("child", "burn");
    link.with("weight", "9").refused(&owner, "changed elsewhere");
    Form::on(&old, "Delete").refused(&owner, "changed elsewhere");
    assert_eq!(json(&site, "strategy show burn"), merged);
}

#[test]
fn combos_come_back_in_any_order_and_a_strategy_comes_back_to_its_decks() {
    let (site, owner) = site();
    owner.post("/deck/conditions?deck=d", &[("strategy", "burn")]);
    let before = (json(&site, "strategy show burn"), json(&site, "deck show d"));
    undo(&owner, &Form::at(&owner, BURN, "Delete").submit(&owner));
    assert_eq!((json(&site, "strategy show burn"), json(&site, "deck show d")), before);

    let buttons = ["Remove Draw → Effect damage", "Remove Search → Effect damage"];
    let pages = buttons.map(|button| Form::at(&owner, BURN, button).submit(&owner));
    assert_eq!(notice(&pages[0]), "Removed the combo Draw → Effect damage.");
    assert!(!undo(&owner, &pages[0]).contains(buttons[1]));
    assert_mentions(&undo(&owner, &pages[1]), &buttons);
}

#[test]
fn a_banlist_is_removed_as_it_was_seen_and_comes_back_to_its_decks() {
    let (site, owner) = site();
    import(&site, "banlist import FILE", "a.conf", "!Club\n53129443 1\n");
    site.cli(&["deck", "format", "d", "--banlist", "Club"], "");
    let old = Form::at(&owner, "/import", "Remove Club");
    import(&site, "banlist import FILE", "a.conf", "!Club\n53129443 0\n");
    old.refused(&owner, "changed elsewhere");
    let page = Form::at(&owner, "/import", "Remove Club").submit(&owner);
    assert_mentions(&notice(&page), &["still the banlist of 1 deck"]);
    assert_mentions(&owner.get(DECK).body, &["Legality cannot be checked"]);
    undo(&owner, &page);
    assert_mentions(&owner.get(DECK).body, &["Dark Hole is forbidden"]);
}
