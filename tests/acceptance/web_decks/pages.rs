//! What the pages say.

use super::support::*;
use crate::support::assert_mentions;
use crate::web_client::between;

#[test]
fn a_page_past_the_last_is_the_last() {
    let (site, owner) = site();
    let last = json(&site, "card search dragon")["total"].as_u64().unwrap().div_ceil(24);
    let page = owner.get("/cards?q=dragon&page=999").body;
    assert_mentions(&page, &[&format!("page {last} of {last}"), "<article"]);
}

#[test]
fn an_effect_has_one_name_on_every_page() {
    let (site, owner) = site();
    site.cli(&["strategy", "edit", "burn", "--name", "Fire"], "");
    for address in [
        "/cards",
        "/card?id=Hinotama",
        "/card/edit?id=Hinotama",
        "/strategy?code=burn",
        "/generate?method=strategy&strategy=burn&seed=1",
        DECK,
    ] {
        let page = owner.get(address).body;
        assert!(page.contains("Effect damage"), "{address}");
        for other in [">Burn", ">burn", "Burn<", "→ burn", "burn →"] {
            assert!(!page.contains(other), "{address}: {other}");
        }
    }
}

#[test]
fn a_faulty_control_is_named_by_its_label() {
    let (_site, owner) = site();
    let card = || Form::at(&owner, "/card/edit?id=26202165", "Save the card");
    for (form, key) in [
        (card(), "atk"),
        (card(), "level"),
        (card(), "alias"),
        (Form::at(&owner, "/card/edit", "Save the card"), "passcode"),
        (Form::at(&owner, "/strategy?code=burn", "Set the combo"), "weight"),
        (Form::at(&owner, "/strategy?code=burn", "Save the strategy"), "hand_trap"),
        (Form::at(&owner, "/cards", "Search"), "atk"),
        (Form::at(&owner, "/generate", "Preview"), "size"),
    ] {
        let page = form.with(key, "x").refused(&owner, "“");
        let label = between(&alert(&page), "“", "”").to_owned();
        assert!(page.contains(&format!(">{label}<")), "{key}: {label}");
    }
}

#[test]
fn the_cards_of_a_preview_can_be_read() {
    let (site, owner) = site();
    site.cli(&["card", "edit", DARK_HOLE, "--text", "Destroy all monsters on the field."], "");
    let page = owner.get("/generate?method=random&include=Dark+Hole&include=Sangan").body;
    assert_mentions(&page, &["Destroy all monsters on the field.", "/card?id=26202165"]);
}
