//! The format that a deck keeps, and what uses it unasked.

use serde_json::{Value, json};

use super::forty::{self, DARK_HOLE};
use crate::support::{Scratch, assert_mentions, list};
use crate::web_client::Site;

/// `Club` forbids Dark Hole, `Club Open` allows it, and in `Priced` each copy costs 30 points.
const LISTS: &str = "!Club\n53129443 0\n!Club Open\n53129443 3\n!Priced\n$genesys\n53129443 30\n";

/// The deck `d` has three Dark Holes, and keeps `Club` and the TCG pool.
fn library() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("lists.conf", LISTS).ok("banlist import lists.conf");
    scratch.write("d.txt", forty::LIST).ok("deck import d.txt --banlist club --region tcg");
    scratch
}

fn kept(scratch: &Scratch, deck: &str) -> Value {
    let format = &scratch.json(&format!("deck show {deck}"))["format"];
    json!([format["banlist"], format["region"], format["points"]])
}

#[test]
fn validate_uses_it_unasked_and_each_flag_overrides_its_own_part() {
    let scratch = library();
    let verdict = scratch.denied("deck validate d");
    assert_eq!(verdict["violations"][0]["card"], DARK_HOLE);
    assert_eq!(verdict["own_format"], true);
    assert_mentions(&scratch.run("deck validate d").out, &["own format, Club and the TCG pool"]);

    for (flags, used) in [
        ("--banlist open", json!(["Club Open", "tcg"])),
        ("--no-banlist", json!([null, "tcg"])),
        ("--no-banlist --any-region", json!([null, null])),
    ] {
        let verdict = scratch.json(&format!("deck validate d {flags}"));
        assert_eq!(json!([verdict["banlist"], verdict["region"]]), used);
        assert_eq!(verdict["own_format"], false);
    }
    assert_eq!(scratch.denied("deck validate d --region ocg")["banlist"], "Club");
    assert_eq!(kept(&scratch, "d"), json!(["Club", "tcg", null]));
}

#[test]
fn advice_and_completion_keep_to_it_and_say_so() {
    let scratch = library();
    let said = "the deck's own format holds it to Club and the TCG pool";
    scratch.refused("deck optimize d --want spell", &["forbidden: Dark Hole", said]);
    let optimize = "deck optimize d --want spell --bounds Raigeki=0..3";
    let advice = scratch.json(optimize);
    assert!(!list(&advice["best"]["main"]).contains(&json!(DARK_HOLE)));
    assert_mentions(&advice["notes"].to_string(), &[said]);
    assert_eq!(scratch.json(&format!("{optimize} --no-banlist"))["legal"], true);

    let suggested = scratch.json("deck suggest d");
    assert_eq!(suggested["cuts"][0]["id"], DARK_HOLE);
    assert_mentions(&suggested["notes"].to_string(), &[said]);

    scratch.refused("deck generate --from d --seed 1", &["Dark Hole is forbidden", said]);
    scratch.ok("deck remove d 'Dark Hole' --all");
    assert_mentions(&scratch.ok("deck generate --from d --seed 1 --name whole"), &[said]);
    assert_eq!(kept(&scratch, "whole"), json!(["Club", "tcg", null]));
}

#[test]
fn it_is_set_part_by_part_and_a_cap_goes_with_its_list() {
    let scratch = library();
    for (flags, expected) in [
        ("", json!(["Club", "tcg", null])),
        ("--banlist priced --points 80", json!(["Priced", "tcg", 80])),
        ("--region ocg", json!(["Priced", "ocg", 80])),
        ("--points 90", json!(["Priced", "ocg", 90])),
        ("--banlist priced", json!(["Priced", "ocg", null])),
        ("--any-region", json!(["Priced", null, null])),
        ("--no-banlist --region tcg", json!([null, "tcg", null])),
        ("--clear", json!([null, null, null])),
    ] {
        scratch.ok(&format!("deck format d {flags}"));
        assert_eq!(kept(&scratch, "d"), expected, "{flags}");
    }
    scratch.refused("deck format d --banlist club --points 80", &["only a list of points"]);
    scratch.refused("deck new e --banlist nothing", &["unknown banlist"]);
    assert_eq!(scratch.json("deck format d")["format"], Value::Null);
}

#[test]
fn a_kept_cap_counts_until_another_is_given() {
    let scratch = library();
    scratch.ok("deck format d --banlist priced --points 89");
    assert_eq!(scratch.denied("deck validate d")["violations"][0]["kind"], "points");
    assert_eq!(scratch.json("deck validate d --points 90")["points"], 90);
}

#[test]
fn new_generated_copied_and_cleared_decks_keep_theirs() {
    let scratch = library();
    scratch.ok("deck new made --banlist club --region tcg");
    scratch.ok("deck generate --random --seed 1 --name drawn --banlist club --region tcg");
    scratch.ok("deck copy d copied");
    scratch.ok("deck clear d");
    let decks = scratch.json("deck list")["decks"].take();
    assert_eq!(list(&decks).len(), 4);
    for deck in list(&decks) {
        assert_eq!(deck["format"]["banlist"], "Club", "{deck}");
    }
    for command in ["deck list", "deck show made"] {
        assert_mentions(&scratch.ok(command), &["Club and the TCG pool"]);
    }
}

#[test]
fn a_removed_list_is_refused_until_it_is_back_and_no_other_takes_its_place() {
    let scratch = library();
    assert_mentions(&scratch.ok("banlist remove club"), &["the banlist of 1 deck"]);
    // "Club Open" is now the only list whose name holds "Club".
    for command in ["validate d", "suggest d", "optimize d --want spell", "generate --from d"] {
        scratch.refused(&format!("deck {command}"), &["\"Club\" was removed", "--no-banlist"]);
    }
    scratch.ok("deck validate d --no-banlist");
    scratch.ok("deck format d --region ocg");
    assert_eq!(scratch.json("deck show d")["format"]["banlist_removed"], true);
    assert_mentions(&scratch.ok("deck list"), &["Club (removed)"]);

    scratch.write("new.conf", "!CLUB\n53129443 2\n").ok("banlist import new.conf");
    assert_eq!(scratch.denied("deck validate d")["violations"][0]["kind"], "too-many-copies");
    scratch.write("new.conf", "!CLUB\n53129443 3\n").ok("banlist import new.conf");
    assert_eq!(scratch.json("deck validate d")["banlist"], "CLUB");
}

#[test]
fn an_export_of_only_the_cards_says_that_it_is_left_out() {
    let scratch = library();
    assert_mentions(&scratch.run("deck export d").err, &["FILE.json keeps the format"]);
    scratch.ok("deck format d --clear");
    assert_eq!(scratch.run("deck export d").err, "");
}

#[test]
fn a_file_keeps_a_cap_only_with_a_list_of_points() {
    let scratch = library();
    for (deck, banlist, expected) in [
        ("priced", json!(" priced "), json!(["Priced", null, 80])),
        ("limits", json!("Club"), json!(["Club", null, null])),
        ("none", Value::Null, json!([null, null, null])),
    ] {
        let file = json!({"main": [DARK_HOLE], "format": {"banlist": banlist, "points": 80}});
        scratch.write("f.json", file.to_string());
        let imported = scratch.ok(&format!("deck import f.json --name {deck}"));
        assert_eq!(imported.contains("cap of 80 points was not used"), expected[2].is_null());
        assert_eq!(kept(&scratch, deck), expected);
    }
}

#[test]
fn the_web_app_uses_it_and_sets_it() {
    let site = Site::start_in(library().into_folder(), "");
    let owner = site.owner();
    let forbidden = "Dark Hole is forbidden";
    assert_mentions(&owner.get("/deck?deck=d").body, &[forbidden, "its own format, Club"]);
    assert_mentions(
        &owner.get("/deck/optimize?deck=d&want=spell").body,
        &["own format holds it to Club"],
    );
    assert_mentions(
        &owner.get("/deck?deck=d&banlist=-").body,
        &["This deck is legal.", "only tries"],
    );

    site.cli(&["banlist", "remove", "Club"], "");
    let page = owner.get("/deck?deck=d");
    assert_eq!(page.status, 200);
    assert_mentions(&page.body, &["Legality cannot be checked", "Club (removed)"]);

    // "Club Open" is the only list whose name holds "Club".
    let post = |cap| {
        let form = [("kept-banlist", "Club"), ("kept-region", "ocg"), ("points", cap)];
        owner.post("/deck/format?deck=d", &form).status
    };
    assert_eq!([post("50"), post("")], [400, 303]);
    assert_mentions(&site.cli(&["deck", "format", "d"], ""), &["Club (removed) and the OCG pool"]);

    let chosen = [("kept-banlist", "Priced"), ("kept-region", ""), ("points", "95")];
    assert_eq!(owner.post("/deck/format?deck=d", &chosen).status, 303);
    assert_mentions(&owner.get("/deck?deck=d").body, &["It costs 90 of 95 points."]);
    assert_eq!(site.cli(&["deck", "format", "d"], ""), "d is held to Priced at 95 points.\n");
}
