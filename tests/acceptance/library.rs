//! The card library end to end: the starter pool, imports, search and edits.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::cards::{Row, api_card, names, write_cdb};
use crate::support::{Scratch, assert_mentions, data, list};

/// A library with made-up cards, whose passcodes are below 1000.
fn imported() -> Scratch {
    let scratch = Scratch::new();
    let rows = [
        Row::monster(100, "Évil★Twin Œuf", "If this card is Normal Summoned: Draw 1 card.")
            .with(|row| row.setcode = 0x1002),
        Row::monster(101, "Évil★Twin Œuf", "An artwork.").with(|row| row.alias = 100),
        Row::monster(200, "Second Egg", "Add 1 \"Twin\" card from your Deck to your hand.")
            .with(|row| row.alias = 100),
        Row::monster(300, "Asking Link", "2+ Effect Monsters\r\nGain 100 LP.").with(|row| {
            (row.kind, row.atk, row.def, row.level) = (0x400_0021, -2, 133, 3);
        }),
        Row::monster(400, "Swinging Dragon", "")
            .with(|row| (row.kind, row.level, row.ot) = (0x100_0021, 0x0408_0007, 1)),
        Row::monster(500, "Slime Snare", "Destroy 1 monster.")
            .with(|row| (row.kind, row.level) = (0x2_0004, 10)),
        Row::monster(600, "A Skill", "").with(|row| row.kind = 0x800_0002),
    ];
    write_cdb(&scratch.path("cards.cdb"), &rows);
    scratch.write(
        "strings.conf",
        "#!setname names\n!setname 0x2 Twin|Double\n!setname 0x1002 Evil Twin\n",
    );
    scratch.ok("card import cards.cdb strings.conf");
    scratch
}

fn found(scratch: &Scratch, query: &str) -> Vec<u64> {
    let cards = scratch.json(&format!("card search --limit 0 id<1000 {query}"));
    let mut ids: Vec<_> =
        list(&cards["cards"]).iter().map(|card| card["id"].as_u64().unwrap()).collect();
    ids.sort_unstable();
    ids
}

#[test]
fn the_starter_pool_works_at_once_and_has_no_printed_text() {
    let scratch = Scratch::new();
    assert!(scratch.json("card search")["total"].as_u64().unwrap() >= 200);
    let ash = scratch.json("card show 'ash blossom & joyous spring'");
    assert_eq!((&ash["id"], &ash["text"]), (&json!(14558127), &json!("")));
    assert!(list(&ash["effects"]).contains(&json!("hand-trap")));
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
    assert_eq!((&show(101)["id"], &show(100)["artworks"]), (&json!(100), &json!([101])));
    assert_eq!(show(100)["archetypes"], json!(["Twin", "Double", "Evil Twin"]));
    assert_eq!((&show(200)["alias"], &show(200)["mentions"]), (&json!(100), &json!(["Twin"])));
    let link = show(300);
    assert_eq!((&link["atk"], &link["def"], &link["link"]), (&json!("?"), &json!(null), &json!(3)));
    assert_eq!(link["markers"], json!(["top", "bottom-left", "bottom-right"]));
    assert_eq!(
        (&show(400)["level"], &show(400)["scales"], &show(400)["regions"]),
        (&json!(7), &json!([4, 8]), &json!(["ocg"]))
    );
    assert_eq!((&show(500)["kind"], &show(500)["level"]), (&json!("trap"), &json!(null)));
    assert_eq!(show(100)["evidence"][0], json!({"effect": "draw", "words": "Draw 1 card"}));
}

#[test]
fn an_import_is_repeatable_and_counts_what_it_did() {
    let scratch = imported();
    let again = scratch.json("card import cards.cdb strings.conf");
    assert_eq!(
        (&again["added"], &again["changed"], &again["skipped"]),
        (&json!(0), &json!(0), &json!(1))
    );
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
    assert_eq!((&page["total"], list(&page["cards"]).len()), (&json!(5), 2));
    scratch.refused(
        "card search atribute:light type:dargon level>x",
        &["attribute", "dragon", "number"],
    );
    scratch.refused("card search effect:drow", &["\"draw\""]);
}

#[test]
fn another_language_adds_names_and_never_erases_effects() {
    let scratch = imported();
    let text = "Si cette carte est Invoquée Normalement depuis votre main durant ce tour : piochez 1 carte, \
                puis défaussez 1 carte, et si vous le faites, gagnez 500 LP durant votre prochain tour.";
    write_cdb(
        &scratch.path("fr.cdb"),
        &[Row::monster(100, "Cœur de Cupidité", text), Row::monster(700, "Nouveau", text)],
    );
    scratch.refused("card import fr.cdb", &["not English", "--lang"]);
    assert_mentions(
        &scratch.ok("card import fr.cdb --lang fr"),
        &["1 card has no English text", "card fetch"],
    );
    assert_eq!(
        (found(&scratch, "cupidite coeur"), found(&scratch, "effect:draw")),
        (vec![100], vec![100])
    );
    assert_eq!(scratch.json("card show 100 --lang fr")["name"], "Cœur de Cupidité");
    assert_eq!(scratch.json("card show 100")["name"], "Évil★Twin Œuf");
}

#[test]
fn an_api_answer_fills_a_starter_card_in_under_any_artwork() {
    let scratch = Scratch::new();
    let before = scratch.json("card search")["total"].clone();
    let mut magician =
        api_card(46986421, "Dark Magician", "Normal Monster", "Made-up flavour of the card.");
    magician["card_images"] = json!([{"id": 46986421}, {"id": 46986414}, {"id": 46986414}]);
    scratch.write("a.json", json!({"data": [magician, {"id": 5, "name": "No type"}]}).to_string());
    assert_eq!(scratch.json("card import a.json")["skipped"], 1);
    let card = scratch.json("card show 46986421");
    assert_eq!(
        (&card["id"], &card["text"]),
        (&json!(46986414), &json!("Made-up flavour of the card."))
    );
    assert_eq!(scratch.json("card search")["total"], before);
    scratch
        .write("e.json", "{\"error\": \"No card matching\"}")
        .refused("card import e.json", &["No card matching"]);
}

#[test]
fn a_table_of_cards_needs_passcodes() {
    let scratch = Scratch::new();
    let row = "7;Lucky;XYZ Monster;Toss a coin.;100.0;0.0;4.0;Wyrm;WIND";
    scratch.write(
        "c.csv",
        format!(
            "id;name;type;desc;atk;def;level;race;attribute;card_images_id\n{row};7\n{row};8\n"
        ),
    );
    assert_eq!(scratch.json("card import c.csv")["added"], 1);
    assert_eq!(
        (found(&scratch, "rank=4 effect:gamble"), &scratch.json("card show 8")["id"]),
        (vec![7], &json!(7))
    );
    scratch
        .write("d.csv", "Name,Type,Text\nLucky,normal,none\n")
        .refused("card import d.csv", &["d.csv", "passcode"]);
}

#[test]
fn an_import_keeps_what_administrators_changed() {
    let scratch = imported();
    scratch.ok("card edit 100 --atk 5 --remove-effect draw --effect burn");
    scratch.ok("card remove 500");
    assert_mentions(&scratch.ok("card import cards.cdb"), &["removed by an administrator"]);
    assert_eq!(
        (found(&scratch, "atk=5 effect:burn -effect:draw"), found(&scratch, "snare")),
        (vec![100], vec![])
    );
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
    scratch.refused("card add Own --type trap,quick-play --effect draw", &["quick-play"]);
    scratch.ok(&format!("{monster} --level 12 --text 'Banish 1 card.'"));
    scratch.refused(&format!("{monster} --level 4"), &["9", "already"]);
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

/// Answers one request on loopback, and returns its address and the request's first line.
fn serve(status: &'static str, body: String) -> (String, std::thread::JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/cardinfo.php?misc=yes", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let head: Vec<_> = BufReader::new(&stream)
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .collect();
        write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
        head[0].clone()
    });
    (url, server)
}

#[test]
fn fetch_downloads_the_pool_in_one_request() {
    let scratch = Scratch::new();
    let (url, server) = serve(
        "200 OK",
        json!({"data": [api_card(7, "Sept", "Effect Monster", "Piochez.")]}).to_string(),
    );
    assert_eq!(scratch.json(&format!("card fetch --url {url} --lang fr"))["added"], 1);
    assert_mentions(&server.join().unwrap(), &["misc=yes&language=fr"]);

    let (url, _) = serve("400 Bad Request", "{\"error\": \"Too many\"}".to_owned());
    scratch.refused(&format!("card fetch --url {url}"), &["400", "Too many"]);
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    scratch.refused(
        &format!("card fetch --url http://{} --timeout 1", silent.local_addr().unwrap()),
        &["timeout"],
    );
}

pub fn real_pool() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok("card import $DATA/cards/pool-en.cdb $DATA/cards/strings.conf");
    scratch
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn effects_agree_with_the_scripters_labels() {
    let scratch = real_pool();
    let all = scratch.json("card search --limit 0");
    let effects: HashMap<String, &Value> =
        list(&all["cards"]).iter().map(|card| (card["id"].to_string(), &card["effects"])).collect();
    let labels = std::fs::read_to_string(data("cards/effect-labels.tsv")).unwrap();
    let rows: Vec<_> = labels.lines().skip(1).filter_map(|line| line.split_once('\t')).collect();
    let ids: HashSet<_> = rows.iter().flat_map(|(_, labels)| labels.split_whitespace()).collect();
    let f1 = |effect: &&str| {
        let (mut both, mut either) = (0.0, 0.0);
        for (id, labels) in &rows {
            let found = effects.get(*id).is_some_and(|own| list(own).contains(&json!(effect)));
            let labelled = labels.split_whitespace().any(|label| label == *effect);
            both += f64::from(found && labelled);
            either += f64::from(found) + f64::from(labelled);
        }
        println!("{effect}: {:.3}", 2.0 * both / either);
        2.0 * both / either
    };
    let scores: Vec<f64> = ids.iter().map(f1).collect();
    assert!(
        scores.len() == 10
            && scores.iter().all(|&f1| f1 >= 0.85)
            && scores.iter().sum::<f64>() >= 9.3,
        "{scores:?}"
    );

    let traps = names(&scratch.json("card search effect:hand-trap --limit 0"));
    for name in [
        "Ash Blossom & Joyous Spring",
        "Maxx \"C\"",
        "Nibiru, the Primal Being",
        "Effect Veiler",
        "Infinite Impermanence",
    ] {
        assert!(traps.contains(&name.to_owned()), "{name}");
    }
    assert!(!traps.contains(&"Solemn Judgment".to_owned()));
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_real_file_of_cards_loads() {
    for (file, cards) in [
        ("ygoprodeck-2020.json", 162),
        ("ygoprodeck-2023-paged.json", 5),
        ("ygoprodeck-2024-array.json", 30),
        ("ygoprodeck-flattened.csv", 10),
    ] {
        let tally = Scratch::new().json(&format!("card import $DATA/cards/{file}"));
        let seen: u64 =
            ["added", "changed", "unchanged"].iter().map(|key| tally[key].as_u64().unwrap()).sum();
        assert_eq!((seen, &tally["skipped"]), (cards, &json!(0)), "{file}");
    }
    let scratch = Scratch::new();
    scratch.refused("card import $DATA/cards/typed-by-hand.csv", &["passcode"]);
    scratch.ok("card import $DATA/cards/edopro-2026.delta.cdb");
    scratch.ok("card import $DATA/cards/edopro-2020.cdb $DATA/cards/edopro-2026.delta.cdb $DATA/cards/pool-en.cdb");
    assert_eq!(scratch.json("card import $DATA/cards/pool-fr.cdb --lang fr")["added"], 0);
    assert_eq!(scratch.json("card import $DATA/cards/ygoprodeck-2020.json")["added"], 0);

    assert_eq!(scratch.json("card show 80604091")["name"], "Ultimate Offering");
    assert_eq!(scratch.json("card show 80604092")["name"], "Ultimate Offering");
    assert_eq!(scratch.json("card search apollousa atk=0")["total"], 0);
    assert_eq!(scratch.json("card show 1861629")["def"], json!(null));
    assert!(
        names(&scratch.json("card search cupidite --lang fr --limit 0"))
            .contains(&"Pot de Cupidité".to_owned())
    );
    assert!(
        names(&scratch.json("card search evil twin"))
            .iter()
            .any(|name| name.starts_with("Evil★Twin"))
    );
}

/// `UPDATE_STARTER=1` rewrites the file from the passcodes that it holds.
#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn the_starter_pool_holds_the_facts_of_the_real_cards() {
    let path =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("adapters/cards/starter.jsonl");
    let shipped = std::fs::read_to_string(&path).unwrap();
    let scratch = real_pool();
    let store = rusqlite::Connection::open(scratch.path("store.db")).unwrap();
    let facts = |line: &str| {
        let id = serde_json::from_str::<Value>(line).unwrap()["id"].as_i64().unwrap();
        store
            .query_row("SELECT facts || char(10) FROM cards WHERE id = ?", [id], |row| {
                row.get::<_, String>(0)
            })
            .unwrap()
    };
    let derived: String = shipped.lines().map(facts).collect();
    if std::env::var_os("UPDATE_STARTER").is_some() {
        return std::fs::write(path, derived).unwrap();
    }
    assert_eq!(shipped, derived);
}
