//! Links that let anyone read a deck.

use super::support::*;
use crate::support::assert_mentions;
use crate::web_client::{Client, Site, between};

fn share(owner: &Client, public_url: &str) -> String {
    let page = Form::at(owner, DECK, "Share").submit(owner);
    between(&page, &format!("id=\"link\" value=\"{public_url}"), "\"").to_owned()
}

#[test]
fn a_link_shows_the_cards_and_nothing_private_until_it_is_withdrawn() {
    let (site, owner) = site();
    owner.post(
        "/deck/plans?deck=d",
        &[("name", "Secret"), ("out-53129443", "2"), ("in-44095762", "2")],
    );
    site.cli(&["card", "edit", DARK_HOLE, "--text", "Destroy all monsters on the field."], "");
    let (visitor, address) = (site.visitor(), share(&owner, &site.url));
    owner.post("/deck/share", &[("deck", "d"), ("action", "share")]);
    owner.post(DECK, &[("remove", DARK_HOLE)]);
    let page = visitor.get(&address).body;
    assert_mentions(&page, &["Main Deck: 39", "Destroy all monsters on the field."]);
    assert!(!page.contains("<form"));
    for file in [page, visitor.get(&format!("{address}&format=json")).body] {
        assert!(file.contains("Dark Hole") || file.contains(DARK_HOLE));
        assert!(!file.contains("Secret") && !file.contains("owner<"));
    }

    let withdraw = Form::at(&owner, DECK, "Withdraw");
    withdraw.submit(&owner);
    let newer = share(&owner, &site.url);
    withdraw.with("once", "in another tab").refused(&owner, "changed elsewhere");
    assert_eq!([visitor.get(&address).status, visitor.get(&newer).status], [404, 200]);
    undo(&owner, &Form::at(&owner, DECK, "Delete").submit(&owner));
    assert_eq!(visitor.get(&newer).status, 404);
}

#[test]
fn a_link_is_built_on_the_public_url_and_its_deck_can_be_copied() {
    let folder = crate::decks::forty::library().into_folder();
    let site = Site::start_in(folder, "--public-url https://club.example");
    site.cli(&["deck", "format", "d", "--region", "tcg"], "");
    let address = share(&site.owner(), "https://club.example");
    let player = site.sign_up("ada");
    Form::at(&player, &address, "Copy to my decks").submit(&player);
    assert_eq!(json(&site, "deck show d --user ada"), json(&site, "deck show d"));
}

#[test]
fn a_copy_of_a_shared_deck_keeps_its_cap_on_points() {
    let (site, owner) = site();
    import(&site, "banlist import FILE", "a.conf", "!Priced\n$genesys\n53129443 40\n");
    site.cli(&["deck", "format", "d", "--banlist", "Priced", "--points", "150"], "");
    let player = site.sign_up("ada");
    Form::at(&player, &share(&owner, &site.url), "Copy to my decks").submit(&player);
    assert_eq!(json(&site, "deck show d --user ada"), json(&site, "deck show d"));
}
