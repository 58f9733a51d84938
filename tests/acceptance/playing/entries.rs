//! A player's own entries for what cards do.

use serde_json::json;

use super::{Table, muster, spell};
use crate::support::assert_mentions;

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
