//! Changes of a deck: what an old form does, what each says, and how it is undone.

use super::support::*;
use crate::support::assert_mentions;

#[test]
fn every_removal_from_a_deck_says_what_went_and_is_undone_exactly() {
    let (site, owner) = site();
    let plan = [("name", "Wall"), ("out-53129443", "2"), ("in-44095762", "2")];
    owner.post("/deck/plans?deck=d", &plan);
    owner.post(
        "/deck/conditions?deck=d",
        &[("group", "g"), ("member", SANGAN), ("query", "level=4")],
    );
    owner.post("/deck/conditions?deck=d", &[("called", "c"), ("subject1", "group:g")]);
    owner.post("/deck/format?deck=d", &[("kept-region", "tcg")]);
    let stored = || (json(&site, "deck show d"), json(&site, "deck hand d --odds"));
    let whole = stored();
    for (address, button, said) in [
        (DECK, "One fewer Dark Hole", "Removed 1 Dark Hole from the Main Deck."),
        (DECK, "Remove every Mirror Force", "Removed 3 Mirror Force from the Side Deck."),
        (DECK, "Forget c", "The condition \"c\" is forgotten."),
        (DECK, "Forget g", "The group \"g\" is forgotten."),
        ("/deck/plans?deck=d", "Delete Wall", "Deleted the plan Wall."),
        (DECK, "Clear", "Removed 47 cards from d"),
        (DECK, "Delete", "Deleted the deck d."),
    ] {
        let page = Form::at(&owner, address, button).submit(&owner);
        assert!(notice(&page).starts_with(said), "{}", notice(&page));
        assert!(button == "Delete" || json(&site, "deck show d") != whole.0, "{button}");
        assert!(notice(&undo(&owner, &page)).starts_with("Undone: "));
        assert_eq!(stored(), whole, "{button}");
    }
}

#[test]
fn an_undo_keeps_later_changes_and_is_refused_where_it_would_lose_one() {
    let (site, owner) = site();
    let press = |button| Form::at(&owner, DECK, button).submit(&owner);
    let [first, second] = ["One fewer Dark Hole"; 2].map(press);
    press("Remove every Sangan");
    Form::on(&first, "Undo").refused(&owner, "Dark Hole has changed again");
    undo(&owner, &second);
    undo(&owner, &first);
    assert_eq!([DARK_HOLE, SANGAN].map(|card| copies(&site, "main", card)), [3, 0]);
    Form::on(&first, "Undo").with("once", "anew").refused(&owner, "undone already");
}

#[test]
fn a_form_that_is_sent_twice_changes_the_deck_once() {
    let (site, owner) = site();
    let form = Form::at(&owner, DECK, "One fewer Dark Hole");
    assert_eq!([form.send(&owner).status, form.send(&owner).status], [303, 303]);
    assert_eq!(copies(&site, "main", DARK_HOLE), 2);
}

#[test]
fn an_old_form_builds_on_a_newer_edit_or_is_refused() {
    let (site, owner) = site();
    let old = owner.get(DECK).body;
    site.cli(&["deck", "add", "d", "Sangan"], "");
    let before = json(&site, "deck show d");
    for button in ["Remove every Sangan", "Clear", "Delete", "Rename", "Keep this format"] {
        Form::on(&old, button).with("name", "e").refused(&owner, "changed elsewhere");
    }
    assert_eq!(json(&site, "deck show d"), before);
    Form::on(&old, "One more Sangan").submit(&owner);
    assert_eq!(copies(&site, "main", SANGAN), 3);
}

#[test]
fn a_form_follows_its_deck_through_a_rename_and_never_reaches_a_namesake() {
    let (site, owner) = site();
    let old = owner.get(DECK).body;
    site.cli(&["deck", "rename", "d", "e"], "");
    site.cli(&["deck", "copy", "e", "d"], "");
    assert_mentions(
        &Form::on(&old, "One fewer Dark Hole").submit(&owner),
        &["<h1>e</h1>", "Main Deck: 39"],
    );
    site.cli(&["deck", "delete", "e"], "");
    Form::on(&old, "One fewer Fissure").refused(&owner, "has been deleted");
    assert_eq!(json(&site, "deck show d")["main"].as_array().unwrap().len(), 40);
}

#[test]
fn a_deletion_asks_first_without_the_script() {
    let (site, owner) = site();
    let asked = Form::at(&owner, DECK, "Delete").send(&owner);
    assert_mentions(&asked.body, &["<h1>Delete the deck d?</h1>"]);
    assert_eq!(copies(&site, "main", DARK_HOLE), 3);
}

#[test]
fn the_banlist_stays_through_a_rename_and_the_banner_names_it_with_the_points() {
    let (site, owner) = site();
    import(
        &site,
        "banlist import FILE",
        "a.conf",
        "!Club\n53129443 0\n!Priced\n$genesys\n53129443 40\n",
    );
    let keep = |list, cap| {
        let form = Form::at(&owner, DECK, "Keep this format").with("kept-banlist", list);
        form.with("points", cap).submit(&owner)
    };
    assert_mentions(&keep("Priced", "110"), &["Not legal yet", "Priced", "120 of 110 points"]);
    // The cap is still in the form, and goes with its list.
    keep("Club", "110");
    let renamed = Form::at(&owner, DECK, "Rename").with("name", "e").submit(&owner);
    assert_mentions(&renamed, &["<h1>e</h1>", "its own format, Club", "Dark Hole is forbidden"]);
}

#[test]
fn a_players_decks_have_a_stated_quota_however_they_are_made() {
    let (site, _) = site();
    let player = site.sign_up("ada");
    let folder = site.folder.path().join("many");
    std::fs::create_dir(&folder).unwrap();
    for number in 0..499 {
        std::fs::write(folder.join(format!("{number}.ydk")), format!("#main\n{SANGAN}\n")).unwrap();
    }
    site.cli(&["deck", "import", "many", "--user", "ada"], "");
    assert_mentions(&player.get("/decks").body, &["499 of the 500 decks"]);
    let create = |name| player.post("/decks/new", &[("name", name)]).status;
    assert_eq!([create("last"), create("too many")], [303, 422]);
    assert_eq!(
        player.post("/deck/manage?deck=last", &[("action", "copy"), ("name", "x")]).status,
        422
    );
    assert_eq!(player.post("/generate", &[("method", "random")]).status, 422);
    assert_eq!(player.post("/decks/import", &[("list", "1 Sangan")]).status, 422);
}

#[test]
fn a_preview_keeps_its_address_and_is_what_gets_saved() {
    let (site, owner) = site();
    let first = owner.get("/generate?method=strategy&strategy=control&region=tcg").body;
    let address = unescaped(crate::web_client::between(&first, "data-address=\"", "\""));
    let save = Form::on(&first, "Save this deck");
    let previewed = save.value("main-cards");
    let again = || Form::at(&owner, &address, "Save this deck").value("main-cards").to_owned();
    assert_eq!(again(), previewed);

    save.clone().with("name", "one").submit(&owner);
    assert_eq!(again(), previewed);
    // The same seed would now draw another deck.
    site.cli(&["card", "remove", previewed.split(' ').next().unwrap(), "--force"], "");
    save.clone().with("name", "two").submit(&owner);
    for name in ["one", "two"] {
        let deck = json(&site, &format!("deck show {name}"));
        let main = deck["main"].as_array().unwrap().iter().map(ToString::to_string);
        assert_eq!(Vec::from_iter(main).join(" "), previewed);
        assert_eq!([&deck["strategy"], &deck["format"]["region"]], ["control", "tcg"]);
    }
}

#[test]
fn a_refused_add_from_a_cards_page_stays_on_that_page() {
    let (_site, owner) = site();
    let form = Form::at(&owner, &format!("/card?id={DARK_HOLE}"), "Add to the deck");
    assert_mentions(&form.refused(&owner, "Dark Hole"), &["<h1>Dark Hole</h1>"]);
    let added = Form::at(&owner, &format!("/card?id={SANGAN}"), "Add to the deck").submit(&owner);
    assert_eq!(notice(&added), "Added 1 Sangan to the Main Deck.");
}

#[test]
fn an_undo_is_refused_where_it_would_pass_the_limit_on_copies_or_break_a_later_condition() {
    let (site, owner) = site();
    let removed = Form::at(&owner, DECK, "Remove every Dark Hole").submit(&owner);
    site.cli(&["deck", "add", "d", "Dark Hole", "--side"], "");
    Form::on(&removed, "Undo").refused(&owner, "Dark Hole has changed again");

    owner.post("/deck/conditions?deck=d", &[("group", "g"), ("member", SANGAN)]);
    let grouped = owner.get(DECK).body;
    owner.post("/deck/conditions?deck=d", &[("called", "c"), ("subject1", "group:g")]);
    Form::on(&grouped, "Undo").refused(&owner, "has come to use it");
}

#[test]
fn a_deck_that_is_brought_back_can_still_have_its_earlier_changes_undone() {
    let (site, owner) = site();
    let [fewer, deleted] = ["One fewer Dark Hole", "Delete"]
        .map(|button| Form::at(&owner, DECK, button).submit(&owner));
    undo(&owner, &deleted);
    undo(&owner, &fewer);
    assert_eq!(copies(&site, "main", DARK_HOLE), 3);
}

#[test]
fn a_released_post_replaces_a_condition_of_the_same_name() {
    let (site, owner) = site();
    for card in [SANGAN, DARK_HOLE] {
        owner.post("/deck/conditions?deck=d", &[("group", "g"), ("member", card)]);
        let condition = [("called", "go"), ("subject1", "group:g")];
        assert_eq!(owner.post("/deck/conditions?deck=d", &condition).status, 303);
    }
    let odds = json(&site, "deck hand d --want g --odds")["p"].clone();
    assert!(odds.is_number());
    assert_eq!(odds, json(&site, "deck hand d --want 53129443 --odds")["p"]);
}
