//! The cards that a player owns, and what keeps to them.

mod importing;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, list};

const DARK_HOLE: u64 = 53129443;
const VEILER: u64 = 97268402;
const BLUE_EYES: u64 = 89631139;
/// Another artwork of it.
const OTHER_BLUE_EYES: u64 = 89631140;

/// The copies of each passcode, as the command lists them.
fn listed(scratch: &Scratch, command: &str) -> BTreeMap<u64, u64> {
    let entry = |card: &Value| (card["id"].as_u64().unwrap(), card["copies"].as_u64().unwrap());
    list(&scratch.json(command)["cards"]).iter().map(entry).collect()
}

#[track_caller]
fn assert_owns(scratch: &Scratch, expected: &[(u64, u64)]) {
    assert_eq!(listed(scratch, "collection list"), expected.iter().copied().collect());
}

fn add_player(scratch: &Scratch) {
    let mut command = scratch.command("account new player --password-stdin");
    command.write_stdin("a long enough password\n").assert().success();
}

#[test]
fn copies_are_added_and_removed() {
    let scratch = Scratch::new();
    scratch.ok("collection add dark hole --copies 7");
    scratch.ok("collection add veiler");
    assert_mentions(&scratch.ok("collection remove 'Dark Hole' --copies 2"), &["you own 5"]);
    assert_owns(&scratch, &[(DARK_HOLE, 5), (VEILER, 1)]);

    scratch.refused("collection remove 'Dark Hole' --copies 6", &["you own 5"]);
    scratch.refused("collection remove Trade-In", &["Trade-In is not in your collection"]);
    scratch.refused("collection add 'Dark Hoel'", &["did you mean \"Dark Hole\""]);
    scratch.refused("collection add 'Dark Hole' --copies 0", &["at least 1"]);
    scratch.refused("collection add 'Dark Hole' --copies 9995", &["limit of 9999"]);
    scratch.ok("collection remove 'Dark Hole' --all");
    assert_owns(&scratch, &[(VEILER, 1)]);
    assert_eq!(scratch.json("collection clear")["total_copies"], 1);
    assert_owns(&scratch, &[]);
}

#[test]
fn artworks_are_one_card() {
    let scratch = Scratch::new();
    scratch.ok(&format!("collection add {OTHER_BLUE_EYES} --copies 2"));
    scratch.ok("collection add 'Blue-Eyes White Dragon'");
    assert_owns(&scratch, &[(BLUE_EYES, 3)]);
    scratch.ok(&format!("collection remove {OTHER_BLUE_EYES} --copies 3"));
    assert_owns(&scratch, &[]);
}

#[test]
fn each_account_has_its_own_which_is_not_removed_lightly() {
    let scratch = Scratch::new();
    add_player(&scratch);
    scratch.ok("collection add 'Dark Hole'");
    scratch.ok("collection add veiler --user player");
    scratch.ok("collection clear");
    assert_eq!(listed(&scratch, "collection list --user player"), [(VEILER, 1)].into());

    scratch.refused("account remove player", &["a collection", "--force"]);
    scratch.ok("account remove player --force");
    add_player(&scratch);
    assert!(listed(&scratch, "collection list --user player").is_empty());
}

#[test]
fn a_passcode_from_before_a_release_joins_its_card() {
    let scratch = Scratch::new();
    scratch.write("new.txt", "2x 101000001\n1 Dark Hole\n");
    assert_eq!(scratch.json("collection import new.txt")["unknown"], json!([101000001]));
    scratch.write("mappings.json", format!(r#"{{"mappings": [[101000001, {DARK_HOLE}]]}}"#));
    scratch.ok("card import mappings.json");
    assert_owns(&scratch, &[(DARK_HOLE, 3)]);
    assert_eq!(scratch.json("card search --owned")["cards"][0]["owned"], 3);
    scratch.ok("collection import new.txt");
    assert_owns(&scratch, &[(DARK_HOLE, 3)]);
}

#[test]
fn a_card_that_an_administrator_removes_stays_with_its_name() {
    let scratch = Scratch::new();
    scratch.ok("collection add 'Dark Hole' --copies 3");
    scratch.ok("card remove 'Dark Hole'");
    assert_mentions(&scratch.ok("collection list"), &["Dark Hole (removed)"]);
    scratch.ok("collection remove 'dark hole'");
    scratch
        .ok(&format!("card add 'Dark Hole' --id {DARK_HOLE} --type spell --text 'Draw 1 card.'"));
    assert_eq!(scratch.json("card search --owned")["cards"][0]["owned"], 2);
}

#[test]
fn programs_that_add_at_once_lose_no_copy() {
    let scratch = Scratch::new();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| scratch.ok("collection add 'Dark Hole' --copies 2"));
        }
    });
    assert_owns(&scratch, &[(DARK_HOLE, 12)]);
}

#[test]
fn a_search_keeps_to_the_collection() {
    let scratch = Scratch::new();
    scratch.refused("card search --owned", &["your collection is empty", "collection import"]);
    let all = scratch.json("card search type:monster")["total"].as_u64().unwrap();
    scratch.ok("collection add 'Dark Hole'");
    scratch.ok("collection add veiler --copies 4");
    for search in ["type:monster --owned", "type:monster is:owned", "effect veiler --owned"] {
        let found = scratch.json(&format!("card search {search}"));
        let card = &found["cards"][0];
        assert_eq!(json!([found["total"], card["id"], card["owned"]]), json!([1, VEILER, 4]));
    }
    assert_eq!(scratch.json("card search type:monster -is:owned")["total"], all - 1);
    assert_eq!(scratch.json("card search Trade-In --owned")["total"], 0);
    assert!(scratch.json("card search veiler")["cards"][0].get("owned").is_none());
}

#[test]
fn a_deck_shows_what_is_missing_over_all_its_sections() {
    let scratch = Scratch::new();
    let main = format!("{BLUE_EYES}\n{OTHER_BLUE_EYES}\n{VEILER}\n{DARK_HOLE}");
    scratch.write("mine.ydk", format!("#main\n{main}\n#extra\n!side\n{BLUE_EYES}\n{DARK_HOLE}\n"));
    scratch.ok("deck import mine.ydk");
    assert!(scratch.json("deck show mine").get("missing").is_none());

    scratch.ok("collection add 'Blue-Eyes White Dragon'");
    scratch.ok("collection add veiler --copies 2");
    let expected = json!([
        {"id": BLUE_EYES, "name": "Blue-Eyes White Dragon", "copies": 2, "needed": 3, "owned": 1},
        {"id": DARK_HOLE, "name": "Dark Hole", "copies": 2, "needed": 2, "owned": 0},
    ]);
    assert_eq!(scratch.json("deck show mine")["missing"], expected);
    let to_buy = scratch.ok("collection missing mine");
    assert_eq!(to_buy, "2 Blue-Eyes White Dragon\n2 Dark Hole\n");

    scratch.write("bought.txt", to_buy).ok("collection import bought.txt --add");
    assert_eq!(scratch.json("deck show mine")["missing"], json!([]));
}

#[test]
fn a_generated_deck_has_no_more_copies_than_are_owned() {
    let scratch = Scratch::new();
    scratch.refused("deck generate --random --owned", &["your collection is empty"]);
    scratch.ok("collection add 'Dark Hole' --copies 50");
    scratch.refused("deck generate --random --owned", &["your collection cannot fill"]);
    scratch.refused("deck generate --random --owned --include veiler", &["not in your collection"]);

    let cards = scratch.json("card search --limit 0");
    let line = |(place, card): (usize, &Value)| format!("{}x {}\n", place % 3, card["id"]);
    scratch
        .write("all.txt", list(&cards["cards"]).iter().enumerate().map(line).collect::<String>());
    scratch.ok("collection import all.txt --replace");
    let owned = listed(&scratch, "collection list");
    for (seed, how) in ["--random --owned", "--random --pool is:owned"].into_iter().enumerate() {
        let deck = scratch.json(&format!("deck generate {how} --seed {seed} --preview"));
        let held: Vec<_> = ["main", "extra"].iter().flat_map(|part| list(&deck[part])).collect();
        assert!(held.len() >= 40);
        for card in &held {
            let copies = held.iter().filter(|other| *other == card).count() as u64;
            assert!(copies <= owned[&card.as_u64().unwrap()], "{card}");
        }
    }
}
