//! Siding plans, and moving cards between sections.

use serde_json::{Value, json};

use super::forty::{self, DARK_HOLE, MIRROR_FORCE, at_least_one, chances, copies};
use crate::support::{Scratch, assert_close, assert_mentions, list, number};
use crate::web_client::Site;

/// After `Backrow` the deck has 8 Traps where it had 6, and 4 hand traps where it had 3.
fn library() -> Scratch {
    let scratch = forty::library();
    scratch.ok("deck plan new d Backrow --side-out '2 dark hole' sangan --side-in 'mirror x2' ash");
    scratch
}

fn plan_names(scratch: &Scratch, deck: &str) -> Vec<Value> {
    let plans = scratch.json(&format!("deck plan list {deck}"))["plans"].take();
    list(&plans).iter().map(|plan| plan["name"].clone()).collect()
}

#[test]
fn a_plan_has_the_odds_before_and_after_on_both_turns() {
    let shown = library().json("deck plan show d backrow");
    assert_eq!(shown["plan"]["out"][0], json!({"id": DARK_HOLE, "name": "Dark Hole", "copies": 2}));
    for (name, before, after) in [("trap", 6, 8), ("hand trap", 3, 4), ("a card sided in", 0, 3)] {
        for (turn, draw) in [("first", 5), ("second", 6)] {
            let [found_before, found_after] = chances(&shown, name, turn);
            assert_close(found_before, at_least_one(before, draw));
            assert_close(found_after, at_least_one(after, draw));
        }
    }
}

#[test]
fn saved_conditions_are_shown_unless_others_are_wanted() {
    let scratch = library();
    scratch
        .ok("deck hand d --group 'wipes=Dark Hole,Mirror Force' --want 'safe=Mirror Force' --save");
    let shown = scratch.json("deck plan show d backrow");
    assert_close(chances(&shown, "safe", "first")[1], at_least_one(2, 5));
    assert_close(chances(&shown, "wipes", "first")[1], at_least_one(3, 5));

    let wanted = scratch.json("deck plan show d backrow --want Sangan --fractions");
    assert_eq!(list(&wanted["conditions"]).len(), 1);
    assert_eq!(wanted["conditions"][0]["first"]["before"]["fraction"], "1/8");
    assert_eq!(wanted["conditions"][0]["first"]["change"], -0.125);
    assert!(wanted.get("notes").is_none(), "{wanted}");

    scratch.ok("deck plan show d backrow --want Sangan --out odds.csv");
    assert_mentions(&scratch.read("odds.csv"), &["condition,before,after,", "Sangan,0.125,0"]);
}

#[test]
fn hand_and_optimize_follow_a_plan_and_leave_the_deck_alone() {
    let scratch = library();
    let before = scratch.json("deck show d");
    let odds = scratch.json("deck hand d --plan backrow --odds --want trap");
    assert_close(number(&odds["p"]), at_least_one(8, 5));
    assert_eq!(odds["plan"], "Backrow");
    let advice = scratch.json("deck optimize d --plan backrow --want trap --step 1");
    assert_close(number(&advice["p"]), at_least_one(8, 5));
    scratch.ok("deck hand d --plan backrow --want good=trap --save");
    assert_eq!(scratch.json("deck show d")["main"], before["main"]);
    scratch.refused("deck hand d --plan bakrow", &["did you mean \"Backrow\""]);
}

#[test]
fn a_plan_for_going_second_has_hands_of_six() {
    let scratch = forty::library();
    let made = scratch.ok("deck plan new d Break --going second --side-out waboku --side-in ash");
    assert!(made.contains("Going second") && !made.contains("Going first"), "{made}");
    assert_eq!(list(&scratch.json("deck hand d --plan break")["hand"]).len(), 6);
    assert_eq!(list(&scratch.json("deck hand d --plan break --draw 5")["hand"]).len(), 5);
    let advice = scratch.json("deck optimize d --plan break --want trap --step 1");
    assert_close(number(&advice["p"]), at_least_one(5, 6));
}

#[test]
fn a_plan_that_cannot_be_followed_is_refused() {
    let scratch = library();
    for (cards, cause) in [
        (
            "'2 sangan' --side-in '2 ash'",
            "2 Sangan to go out, but the Main and Extra Decks hold only 1",
        ),
        ("sangan --side-in 'Monster Reborn'", "the Side Deck holds none"),
        ("sangan --side-in ash ash", "1 out and 2 in"),
        ("sangan --side-in 'black rose'", "39 cards in the Main Deck"),
        ("dark --side-in ash", "Dark Magician (46986414), Dark Hole"),
        ("'0 sangan' --side-in '0 ash'", "is no copy"),
        ("sangan --side-in sangan", "both go out and come in"),
        ("sangan --side-in 'Miror Force'", "did you mean \"Mirror Force\""),
        ("3 waboku --side-in mirror x3", "as in '3 waboku'"),
        ("3 waboku --side-in mirror x3", "as in '3 mirror'"),
        ("sangan --side-in gadget", "no card of the Side Deck has \"gadget\" in its name"),
        ("'2 gadget' --side-in ash", "no card of the Main Deck or the Extra Deck has \"gadget\""),
        ("sangan --side-in ash --going third", "unknown turn"),
    ] {
        scratch.refused(&format!("deck plan new d Other --side-out {cards}"), &[cause]);
    }
    scratch.refused("deck plan new d BACKROW --side-out sangan --side-in ash", &["--replace"]);
    assert_eq!(plan_names(&scratch, "d"), ["Backrow"]);
}

#[test]
fn a_change_that_breaks_a_plan_is_told_and_the_plan_is_kept() {
    let scratch = library();
    let fault = "1 Sangan to go out, but the Main and Extra Decks hold none";
    for command in ["remove d sangan", "show d", "plan list d", "validate d"] {
        assert_mentions(&scratch.run(&format!("deck {command}")).out, &[fault]);
    }
    assert_eq!(scratch.denied("deck plan show d backrow")["plan"]["faults"], json!([fault]));
    scratch.refused("deck hand d --plan backrow", &[fault]);
    assert!(!scratch.ok("deck add d sangan").contains("Backrow"));
    assert_eq!(scratch.json("deck plan show d backrow")["plan"]["fits"], true);
}

#[test]
fn plans_are_replaced_renamed_and_deleted() {
    let scratch = library();
    scratch.ok("deck plan new d Extra --side-out stardust --side-in 'black rose'");
    let replaced =
        scratch.json("deck plan new d backrow --side-out sangan --side-in ash --replace");
    assert_eq!(list(&replaced["plan"]["in"]).len(), 1);
    scratch.refused("deck plan rename d extra BACKROW", &["already has a plan"]);
    scratch.ok("deck plan rename d extra Roses");
    assert_eq!(plan_names(&scratch, "d"), ["backrow", "Roses"]);
    scratch.ok("deck plan delete d backrow");
    assert_eq!(plan_names(&scratch, "d"), ["Roses"]);
}

#[test]
fn copies_renames_and_json_files_keep_the_format_and_the_plans() {
    let scratch = library();
    scratch.write("club.conf", "!Club\n$genesys\n53129443 1\n").ok("banlist import club.conf");
    scratch.ok("deck format d --banlist club --points 50 --region tcg");
    let kept = |scratch: &Scratch, deck: &str| {
        let shown = scratch.json(&format!("deck show {deck}"));
        json!([shown["format"], shown["plans"], shown["main"], shown["side"]])
    };
    let original = kept(&scratch, "d");
    assert_mentions(&scratch.run("deck export d").err, &["FILE.json keeps"]);
    for command in [
        "export d --out exported.json",
        "show d --out shown.json",
        "import exported.json --name exported",
        "import shown.json --name shown",
        "copy d copied",
        "rename d renamed",
    ] {
        assert_eq!(scratch.run(&format!("deck {command}")).status, 0, "{command}");
    }
    for deck in ["exported", "shown", "copied", "renamed"] {
        assert_eq!(kept(&scratch, deck), original, "{deck}");
    }
    assert_eq!(scratch.json("deck hand exported.json --plan backrow")["plan"], "Backrow");

    let other = Scratch::new();
    let imported = other.write("d.json", scratch.read("exported.json")).ok("deck import d.json");
    assert_mentions(&imported, &["\"Club\", which the library lacks"]);
    other.write("club.conf", scratch.read("club.conf")).ok("banlist import club.conf");
    assert_eq!(kept(&other, "d"), original);
}

#[test]
fn faulty_plans_in_a_file_are_named_and_its_cards_are_taken() {
    let scratch = Scratch::new();
    let file = json!({"main": [DARK_HOLE], "plans": [{"name": "x"}], "format": {"region": "moon"}});
    let imported = scratch.write("d.json", file.to_string()).ok("deck import d.json");
    assert_mentions(&imported, &["Dark Hole", "plans were not used", "unknown region \"moon\""]);
}

#[test]
fn the_plans_of_a_file_are_checked_as_typed_ones_are() {
    let scratch = Scratch::new();
    let write = |plans: Value| {
        scratch.write("d.json", json!({"main": [DARK_HOLE], "plans": plans}).to_string())
    };
    let [hole, force] = [DARK_HOLE, MIRROR_FORCE].map(|id| json!([{"id": id, "copies": 1}]));
    let sound = json!({"name": " x ", "out": hole, "in": force});
    for (plans, cause) in [
        (json!([{"name": "x", "out": [], "in": []}]), "no card goes out"),
        (json!([{"name": "x", "out": hole, "in": []}]), "1 out and 0 in"),
        (json!([{"name": "x", "out": hole, "in": hole}]), "both go out and come in"),
        (json!([sound, sound]), "already has a plan"),
    ] {
        write(plans).refused("deck import d.json", &["d.json", cause]);
        scratch.refused("deck plan list d.json", &["d.json", cause]);
    }
    let misspelt = json!([{"name": "x", "goign": "first", "out": hole, "in": force}]);
    assert_mentions(&write(misspelt).ok("deck import d.json --name e"), &["not used", "goign"]);
    write(json!([sound])).ok("deck import d.json");
    assert_eq!(plan_names(&scratch, "d"), ["x"]);
}

#[test]
fn a_plan_that_changes_the_size_of_the_main_deck_says_so() {
    let scratch = library();
    let made = scratch.ok("deck plan new d Larger --side-out stardust --side-in ash");
    assert_mentions(&made, &["Main Deck from 40 to 41 cards, and the Extra Deck from 1 to 0"]);
    assert!(!scratch.ok("deck plan show d backrow").contains("Main Deck from"));
}

#[test]
fn completing_a_deck_says_that_its_plans_stay_behind() {
    let completed = library().ok("deck generate --from d --seed 1 --preview");
    assert_mentions(&completed, &["not copied from d to the new deck: 1 siding plan"]);
}

#[test]
fn a_card_moves_to_the_other_side_unless_told_where() {
    let scratch = forty::library();
    scratch.ok("deck move d mirror --copies 2");
    scratch.ok("deck move d 'dark hole' --all");
    scratch.ok("deck move d 'black rose'");
    scratch.refused("deck move d mirror", &["Main Deck and the Side Deck", "--to"]);
    scratch.ok("deck move d mirror --to side");
    let deck = scratch.json("deck show d");
    assert_eq!([copies(&deck, "main", MIRROR_FORCE), copies(&deck, "side", MIRROR_FORCE)], [1, 2]);
    assert_eq!([copies(&deck, "main", DARK_HOLE), copies(&deck, "side", DARK_HOLE)], [0, 3]);
    assert_eq!(list(&deck["extra"]).len(), 2);

    for (arguments, cause) in [
        ("sangan --copies 2", "only 1 Sangan"),
        ("sangan --to main", "already in the Main Deck"),
        ("sangan --to extra", "does not belong in the Extra Deck"),
        ("'Monster Reborn'", "holds no Monster Reborn"),
        ("sangan --swap sangan", "for itself"),
    ] {
        scratch.refused(&format!("deck move d {arguments}"), &[cause]);
    }
}

#[test]
fn a_full_side_deck_takes_a_card_only_for_another() {
    let scratch = forty::library();
    for card in ["fissure", "hinotama", "ookazi"] {
        scratch.ok(&format!("deck move d {card} --all"));
    }
    scratch.refused("deck move d 'dark hole'", &["16 cards in the Side Deck", "--swap"]);
    let deck = scratch.json("deck move d 'dark hole' --copies 2 --swap mirror");
    assert_eq!([copies(&deck, "main", MIRROR_FORCE), copies(&deck, "side", DARK_HOLE)], [2, 2]);
    assert_eq!(list(&deck["side"]).len(), 15);
}

#[test]
fn the_web_app_keeps_plans_and_moves_cards() {
    let site = Site::start_in(forty::library().into_folder(), "");
    let owner = site.owner();
    let (leaving, entering) = (format!("out-{DARK_HOLE}"), format!("in-{MIRROR_FORCE}"));
    let save = |copies| {
        owner
            .post("/deck/plans?deck=d", &[("name", "<Wall>"), (&leaving, "3"), (&entering, copies)])
    };
    let uneven = save("2");
    assert_eq!(uneven.status, 400);
    assert_mentions(&uneven.body, &["3 out and 2 in", "value=\"2\" selected"]);
    let address = save("3").header("location").to_owned();
    let with_traps = format!("→ {:.2}%", 100.0 * at_least_one(9, 5));
    assert_mentions(
        &owner.get(&address).body,
        &[&with_traps, "&lt;Wall&gt;", "value=\"3\" selected"],
    );
    let optimized = owner.get("/deck/optimize?deck=d&want=trap&plan=%3CWall%3E").body;
    assert_mentions(&optimized, &["sided for &lt;Wall&gt;"]);
    assert_mentions(&owner.get("/deck/export?deck=d&format=json").body, &["\"<Wall>\""]);

    assert_eq!(
        owner.post("/deck?deck=d", &[("move", &format!("main:{MIRROR_FORCE}"))]).status,
        303
    );
    assert_mentions(&owner.get("/deck?deck=d").body, &["Main Deck: 41", "Side Deck holds only 2"]);
    let renamed = [("changes", "<Wall>"), ("name", "Mirrors"), (&leaving, "2"), (&entering, "2")];
    owner.post("/deck/plans?deck=d", &renamed);
    assert_eq!(owner.post("/deck/plans?deck=d", &[("delete", "Mirrors")]).status, 303);
    assert_mentions(&owner.get("/deck/plans?deck=d").body, &["No plan yet"]);
}
