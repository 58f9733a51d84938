//! What is read from a card's text, as it is shown and searched.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, list};
use crate::web_client::Site;

const MONSTER: &str = "--type effect,wyrm --attribute divine --level 4 --atk 0 --def 0";

/// Cards that get at "Zork 9: the Wise", and at none of the starter pool's by name.
fn with_made_up_cards() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&format!("card add 'Zork 9: the Wise' --id 1001 {MONSTER} --text 'Draw 1 card.'"));
    for (name, text) in [
        ("Qa Broad", "Add 1 Level 4 or lower Wyrm monster from your Deck to your hand."),
        ("Qb Kin", "Special Summon 1 \"Zork\" monster from your Deck."),
        ("Qc Exact", "Add 1 \"Zork 9: the Wise\" from your Deck to your hand."),
        ("Qd Burial", "Send 1 Wyrm monster from your Deck to the GY."),
        ("Qe Revival", "Target 1 Wyrm monster in your GY; Special Summon it."),
        ("Qf Other", "Add 1 Level 5 or higher Wyrm monster from your Deck to your hand."),
    ] {
        scratch.ok(&format!("card add '{name}' --type spell --text '{text}'"));
    }
    scratch
}

/// The made-up cards that a search gives, in its order.
fn made_up(scratch: &Scratch, search: &str) -> Vec<String> {
    let found = scratch.json(&format!("card search --limit 0 {search}"));
    let name = |card: &Value| card["name"].as_str().unwrap()[..2].to_owned();
    let is_made_up = |name: &String| name.starts_with('Q') && name.as_str() < "Qg" || name == "Zo";
    list(&found["cards"]).iter().map(name).filter(is_made_up).collect()
}

#[test]
fn what_finds_a_card_comes_by_name_then_by_archetype_then_by_traits() {
    let scratch = with_made_up_cards();
    for search in ["finds:1001", "'finds:Zork 9: the Wise'", "'finds:\"zork 9\" type:spell'"] {
        assert_eq!(made_up(&scratch, search), ["Qc", "Qb", "Qa"], "{search}");
    }
    assert_eq!(made_up(&scratch, "reaches:1001 -finds:1001"), ["Qd", "Qe"]);
    assert_eq!(made_up(&scratch, "finds:1001 kin"), ["Qb"]);
}

#[test]
fn a_search_asks_what_a_card_finds() {
    let scratch = with_made_up_cards();
    assert_eq!(made_up(&scratch, "'found-by:Qa Broad'"), ["Zo"]);
    assert!(made_up(&scratch, "'found-by:Qe Revival' or 'found-by:Qf Other'").is_empty());
    assert_eq!(made_up(&scratch, "'reached-by:Qe Revival'"), ["Zo"]);
}

#[test]
fn the_card_of_a_criterion_is_resolved_as_any_other() {
    let scratch = Scratch::new();
    scratch.refused("card search 'finds:Dark Hoel'", &["did you mean \"Dark Hole\""]);
    scratch.refused("card search found-by:blue-eyes", &["could be", "whole name"]);
    scratch.refused("card search fund-by:veiler", &["found-by"]);
    scratch.refused("deck generate --random --pool 'finds:Dark Hoel'", &["\"Dark Hoel\""]);
    scratch.refused(&format!("card search {}", "finds:veiler ".repeat(21)), &["limit of 20"]);
}

#[test]
fn a_search_that_finds_nothing_says_if_its_archetype_is_unknown() {
    let scratch = Scratch::new();
    assert_mentions(&scratch.ok("card search archetype:harpy"), &["did you mean \"Harpie\""]);
    assert!(!scratch.ok("card search archetype:harpie type:link level=9").contains("unknown"));
}

#[test]
fn a_card_shows_what_it_needs_reaches_and_locks_with_the_words() {
    let scratch = with_made_up_cards();
    let text = "Discard 1 card; add 1 \"Zork\" monster or 1 \"Lost Idol\" from your Deck to your \
                hand, also you cannot Special Summon monsters for the rest of this turn, except \
                Wyrm monsters.";
    scratch.ok(&format!("card add Pact --type spell --text '{text}'"));
    let page = scratch.ok("card show Pact");
    assert_mentions(
        &page,
        &["to discard 1 card", "from the Deck to your hand", "you cannot Special"],
    );
    assert_mentions(&page, &["“Discard 1 card", "an archetype", "a card that the library lacks"]);

    let card = scratch.json("card show 'Qa Broad'");
    let reach = &card["abilities"][0]["reaches"][0];
    assert_eq!(
        json!([reach["action"], reach["from"], reach["count"]]),
        json!(["add", ["deck"], 1])
    );
    assert!(list(&reach["cards"]["needs"]).contains(&json!("race:wyrm")));
    assert_mentions(reach["words"].as_str().unwrap(), &["Level 4 or lower Wyrm"]);
    let quoted =
        json!([{"name": "Zork 9: the Wise", "kind": "card", "id": 1001, "in_library": true}]);
    assert_eq!(scratch.json("card show 'Qc Exact'")["quoted"], quoted);
}

#[test]
fn needs_that_name_no_card_and_exceptions_are_said_in_plain_words() {
    let scratch = Scratch::new();
    let text = "When your opponent draws: Add 1 non-FIRE monster from your Deck to your hand.";
    scratch.ok(&format!("card add Ambush --type trap --text '{text}'"));
    let said = ["the opponent to do something", "add 1 non-FIRE monster from the Deck"];
    assert_mentions(&scratch.ok("card show Ambush"), &said);
}

#[test]
fn a_starter_card_shows_what_was_read_without_words() {
    let scratch = Scratch::new();
    let card = scratch.json("card show 'Reinforcement of the Army'");
    let reach = &card["abilities"][0]["reaches"][0];
    assert_eq!(json!([reach["action"], reach["words"]]), json!(["add", null]));
    assert_mentions(&scratch.ok("card show 'Decode Talker'"), &["Materials", "2+ Effect monsters"]);
}

#[test]
fn a_cards_web_page_has_what_it_reaches_as_text_and_leads_to_what_it_finds() {
    let scratch = with_made_up_cards();
    let text = "Add 1 \"<b>Zork\" monster or 1 \"Zork 9: the Wise\" from your Deck to your hand.";
    scratch.ok(&format!("card add Pact --id 1002 --type spell --text '{text}'"));
    let site = Site::start_in(scratch.into_folder(), "");
    let player = site.sign_up("player");
    let page = player.get("/card?id=1002").body;
    assert_mentions(&page, &["Reaches", "&lt;b&gt;Zork", "/card?id=1001", "What it finds"]);
    assert!(!page.contains("<b>Zork"));
    assert_mentions(&player.get("/cards?q=found-by:1002").body, &["Zork 9: the Wise"]);
}

#[test]
fn an_archetype_that_cards_have_to_mention_is_a_quoted_name() {
    let scratch = Scratch::new();
    let text = "Add 1 Trap that mentions a \"Blue-Eyes\" card from your Deck to your hand.";
    let card = scratch.json(&format!("card add Footnote --type spell --text '{text}'"));
    let quoted = &card["quoted"][0];
    assert_eq!(json!([quoted["name"], quoted["kind"]]), json!(["Blue-Eyes", "archetype"]));
}
