//! A library of every card, made by the first release's own program.

use std::process::Command;

use serde_json::{Value, json};

use crate::promises::keeps;
use crate::support::{Scratch, list, released_program};

const MAKING: [&str; 20] = [
    "card import $DATA/cards/pool-en.cdb $DATA/cards/strings.conf",
    "card import $DATA/cards/pool-fr.cdb --lang fr",
    "banlist import $DATA/banlists/0TCG.lflist.conf $DATA/banlists/Genesys.lflist.conf",
    "card effect add piercing --says 'piercing battle damage'",
    "card edit 'Time Wizard' --atk 1234 --effect negate --remove-effect destroy",
    "card edit 'Dark Hole' --lang fr --name 'Grand Trou'",
    "card add 'Small Gift' --id 1234 --type spell --text 'Draw 1 card.'",
    "card remove 'Pot of Greed' --force",
    "strategy new rush --name Rush --effect search special-summon --ratios 40,30,10",
    "strategy combo rush search special-summon 7",
    "deck import $DATA/decks/01.ydk",
    "deck import $DATA/decks/02.ydk",
    "deck import $DATA/decks/03.ydk",
    "deck generate --strategy rush --seed 1 --size 40 --name Made --include Gamble",
    "deck add 01 'Negate Attack' --copies 3",
    "deck add 01 'Time Wizard'",
    "deck hand 01 --group 'Engine=Time Wizard,Negate Attack' --want 'a=engine >= 2' --save",
    "deck hand 01 --want 'b=a or Time Wizard' --want 'c=Negate Attack' --save",
    "deck hand Made --want 'opener=starter and extender' --want 'luck=Gamble' --save",
    "deck hand Made --want 'mixed=monsters >= 2 and not piercing' --save",
];

const QUESTIONS: [&str; 16] = [
    "card stats",
    "card show 'Small Gift'",
    "card show 'Time Wizard'",
    "card show 'Grand Trou' --lang fr",
    "card search effect:piercing --limit 0",
    "card search id=55144522",
    "banlist list",
    "strategy list",
    "account list",
    "deck list",
    "deck export 01",
    "deck export 02 --format text --lang fr",
    "deck validate 03 --banlist '2026.05 TCG'",
    "deck hand 01 --fractions --want a --want b --want c",
    "deck hand 01 --seed 1",
    "deck hand Made --fractions --want luck --want mixed",
];

fn answer(mut command: Command) -> Value {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_ne!(output.status.code(), Some(2), "{command:?}\n{errors}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// A search's answer without what a later release may read better from a card's text.
fn without_readings(answer: &Value) -> Value {
    let mut answer = answer.clone();
    let cards = answer.get_mut("cards").and_then(Value::as_array_mut).into_iter().flatten();
    for card in cards.filter_map(Value::as_object_mut) {
        card.retain(|key, _| !["effects", "materials", "mentions", "playable"].contains(&&**key));
    }
    answer
}

/// What every card is, in both languages, apart from what is read from its text.
fn cards(ask: impl Fn(&str) -> Value) -> Vec<Value> {
    let mut cards = Vec::new();
    for language in ["en", "fr"] {
        for card in list(&ask(&format!("card search --limit 0 --lang {language}"))["cards"]) {
            let facts = ["id", "name", "kind", "types", "race", "attribute", "level", "atk", "def"];
            cards.push(json!(facts.map(|fact| &card[fact])));
        }
    }
    cards.sort_by_cached_key(Value::to_string);
    cards
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others, and runs the released program"]
fn a_full_library_answers_as_it_did_and_its_copy_opens_in_the_release() {
    let scratch = Scratch::new();
    let ask_release = |line: &str, library: &str| {
        let mut command = Command::new(released_program());
        command.args(scratch.process(line).get_args());
        command.arg("--json").arg("--db").arg(scratch.path(library));
        answer(command)
    };
    let ask = |line: &str| answer(scratch.process(&format!("{line} --json")));
    for line in MAKING {
        ask_release(line, "store.db");
    }
    let answers = QUESTIONS.map(|line| ask_release(line, "store.db"));
    let old_cards = cards(|line| ask_release(line, "store.db"));
    assert!(old_cards.len() > 2 * 13_000);

    for (line, then) in QUESTIONS.iter().zip(&answers) {
        let now = ask(line);
        assert!(keeps(&without_readings(then), &now), "{line}\nthen: {then}\nnow: {now}");
        assert_eq!(ask_release(line, "store.db.v1.bak"), *then, "{line}");
    }
    // Which cards are starters follows from how they are read, but the condition still asks that.
    let odds =
        |want: &str| ask(&format!("deck hand Made --fractions --want '{want}'"))["p"].clone();
    assert_eq!(odds("opener"), odds("role:starter and role:extender"));
    assert!(cards(ask) == old_cards);
}
