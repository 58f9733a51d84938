//! `deck check`, and the optimizer's care for what it would find.

use std::fs;

use oddsmith_domain::deck::{FindingKind, Supply};
use serde_json::{Value, json};

use crate::library::real_pool;
use crate::support::{Scratch, assert_mentions, data, list};

const FIRE_MONSTER: &str = "--type effect,pyro --attribute fire --atk 0 --def 0";

fn library() -> Scratch {
    let scratch = Scratch::new();
    let add = |id: u32, name: &str, fields: &str, text: &str| {
        scratch.ok(&format!("card add '{name}' --id {id} {fields} --text '{text}'"));
    };
    let monster = |level: u8| format!("{FIRE_MONSTER} --level {level}");
    add(101, "Wick", &monster(4), "This card gains 100 ATK.");
    add(102, "Taper", &monster(4), "This card gains 200 ATK.");
    let search =
        "If this card is Normal Summoned: Add 1 \"Lost Lamp\" from your Deck to your hand.";
    add(103, "Seeker", &monster(4), search);
    add(104, "Ballast", &monster(8), "This card gains 300 ATK.");
    add(105, "Hoist", "--type spell", "Special Summon 1 \"Ballast\" from your Deck.");
    let ban = "Draw 1 card, but you cannot activate the effects of FIRE monsters for the rest of \
               this Duel.";
    add(106, "Snuff", "--type trap", ban);
    add(107, "Swap", "--type spell", "Discard 1 Level 7 monster; draw 2 cards.");
    add(108, "Melt", "--type spell", "Fusion Summon 1 Fusion Monster from your Extra Deck.");
    let fusion = "--type fusion,pyro --attribute fire --level 6 --atk 0 --def 0";
    add(109, "Blend", fusion, "\"Wick\" + \"Taper\"");
    scratch
}

/// Imports a list as the deck `d`, in place of the last one, and checks it.
fn check(scratch: &Scratch, cards: &str) -> Value {
    scratch.run("deck delete d");
    scratch.write("d.txt", cards).ok("deck import d.txt");
    scratch.json("deck check d")
}

/// The cards with a finding of this kind, as `field` gives them.
fn found<'a>(report: &'a Value, kind: &str, field: &str) -> Vec<&'a Value> {
    let findings = list(&report["findings"]).iter();
    findings.filter(|it| it["kind"] == kind).map(|it| &it[field]).collect()
}

#[test]
fn each_kind_of_finding_has_its_card_and_says_why() {
    let scratch = library();
    let report = check(&scratch, "3 Wick\n3 Taper\n3 Seeker\nBallast\nHoist\nSnuff\n2 Swap");
    let findings = list(&report["findings"]);
    let kinds: Value = findings.iter().map(|it| json!([it["kind"], it["card"]])).collect();
    assert_eq!(kinds, json!([["dead", 107], ["lock", 106], ["no-target", 103], ["garnet", 104]]));
    let causes = ["Level 7", "10 of 10", "Lost Lamp", "Hoist"];
    for (finding, cause) in findings.iter().zip(causes) {
        assert_mentions(finding["message"].as_str().unwrap(), &[cause]);
    }
    assert_mentions(&scratch.ok("deck check d"), &causes);
    assert_eq!(scratch.json("deck check d.txt"), report);
    assert_eq!(check(&scratch, "3 Wick\n3 Taper")["findings"], json!([]));
}

#[test]
fn the_side_deck_counts_for_its_own_cards_and_for_the_extra_deck() {
    let scratch = library();
    let dead = |cards| json!(found(&check(&scratch, cards), "dead", "card"));
    assert_eq!(dead("Wick\nTaper\nExtra Deck\nBlend"), json!([109]));
    assert_eq!(dead("Wick\nTaper\nExtra Deck\nBlend\nSide Deck\nMelt\nSwap"), json!([107]));
    assert_eq!(dead("Hoist\nSide Deck\nBallast"), json!([105]));
}

#[test]
fn cards_that_cannot_be_judged_are_named() {
    let scratch = library();
    scratch.ok("card add Blank --id 110 --type spell --effect draw");
    let report = check(&scratch, "#main\n101\n110\n555\n");
    assert_eq!(report["findings"], json!([]));
    assert_mentions(&report["notes"].to_string(), &["555", "Blank"]);
}

#[test]
fn the_optimizer_keeps_the_card_that_another_needs() {
    let scratch = library();
    let mut deck = "#main\n101\n104\n".to_owned();
    deck.extend((1..=35).map(|number| format!("{}\n", 9000 + number)));
    check(&scratch, &(deck + "105\n105\n105\n"));
    let fixed: String = (9001..=9035).map(|id| format!(" --bounds {id}=1..1")).collect();
    // A second Wick in place of Ballast would be best, if Hoist did not need Ballast.
    let advice = scratch.json(&format!("deck optimize d --want Wick --bounds Hoist=3..3{fixed}"));
    let best = list(&advice["best"]["main"]);
    assert!(best.contains(&json!(104)), "{advice}");
    assert_mentions(&advice["notes"].to_string(), &["Hoist"]);
}

#[test]
fn the_optimizer_heeds_the_side_deck_and_tells_of_more_dead_copies() {
    let scratch = library();
    let optimize = |want: &str| {
        let filled: String = (9001..=9034).map(|id| format!("{id}\n")).collect();
        check(&scratch, &format!("#main\n101\n104\n107\n102\n102\n102\n{filled}!side\n105\n"));
        let fixed: String = (9001..=9034).map(|id| format!(" --bounds {id}=1..1")).collect();
        scratch.json(&format!("deck optimize d --want '{want}'{fixed}"))
    };
    assert!(list(&optimize("Wick or Taper")["best"]["main"]).contains(&json!(104)));
    assert_mentions(&optimize("Swap")["notes"].to_string(), &["already dead", "Swap"]);
}

/// Real lists do hold some dead cards, but a misread staple would show in far more of them.
#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn few_real_lists_are_said_to_have_a_dead_card_or_a_harmful_lock() {
    let cards = crate::generators::pool(&real_pool(), "");
    let decks = crate::suggestions::corpus::corpus();
    let mut lists = [0; 3];
    for deck in &decks {
        let findings = Supply::of_deck(deck, &*cards).findings();
        let has = |kind, is_extra: Option<bool>| {
            let mut of_kind = findings.iter().filter(|it| it.kind() == kind);
            usize::from(of_kind.any(|it| is_extra.is_none_or(|is| it.card().is_extra() == is)))
        };
        lists[0] += has(FindingKind::Dead, Some(false));
        lists[1] += has(FindingKind::Dead, Some(true));
        lists[2] += has(FindingKind::Lock, None);
    }
    println!("of {}, dead in the Main Deck, in the Extra Deck, locks: {lists:?}", decks.len());
    for (lists, most_percent) in lists.into_iter().zip([4, 8, 5]) {
        assert!(100 * lists <= most_percent * decks.len(), "{lists}");
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn real_cards_are_dead_without_what_they_ask_for() {
    let scratch = real_pool();
    let fire = "3 Volcanic Shell\n3 Volcanic Rocket\n3 Volcanic Scattershot\n3 Dark Magician\n";
    let idle =
        ["Millennium Ankh", "Knight's Title", "Readying of Rites", "Trade-In", "Form Change"];
    let report = check(&scratch, &format!("{fire}Dominus Purge\n{}", idle.join("\n")));
    assert_eq!(json!(found(&report, "dead", "name")), json!(idle));
    assert_eq!(json!(found(&report, "lock", "name")), json!(["Dominus Purge"]));

    let sound = "Dark Magician\nKnight's Title\nDark Magician Knight\nThe Eye of Timaeus\n\
                 Trade-In\nBlue-Eyes White Dragon\nPSY-Framegear Gamma\nPSY-Frame Driver\n\
                 Super Polymerization\nExtra Deck\nDark Paladin\nSalamangreat Violet Chimera";
    let report = check(&scratch, sound);
    assert_eq!(json!(found(&report, "dead", "name")), json!([]));
    assert!(found(&report, "garnet", "name").contains(&&json!("PSY-Frame Driver")));
}

/// The rules were written without looking at every fourth deck.
#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn cards_that_were_used_in_duels_are_not_dead_and_many_unused_ones_are() {
    let scratch = real_pool();
    let duels = fs::read_to_string(data("../cases/duels.jsonl")).unwrap();
    let duels: Vec<Value> = duels.lines().map(|line| line.parse().unwrap()).collect();
    let (mut used, mut unused) = (Vec::new(), Vec::new());
    for (line, duel) in duels.iter().enumerate() {
        let lines = |part| String::from_iter(list(&duel[part]).iter().map(|id| format!("{id}\n")));
        let report =
            check(&scratch, &format!("#main\n{}#extra\n{}", lines("main"), lines("extra")));
        let dead = found(&report, "dead", "card");
        let judged = |card| Judged { is_unseen: line % 4 == 3, is_dead: dead.contains(&card) };
        used.extend(list(&duel["used"]).iter().map(judged));
        unused.extend(list(&duel["unused"]).iter().map(judged));
    }
    assert!(share_of_dead("used", &used, false) <= 0.005);
    assert!(share_of_dead("used", &used, true) <= 0.005);
    assert!(share_of_dead("unused", &unused, false) >= 0.4);
    // These are too few to hold to a bound.
    share_of_dead("unused", &unused, true);
}

struct Judged {
    is_unseen: bool,
    is_dead: bool,
}

fn share_of_dead(sort: &str, cards: &[Judged], is_unseen: bool) -> f64 {
    let part: Vec<_> = cards.iter().filter(|card| card.is_unseen == is_unseen).collect();
    let dead = part.iter().filter(|card| card.is_dead).count();
    println!("{sort}, unseen {is_unseen}: {dead} of {} are called dead", part.len());
    dead as f64 / part.len() as f64
}
