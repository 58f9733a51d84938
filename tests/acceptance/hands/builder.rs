//! The deck editor's builder of conditions.

use serde_json::{Value, json};

use super::support::{CARDS, DECK, EFFECT};
use crate::support::assert_mentions;
use crate::web_client::{Client, Site};

const SAVE: &str = "/deck/conditions?deck=d";

fn site() -> (Site, Client) {
    let site = Site::start("");
    for words in [&EFFECT[..]].into_iter().chain(CARDS) {
        site.cli(words, "");
    }
    std::fs::write(site.folder.path().join("d.txt"), DECK).unwrap();
    site.cli(&["deck", "import", "d.txt"], "");
    let owner = site.owner();
    (site, owner)
}

fn saved(site: &Site) -> Value {
    let deck: Value =
        serde_json::from_str(&site.cli(&["deck", "show", "d", "--json"], "")).unwrap();
    deck["conditions"].clone()
}

#[test]
fn the_builder_writes_the_explicit_form_and_replaces_only_when_told_to() {
    let (site, owner) = site();
    let offered = ["value=\"card:101\"", "value=\"effect:wager\""];
    assert_mentions(&owner.get("/deck?deck=d").body, &offered);
    let build = |name, subject, replace| {
        let form =
            [("called", name), ("subject1", subject), ("replace", replace), ("once", "drawn")];
        owner.post(SAVE, &form).status
    };
    assert_eq!([build("Hand trap", "card:101", ""), build("b", "card:104", "")], [303, 303]);
    let expected = json!({
        "Hand trap": "card:Wager >= 1",
        "b": "card:'Salt, \"Pepper\" or Thyme!' >= 1",
    });
    assert_eq!(saved(&site), expected);

    assert_eq!(build("B", "effect:wager", ""), 400);
    assert_eq!(saved(&site), expected);
    assert_eq!(build("b", "effect:wager", "on"), 303);
    assert_eq!(saved(&site)["b"], "effect:wager >= 1");

    // The first release had no such tick, and its posts always replace.
    assert_eq!(owner.post(SAVE, &[("called", "b"), ("subject1", "card:101")]).status, 303);
    assert_eq!(saved(&site)["b"], "card:Wager >= 1");
}

#[test]
fn a_broken_condition_leaves_the_page_its_other_odds() {
    let (_site, owner) = site();
    owner.post(SAVE, &[("group", "Engine"), ("member", "102")]);
    owner.post(SAVE, &[("called", "engine"), ("subject1", "group:Engine")]);
    owner.post(SAVE, &[("called", "sound"), ("subject1", "card:101")]);
    assert_eq!(owner.post(SAVE, &[("forget", "group:Engine")]).status, 303);

    let page = owner.get("/deck?deck=d&hand=1");
    assert_eq!(page.status, 200);
    assert_mentions(&page.body, &["57.89%", "sound: ", "is broken", "was forgotten"]);

    assert_eq!(owner.post(SAVE, &[("strategy", "combo")]).status, 303);
    assert_mentions(&owner.get("/deck?deck=d").body, &["value=\"role:starter\""]);
}

#[test]
fn the_form_of_a_strategy_refuses_ratios_that_are_all_0_or_blank() {
    let site = Site::start("");
    let definition = [("code", "z"), ("name", "Z"), ("effect", "draw")];
    let ratios = [("starter", "0"), ("extender", ""), ("hand_trap", "0")];
    let answer = site.owner().post("/strategies", &[definition, ratios].concat());
    assert_eq!(answer.status, 400);
    assert_mentions(&answer.body, &["all 0"]);
}
