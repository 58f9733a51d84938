//! `deck suggest`.

pub mod corpus;

use serde_json::{Value, json};

use crate::cards::flags::SPELL;
use crate::cards::{Row, write_cdb};
use crate::support::{Scratch, assert_mentions, list};

const BLUE_EYES: u32 = 89631139;
const DARK_HOLE: u32 = 53129443;

/// The starter pool, with a deck of three Blue-Eyes.
fn dragons() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok("deck new Dragons");
    scratch.ok(&format!("deck add Dragons {BLUE_EYES} --copies 3"));
    scratch
}

/// An archetype that is in no list, and that no file names.
fn newts() -> Scratch {
    let spell = |id, name, text| Row { types: SPELL, ..Row::monster(id, name, text) };
    let scout = "If this card is Normal Summoned: You can add 1 \"Newt\" Spell from your Deck to \
                 your hand.";
    let vow = "Draw 1 card. For the rest of this Duel, you cannot activate the effects of LIGHT \
               monsters.";
    let rows = [
        Row::monster(100, "Newt Scout", scout),
        Row::monster(200, "Newt Elder", "Gains 100 ATK for each \"Newt\" monster you control."),
        Row::monster(300, "Newt Guard", "Gains 100 DEF for each \"Newt\" monster you control."),
        spell(400, "Newt Call", "Add 1 \"Newt\" monster from your Deck to your hand."),
        spell(500, "Newt Vow", vow),
        spell(600, "Toad Call", "Add 1 \"Toadling\" monster from your Deck to your hand."),
    ];
    let scratch = Scratch::new();
    write_cdb(&scratch.path("c.cdb"), &rows);
    scratch.ok("card import c.cdb");
    scratch.write("newts.txt", "3 Newt Scout\n3 Newt Elder\n3 Newt Guard\n");
    scratch
}

fn entry(changes: &Value, id: u32) -> Option<&Value> {
    list(changes).iter().find(|change| change["id"] == id)
}

#[test]
fn a_reason_counts_the_lists_that_deck_learnt_shows() {
    let scratch = dragons();
    let advice = scratch.json("deck suggest dragons");
    let lists = scratch.json("deck learnt --archetype blue-eyes");
    assert_eq!(list(&advice["suggestions"]).len(), 20);
    assert_eq!(entry(&advice["suggestions"], BLUE_EYES), None);
    let best = &advice["suggestions"][0];
    let shown = list(&lists["cards"]).iter().find(|card| card["id"] == best["id"]).unwrap();
    let words: Vec<&str> = best["reason"].as_str().unwrap().split([' ', ';']).collect();
    assert_eq!(words[3..6], [&lists["lists"].to_string(), "Blue-Eyes", "lists"]);
    // A list may both play a card and side it.
    let [played, sided] = ["played", "sided"].map(|key| shown[key].as_u64().unwrap());
    assert!((played..=played + sided).contains(&words[1].parse().unwrap()), "{best} {shown}");
    assert_eq!(best["copies"], shown["copies"]);
}

#[test]
fn fewer_suggestions_are_the_first_of_more_and_a_file_gives_the_same() {
    let scratch = dragons();
    scratch.ok("deck export dragons --out d.ydk");
    let more = scratch.json("deck suggest dragons --limit 30");
    let fewer = scratch.json("deck suggest d.ydk --limit 7");
    assert_eq!(list(&fewer["suggestions"]), &list(&more["suggestions"])[..7]);
    assert_eq!(list(&scratch.json("deck list")["decks"]).len(), 1);
}

#[test]
fn a_new_archetype_is_advised_from_its_texts_and_never_locked() {
    let scratch = newts();
    let advice = scratch.json("deck suggest newts.txt");
    let best = &advice["suggestions"][0];
    assert_eq!((&best["name"], &best["section"]), (&json!("Newt Call"), &json!("main")));
    assert_mentions(best["reason"].as_str().unwrap(), &["your Newt"]);
    assert_eq!(entry(&advice["suggestions"], 500), None);

    scratch.write("worse.txt", scratch.read("newts.txt") + "2 Newt Vow\n1 Toad Call\n");
    let cuts = &scratch.json("deck suggest worse.txt")["cuts"];
    assert_eq!((&cuts[0]["id"], &cuts[1]["id"]), (&json!(600), &json!(500)));
    assert_eq!((&cuts[1]["copies"], list(cuts).len()), (&json!(2), 2));
    let said = ["Toad Call", "can never be activated", "bars the effects"];
    assert_mentions(&scratch.ok("deck suggest worse.txt").replace("\n", " "), &said);
}

#[test]
fn learning_and_forgetting_change_the_advice_at_once() {
    let scratch = newts();
    let before = scratch.json("deck suggest newts.txt");
    scratch.write("won.txt", scratch.read("newts.txt") + "2 Dark Hole\n").ok("deck learn won.txt");
    let advice = scratch.json("deck suggest newts.txt --limit 2");
    let hole = entry(&advice["suggestions"], DARK_HOLE).unwrap();
    assert_mentions(hole["reason"].as_str().unwrap(), &["in 1 of 1 list with Newt"]);
    scratch.ok("deck forget won");
    assert_eq!(scratch.json("deck suggest newts.txt"), before);
}

#[test]
fn a_banlist_and_a_collection_are_kept_to() {
    let scratch = dragons();
    let best = scratch.json("deck suggest dragons")["suggestions"][0]["id"].clone();
    scratch.write("club.conf", format!("!Club\n{best} 0\n{BLUE_EYES} 1\n"));
    scratch.ok("banlist import club.conf");
    let advice = scratch.json("deck suggest dragons --banlist club");
    assert!(list(&advice["suggestions"]).iter().all(|it| it["id"] != best));
    let cut = &advice["cuts"][0];
    assert_eq!((&cut["copies"], &cut["reason"]), (&json!(2), &json!("over the limit of 1 copy")));

    scratch.refused("deck suggest dragons --owned", &["collection is empty"]);
    scratch.ok("collection add 'Effect Veiler'");
    let advice = scratch.json("deck suggest dragons --owned");
    let [only] = list(&advice["suggestions"]) else { panic!("{advice}") };
    assert_eq!((&only["name"], &only["copies"]), (&json!("Effect Veiler"), &json!(1)));
    assert_mentions(&advice["notes"].to_string(), &["no further card of your collection"]);
}

#[test]
fn an_empty_deck_gets_advice_and_an_unknown_card_a_note() {
    let scratch = Scratch::new();
    scratch.ok("deck new Empty");
    let empty = scratch.json("deck suggest empty");
    assert_eq!((list(&empty["suggestions"]).len(), &empty["cuts"]), (20, &json!([])));
    let unknown = scratch.write("a.ydk", "#main\n12345\n").json("deck suggest a.ydk");
    assert_eq!(unknown["suggestions"], empty["suggestions"]);
    assert_mentions(&unknown["notes"].to_string(), &["lacks 12345"]);
}

#[test]
fn what_cannot_be_advised_on_is_refused() {
    let scratch = dragons();
    scratch.refused("deck suggest dragon", &["unknown deck", "Dragons"]);
    scratch.refused("deck suggest lost.ydk", &["lost.ydk"]);
    scratch.refused("deck suggest dragons --limit 0", &["1 to 100"]);
    scratch.refused("deck suggest dragons --limit 101", &["1 to 100"]);
    let cube: String = (1000..1181).map(|passcode| format!("{passcode}\n")).collect();
    scratch.write("cube.ydk", format!("#main\n{cube}"));
    scratch.refused("deck suggest cube.ydk", &["181 different cards", "limit of 180"]);
}

#[test]
fn packing_writes_both_files_and_never_over_another() {
    let scratch = dragons();
    scratch.write("a.txt", "Dark Hole\nEffect Veiler\n");
    scratch.refused("deck learn a.txt --pack a.txt", &["--pack would overwrite a.txt"]);
    scratch.refused("deck learn a.txt --pack p --ranker p", &["--ranker would overwrite p"]);
    assert_eq!(scratch.json("deck learn a.txt --pack p --ranker r")["lists"], 1);
    assert!(scratch.path("p").exists() && scratch.path("r").exists());
    assert_eq!(scratch.json("deck learnt")["own_lists"], 0);
}
