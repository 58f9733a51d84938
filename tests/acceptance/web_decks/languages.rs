//! The language in which cards are read and edited.

use super::support::*;
use crate::support::assert_mentions;
use crate::web_client::{Client, Site};

const CARD: &str = "/card?id=53129443";

fn in_french() -> (Site, Client) {
    let (site, owner) = site();
    let french = ["--lang", "fr", "--name", "Trou Noir", "--text", "Détruisez tous les monstres."];
    site.cli(&[&["card", "edit", DARK_HOLE][..], &french].concat(), "");
    (site, owner)
}

#[test]
fn the_browsers_best_language_of_the_library_is_read_until_another_is_chosen() {
    let (_site, owner) = in_french();
    for (accepted, address, name) in [
        ("fr-FR,fr;q=0.9,en;q=0.8", CARD, "Trou Noir"),
        ("de, en;q=0.5, fr-CA;q=0.7", CARD, "Trou Noir"),
        ("de, en;q=0.7, fr;q=0.5", CARD, "Dark Hole"),
        ("fr;q=0, *", CARD, "Dark Hole"),
        ("fr", "/card?id=53129443&lang=en", "Dark Hole"),
    ] {
        let page = owner.get_with(address, &[("accept-language", accepted)]).body;
        assert!(page.contains(&format!("<h1>{name}</h1>")), "{accepted}");
    }
}

#[test]
fn every_page_of_cards_has_a_switch_that_keeps_its_state() {
    let (_site, owner) = in_french();
    owner.post("/collection", &[("add", DARK_HOLE)]);
    for address in [
        CARD,
        DECK,
        "/cards?q=dark+hole",
        "/deck/sheet?deck=d",
        "/collection",
        "/generate?method=random&include=Dark+Hole",
    ] {
        let page = owner.get(&link(&owner.get(address).body, ">Français")).body;
        assert_mentions(&page, &["Trou Noir", ">English<"]);
    }
}

#[test]
fn the_card_form_names_its_language_and_saves_in_it_whatever_is_read_by_then() {
    let (site, owner) = in_french();
    let page = owner.get(&link(&owner.get("/card/edit?id=53129443").body, "Edit in Français")).body;
    assert_mentions(&page, &["are saved in Français"]);
    let saved = Form::on(&page, "Save the card").with("name", "Le Trou").submit(&owner);
    assert_eq!(notice(&saved), "Saved Le Trou in Français.");
    let name =
        |language| json(&site, &format!("card show {DARK_HOLE} --lang {language}"))["name"].clone();
    assert_eq!([name("en"), name("fr")], ["Dark Hole", "Le Trou"]);
}

#[test]
fn a_language_is_removed_and_comes_back_with_its_edits() {
    let (site, owner) = in_french();
    let card = || json(&site, "card show 53129443 --lang fr");
    let before = card();
    let page = Form::at(&owner, "/import", "Remove Français").submit(&owner);
    assert_eq!(notice(&page), "Removed Français from 1 card.");
    assert!(card()["name"] == "Dark Hole" && !owner.get(CARD).body.contains("Français"));
    undo(&owner, &page);
    assert_eq!(card(), before);
    assert_eq!(owner.post("/language/remove", &[("language", "en")]).status, 400);
}
