//! A player's own entries for what cards do.

use serde_json::json;

use super::{Table, muster, spell};
use crate::support::{Scratch, assert_close, assert_mentions, number};

const WANT: &str = "--want 'Tin Knight' --content mine";

fn table() -> Table {
    Table::new([muster(), spell("Odd Jar", "Normal", "Roll a die, and look at that many cards.")])
}

fn write_entry(table: &Table, name: &str, rest: &str) {
    let entry = format!("[[card-plays]]\nname = \"{name}\"\n{rest}\n");
    table.scratch.write("mine/card-plays.toml", entry);
}

#[test]
fn an_entry_adds_a_card_or_takes_the_place_of_its_text_or_of_a_built_in_one() {
    let table = table();
    // One hand of ten is the Knight, and one the card, which then sees so many of nine.
    for (name, card, rest, chance) in [
        ("odd jar", "Odd Jar", "does = 'dig 3'", "2/15"),
        (
            "Odd Jar",
            "Odd Jar",
            "does = ['draw 1', 'dig 6 for 1 Warrior, the rest to the GY']",
            "1/6",
        ),
        ("Odd Jar", "Odd Jar", "does = 'dig 6 for 1 Spell'", "1/10"),
        ("Another name", "Odd Jar", "passcode = 5\ndoes = 'search 1 monster'", "1/5"),
        ("Odd Jar", "Odd Jar", "does = \'\'\'\npay 500 LP;\nsearch 1 “Tin Knight”\n\'\'\'", "1/5"),
        ("Muster", "Muster", "does = 'nothing'", "1/10"),
        ("Upstart Goblin", "Upstart Goblin", "does = 'Draw 3 cards.'", "2/15"),
        ("Gobelin Parvenu", "Upstart Goblin", "passcode = 70368879\ndoes = 'draw 3'", "2/15"),
    ] {
        write_entry(&table, name, rest);
        let main = [&format!("1 {card}"), "1 Tin Knight", "8 Filler"];
        assert_eq!(table.played(&main, 1, WANT), chance, "{rest}");
    }
}

#[test]
fn an_entry_may_be_a_row_of_a_table_and_have_limits_and_a_note() {
    let table = table();
    let main = ["3 Odd Jar", "1 Tin Knight"];
    let row = |limits: &str| {
        format!("Name,Does,Limits,Note\r\nOdd Jar,hold 1 card; draw 2 | draw 1,{limits},smells\r\n")
    };
    table.scratch.write("mine/card-plays.csv", row(""));
    assert_eq!(table.played(&main, 1, WANT), "1/1");
    table.scratch.write("mine/card-plays.csv", row("Once per turn; no-special-summons"));
    assert_eq!(table.played(&main, 1, WANT), "1/2");
    let run = table.scratch.run(&format!("deck hand d.txt --play --odds --draw 1 {WANT}"));
    assert_mentions(&run.out, &["smells"]);
    assert_eq!(run.err, "");
}

#[test]
fn a_faulty_entry_is_refused_with_its_cause_and_one_for_no_card_gets_a_note() {
    let table = table();
    let scratch = table.deck(&["1 Odd Jar", "9 Tin Knight"]);
    let asked = format!("deck hand d.txt --play --odds {WANT}");
    for (rest, causes) in [
        ("does = 'draw 2; win the duel'", &["card-plays.toml", "no step", "^"][..]),
        ("does = 'draw 0'", &["from 1 to 60"]),
        ("does = 'draw 99999999999'", &["from 1 to 60"]),
        ("does = 'discard 1 card'", &["adds no card"]),
        ("does = 'banish 1 monster; draw 1'", &["from your hand"]),
        ("does = 'search 1 monster with a funny hat'", &["not clear"]),
        ("does = 'draw 1'\nlimits = ['twice']", &["once-per-turn"]),
        ("does = 'search 1 Tin Knight'", &["not understood", "in quotes"]),
        ("does = 'place 1 card on top of the Deck; draw 1'", &["on top of the Deck"]),
        ("does = 'normal summon this card; special summon this card; draw 1'", &["only once"]),
        ("does = []", &["nothing"]),
        ("draw = 1", &["draw"]),
        ("", &["does"]),
    ] {
        write_entry(&table, "Odd Jar", rest);
        scratch.refused(&asked, causes);
        assert_eq!(scratch.run("content validate mine").status, 1, "{rest}");
    }
    write_entry(&table, "Odd Jarr", "does = 'draw 1'");
    assert_mentions(&scratch.ok(&asked), &["\"Odd Jarr\" is not used", "Odd Jar\""]);
    assert_eq!(scratch.json(&asked)["played"]["cards"], json!([]));
    assert_mentions(&scratch.run(&asked.replace("--play", "")).err, &["--content was not used"]);
}

#[test]
fn an_entry_with_another_cards_passcode_or_with_nothing_to_find_says_so() {
    let table = table();
    let scratch = table.deck(&["1 Odd Jar", "1 Muster", "8 Tin Knight"]);
    write_entry(&table, "Odd Jar", "passcode = 4\ndoes = 'search 1 \"Tin Knigth\"'");
    let asked = format!("deck hand d.txt --play --odds {WANT}");
    assert_mentions(&scratch.ok(&asked), &["is used for Muster"]);
    let played = json!([{"id": 4, "name": "Muster", "copies": 1, "caveats": ["finds nothing in this deck"]}]);
    assert_eq!(scratch.json(&asked)["played"]["cards"], played);
}

#[test]
fn a_card_that_the_library_lacks_is_played_by_its_passcode_and_gets_a_note() {
    let scratch = Scratch::new();
    let main = ["84211599\n".repeat(3), "1\n".repeat(8), "2\n".repeat(29)].concat();
    scratch.write("d.ydk", format!("#main\n{main}#extra\n{}", "3\n".repeat(6)));
    let odds = scratch.json("deck hand d.ydk --play --odds --want 1");
    assert_close(number(&odds["played"]["p"]), 0.7966251137);
    assert_mentions(&odds["notes"].to_string(), &["the library lacks"]);
    assert_mentions(&scratch.ok("deck bridges d.ydk"), &["the library lacks"]);
}
