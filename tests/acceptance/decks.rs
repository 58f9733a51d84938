//! Decks, their files, banlists and accounts, end to end.

mod check;
mod comparing;
mod formats;
pub mod forty;
mod kept_format;
mod lists;
mod parts_of_names;
mod sheet;
mod siding;
mod unsaved;
mod whole_pool;

use serde_json::{Value, json};

use crate::cards::flags::{FUSION, MONSTER, NORMAL, OCG, TOKEN};
use crate::cards::{Row, write_cdb};
use crate::library::real_pool;
use crate::support::{Scratch, assert_mentions, data, list};

const LEGAL: [&str; 0] = [];

/// The plain cards from `first` to `last`, whose passcodes are too far apart to be artworks.
fn plain_cards(first: i64, last: i64) -> impl Iterator<Item = i64> {
    (first..=last).step_by(20)
}

/// The lines of a `.ydk` with so many copies of each card.
fn ydk_lines(cards: impl Iterator<Item = i64>, copies: usize) -> String {
    cards.map(|card| format!("{card}\n").repeat(copies)).collect()
}

/// Cards 20, 40… 600 are plain. 21 is an artwork of 20, 700 is treated as 20, 720 is a Fusion, 740
/// a Token, and 760 is only in the OCG.
fn library() -> Scratch {
    let card = |id: i64| Row::monster(id, &format!("Card, {id}"), "");
    let mut rows: Vec<Row> = plain_cards(20, 600).map(card).collect();
    rows.extend([
        Row { id: 21, alias: 20, ..card(20) },
        Row { alias: 20, ..card(700) },
        Row { types: MONSTER | FUSION, ..card(720) },
        Row { types: MONSTER | NORMAL | TOKEN, ..card(740) },
        Row { regions: OCG, ..card(760) },
    ]);
    let scratch = Scratch::new();
    write_cdb(&scratch.path("c.cdb"), &rows);
    scratch.ok("card import c.cdb");
    scratch
}

fn notes(report: &Value) -> String {
    report["notes"].to_string()
}

/// The kinds of violation of a deck of forty plain cards, followed by each word of `more_lines`.
fn violations(scratch: &Scratch, more_lines: &str, options: &str) -> Vec<String> {
    let forty = ydk_lines(plain_cards(100, 480), 2);
    scratch.write("d.ydk", format!("#main\n{forty}{}\n", more_lines.replace(' ', "\n")));
    let deck = scratch.json("deck import d.ydk");
    let run = scratch.run(&format!("deck validate '{}' --json {options}", text(&deck["name"])));
    let report: Value = serde_json::from_str(&run.out).expect(&run.err);
    let kinds: Vec<String> = list(&report["violations"])
        .iter()
        .map(|violation| text(&violation["kind"]).to_owned())
        .collect();
    assert_eq!(report["legal"], kinds.is_empty());
    assert_eq!(run.status, if kinds.is_empty() { 0 } else { 1 });
    kinds
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

fn sections(deck: &Value) -> [Value; 3] {
    ["main", "extra", "side"].map(|section| deck[section].clone())
}

#[test]
fn a_deck_is_edited_a_card_at_a_time() {
    let scratch = library();
    for line in [
        "deck new Mine",
        "deck add mine 'card, 40' --copies 3",
        "deck add mine 720",
        "deck add mine 21 --side",
        "deck remove mine 40",
    ] {
        scratch.ok(line);
    }
    assert_eq!(
        sections(&scratch.json("deck show mine")),
        [json!([40, 40]), json!([720]), json!([21])]
    );
    scratch.ok("deck copy mine Other");
    scratch.refused("deck rename other MINE", &["already"]);
    scratch.ok("deck remove mine 40 --all");
    scratch.ok("deck remove mine 20");
    assert_eq!(sections(&scratch.json("deck show mine")), [json!([]), json!([720]), json!([])]);
    scratch.refused("deck remove mine 40", &["Card, 40"]);
    scratch.ok("deck clear other");
    scratch.ok("deck delete mine");
    assert_eq!(
        scratch.json("deck list")["decks"],
        json!([{"name": "Other", "main": 0, "extra": 0, "side": 0, "strategy": null, "format": null}])
    );
    scratch.refused("deck show othre", &["Other"]);
}

#[test]
fn a_fourth_copy_a_61st_card_and_a_token_are_refused() {
    let scratch = library();
    for line in ["deck new d", "deck add d 20", "deck add d 21 --side", "deck add d 700"] {
        scratch.ok(line);
    }
    scratch.refused("deck add d 20", &["4 copies", "3"]);
    scratch.refused("deck add d 740", &["Token"]);
    scratch.write("full.ydk", ydk_lines(plain_cards(40, 420), 3));
    scratch.ok("deck import full.ydk");
    scratch.refused("deck add full 600", &["61", "60"]);
    scratch.ok("deck add full 720");
}

#[test]
fn validation_lists_every_violation() {
    let scratch = library();
    assert_eq!(violations(&scratch, "760 #extra 720", ""), LEGAL);
    assert_eq!(violations(&scratch, "760", "--region tcg"), ["not-released"]);
    assert_eq!(violations(&scratch, "20 21 700 !side 20", ""), ["too-many-copies"]);
    assert_eq!(
        violations(&scratch, "720 740 999 #extra 40", ""),
        ["wrong-section", "token", "unknown-card", "wrong-section"]
    );
    assert_eq!(
        violations(&scratch, &format!("!side {}", "500 520 540 560 580 600 ".repeat(3)), ""),
        ["size"]
    );
}

#[test]
fn banlists_limit_copies_list_cards_or_count_points() {
    let scratch = library();
    let listed: String = plain_cards(20, 600).map(|card| format!("{card} 3\n")).collect();
    let lists = [
        "#[a][b]\r\n!Limits\r\n--SS05\r\n21 1 --art\r\n40 0\r\n",
        "!Other\n20 1\n",
        &format!("!White\n$whitelist\n{listed}"),
        "!Points\n$genesys\n20 50\n40 1\n",
    ];
    scratch.write("l.conf", lists.concat());
    scratch.ok("banlist import l.conf");
    assert_eq!(list(&scratch.json("banlist list")["banlists"]).len(), 4);
    for (lines, banlist, expected) in [
        ("20", "limits", &[][..]),
        ("20 21", "limits", &["too-many-copies"]),
        ("700 !side 700", "other", &["too-many-copies"]),
        ("!side 40", "limits", &["forbidden"]),
        ("21", "white", &[]),
        ("700", "white", &["not-listed"]),
        ("40 40 40", "points", &[]),
        ("20 21", "points", &[]),
        ("20 21 !side 40", "points", &["points"]),
        ("20 21 40", "points --points 101", &[]),
    ] {
        assert_eq!(
            violations(&scratch, lines, &format!("--banlist {banlist}")),
            expected,
            "{lines} under {banlist}"
        );
    }
    scratch
        .write("bad.conf", "!Bad\n20 many\n40 7\n")
        .refused("banlist import bad.conf", &["line 2", "line 3"]);
}

#[test]
fn a_banlist_that_is_named_before_any_is_imported_brings_advice() {
    let scratch = library();
    scratch.ok("deck new d");
    let commands = [
        "deck validate d --banlist goat",
        "deck generate --random --banlist goat",
        "deck optimize d --want 20 --banlist goat",
        "banlist remove goat",
    ];
    for command in commands {
        scratch.refused(command, &["unknown banlist \"goat\"", "`banlist import`"]);
    }
    scratch.write("l.conf", "!Limits\n20 1\n").ok("banlist import l.conf");
    for command in commands {
        let message = scratch.run(command).err;
        assert!(message.contains("Limits") && !message.contains("import"), "{message}");
    }
}

#[test]
fn files_load_as_tools_write_them_and_round_trips_lose_nothing() {
    let scratch = library();
    let ydk = "\u{feff}#main\r\n# Card\r\n00021\r\n\r\n999 --gone\r\n20\r\n21\r\n\
               #extra\r\n720\r\n!side\r\n40";
    scratch.write("My deck.ydk", ydk);
    let imported = scratch.json("deck import 'My deck.ydk'");
    assert_eq!(sections(&imported), [json!([21, 999, 20, 21]), json!([720]), json!([40])]);
    assert_eq!(imported["name"], "My deck");
    assert_eq!(imported["unknown"], json!([999]));
    for format in ["ydk", "ydke", "text", "csv"] {
        scratch.write("out", scratch.ok(&format!("deck export my-deck --format {format}")));
        assert_eq!(sections(&scratch.json("deck import out")), sections(&imported), "{format}");
    }
    let link =
        scratch.json("deck import ydke://o6lXBZyFNAI%3D!viOnAg%3D%3D!7ydRAA%3D%3D!Blue%20deck");
    assert_eq!(sections(&link), [json!([89631139, 36996508]), json!([44508094]), json!([5318639])]);
    assert_eq!(link["name"], "Blue deck");
    scratch.refused("deck import ydke://o6lX!!!", &["not a whole ydke link"]);
    scratch.write("list.txt", "3 Card, 40\nSide Deck:\ncard, 60 x2\n");
    assert_eq!(
        sections(&scratch.json("deck import list.txt")),
        [json!([40, 40, 40]), json!([]), json!([60, 60])]
    );
    scratch
        .write("typo.txt", "3 Crad, 40\n")
        .refused("deck import typo.txt", &["line 1", "Card, 40"]);
}

#[test]
fn players_have_their_own_decks_and_change_nothing_else() {
    let scratch = library();
    let register = |arguments: &str| {
        let mut command = scratch.command(&format!("account new {arguments} --password-stdin"));
        command.write_stdin("correct horse\n").assert()
    };
    register("Élodie").success();
    register("boss --admin").success();
    for (arguments, cause) in [
        ("élodie", "already taken"),
        ("OWNER", "already taken"),
        ("third --user élodie", "administrator"),
    ] {
        let refused = register(arguments).code(2);
        assert_mentions(&String::from_utf8_lossy(&refused.get_output().stderr), &[cause]);
    }
    let stored = std::fs::read(scratch.path("store.db")).unwrap();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("$argon2id$"));
    assert!(!stored.contains("correct horse"));

    scratch.ok("deck new secret");
    scratch.ok("deck new hers --user ÉLODIE");
    assert_eq!(list(&scratch.json("deck list --user élodie")["decks"]).len(), 1);
    for line in ["show secret", "delete secret", "add secret 20", "export secret"] {
        scratch.refused(&format!("deck {line} --user élodie"), &["unknown deck"]);
    }
    for line in [
        "card remove 20",
        "card edit 20 --atk 1",
        "card import c.cdb",
        "card stats",
        "account list",
        "account role élodie admin",
    ] {
        scratch.refused(&format!("{line} --user élodie"), &["administrator"]);
    }
    scratch.refused("account remove owner --user boss", &["owner cannot be removed"]);
    scratch.refused("account role owner player", &["owner is always an administrator"]);
    scratch.refused("account remove élodie", &["1 deck", "--force"]);
    scratch.ok("account remove élodie --force --user boss");
    scratch.refused("deck list --user élodie", &["unknown account"]);
    assert_eq!(scratch.json("card stats")["decks"], 1);
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_real_deck_loads() {
    let scratch = real_pool();
    let index = std::fs::read_to_string(data("decks/INDEX.tsv")).unwrap();
    let rows: Vec<&str> = index.lines().skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [file, main, extra, side, _, unknown, ..] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row} lacks a column");
        };
        let deck = scratch.json(&format!("deck import $DATA/decks/{file}"));
        let sizes = sections(&deck).map(|section| list(&section).len().to_string());
        assert_eq!(sizes, [main, extra, side], "{row}");
        assert_eq!(list(&deck["unknown"]).len(), unknown.split_whitespace().count(), "{row}");
    }

    let links = std::fs::read_to_string(data("decks/ydke.json")).unwrap();
    let links: Value = serde_json::from_str(&links).unwrap();
    assert!(!list(&links).is_empty());
    for link in list(&links) {
        let deck = scratch.json(&format!("deck import {}", text(&link["url"])));
        assert_eq!(sections(&deck), sections(link));
        let exported = scratch.ok(&format!("deck export '{}' --format ydke", text(&deck["name"])));
        assert_eq!(exported.trim(), link["url"]);
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_real_banlist_loads() {
    let scratch = real_pool();
    for file in std::fs::read_dir(data("banlists")).unwrap() {
        scratch.ok(&format!("banlist import {}", file.unwrap().path().display()));
    }
    assert_eq!(list(&scratch.json("banlist list")["banlists"]).len(), 106);
    // Two artworks of one card, and three Harpie Ladies with a card that is treated as one.
    scratch
        .write("f.ydk", "18144506\n18144507\n76812113\n76812113\n76812113\n91932350\n")
        .ok("deck import f.ydk");
    let report =
        scratch.denied("deck validate f --banlist '2026.05 TCG'")["violations"].to_string();
    assert_mentions(&report, &["2 copies of Harpie's Feather Duster", "4 copies of Harpie Lady"]);
}

#[test]
fn an_empty_file_is_no_deck() {
    Scratch::new()
        .write("lost.ydk", "\r\n")
        .refused("deck import lost.ydk", &["lost.ydk", "empty"]);
}
