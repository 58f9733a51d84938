//! Commands that take a file or a link in the place of a saved deck.

use serde_json::json;

use crate::support::{Scratch, assert_close, list, number};

/// Three Effect Veilers among ten cards.
const LIST: &str = "3 Effect Veiler\n3 Dark Hole\n3 Dark Magician\n1 Monster Reborn\n";

fn with_list() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("list.txt", LIST);
    scratch
}

#[test]
fn a_file_has_hands_and_is_not_stored() {
    let scratch = with_list();
    let odds = scratch.json("deck hand list.txt --odds --want 'Effect Veiler'");
    // 21 of the 252 hands come from the seven other cards.
    assert_close(number(&odds["p"]), 1.0 - 21.0 / 252.0);
    assert_eq!(list(&scratch.json("deck hand list.txt --seed 1")["hand"]).len(), 5);
    assert_eq!(scratch.json("deck list")["decks"], json!([]));
}

#[test]
fn a_file_or_a_link_gives_the_answers_of_the_deck_that_it_was_written_from() {
    let scratch = Scratch::new();
    scratch.ok("deck generate --random --size 40 --seed 1 --name Mine");
    scratch.ok("deck export Mine --out mine.ydk");
    let link = scratch.ok("deck export Mine --format ydke");
    for (command, flags, field) in [
        ("deck hand", "--odds --want 'spell >= 2'", "conditions"),
        ("deck optimize", "--want 'spell >= 2' --step 1", "best"),
        ("deck validate", "", "legal"),
        ("collection missing", "", "missing"),
    ] {
        let answer = |deck: &str| scratch.json(&format!("{command} {deck} {flags}"))[field].take();
        let saved = answer("Mine");
        assert!(!saved.is_null(), "{command}");
        assert_eq!(answer("mine.ydk"), saved, "{command}");
        assert_eq!(answer(link.trim()), saved, "{command}");
    }
}

#[test]
fn nothing_is_saved_with_a_file() {
    let scratch = with_list();
    scratch.refused("deck hand list.txt --want spell --save", &["--save", "deck import"]);
    scratch.refused("deck hand list.txt --forget good", &["--forget", "deck import"]);
}

#[test]
fn a_file_is_validated_with_its_cards_where_it_has_them() {
    let scratch = Scratch::new();
    scratch.write("wrong.ydk", "#main\n44508094\n#extra\n!side\n");
    let verdict = scratch.denied("deck validate wrong.ydk");
    assert!(list(&verdict["violations"]).iter().any(|found| found["kind"] == "wrong-section"));
}
