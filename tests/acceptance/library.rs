//! The card library end to end: the starter pool, imports, search and edits.

mod abilities;
mod archetypes;
mod editing;
mod fetching;
mod passcodes;
mod reader;
mod real_files;
mod translations;
mod unused_values;

use serde_json::{Value, json};

use crate::cards::flags::*;
use crate::cards::{Row, api_card, write_cdb};
use crate::support::{Scratch, assert_mentions, list};
pub use real_files::real_pool;

const NO_CARD: [u64; 0] = [];

/// A library with made-up cards, whose passcodes are below 1000.
fn imported() -> Scratch {
    let twin = "Évil★Twin Œuf";
    let draws = "If this card is Normal Summoned: Draw 1 card.";
    let searches = "Add 1 \"Twin\" card from your Deck to your hand.";
    let rows = [
        Row { setcode: 0x1002, ..Row::monster(100, twin, draws) },
        Row { alias: 100, ..Row::monster(101, twin, "An artwork.") },
        Row { alias: 100, ..Row::monster(200, "Second Egg", searches) },
        Row {
            types: MONSTER | EFFECT | LINK,
            atk: UNKNOWN,
            def: TOP | BOTTOM_LEFT | BOTTOM_RIGHT,
            level: 3,
            ..Row::monster(300, "Asking Link", "2+ Effect Monsters\r\nGain 100 LP.")
        },
        Row {
            types: MONSTER | EFFECT | PENDULUM,
            // The two high bytes are the scales, and the low one is the Level.
            level: 0x0408_0007,
            regions: OCG,
            ..Row::monster(400, "Swinging Dragon", "")
        },
        Row {
            types: TRAP | CONTINUOUS,
            level: 10,
            ..Row::monster(500, "Slime Snare", "Destroy 1 monster.")
        },
        Row { types: SPELL | SKILL, ..Row::monster(600, "A Skill", "") },
    ];
    let setnames = "#!setname names\n!setname 0x2 Twin|Double\n!setname 0x1002 Evil Twin\n";
    let scratch = Scratch::new();
    write_cdb(&scratch.path("cards.cdb"), &rows);
    scratch.write("strings.conf", setnames);
    scratch.ok("card import cards.cdb strings.conf");
    scratch
}

/// The passcodes of the made-up cards that match, in rising order.
fn found(scratch: &Scratch, query: &str) -> Vec<u64> {
    let cards = scratch.json(&format!("card search --limit 0 id<1000 {query}"));
    let mut ids: Vec<_> =
        list(&cards["cards"]).iter().map(|card| card["id"].as_u64().unwrap()).collect();
    ids.sort_unstable();
    ids
}

/// Checks the fields that `expected` has. A field that is missing does not count as null.
#[track_caller]
fn assert_fields(found: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(key), Some(value), "{key} of {found}");
    }
}

/// Checks that an import says each of `parts` on its page, and in its JSON `notes`.
#[track_caller]
fn assert_notes(scratch: &Scratch, line: &str, parts: &[&str]) {
    assert_mentions(&scratch.json(line)["notes"].to_string(), parts);
    // The page may wrap a note.
    let page = scratch.ok(line);
    assert_mentions(&page.split_whitespace().collect::<Vec<_>>().join(" "), parts);
}

fn show(scratch: &Scratch, card: impl std::fmt::Display) -> Value {
    scratch.json(&format!("card show {card}"))
}

#[test]
fn the_starter_pool_works_at_once_and_has_no_printed_text() {
    let scratch = Scratch::new();
    assert!(scratch.json("card search")["total"].as_u64().unwrap() >= 200);
    let ash = scratch.json("card show 'ash blossom & joyous spring'");
    assert_fields(&ash, json!({"id": 14558127, "text": ""}));
    assert!(list(&ash["effects"]).contains(&json!("hand-trap")));
}

/// What is expected here is what the printed cards say.
#[test]
fn the_starter_pool_has_the_facts_of_well_known_cards() {
    let scratch = Scratch::new();
    let show = |name: &str| scratch.json(&format!("card show {name}"));
    assert_fields(
        &show("blue-eyes white dragon"),
        json!({"level": 8, "atk": 3000, "def": 2500, "effects": [], "playable": false}),
    );
    let materials =
        [json!({"count": 1, "needs": ["type:tuner"]}), json!({"count": 1, "needs": ["not:tuner"]})];
    let stardust = json!({"materials": materials, "extra_deck": true});
    assert!(crate::promises::keeps(&stardust, &show("stardust dragon")));
    assert_fields(&show("harpie lady 1"), json!({"treated_as": ["Harpie Lady"], "playable": true}));
    assert_fields(
        &show("monster reborn"),
        json!({"effects": ["revive", "special-summon"], "playable": false}),
    );
    assert_fields(&show("infinite impermanence"), json!({"kind": "trap", "playable": true}));
}

#[test]
fn commands_that_store_nothing_never_open_the_database() {
    let scratch = Scratch::new();
    scratch.ok("roll 1d6");
    assert!(!scratch.path("store.db").exists());
}

#[test]
fn each_field_of_a_cdb_is_decoded() {
    let scratch = imported();
    let show = |id: u32| scratch.json(&format!("card show {id}"));
    assert_fields(&show(101), json!({"id": 100, "artworks": [101]}));
    assert_fields(&show(100), json!({"archetypes": ["Twin", "Double", "Evil Twin"]}));
    assert_fields(&show(200), json!({"alias": 100, "mentions": ["Twin"]}));
    assert_fields(&show(300), json!({"atk": "?", "def": null, "link": 3}));
    assert_fields(&show(300), json!({"markers": ["top", "bottom-left", "bottom-right"]}));
    assert_fields(&show(400), json!({"level": 7, "scales": [4, 8], "regions": ["ocg"]}));
    assert_fields(&show(500), json!({"kind": "trap", "level": null}));
    assert_eq!(show(100)["evidence"][0], json!({"effect": "draw", "words": "Draw 1 card"}));
}

#[test]
fn an_import_is_repeatable_and_counts_what_it_did() {
    let scratch = imported();
    let again = scratch.json("card import cards.cdb strings.conf");
    assert_fields(&again, json!({"added": 0, "changed": 0, "unchanged": 5, "skipped": 1}));
    assert_mentions(&again["reasons"].to_string(), &["Skill"]);
}

#[test]
fn search_finds_by_name_and_by_any_criteria() {
    let scratch = imported();
    for (query, expected) in [
        ("evil twin", &[100][..]),
        ("OEUF", &[100]),
        ("eg", &[200]),
        ("atk=0", &[]),
        ("atk=?", &[300]),
        ("def<2000", &[100, 200, 400]),
        ("level>=7", &[400]),
        ("link=3", &[300]),
        ("type:dragon attribute:light -type:link -type:pendulum", &[100, 200]),
        ("effect:draw or effect:destroy", &[100, 500]),
        ("-(effect:draw or type:monster)", &[500]),
        ("archetype:double", &[100]),
        ("'text:\"rom your deck\"'", &[200]),
        ("-region:tcg", &[400]),
        ("is:extra", &[300]),
        ("'\"; DROP TABLE cards --' % *", &[]),
    ] {
        assert_eq!(found(&scratch, &format!("({query})")), expected, "{query}");
    }
    let page = scratch.json("card search id<1000 --limit 2");
    assert_eq!(page["total"], 5);
    assert_eq!(list(&page["cards"]).len(), 2);
    scratch.refused(
        "card search atribute:light type:dargon level>x",
        &["attribute", "dragon", "number"],
    );
    scratch.refused("card search effect:drow", &["\"draw\""]);
}

#[test]
fn another_language_adds_names_and_never_erases_effects() {
    let scratch = imported();
    let text = "Si cette carte est Invoquée Normalement depuis votre main durant ce tour : \
                piochez 1 carte, puis défaussez 1 carte, et si vous le faites, gagnez 500 LP \
                durant votre prochain tour.";
    write_cdb(
        &scratch.path("fr.cdb"),
        &[Row::monster(100, "Cœur de Cupidité", text), Row::monster(700, "Nouveau", text)],
    );
    scratch.refused("card import fr.cdb", &["not English", "--lang"]);
    assert_mentions(
        &scratch.ok("card import fr.cdb --lang fr"),
        &["1 card has no English text", "card fetch"],
    );
    assert_eq!(found(&scratch, "cupidite coeur"), [100]);
    assert_eq!(found(&scratch, "effect:draw"), [100]);
    assert_eq!(scratch.json("card show 100 --lang fr")["name"], "Cœur de Cupidité");
    assert_eq!(scratch.json("card show 100")["name"], "Évil★Twin Œuf");
}

#[test]
fn an_api_answer_fills_a_starter_card_in_under_any_artwork() {
    let scratch = Scratch::new();
    let cards_before = scratch.json("card search")["total"].as_u64().unwrap();
    let mut magician =
        api_card(46986421, "Dark Magician", "Normal Monster", "Made-up flavour of the card.");
    magician["card_images"] = json!([{"id": 46986421}, {"id": 46986414}, {"id": 46986414}]);
    scratch.write("a.json", json!({"data": [magician, {"id": 5, "name": "No type"}]}).to_string());
    assert_eq!(scratch.json("card import a.json")["skipped"], 1);
    let card = scratch.json("card show 46986421");
    assert_fields(&card, json!({"id": 46986414, "text": "Made-up flavour of the card."}));
    assert_eq!(scratch.json("card search")["total"], cards_before);
    scratch
        .write("e.json", "{\"error\": \"No card matching\"}")
        .refused("card import e.json", &["No card matching"]);
}

#[test]
fn a_table_of_cards_needs_passcodes() {
    let scratch = Scratch::new();
    let row = "7;Lucky;XYZ Monster;Toss a coin.;100.0;0.0;4.0;Wyrm;WIND";
    let header = "id;name;type;desc;atk;def;level;race;attribute;card_images_id";
    scratch.write("c.csv", format!("{header}\n{row};7\n{row};8\n"));
    assert_eq!(scratch.json("card import c.csv")["added"], 1);
    assert_eq!(found(&scratch, "rank=4 effect:gamble"), [7]);
    assert_eq!(scratch.json("card show 8")["id"], 7);
    scratch
        .write("d.csv", "Name,Type,Text\nLucky,normal,none\n")
        .refused("card import d.csv", &["d.csv", "passcode"]);
}

#[test]
fn an_import_keeps_what_administrators_changed() {
    let scratch = imported();
    scratch.ok("card edit 100 --atk 5 --remove-effect draw --effect burn");
    assert_eq!(found(&scratch, "snare"), [500]);
    scratch.ok("card remove 500");
    assert_mentions(&scratch.ok("card import cards.cdb"), &["removed by an administrator"]);
    assert_eq!(found(&scratch, "atk=5 effect:burn -effect:draw"), [100]);
    assert_eq!(found(&scratch, "snare"), NO_CARD);
    scratch.ok("card edit 100 --revert");
    scratch.ok("card import cards.cdb");
    assert_eq!(found(&scratch, "atk=1000 effect:draw -effect:burn"), [100]);
}

#[test]
fn a_card_is_added_only_if_it_makes_sense() {
    let scratch = Scratch::new();
    let monster =
        "card add Own --id 9 --type monster,effect --race dragon --attribute light --atk ? --def 0";
    scratch.refused(&format!("{monster} --level 13"), &["1 to 12"]);
    scratch.refused("card add Own --type spell", &["Spell", "effect"]);
    scratch.refused("card add Own --type monster", &["race", "attribute", "Level", "ATK"]);
    scratch.refused(
        "card add Own --type trap,quick-play --effect draw",
        &["trap cannot be quick-play"],
    );
    scratch.ok(&format!("{monster} --level 12 --text 'Banish 1 card.'"));
    scratch.refused(&format!("{monster} --level 4"), &["passcode 9 is already"]);
    assert_eq!(found(&scratch, "effect:banish level=12"), [9]);
    assert_eq!(
        scratch.json("card add Gift --type spell --effect draw")["effects"],
        json!(["draw"])
    );
}

#[test]
fn an_administrator_adds_an_effect_with_its_rule() {
    let scratch = imported();
    scratch.refused("card effect add eggs --says '('", &["pattern"]);
    scratch.ok("card effect add on-summon --says 'is normal summoned'");
    assert_eq!(found(&scratch, "effect:on-summon"), [100]);
    scratch.ok("card effect remove on-summon");
    assert_eq!(scratch.json("card show 100")["effects"], json!(["draw"]));
}

#[test]
fn a_card_that_decks_hold_needs_force_to_go() {
    let scratch = imported();
    for line in ["deck new a", "deck new b", "deck add a 101", "deck add b 100"] {
        scratch.ok(line);
    }
    scratch.refused("card remove 100", &["2 decks", "--force"]);
    scratch.ok("card remove 100 --force");
    assert_eq!(scratch.json("deck show a")["unknown"], json!([101]));
    assert_eq!(scratch.json("card stats")["decks"], 2);
}
