//! Decks, their files, banlists and accounts, end to end.

use serde_json::{Value, json};

use crate::cards::{Row, write_cdb};
use crate::library::real_pool;
use crate::support::{Scratch, assert_mentions, data, list};

/// Cards 20, 40… 600 are plain. 21 is an artwork of 20, 700 is treated as 20, 720 is a Fusion, 740
/// a Token, and 760 is only in the OCG.
fn library() -> Scratch {
    let scratch = Scratch::new();
    let card = |id: i64| Row::monster(id, &format!("Card, {id}"), "");
    let special = [
        card(20).with(|row| (row.id, row.alias) = (21, 20)),
        card(700).with(|row| row.alias = 20),
        card(720).with(|row| row.kind = 0x41),
        card(740).with(|row| row.kind = 0x4011),
        card(760).with(|row| row.ot = 1),
    ];
    write_cdb(
        &scratch.path("c.cdb"),
        &(1..=30).map(|n| card(n * 20)).chain(special).collect::<Vec<_>>(),
    );
    scratch.ok("card import c.cdb");
    scratch
}

/// The kinds of violation of forty plain cards from 100 up, with more lines after `#main`.
fn violations(scratch: &Scratch, lines: &str, options: &str) -> Vec<String> {
    let plain: String = (5..25).map(|n| format!("{0}\n{0}\n", n * 20)).collect();
    scratch.write("d.ydk", format!("#main\n{plain}{}\n", lines.replace(' ', "\n")));
    let name = scratch.json("deck import d.ydk")["name"].as_str().unwrap().to_owned();
    let run = scratch.run(&format!("deck validate '{name}' --json {options}"));
    let report: Value = serde_json::from_str(&run.out).expect(&run.err);
    let kinds: Vec<_> = list(&report["violations"])
        .iter()
        .map(|v| v["kind"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(
        (&report["legal"], run.status),
        (&json!(kinds.is_empty()), i32::from(!kinds.is_empty()))
    );
    kinds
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
        json!([{"name": "Other", "main": 0, "extra": 0, "side": 0, "strategy": null}])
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
    scratch
        .write("full.ydk", (2..22).map(|n| format!("{}\n", n * 20).repeat(3)).collect::<String>());
    scratch.ok("deck import full.ydk");
    scratch.refused("deck add full 600", &["61", "60"]);
    scratch.ok("deck add full 720");
}

#[test]
fn validation_lists_every_violation() {
    let scratch = library();
    assert_eq!(violations(&scratch, "760 #extra 720", ""), [""; 0]);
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
    let listed: String = (1..=30).map(|n| format!("{} 3\n", n * 20)).collect();
    scratch.write("l.conf", format!(
        "#[a][b]\r\n!Limits\r\n--SS05\r\n21 1 --art\r\n40 0\r\n!Other\n20 1\n!White\n$whitelist\n{listed}!Points\n$genesys\n20 50\n40 1\n"
    ));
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
fn files_load_as_tools_write_them_and_round_trips_lose_nothing() {
    let scratch = library();
    scratch.write("My deck.ydk", "\u{feff}#main\r\n# Card\r\n00021\r\n\r\n999 --gone\r\n20\r\n21\r\n#extra\r\n720\r\n!side\r\n40");
    let imported = scratch.json("deck import 'My deck.ydk'");
    assert_eq!(sections(&imported), [json!([21, 999, 20, 21]), json!([720]), json!([40])]);
    assert_eq!((&imported["name"], &imported["unknown"]), (&json!("My deck"), &json!([999])));
    for format in ["ydk", "ydke", "text"] {
        scratch.write("out", scratch.ok(&format!("deck export my-deck --format {format}")));
        assert_eq!(sections(&scratch.json("deck import out")), sections(&imported), "{format}");
    }
    let link =
        scratch.json("deck import ydke://o6lXBZyFNAI%3D!viOnAg%3D%3D!7ydRAA%3D%3D!Blue%20deck");
    assert_eq!(
        (sections(&link), &link["name"]),
        ([json!([89631139, 36996508]), json!([44508094]), json!([5318639])], &json!("Blue deck"))
    );
    scratch.refused("deck import ydke://o6lX!!!", &["ydke"]);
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
    let register = |line: &str| {
        scratch
            .command(&format!("account new {line} --password-stdin"))
            .write_stdin("correct horse\n")
            .assert()
    };
    register("Élodie").success();
    register("boss --admin").success();
    register("élodie").code(2);
    register("OWNER").code(2);
    register("third --user élodie").code(2);
    let stored = std::fs::read(scratch.path("store.db")).unwrap();
    assert!(
        String::from_utf8_lossy(&stored).contains("$argon2id$")
            && !String::from_utf8_lossy(&stored).contains("correct horse")
    );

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
    scratch.refused("account remove owner --user boss", &["owner"]);
    scratch.refused("account role owner player", &["owner"]);
    scratch.refused("account remove élodie", &["1 deck", "--force"]);
    scratch.ok("account remove élodie --force --user boss");
    scratch.refused("deck list --user élodie", &["unknown account"]);
    assert_eq!(scratch.json("card stats")["decks"], 1);
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_real_deck_and_banlist_loads() {
    let scratch = real_pool();
    for line in std::fs::read_to_string(data("decks/INDEX.tsv")).unwrap().lines().skip(1) {
        let cells: Vec<_> = line.split('\t').collect();
        let deck = scratch.json(&format!("deck import $DATA/decks/{}", cells[0]));
        assert_eq!(
            sections(&deck).map(|section| list(&section).len().to_string()),
            cells[1..4],
            "{line}"
        );
        assert_eq!(list(&deck["unknown"]).len(), cells[5].split_whitespace().count(), "{line}");
    }
    for link in list(
        &serde_json::from_str(&std::fs::read_to_string(data("decks/ydke.json")).unwrap()).unwrap(),
    ) {
        let deck = scratch.json(&format!("deck import {}", link["url"].as_str().unwrap()));
        assert_eq!(sections(&deck), sections(link));
        assert_eq!(
            scratch
                .ok(&format!("deck export '{}' --format ydke", deck["name"].as_str().unwrap()))
                .trim(),
            link["url"]
        );
    }
    for file in std::fs::read_dir(data("banlists")).unwrap() {
        scratch.ok(&format!("banlist import {}", file.unwrap().path().display()));
    }
    assert_eq!(list(&scratch.json("banlist list")["banlists"]).len(), 106);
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
